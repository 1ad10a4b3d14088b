import type { Edge, Graph } from "../model/graph.ts";

/** An import, with the files that it leads to. An outside package's has none. */
export interface Dependency extends Edge {
  targets: string[];
  /** It stands in a test. */
  test: boolean;
}

export function importsOf({ edges, files, packageFolders }: Graph): Dependency[] {
  const tests = new Set(files.filter((file) => file.test).map((file) => file.path));
  const inFolder = new Map(packageFolders.map((each) => [each.folder, each.files]));
  return edges
    .filter((edge) => edge.kind === "import" && edge.scope !== "unresolved")
    .map((edge) => ({
      ...edge,
      test: tests.has(edge.file),
      targets: edge.scope === "project" ? (inFolder.get(edge.to) ?? [edge.to]) : [],
    }));
}
