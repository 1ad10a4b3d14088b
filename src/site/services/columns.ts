import { by } from "../../model/collections.ts";
import { signatureOf } from "../../model/operations.ts";
import type { EntityKind, RelationKind } from "../../model/services.ts";
import type { RankedEntity } from "../../views/services/schema.ts";
import { type Content, type Html, html, isEmpty, joined } from "../text/html.ts";
import { number } from "../text/numbers.ts";
import { type Direction, entitiesOf, entityOf, isInTest, servicesRequestedBy, unrejectedAt } from "./data.ts";
import { endHtml, entityHtml } from "./html.ts";

/** A heading that starts with `#` is that of a column of numbers. */
type Column = [heading: string, cell: (entity: RankedEntity) => Content];

/** The most rows that one page holds of a kind. */
export const PAGE_SIZE = 1000;

const SHOWN = 2;

function firstFew(links: Html[]): Content {
  const all = [...new Map(links.map((link) => [link.markup, link])).values()];
  return [
    joined(all.slice(0, SHOWN), ", "),
    all.length > SHOWN && html` <small>+${number(all.length - SHOWN)}</small>`,
  ];
}

const names =
  (direction: Direction, ...kinds: RelationKind[]): Column[1] =>
  ({ id }) =>
    firstFew(unrejectedAt(id, direction, ...kinds).map((relation) => endHtml(relation, direction)));

/** As in the diagram, a service also depends on those whose endpoints it requests. */
const needs: Column[1] = ({ id }) =>
  firstFew([
    ...servicesRequestedBy(id).map(entityHtml),
    ...unrejectedAt(id, "out", "depends-on").map((relation) => endHtml(relation, "out")),
  ]);

const howMany =
  (direction: Direction, kind: RelationKind): Column[1] =>
  ({ id }) => {
    const { length } = unrejectedAt(id, direction, kind).filter((relation) => !isInTest(relation));
    return length > 0 ? number(length) : "";
  };

const service: Column[] =
  entitiesOf("service").length > 1
    ? [["Service", (entity) => [entityOf(entity.service) ?? []].flat().map(entityHtml)]]
    : [];
const technology = (heading: string): Column => [heading, (entity) => entity.technology];
const folder: Column = ["Code", ({ folder }) => folder !== undefined && html`<code>${folder || "."}/</code>`];
const dependents: Column = [
  "#Dependents",
  (entity) => (entity.dependents > 0 ? `${number(entity.dependents)}${entity.dependentsCut ? "+" : ""}` : ""),
];

const COLUMNS: Record<EntityKind, Column[]> = {
  service: [folder, technology("Made with"), ["#Endpoints", howMany("out", "exposes")], ["Depends on", needs]],
  datastore: [
    technology("Product"),
    ["Needed by", names("in", "depends-on")],
    ["#Holds", howMany("in", "stored-in")],
    dependents,
  ],
  endpoint: [...service, ["Handler", names("out", "routes-to")], ["#Callers", howMany("in", "consumes")]],
  table: [
    ["Model", names("in", "implements")],
    ["#Readers", howMany("in", "reads")],
    ["#Writers", howMany("in", "writes")],
    dependents,
  ],
  channel: [
    technology("Broker"),
    ["Publishers", names("in", "publishes")],
    ["Listeners", names("in", "listens")],
    dependents,
  ],
  schema: [...service, ["Used by", names("in", "has-schema")]],
  package: [folder, ["Depends on", names("out", "depends-on")], dependents],
  env: [["Read by", names("in", "reads")], dependents],
};

/** The repository's own services come first, by name. Endpoints read best by path; the rest by how much depends on them. */
const inTableOrder = by<RankedEntity>(
  (entity) => Number(entity.kind === "service" && entity.folder === undefined),
  (entity) => (entity.kind === "service" ? entity.name : ""),
  (entity) => (entity.kind === "endpoint" ? `${entity.service} ${signatureOf(entity).operation.target}` : entity.rank),
  (entity) => entity.name,
);

/** A kind's table. A column that would be empty is left out. */
export function tableOf(kind: EntityKind): { rows: RankedEntity[]; columns: Column[] } {
  const rows = entitiesOf(kind).toSorted(inTableOrder);
  return { rows, columns: COLUMNS[kind].filter(([, cell]) => rows.some((row) => !isEmpty(html`${cell(row)}`))) };
}
