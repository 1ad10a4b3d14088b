import { indexed } from "../graph/indexed.ts";
import type { Edge, Graph } from "../model/graph.ts";

/** An import, with the files that it leads to. An outside package's has none. */
export interface ResolvedImport
  extends Pick<Edge, "file" | "line" | "to" | "toFile" | "scope" | "certainty" | "timing"> {
  targets: string[];
  /** It stands in a test. */
  test: boolean;
}

/** A graph's imports; or those among some of its edges. */
export function importsOf(graph: Graph, edges = indexed(graph).edgesOfKind("import")): ResolvedImport[] {
  const index = indexed(graph);
  return edges
    .filter((edge) => edge.kind === "import" && edge.scope !== "unresolved")
    .map(({ file, line, to, toFile, scope, certainty, timing }) => ({
      file,
      line,
      to,
      toFile,
      scope,
      certainty,
      timing,
      test: index.file(file)?.test ?? false,
      targets: scope === "project" ? (index.filesOfPackage(to) ?? [to]) : [],
    }));
}
