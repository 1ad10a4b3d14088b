import { categoryFinder } from "../../analysis/categories.ts";
import { domainFinder } from "../../analysis/domains.ts";
import { findHiddenUses, hasFewUsers } from "../../analysis/hidden-uses.ts";
import { impactFinder } from "../../analysis/impact.ts";
import { hasHarmlessCycles } from "../../analysis/module-graph.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupsAt } from "../../graph/overrides.ts";
import { prototypesIn } from "../../graph/prototypes.ts";
import { append, by, memoize, once } from "../../model/collections.ts";
import { UserError } from "../../model/errors.ts";
import type { Edge, Graph } from "../../model/graph.ts";
import { folderOf } from "../../model/paths.ts";
import type { AtlasContext } from "../shared/context.ts";
import type { Module } from "./schema.ts";

/** Gathers all that is known of one module, when it is asked for. */
export function moduleFinder(context: AtlasContext, unreachedPaths: string[]): (path: string) => Module {
  const { graph, index, modules } = context;
  const { statedElsewhere, ofPackage } = indirectEdges(graph);
  const [categoryOf, domains, impactOf] = [categoryFinder(graph), domainFinder(graph), impactFinder(graph)];
  const unreached = new Set(unreachedPaths);
  const cyclesOf = { file: new Map<string, string[]>(), package: new Map<string, string[]>() };
  for (const { id, level, members } of context.cycles)
    for (const member of members) append(cyclesOf[level], member, id);

  const incomingTo = (path: string): Edge[] => {
    const imports = ofPackage.get(path);
    const edges = imports ? [...imports, ...index.edgesInto(path)].sort(inGraphOrder) : index.edgesInto(path);
    return edges.filter(({ scope, file, fromFile }) => scope === "project" && file !== path && fromFile !== path);
  };

  // A runner calls tests, and nobody looks for their users.
  const littleUsedIn = memoize((path: string): string[] => {
    if (index.isTest(path)) return [];
    const symbols = modules.symbolsIn(path).flatMap(({ id, test }) => (test ? [] : id));
    return [path, ...symbols].filter((id) => hasFewUsers(graph, id));
  });
  const hiddenUsesOf = once(() =>
    findHiddenUses(
      graph,
      context.textOf,
      modules.files.flatMap(({ path }) => littleUsedIn(path)),
    ),
  );
  const hiddenUsesIn = (path: string): Module["hiddenUses"] => {
    const uses = littleUsedIn(path).flatMap((id) => hiddenUsesOf()(id).map((use) => ({ id, ...use })));
    return uses.length > 0 ? uses : undefined;
  };

  return (path) => {
    const file = modules.files[modules.nodeOf(path) ?? -1];
    if (!file) throw new UserError({ cause: `the atlas has no module "${path}"` });
    const isPackaged = hasHarmlessCycles(graph, path);
    const prototypes = prototypesIn(graph, path).map(({ line, symbol: { id, file, signature, doc } }) => ({
      id,
      file,
      signature,
      doc,
      line,
    }));
    return {
      file,
      summary: context.summaryOf(path),
      components: context.chainOf(path),
      symbols: modules.symbolsIn(path),
      prototypes: prototypes.length > 0 ? prototypes : undefined,
      edges: [...index.edgesIn(path), ...(statedElsewhere.get(path) ?? [])],
      incoming: incomingTo(path),
      unlistedOverrides: unlistedOverridesIn(graph, path),
      hiddenUses: hiddenUsesIn(path),
      impact: impactOf(path),
      cycles: (isPackaged ? cyclesOf.package.get(folderOf(path) || ".") : cyclesOf.file.get(path)) ?? [],
      reached: !unreached.has(path),
      category: categoryOf(path),
      tags: domains.ofModule(path),
    };
  };
}

const inGraphOrder = by<Edge>(
  (edge) => edge.file,
  (edge) => edge.line,
);

/** The edges that belong to a module without naming it: another file's of its symbols, and imports of its package. */
function indirectEdges(graph: Graph): Record<"statedElsewhere" | "ofPackage", Map<string, Edge[]>> {
  const [statedElsewhere, ofPackage] = [new Map<string, Edge[]>(), new Map<string, Edge[]>()];
  for (const edge of graph.edges) {
    if (edge.fromFile) append(statedElsewhere, edge.fromFile, edge);
    if (edge.scope === "project" && edge.toFile === undefined)
      for (const path of indexed(graph).filesOfPackage(edge.to) ?? []) append(ofPackage, path, edge);
  }
  return { statedElsewhere, ofPackage };
}

function unlistedOverridesIn(graph: Graph, path: string): Module["unlistedOverrides"] {
  if (!graph.overrideGroups?.length) return undefined;
  const counts = indexed(graph)
    .symbolsIn(path)
    .map(({ id }) => ({
      id,
      bases: groupsAt(graph, id, "to").reduce((sum, { bases }) => sum + bases.length, 0),
      overriders: groupsAt(graph, id, "from").reduce((sum, { overriders }) => sum + overriders.length, 0),
    }))
    .filter(({ bases, overriders }) => bases + overriders > 0);
  return counts.length > 0 ? counts : undefined;
}
