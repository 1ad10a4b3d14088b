import { by, compareText, groupBy, unique } from "../model/collections.ts";
import { agreeing, flaggedForReview, mergedGrounding, untagged } from "../model/grounding.ts";
import { RoutineLimit, workingAt } from "../model/limits.ts";
import type { Column, Entity, Place, Relation } from "../model/services.ts";
import type { Draft } from "./assemble/drafts.ts";

const PLACES = new RoutineLimit(10, "places where one entity is seen", "further ones are not listed");

const inPlaceOrder = by<Place>(
  (place) => place.file,
  (place) => place.line,
);

/** Whose spelling stands: a declaration's before a mention's, and the code's before a document's. */
const weightiestFirst = by<Draft>(
  (draft) => Number(draft.mention ?? false),
  (draft) => Number(draft.grounding.source !== "ast"),
  (draft) => draft.id,
  (draft) =>
    JSON.stringify([draft.seenAt, draft.technology, draft.summary, draft.service, draft.folder, draft.dispute]),
);

function mergeGroup(group: Draft[]): Entity {
  const drafts = group.toSorted(weightiestFirst);
  const { id, kind, name } = drafts[0] as Draft;
  const spellings = [...groupBy(drafts, (draft) => draft.id)];
  const blocks = spellings.map(([, same]) => agreeing(same.map(({ grounding }) => grounding)));
  const absorbed = spellings.slice(1).map(([other]) => other);
  const grounding = absorbed.length > 0 ? mergedGrounding(blocks, absorbed) : (blocks[0] ?? untagged());
  const known = <Key extends keyof Draft>(key: Key): Draft[Key] | undefined =>
    drafts.find((each) => each[key] !== undefined)?.[key];
  const declaring = drafts.filter(({ mention }) => !mention);
  const places = (declaring.length > 0 ? declaring : drafts).flatMap(({ seenAt }) => seenAt).sort(inPlaceOrder);
  const aliases = unique(drafts.flatMap((draft) => [draft.name, ...(draft.aliases ?? [])])).filter(
    (each) => each !== name,
  );
  const dispute = known("dispute");
  if (places[0]) workingAt(places[0].file, places[0].line);
  return {
    id,
    kind,
    name,
    protocol: known("protocol"),
    operation: known("operation"),
    fields: known("fields"),
    required: known("required"),
    service: known("service"),
    technology: known("technology"),
    summary: known("summary"),
    folder: known("folder"),
    runsOnce: known("runsOnce"),
    columns: known("columns"),
    aliases: aliases.length > 0 ? aliases.sort(compareText) : undefined,
    seenAt: PLACES.cut(places.filter((place, at) => at === 0 || inPlaceOrder(place, places[at - 1] as Place) !== 0)),
    dispute,
    grounding: dispute ? flaggedForReview(grounding) : grounding,
  };
}

/**
 * Joins duplicates, after every extractor has run. The result doesn't depend on the order of either list.
 * `renamed` gives the ids that some entities get for another reason.
 */
export function mergeDuplicates(
  drafts: Draft[],
  relations: Relation[],
  renamed: ReadonlyMap<string, string> = new Map(),
): { entities: Entity[]; relations: Relation[] } {
  const grounded = drafts.map((draft) => ({ ...draft, grounding: draft.grounding ?? untagged() }));
  const survivors = new Map(renamed);
  const entities = [...groupBy(grounded, (draft) => draft.mergeKey ?? draft.id).values()].map((group) => {
    const entity = mergeGroup(group);
    for (const { id } of group) survivors.set(id, entity.id);
    return entity;
  });
  const now = (id: string): string => survivors.get(id) ?? id;
  const ids = new Set(entities.map(({ id }) => id));
  const owner = (id: string | undefined): string | undefined => (id && ids.has(now(id)) ? now(id) : undefined);
  const withTargetNow = ({ references, ...column }: Column): Column => ({
    ...column,
    references: references && { ...references, table: now(references.table) },
  });
  const moved = relations
    .map((each) => ({
      ...each,
      from: now(each.from),
      to: now(each.to),
      service: owner(each.service),
      grounding: each.grounding ?? untagged(),
    }))
    .filter(({ from, to }) => from !== to)
    .sort(
      by(
        (each) => each.file,
        (each) => each.line,
        (each) => each.kind,
        (each) => each.from,
        (each) => each.to,
      ),
    );
  return {
    entities: entities
      .map((entity) => ({ ...entity, service: owner(entity.service), columns: entity.columns?.map(withTargetNow) }))
      .sort(by((entity) => entity.id)),
    relations: [...groupBy(moved, ({ kind, from, to }) => `${kind}\0${from}\0${to}`).values()].map((same) => ({
      ...(same[0] as Relation),
      through: same.every(({ through }) => through)
        ? unique(same.flatMap(({ through = [] }) => through)).sort()
        : undefined,
      grounding: agreeing(same.map(({ grounding }) => grounding)),
    })),
  };
}
