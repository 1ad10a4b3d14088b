import type { Program } from "../../analysis/programs.ts";
import { programsOf } from "../../analysis/programs.ts";
import type { ProgramKind } from "../../analysis/schema.ts";
import { perGraph } from "../../graph/per-graph.ts";
import { groupBy } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { foldersAbove } from "../../model/paths.ts";

const KINDS: Record<ProgramKind, string> = {
  "browser-app": "web app",
  "mobile-app": "app",
  server: "server",
  worker: "worker",
  service: "service",
  command: "command",
  library: "library",
  shared: "shared code",
};

const unreadByFolder = perGraph((graph) => {
  const folders = new Set(programsOf(graph).all.map(({ folder }) => folder));
  return groupBy(
    graph.files.filter(({ reason, test }) => reason === "unsupported-language" && !test),
    ({ path }) => foldersAbove(path).find((folder) => folders.has(folder)),
  );
});

/** How many of a program's source files are in languages that are not read. */
export const unreadCountOf = (graph: Graph, { folder }: Program): number =>
  unreadByFolder(graph).get(folder)?.length ?? 0;

/** `Go server`, `React web app`. One that is mostly in a language that is not read has no language. */
export function kindLabelOf(graph: Graph, program: Program): string {
  const { kind, technology, language, files } = program;
  const read = graph.languages.find(({ id, isTemplate }) => id === language && !isTemplate)?.label;
  const madeWith = technology ?? (unreadCountOf(graph, program) > files.length ? undefined : read);
  return madeWith ? `${madeWith} ${KINDS[kind]}` : KINDS[kind];
}
