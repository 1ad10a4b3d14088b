import { indexed } from "../../graph/indexed.ts";
import { groupBy, unique } from "../../model/collections.ts";
import type { ContractChange } from "../../model/diff.ts";
import type { Graph } from "../../model/graph.ts";
import { codeEndOf, type Entity, type Place, type Relation } from "../../model/services.ts";
import type { Comparison } from "../comparison.ts";

export interface Paired<T> {
  removed: T[];
  added: T[];
  kept: [old: T, now: T][];
}

/** Pairs the items of two states by the first key, then those that are left by the next. */
export function pairBy<T>(olds: T[], news: T[], ...keys: ((item: T) => string)[]): Paired<T> {
  const paired: Paired<T> = { removed: olds, added: news, kept: [] };
  for (const keyOf of keys) {
    const waiting = groupBy(paired.added, keyOf);
    paired.removed = paired.removed.filter((old) => {
      const now = waiting.get(keyOf(old))?.shift();
      if (now) paired.kept.push([old, now]);
      return !now;
    });
    paired.added = [...waiting.values()].flat();
  }
  return paired;
}

/** The entities of a kind, less those that only tests know. */
export function entitiesOf(graph: Graph, kind: Entity["kind"]): Entity[] {
  const { isTest } = indexed(graph);
  return graph.entities.filter((each) => each.kind === kind && each.seenAt.some(({ file }) => !isTest(file)));
}

export const placeOf = ({ seenAt: [at] }: Entity): Place => ({ file: at?.file ?? "", line: at?.line ?? 1 });

/** Of some symbols and files, those that people wrote and that are no tests. */
export function writtenCode(graph: Graph, ids: string[]): string[] {
  const { isTest, symbol, file } = indexed(graph);
  return unique(ids).filter((id) => !isTest(id) && !file(symbol(id)?.file ?? id)?.generated);
}

/** The code that has to do with an entity in one of some ways. */
export function codeAround(graph: Graph, { id }: Entity, ...kinds: Relation["kind"][]): string[] {
  const { relationsTo, relationsFrom, isTest } = indexed(graph);
  return unique(
    [...relationsTo(id), ...relationsFrom(id)].flatMap((each) =>
      kinds.includes(each.kind) ? (codeEndOf(each) ?? []) : [],
    ),
  ).filter((code) => !isTest(code));
}

/** The code that names any of some symbols. */
export const usersOfSymbols = (graph: Graph, ids: string[]): string[] =>
  writtenCode(
    graph,
    ids.flatMap((id) =>
      indexed(graph)
        .edgesTo(id)
        .flatMap(({ from, certainty, kind }) => (certainty === "certain" && kind !== "import" ? from : [])),
    ),
  );

/** The graph that holds what was removed, or else what is there now. */
export const graphWith = ({ base, head }: Comparison, change: ContractChange["change"]): Graph =>
  change === "removed" ? base.graph : head.graph;
