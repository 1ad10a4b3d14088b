import { listOf, plural } from "../../analysis/wording.ts";
import { groupBy, unique } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { certaintyOf, type Relation } from "../../model/services.ts";
import { type Box, drawDiagram } from "../shared/diagrams/draw.ts";
import { tellAll } from "../shared/diagrams/story.ts";
import type { RankedEntity, ServiceDiagram } from "./schema.ts";

/** With more, each broker's channels share a box. */
const MOST_CHANNELS = 8;

const MEANINGS: Partial<Record<Relation["kind"], [verb: string, noun?: string]>> = {
  consumes: ["requests", "endpoint"],
  publishes: ["publishes"],
  listens: ["is heard by"],
  reads: ["reads", "table"],
  writes: ["writes", "table"],
  "depends-on": ["depends on"],
};

function meaningOf(relations: Relation[]): string {
  const kinds = groupBy(relations, ({ kind }) => kind);
  if (kinds.size > 1) kinds.delete("depends-on");
  return listOf(
    [...kinds].map(([kind, same]) => {
      const [verb = kind, noun] = MEANINGS[kind] ?? [];
      return noun ? `${verb} ${plural(unique(same.map(({ to }) => to)).length, noun)}` : verb;
    }),
  );
}

/** Services, stores and channels, with an arrow wherever one uses another. Messages run from publisher to listener. */
export function drawServices({ relations, files }: Graph, entities: RankedEntity[]): ServiceDiagram {
  const tests = new Set(files.filter(({ test }) => test).map(({ path }) => path));
  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  const ofKind = groupBy(entities, ({ kind }) => kind);
  const channels = ofKind.get("channel") ?? [];
  const storeOf = new Map(relations.filter(({ kind }) => kind === "stored-in").map(({ from, to }) => [from, to]));

  /** The box that stands for an entity. */
  const boxOf = (id: string | undefined): string | undefined => {
    const entity = byId.get(id ?? "");
    if (entity?.kind === "endpoint") return entity.service;
    if (entity?.kind === "table") return storeOf.get(entity.id) ?? "tables";
    if (entity?.kind === "channel")
      return channels.length > MOST_CHANNELS ? (storeOf.get(entity.id) ?? `${entity.technology} channels`) : id;
    return entity && entity.kind !== "env" && entity.kind !== "schema" ? id : undefined;
  };
  const arrows = relations.flatMap((relation) => {
    const [user, used] = [boxOf(relation.codeFile ? relation.service : relation.from), boxOf(relation.to)];
    if (!user || !used || user === used || !MEANINGS[relation.kind] || tests.has(relation.codeFile ?? "")) return [];
    return relation.kind === "listens" ? { from: used, to: user, relation } : { from: user, to: used, relation };
  });

  const contents = groupBy(
    entities.filter(({ id }) => boxOf(id) !== id),
    ({ id }) => boxOf(id),
  );
  const joined = new Set(arrows.flatMap(({ from, to }) => [from, to]));
  const own = entities.filter(({ id, kind }) => boxOf(id) === id && (kind !== "package" || joined.has(id)));
  const ids = unique([...own.map(({ id }) => id), ...[...contents.keys()].flatMap((id) => id ?? [])]);
  const boxes = ids.map((id): Box => {
    const entity = byId.get(id);
    const held = [...groupBy(contents.get(id) ?? [], ({ kind }) => kind)].map(([kind, same]) =>
      plural(same.length, kind),
    );
    const technology = entity?.technology === entity?.name ? undefined : entity?.technology;
    const isOurs = entity?.kind === "service" && entity.folder !== undefined;
    return {
      id,
      kind: entity?.kind === "package" ? "module" : "component",
      label: entity?.name ?? id,
      detail:
        [technology ?? [], held].flat().join(" · ") || (entity?.kind === "datastore" ? "store" : (entity?.kind ?? "")),
      home: false,
      importance:
        (isOurs ? 2000 : 0) +
        (joined.has(id) && entity?.kind !== "package" ? 1000 : 0) +
        Math.min(entity?.dependents ?? 0, 999),
    };
  });

  const pairs = groupBy(arrows, ({ from, to }) => `${from}\0${to}`);
  const dependencies = [...pairs.values()].map((same) => ({
    from: ids.indexOf(same[0]?.from ?? ""),
    to: ids.indexOf(same[0]?.to ?? ""),
    imports: same.length,
    weight: same.length,
    // Which store holds a table is an inference of its own.
    certain: same.some(
      ({ relation }) =>
        certaintyOf(relation) === "certain" && !(relation.to.startsWith("table:") && storeOf.has(relation.to)),
    ),
  }));
  const diagram = drawDiagram(boxes, dependencies, tellAll);
  const behind = (from: string, to: string): Relation[] =>
    (pairs.get(`${from}\0${to}`) ?? []).map(({ relation }) => relation);
  return {
    ...diagram,
    edges: diagram.edges.map((edge) => ({ ...edge, meaning: meaningOf(behind(edge.from, edge.to)) })),
  };
}
