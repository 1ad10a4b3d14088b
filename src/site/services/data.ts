import { by, groupBy } from "../../model/collections.ts";
import type { Reviewable } from "../../model/review.ts";
import { codeEndOf, type EntityKind, type Relation, type RelationKind, type Role } from "../../model/services.ts";
import type { RankedEntity } from "../../views/services/schema.ts";
import type { ServiceDiagram } from "../../views/shared/system/schema.ts";
import { atlas, briefOf } from "../data/atlas.ts";
import { reviewOf } from "../review/data.ts";
import { RELATIONS } from "./words.ts";

export const { entities = [], relations = [], roles = [], looseEnds = [], counts = [], diagram } = atlas.services ?? {};

const byId = new Map(entities.map((entity) => [entity.id, entity]));
const byKind = groupBy(entities, ({ kind }) => kind);
const ends = { out: groupBy(relations, ({ from }) => from), in: groupBy(relations, ({ to }) => to) };
const ofService = groupBy(relations, ({ service }) => service);
const rolesByTarget = groupBy(roles, ({ target }) => target);

const closeUps = new Map(atlas.services?.closeUps?.map(({ id, diagram }) => [id, diagram]));

export const closeUpOf = (id: string): ServiceDiagram | undefined => closeUps.get(id);

export const entityOf = (id: string | undefined): RankedEntity | undefined => byId.get(id ?? "");

export const entitiesOf = (kind: EntityKind): RankedEntity[] => byKind.get(kind) ?? [];

/** How many of a kind have each quality and source, for the filter's counts. */
export const tallyOf = (kind: EntityKind): string =>
  [...groupBy(entitiesOf(kind), ({ grounding }) => `${grounding.quality} ${grounding.source}`)]
    .map(([key, same]) => `${key} ${same.length}`)
    .join(",");

export const rolesOf = (target: string): Role[] => rolesByTarget.get(target) ?? [];

export const isInTest = ({ codeFile }: Relation): boolean => codeFile !== undefined && briefOf(codeFile).test;

export type Direction = "out" | "in";

export const relationsAt = (id: string, direction: Direction, ...kinds: RelationKind[]): Relation[] =>
  (ends[direction].get(id) ?? []).filter(({ kind }) => kinds.includes(kind));

export const isRejected = (fact: Reviewable): boolean => reviewOf(fact)?.status === "rejected";

/** For counts and names that have no room for a mark: without what people have rejected. */
export const unrejectedAt = (id: string, direction: Direction, ...kinds: RelationKind[]): Relation[] =>
  relationsAt(id, direction, ...kinds).filter(isUnrejected);

const isUnrejected = (relation: Relation): boolean =>
  ![relation, { id: relation.from }, { id: relation.to }].some(isRejected);

export const servicesRequestedBy = (service: string): RankedEntity[] =>
  (ofService.get(service) ?? [])
    .filter((relation) => relation.kind === "consumes" && !isInTest(relation) && isUnrejected(relation))
    .flatMap(({ to }) => entityOf(entityOf(to)?.service) ?? [])
    .filter(({ id }) => id !== service);

export interface RelationGroup {
  label: string;
  direction: Direction;
  relations: Relation[];
}

/** All that an entity or a symbol takes part in. A service speaks for its code too, each entity once. */
export function relationsAround(id: string): RelationGroup[] {
  // Nearly every symbol takes part in nothing, and each is asked.
  if (!ends.out.has(id) && !ends.in.has(id) && !ofService.has(id)) return [];
  const ofCode = (ofService.get(id) ?? []).filter(
    (relation) => codeEndOf(relation) === relation.from && !isInTest(relation),
  );
  const inherited = [...groupBy(ofCode, ({ kind, to }) => `${kind} ${to}`).values()].flatMap((same) =>
    same.slice(0, 1),
  );
  return (Object.keys(RELATIONS) as RelationKind[]).flatMap((kind) =>
    (["out", "in"] as const).flatMap((direction) => {
      const own = relationsAt(id, direction, kind);
      const more =
        direction === "out"
          ? inherited.filter((each) => each.kind === kind && !own.some(({ to }) => to === each.to))
          : [];
      const all = [...own, ...more].sort(
        by(
          (each) => Number(isInTest(each)),
          (each) => (direction === "out" ? each.to : each.from),
        ),
      );
      const label = RELATIONS[kind][direction];
      const parts = groupBy(all, (each) =>
        kind === "consumes" && direction === "in" && isInTest(each) ? "Tests that request it" : label,
      );
      return [...parts].map(([heading, same]) => ({ label: heading, direction, relations: same }));
    }),
  );
}
