import { likelyReached, surelyReached } from "../../analysis/journeys/leads-to.ts";
import { networkOf } from "../../analysis/journeys/network.ts";
import { groupBy } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { withFallbacks } from "../../model/grounding.ts";
import type { Relation } from "../../model/services.ts";

/**
 * Gives, of some relations, the nearest of each kind and target that some code leads to. One that is only reached by way
 * of a possible call is a tier lower.
 */
export function reachable(graph: Graph, relations: Relation[]): (starts: string[]) => Relation[] {
  const byCode = groupBy(relations, ({ from }) => from);
  if (byCode.size === 0) return () => [];
  const network = networkOf(graph);
  return (starts) => {
    const sure = surelyReached(network, starts);
    const code = new Set([...sure.keys(), ...likelyReached(network, starts).keys()]);
    const found = [...code].flatMap((id) => byCode.get(id) ?? []);
    return [...groupBy(found, ({ kind, to }) => `${kind} ${to}`).values()].flatMap((same) =>
      same.slice(0, 1).map((each) => ({
        ...each,
        grounding: withFallbacks(each.grounding, sure.has(each.from) ? [] : ["possible-link"]),
      })),
    );
  };
}
