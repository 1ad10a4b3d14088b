import { indexed } from "../../graph/indexed.ts";
import { append, groupBy, memoize } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import type { Relation } from "../../model/services.ts";
import type { RankedEntity } from "./schema.ts";

/** Far enough to get from a table through a service layer and an endpoint to the code that requests it. */
const MOST_STEPS = 6;

/** A service needs nothing of the endpoints that it exposes; they need it. */
const needOf = ({ kind, from, to }: Relation): [needs: string, needed: string] =>
  kind === "exposes" ? [to, from] : [from, to];

/** Ranks entities by how much would notice if they were gone. */
export function rankEntities(graph: Graph): RankedEntity[] {
  const { entities, relations } = graph;
  const { file: fileOf, edgesTo } = indexed(graph);
  const byRelation = new Map<string, string[]>();
  // Code that uses a table does not thereby depend on the tables that its keys refer to.
  for (const relation of relations.filter(({ kind }) => kind !== "refers-to")) {
    const [needs, needed] = needOf(relation);
    if (!fileOf(relation.codeFile ?? "")?.test) append(byRelation, needed, needs);
  }
  const neededBy = memoize((id: string): string[] => [
    ...(byRelation.get(id) ?? []),
    ...edgesTo(id).flatMap(({ kind, rule, from, file }) =>
      (kind === "call" || kind === "flow") && rule !== "name-only" && !fileOf(file)?.test ? from : [],
    ),
  ]);

  const dependentsOf = (id: string): Pick<RankedEntity, "dependents" | "dependentsCut"> => {
    const steps = new Map([[id, 0]]);
    for (const [reached, distance] of steps) {
      for (const each of neededBy(reached)) {
        if (steps.has(each)) continue;
        if (distance === MOST_STEPS) return { dependents: steps.size - 1, dependentsCut: true };
        steps.set(each, distance + 1);
      }
    }
    return { dependents: steps.size - 1 };
  };
  const counted = entities.map((entity) => ({ ...entity, ...dependentsOf(entity.id) }));
  const places = new Map<string, number>();
  for (const [kind, same] of groupBy(counted, (entity) => entity.kind)) {
    const ascending = same.map(({ dependents }) => dependents).sort((a, b) => a - b);
    for (const [at, dependents] of ascending.entries()) places.set(`${kind} ${dependents}`, ascending.length - at);
  }
  return counted.map((entity) => ({ ...entity, rank: places.get(`${entity.kind} ${entity.dependents}`) ?? 1 }));
}
