import { listOf, plural } from "../../../analysis/wording.ts";
import { groupBy, unique } from "../../../model/collections.ts";
import type { Graph } from "../../../model/graph.ts";
import { PRODUCTS } from "../../../model/products.ts";
import { certaintyOf, type Entity, type RelationKind } from "../../../model/services.ts";
import type { SystemUnit } from "./grouping.ts";

/** With more, each broker's channels share a box. */
const MOST_CHANNELS = 8;

/** The id of the box for the tables whose database is not known. */
export const UNPLACED_TABLES = "tables";

const DRAWN: ReadonlySet<RelationKind> = new Set(["consumes", "publishes", "listens", "reads", "writes", "depends-on"]);

export interface SystemArrow {
  from: string;
  to: string;
  kind: RelationKind | "imports";
  /** What is used: an endpoint or a table, say. */
  target: string;
  /** How many places stand behind it. */
  count: number;
  certain: boolean;
}

export interface SystemGraph {
  units: SystemUnit[];
  arrows: SystemArrow[];
}

/** Services, stores and channels, with an arrow wherever one uses another. Messages run from publisher to listener. */
export function systemOf({ relations, files, entities }: Graph): SystemGraph {
  const tests = new Set(files.filter(({ test }) => test).map(({ path }) => path));
  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  const channels = entities.filter(({ kind }) => kind === "channel");
  const storeOf = new Map(relations.filter(({ kind }) => kind === "stored-in").map(({ from, to }) => [from, to]));

  /** The unit that stands for an entity. */
  const unitOf = (id: string | undefined): string | undefined => {
    const entity = byId.get(id ?? "");
    if (entity?.kind === "endpoint") return entity.service;
    if (entity?.kind === "table") return storeOf.get(entity.id) ?? UNPLACED_TABLES;
    if (entity?.kind === "channel")
      return channels.length > MOST_CHANNELS ? (storeOf.get(entity.id) ?? `${entity.technology} channels`) : id;
    return entity && entity.kind !== "env" && entity.kind !== "schema" ? id : undefined;
  };
  const arrows = relations.flatMap((relation): SystemArrow[] => {
    const [user, used] = [unitOf(relation.codeFile ? relation.service : relation.from), unitOf(relation.to)];
    if (!user || !used || user === used || !DRAWN.has(relation.kind) || tests.has(relation.codeFile ?? "")) return [];
    // Which store holds a table is an inference of its own.
    const certain =
      certaintyOf(relation) === "certain" && !(relation.to.startsWith("table:") && storeOf.has(relation.to));
    const [from, to] = relation.kind === "listens" ? [used, user] : [user, used];
    return [{ from, to, kind: relation.kind, target: relation.to, count: 1, certain }];
  });

  const contents = groupBy(
    entities.filter(({ id }) => unitOf(id) !== id),
    ({ id }) => unitOf(id),
  );
  const [entering, leaving] = [groupBy(arrows, ({ to }) => to), groupBy(arrows, ({ from }) => from)];
  const own = entities.filter(
    ({ id, kind }) => unitOf(id) === id && (kind !== "package" || entering.has(id) || leaving.has(id)),
  );
  const isOurs = (id: string): boolean => byId.get(id)?.kind === "service" && byId.get(id)?.folder !== undefined;
  const units = unique([...own.map(({ id }) => id), ...[...contents.keys()].flatMap((id) => id ?? [])]).map(
    (id): SystemUnit => {
      const held = contents.get(id) ?? [];
      const { kind, technology, folder } = (byId.get(id) ?? held[0]) as Entity;
      const label = byId.get(id)?.name ?? id;
      const counts = [...groupBy(held, (each) => each.kind)].map(([noun, same]) => plural(same.length, noun));
      const made = byId.has(id) && technology !== label ? (technology ?? []) : [];
      const users = unique((entering.get(id) ?? []).flatMap(({ from }) => byId.get(from)?.name ?? []));
      // Of the services with code here, only browser and mobile apps have a technology.
      const isApp = isOurs(id) && technology !== undefined;
      const used = unique((leaving.get(id) ?? []).map(({ to }) => to)).filter(isOurs);
      const leadsIn = kind === "service" && users.length === 0 && used.length > 0;
      const detail = [made, counts].flat().join(" · ") || (kind === "datastore" ? "store" : kind);
      return {
        id,
        kind,
        label,
        detail,
        technology,
        folder,
        users: users.sort(),
        isWayIn: isApp || leadsIn,
        isHub: used.length > 1,
      };
    },
  );
  return {
    units: units.map((unit) => (unit.id === UNPLACED_TABLES ? asDatabase(unit, { units, arrows }) : unit)),
    arrows,
  };
}

/** The databases that may hold the unplaced tables: those that the tables' users connect to. */
export function possibleDatabases({ units, arrows }: SystemGraph): SystemUnit[] {
  const users = new Set(arrows.filter(({ to }) => to === UNPLACED_TABLES).map(({ from }) => from));
  const used = new Set(arrows.filter(({ from }) => users.has(from)).map(({ to }) => to));
  const holdsTables = ({ technology }: SystemUnit): boolean =>
    PRODUCTS.some(({ label, holds }) => label === technology && holds === "tables");
  return units.filter((unit) => unit.kind === "datastore" && used.has(unit.id) && holdsTables(unit));
}

/** Names the box of the unplaced tables after the databases that may hold them. */
function asDatabase(tables: SystemUnit, system: SystemGraph): SystemUnit {
  const products = unique(possibleDatabases(system).flatMap(({ technology }) => technology ?? [])).sort();
  const detail = products.length > 0 ? `${tables.detail} in ${listOf(products, "or")}` : tables.detail;
  return { ...tables, label: "Database", detail };
}
