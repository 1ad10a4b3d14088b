import { type Arc, digraphOf, levelsFrom } from "../graph/digraph.ts";
import { indexed } from "../graph/indexed.ts";
import { perGraph } from "../graph/per-graph.ts";
import { prototypesIn } from "../graph/prototypes.ts";
import { groupBy, unique } from "../model/collections.ts";
import type { Graph } from "../model/graph.ts";
import { folderOf } from "../model/paths.ts";
import type { Role } from "../model/services.ts";
import { hasHarmlessCycles, type ModuleGraph, moduleGraphOf } from "./module-graph.ts";
import type { Entry } from "./schema.ts";

/** The modules that the given ones load, directly or not, themselves included. */
export type ImportReach = (starts: string[]) => number[];

/** Follows imports of every timing, possible ones too: calling a module unreached should not be a guess. */
export const reachOf = perGraph((graph): ImportReach => {
  const modules = moduleGraphOf(graph);
  const imports = modules.links.filter((link) => link.imported || link.uses > 0);
  const arcs = [
    ...imports,
    ...initialiserArcs(graph, modules),
    ...definerArcs(graph, modules),
    ...packagesOf(graph, modules).flatMap(ringThrough),
  ];
  const loads = digraphOf(modules.files.length, arcs);
  return (starts) =>
    levelsFrom(
      loads,
      starts.flatMap((path) => modules.nodeOf(path) ?? []),
    ).flat();
});

/** The modules that no entry point, route, screen or test loads. */
export function unreachedModules(
  { files }: ModuleGraph,
  entries: Entry[],
  roles: Role[],
  reach: ImportReach,
): string[] {
  const handlers = roles.filter(({ role }) => role === "route" || role === "screen" || role === "entry");
  const tests = files.filter((file) => file.test).map((file) => file.path);
  const reached = new Set(
    reach([
      ...entries.map((entry) => entry.file),
      ...handlers.flatMap(({ file, targetFile }) => [file, targetFile]),
      ...tests,
    ]),
  );
  return files.filter((_, node) => !reached.has(node)).map((file) => file.path);
}

/** Nothing includes the files that define what a header declares, but they are linked with all that do include it. */
const definerArcs = (graph: Graph, { files, nodeOf }: ModuleGraph): Arc[] =>
  files.flatMap(({ path }, from) =>
    unique(prototypesIn(graph, path).flatMap(({ symbol }) => nodeOf(symbol.file) ?? [])).map((to) => ({ from, to })),
  );

export function initialiserArcs(graph: Graph, { files, nodeOf }: ModuleGraph): Arc[] {
  const arcs: Arc[] = [];
  for (const [from, { path }] of files.entries()) {
    for (const above of indexed(graph).initialisersAbove(path)) {
      const to = nodeOf(above);
      if (to !== undefined) arcs.push({ from, to });
    }
  }
  return arcs;
}

/** Where imports name folders, a package is built as a whole. These are the modules of each. */
export function packagesOf(graph: Graph, { files, nodeOf }: ModuleGraph): number[][] {
  const languages = new Set(
    graph.packageFolders.flatMap((folder) => folder.files.map((path) => files[nodeOf(path) ?? -1]?.language)),
  );
  const members = files.filter(
    (file) => languages.has(file.language) && hasHarmlessCycles(graph, file.path) && !file.test,
  );
  return [...groupBy(members, (file) => `${file.language}:${folderOf(file.path)}`).values()].map((group) =>
    group.flatMap((file) => nodeOf(file.path) ?? []),
  );
}

/** A ring through a package's files joins them in few arcs. */
const ringThrough = (ring: number[]): Arc[] =>
  ring.map((from, position) => ({ from, to: ring[(position + 1) % ring.length] ?? from }));
