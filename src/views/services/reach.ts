import { isDetour } from "../../analysis/journeys/detours.ts";
import { networkOf, type OverrideSearch, type Passage } from "../../analysis/journeys/network.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupBy } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { withFallbacks } from "../../model/grounding.ts";
import type { Relation } from "../../model/services.ts";

/** From a handler through a service layer and a repository, with room to spare. */
const MOST_STEPS = 8;

/**
 * Gives, of some relations, the nearest of each kind and target that some code leads to. One that is only reached by way
 * of a possible call is a tier lower.
 */
export function reachable(graph: Graph, relations: Relation[]): (starts: string[]) => Relation[] {
  const byCode = groupBy(relations, ({ from }) => from);
  if (byCode.size === 0) return () => [];
  const [index, network] = [indexed(graph), networkOf(graph)];
  const isLikely = (passage: Passage): boolean =>
    passage.kind !== "import" && passage.edge.rule !== "name-only" && !isDetour(passage, index);
  const reachedFrom = (ids: string[], takes: (passage: Passage) => boolean): Set<string> => {
    const search: OverrideSearch = { takes, opened: [new Set(), new Set()] };
    const steps = new Map(ids.map((id) => [id, 0]));
    for (const [id, step] of steps)
      for (const passage of step < MOST_STEPS ? [...network.leaving(id), ...network.overridesFrom(id, search)] : [])
        if (!steps.has(passage.to) && takes(passage)) steps.set(passage.to, step + 1);
    return new Set(steps.keys());
  };
  return (starts) => {
    const sure = reachedFrom(starts, ({ kind, certain }) => certain && kind === "call");
    const found = [...new Set([...sure, ...reachedFrom(starts, isLikely)])].flatMap((id) => byCode.get(id) ?? []);
    return [...groupBy(found, ({ kind, to }) => `${kind} ${to}`).values()].flatMap((same) =>
      same.slice(0, 1).map((each) => ({
        ...each,
        grounding: withFallbacks(each.grounding, sure.has(each.from) ? [] : ["possible-link"]),
      })),
    );
  };
}
