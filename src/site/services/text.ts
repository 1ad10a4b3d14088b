import { groupBy, unique } from "../../model/collections.ts";
import type { Grounding } from "../../model/grounding.ts";
import type { Entity, EntityKind, RelationKind } from "../../model/services.ts";
import { atlas } from "../data/atlas.ts";
import { type Direction, entitiesOf, entityOf, isInTest, isRejected, looseEnds, unrejectedAt } from "./data.ts";
import { KINDS } from "./words.ts";

const MOST_NAMED = 8;

const doubt = ({ quality }: Grounding): string => (quality === "exact" ? "" : ` [${quality}]`);

const ends =
  (label: string, direction: Direction, kind: RelationKind) =>
  (id: string): string[] => {
    const relations = unrejectedAt(id, direction, kind).filter((each) => !isInTest(each));
    const names = unique(
      relations.map(({ from, to }) => (direction === "out" ? to : from)).map((end) => entityOf(end)?.name ?? end),
    );
    const more = names.length > MOST_NAMED ? ` +${names.length - MOST_NAMED}` : "";
    return names.length > 0 ? [`${label} ${names.slice(0, MOST_NAMED).join(", ")}${more}`] : [];
  };

const tableUses = groupBy(atlas.services?.tableUses ?? [], ({ endpoint }) => endpoint);
const tables = (id: string): string[] =>
  [...groupBy(tableUses.get(id) ?? [], ({ mode }) => mode)].map(
    ([mode, uses]) => `${mode} ${uses.map(({ table }) => entityOf(table)?.name).join(", ")}`,
  );

const DETAILS: Partial<Record<EntityKind, ((id: string) => string[])[]>> = {
  service: [ends("needs", "out", "depends-on")],
  datastore: [],
  endpoint: [ends("handler", "out", "routes-to"), ends("requested by", "in", "consumes"), tables],
  table: [ends("model", "in", "implements")],
  channel: [ends("published by", "in", "publishes"), ends("heard by", "in", "listens")],
};

function lineOf({ id, kind, folder, technology, grounding }: Entity): string {
  const details = [
    kind === "endpoint" ? [] : (technology ?? []),
    folder === undefined ? [] : `${folder || "."}/`,
    (DETAILS[kind] ?? []).flatMap((each) => each(id)),
  ].flat();
  return [id.slice(id.indexOf(":") + 1) + doubt(grounding), ...details].join("; ").replace(/[\s\p{Cc}]+/gu, " ");
}

/** The service map for coding agents, a line for each thing on it. Nothing where there is no map. */
export function serviceMapLines(): string[] {
  const lines = (Object.keys(DETAILS) as EntityKind[]).flatMap((kind) => {
    const standing = entitiesOf(kind).filter((each) => !isRejected(each));
    return standing.length > 0 ? [`# ${KINDS[kind].heading}`, ...standing.map(lineOf)] : [];
  });
  const unplaced = looseEnds.length > 0 ? [`Uses that were seen and could not be placed: ${looseEnds.length}.`] : [];
  return lines.length > 0 ? [...lines, ...unplaced] : [];
}
