import { isDetour } from "../../analysis/journeys/detours.ts";
import { networkOf, type OverrideSearch, type Passage } from "../../analysis/journeys/network.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupBy } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { withFallbacks } from "../../model/grounding.ts";
import type { TableUse } from "./schema.ts";

/** From a handler through a service layer and a repository, with room to spare. */
const MOST_STEPS = 8;

/** Which endpoints read and write which tables. One that is only reached by way of a possible call is a tier lower. */
export function findTableUses(graph: Graph): TableUse[] {
  const accesses = groupBy(
    graph.relations.filter(({ kind, to }) => (kind === "reads" || kind === "writes") && to.startsWith("table:")),
    ({ from }) => from,
  );
  if (accesses.size === 0) return [];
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
  const routes = groupBy(
    graph.relations.filter(({ kind }) => kind === "routes-to"),
    ({ from }) => from,
  );
  return [...routes].flatMap(([endpoint, handlers]) => {
    const ids = handlers.map(({ to }) => to);
    const sure = reachedFrom(ids, ({ kind, certain }) => certain && kind === "call");
    const found = [...new Set([...sure, ...reachedFrom(ids, isLikely)])].flatMap((id) => accesses.get(id) ?? []);
    return [...groupBy(found, ({ kind, to }) => `${kind} ${to}`).values()].flatMap((same) =>
      same.slice(0, 1).map(({ kind, from, to, file, line, grounding }) => ({
        endpoint,
        table: to,
        mode: kind === "reads" ? ("reads" as const) : ("writes" as const),
        file,
        line,
        grounding: withFallbacks(grounding, sure.has(from) ? [] : ["possible-link"]),
      })),
    );
  });
}
