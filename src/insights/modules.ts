import type { Cycle, Module } from "../model/atlas.ts";
import { append, groupBy, memoize } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { Edge, FileRecord, Graph } from "../model/graph.ts";
import { folderOf } from "../model/paths.ts";
import { categoryFinder } from "./categories.ts";
import { domainFinder } from "./domains.ts";
import { filesWithHarmlessCycles, type ModuleGraph } from "./module-graph.ts";
import { summariseModule } from "./module-summary.ts";

function fileAt({ files, nodeOf }: ModuleGraph, path: string): FileRecord {
  const file = files[nodeOf.get(path) ?? -1];
  if (!file) throw new UserError({ cause: `the atlas has no module "${path}"` });
  return file;
}

export function summaryFinder(modules: ModuleGraph): (path: string) => string {
  const imports = groupBy(
    modules.links.filter((link) => link.imported),
    (link) => modules.files[link.from]?.path,
  );
  return memoize((path) =>
    summariseModule(fileAt(modules, path), modules.symbolsIn(path), imports.get(path)?.length ?? 0),
  );
}

interface Findings {
  cycles: Cycle[];
  unreached: string[];
  summaryOf(path: string): string;
  chainOf(path: string): string[];
  impactOf(path: string): Module["impact"];
}

/** Gathers all that is known of one module, when it is asked for. */
export function moduleFinder(graph: Graph, modules: ModuleGraph, findings: Findings): (path: string) => Module {
  const outgoing = groupBy(graph.edges, (edge) => edge.file);
  const statedElsewhere = groupBy(
    graph.edges.filter((edge) => edge.fromFile),
    (edge) => edge.fromFile,
  );
  const incoming = incomingEdges(graph);
  const [categoryOf, domains] = [categoryFinder(graph), domainFinder(graph)];
  const unreached = new Set(findings.unreached);
  const harmless = filesWithHarmlessCycles(graph);
  const cyclesOf = { file: new Map<string, string[]>(), package: new Map<string, string[]>() };
  for (const { id, level, members } of findings.cycles)
    for (const member of members) append(cyclesOf[level], member, id);

  return (path) => ({
    file: fileAt(modules, path),
    summary: findings.summaryOf(path),
    components: findings.chainOf(path),
    symbols: modules.symbolsIn(path),
    edges: [...(outgoing.get(path) ?? []), ...(statedElsewhere.get(path) ?? [])],
    incoming: incoming.get(path) ?? [],
    impact: findings.impactOf(path),
    cycles: (harmless.has(path) ? cyclesOf.package.get(folderOf(path) || ".") : cyclesOf.file.get(path)) ?? [],
    reached: !unreached.has(path),
    category: categoryOf(path),
    tags: domains.ofModule(path),
  });
}

function incomingEdges({ edges, packageFolders }: Graph): Map<string, Edge[]> {
  const filesIn = new Map(packageFolders.map(({ folder, files }) => [folder, files]));
  const incoming = new Map<string, Edge[]>();
  for (const edge of edges) {
    if (edge.scope !== "project") continue;
    const targets = edge.toFile === undefined ? (filesIn.get(edge.to) ?? []) : [edge.toFile];
    for (const target of targets) if (target !== edge.file && target !== edge.fromFile) append(incoming, target, edge);
  }
  return incoming;
}
