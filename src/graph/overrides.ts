import { append, by, memoize } from "../model/collections.ts";
import type { Edge, Graph, OverrideGroup, SymbolRecord } from "../model/graph.ts";
import { indexed } from "./indexed.ts";
import { perGraph } from "./per-graph.ts";

/** How many of the groups' pairs are listed as edges for those who read edges alone, as `export` does. */
const MOST_LISTED_PAIRS = 100_000;

/** `to` leads from a method up to those that it overrides, and `from` down to its overriders. */
type End = "from" | "to";

const membersAt = (group: OverrideGroup, end: End): string[] => (end === "to" ? group.bases : group.overriders);

const groupTables = perGraph(({ overrideGroups = [] }) => {
  const tables = { from: new Map<string, OverrideGroup[]>(), to: new Map<string, OverrideGroup[]>() };
  for (const group of overrideGroups) {
    for (const id of group.bases) append(tables.from, id, group);
    for (const id of group.overriders) append(tables.to, id, group);
  }
  return tables;
});

/** The groups that lead from a method toward one end. */
export const groupsAt = (graph: Graph, id: string, end: End): OverrideGroup[] => groupTables(graph)[end].get(id) ?? [];

const pairsIn = ({ overriders, bases }: OverrideGroup): number => overriders.length * bases.length;

function pairEdge(graph: Graph, { name, rule }: OverrideGroup, from: string, to: string): Edge {
  const { symbol } = indexed(graph);
  const [{ file, line }, base] = [symbol(from) as SymbolRecord, symbol(to) as SymbolRecord];
  return {
    kind: "override",
    from,
    to,
    scope: "project",
    certainty: "possible",
    rule,
    file,
    line,
    toFile: base.file,
    name,
  };
}

/**
 * An edge to each method that one overrides at any distance, nearest first; or with `from`, from each that overrides it.
 * Searches that share `opened` pass over what an earlier one went through, so together they cost no more than one.
 */
export function* overrideChain(
  graph: Graph,
  id: string,
  end: End,
  opened = new Set<string | OverrideGroup>(),
): Generator<Edge> {
  const { edgesFrom, edgesTo } = indexed(graph);
  const visited = new Set([id]);
  for (const method of visited) {
    if (opened.has(method)) continue;
    opened.add(method);
    for (const edge of end === "to" ? edgesFrom(method) : edgesTo(method)) {
      if (edge.kind !== "override" || edge.scope !== "project" || visited.has(edge[end])) continue;
      visited.add(edge[end]);
      yield edge;
    }
    for (const group of groupsAt(graph, method, end)) {
      if (opened.has(group)) continue;
      opened.add(group);
      for (const other of membersAt(group, end)) {
        if (visited.has(other)) continue;
        visited.add(other);
        yield end === "to" ? pairEdge(graph, group, method, other) : pairEdge(graph, group, other, method);
      }
    }
  }
}

/** The same graph, with the pairs of the chosen overriders taken out of their groups and listed as edges. */
export function withPairsOf(graph: Graph, isChosen: (overrider: string, group: OverrideGroup) => boolean): Graph {
  const pairs: Edge[] = [];
  // Through an embedded interface, one pair can be in two groups, or be an edge already.
  const joinedTo = memoize(
    (id: string) =>
      new Set([
        id,
        ...indexed(graph)
          .edgesFrom(id)
          .flatMap(({ kind, to }) => (kind === "override" ? to : [])),
      ]),
  );
  const overrideGroups = (graph.overrideGroups ?? []).flatMap((group) => {
    const overriders = group.overriders.filter((id) => {
      if (!isChosen(id, group)) return true;
      const joined = joinedTo(id);
      for (const base of group.bases)
        if (!joined.has(base) && joined.add(base)) pairs.push(pairEdge(graph, group, id, base));
      return false;
    });
    return overriders.length > 0 ? { ...group, overriders } : [];
  });
  if (pairs.length === 0) return graph;
  const inOrder = by<Edge>(
    (edge) => edge.file,
    (edge) => edge.line,
  );
  return { ...graph, edges: [...graph.edges, ...pairs].sort(inOrder), overrideGroups };
}

/** A warning for each group, whose pairs a list of edges lacks. */
export const groupWarnings = (graph: Graph, consequence: string): Graph["warnings"] =>
  (graph.overrideGroups ?? []).map((group) => {
    const { name, overriders, bases } = group;
    const { file, line } = indexed(graph).symbol(bases[0]) as SymbolRecord;
    const who = `${overriders.length} methods called ${name} may each override ${bases.length} others, such as this one`;
    return { file, line, message: `${who}. Those ${pairsIn(group)} pairs ${consequence}; impact still follows them.` };
  });

/** The graph with as many of its groups' pairs listed as the limit allows, and a warning of the rest. */
export function withListedPairs(graph: Graph, limit = MOST_LISTED_PAIRS): Graph {
  let room = limit;
  const listed = withPairsOf(graph, (_, { bases }) => {
    room -= bases.length;
    return room >= 0;
  });
  const warnings = groupWarnings(listed, `lie past the limit of ${limit}, and are not listed`);
  return warnings.length > 0 ? { ...listed, warnings: [...listed.warnings, ...warnings] } : listed;
}
