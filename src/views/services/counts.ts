import { by, groupBy } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { groundingOfEdge, isInferred, QUALITIES } from "../../model/grounding.ts";
import type { FactCount } from "./schema.ts";

/** Every inferred fact, by kind, tier and source: entities, then their relations, then possible edges. */
export function countFacts({ entities, relations, edges }: Graph): FactCount[] {
  const possible = [...groupBy(edges.filter(isInferred), ({ kind, rule }) => `${kind} ${rule}`).values()].flatMap(
    (same) =>
      same
        .slice(0, 1)
        .map((edge) => ({ kind: `possible ${edge.kind}`, grounding: groundingOfEdge(edge), count: same.length })),
  );
  return [entities, relations, possible].flatMap(
    (facts: (Omit<(typeof possible)[number], "count"> & { count?: number })[]) => {
      const counts = new Map<string, FactCount>();
      for (const { kind, grounding, count = 1 } of facts) {
        const { quality, source } = grounding;
        const key = `${kind} ${quality} ${source}`;
        counts.set(key, { kind, quality, source, count: (counts.get(key)?.count ?? 0) + count });
      }
      return [...counts.values()].sort(
        by(
          (each) => each.kind,
          (each) => QUALITIES.indexOf(each.quality),
          (each) => each.source,
        ),
      );
    },
  );
}
