import { indexed } from "../../graph/indexed.ts";
import { by, groupBy, memoize } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import type { Commit } from "../../model/history.ts";
import type { RelationKind } from "../../model/services.ts";
import { moduleGraphOf } from "../module-graph.ts";
import { isRanked } from "../ranks.ts";
import { coChanges } from "./commits.ts";
import type { CoupledPair } from "./schema.ts";

/** Of the two files' mean number of commits. A file that changes with everything thus pairs with nothing. */
const LEAST_STRENGTH = 0.5;

/** What a request or a message meets at its other end. */
const OTHER_END: Partial<Record<RelationKind, RelationKind>> = { consumes: "routes-to", publishes: "listens" };

const strengthOf = ({ together, commits: [first, second] }: CoupledPair): number => (2 * together) / (first + second);

/** The modules that one uses, if only possibly, or sends a request or a message to. */
function neighbourFinder(graph: Graph): (path: string) => Set<string | undefined> {
  const index = indexed(graph);
  const { files, links, nodeOf } = moduleGraphOf(graph);
  const linksFrom = groupBy(links, ({ from }) => from);
  const relationsIn = groupBy(graph.relations, ({ codeFile }) => codeFile);
  return memoize((path: string) => {
    const used = (linksFrom.get(nodeOf(path) ?? -1) ?? []).map(({ to }) => files[to]?.path);
    const reached = (relationsIn.get(path) ?? [])
      .filter(({ kind }) => OTHER_END[kind])
      .flatMap(({ kind, to }) =>
        [...index.relationsFrom(to), ...index.relationsTo(to)].filter((other) => other.kind === OTHER_END[kind]),
      );
    return new Set([...used, ...reached.map(({ codeFile }) => codeFile)]);
  });
}

/** Modules that change together though no edge joins them, strongest first. Tests and generated code are left out. */
export function findCoupledPairs(graph: Graph, history: Commit[]): CoupledPair[] {
  const product = new Set(moduleGraphOf(graph).files.flatMap((file) => (isRanked(file) ? file.path : [])));
  const found = coChanges(history, (path) => product.has(path));
  const commitsOf = new Map(found.map((each) => [each.with, each.commits]));
  const neighboursOf = neighbourFinder(graph);
  return found
    .flatMap(({ with: first, file: second, together, commits }): CoupledPair[] => {
      const others = commitsOf.get(second);
      return first < second && others ? [{ files: [first, second], together, commits: [commits, others] }] : [];
    })
    .filter((pair) => strengthOf(pair) >= LEAST_STRENGTH)
    .filter(({ files: [first, second] }) => !neighboursOf(first).has(second) && !neighboursOf(second).has(first))
    .sort(
      by(
        (pair) => -pair.together * strengthOf(pair),
        ({ files }) => files[0],
        ({ files }) => files[1],
      ),
    );
}
