import { listOf, plural } from "../../analysis/wording.ts";
import type { Arc } from "../../graph/digraph.ts";
import { groupBy, unique } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import type { Relation } from "../../model/services.ts";
import { type Box, drawDiagram, type Room } from "../shared/diagrams/draw.ts";
import { tellAll } from "../shared/diagrams/story.ts";
import { type Group, groupings, isSupporting, type Unit } from "./grouping.ts";
import type { ServiceDiagram, ServiceMap } from "./schema.ts";
import { type Arrow, type System, systemOf } from "./system.ts";

/** A system has fewer arrows for each box than code has, so more boxes stay readable. */
const ROOM: Room = { boxes: 32, height: 1500 };

const MOST_ARROWS_OF_SUPPORT = 12;

const MEANINGS: Partial<Record<Relation["kind"], [verb: string, noun?: string]>> = {
  consumes: ["requests", "endpoint"],
  publishes: ["publishes"],
  listens: ["is heard by"],
  reads: ["reads", "table"],
  writes: ["writes", "table"],
  "depends-on": ["depends on"],
};

function meaningOf(arrows: Arrow[]): string {
  const kinds = groupBy(arrows, ({ relation }) => relation.kind);
  if (kinds.size > 1) kinds.delete("depends-on");
  return listOf(
    [...kinds].map(([kind, same]) => {
      const [verb = kind, noun] = MEANINGS[kind] ?? [];
      return noun ? `${verb} ${plural(unique(same.map(({ relation }) => relation.to)).length, noun)}` : verb;
    }),
  );
}

const groupId = (position: number): string => `group-${position + 1}`;

const boxOf = ({ id, kind, label, detail }: Pick<Unit, "id" | "kind" | "label" | "detail">): Box => ({
  id,
  kind: kind === "package" ? "module" : "component",
  label,
  detail,
  home: false,
  importance: 0,
});

function drawGrouped({ units, arrows }: System, groups: Group[], kept?: string): ServiceDiagram {
  const within = new Map(groups.flatMap(({ members }, at) => members.map(({ id }) => [id, groupId(at)])));
  const boxes = [
    ...units.filter(({ id }) => !within.has(id)),
    ...groups.map((group, at) => ({ ...group, id: groupId(at), kind: "service" as const })),
  ].map(boxOf);
  const positions = new Map(boxes.map(({ id }, at) => [id, at]));
  const between = arrows
    .map((arrow) => ({ ...arrow, from: within.get(arrow.from) ?? arrow.from, to: within.get(arrow.to) ?? arrow.to }))
    .filter(({ from, to }) => from !== to);
  const pairs = groupBy(between, ({ from, to }) => `${from}\0${to}`);

  const dependencies = [...pairs.values()].map((same) => {
    const { from, to } = same[0] as Arrow;
    return {
      from: positions.get(from) ?? -1,
      to: positions.get(to) ?? -1,
      imports: same.length,
      weight: same.length,
      certain: same.some(({ certain }) => certain),
    };
  });
  // Nearly everything reports to a collector or the like, or is watched by one, and those arrows would bury the others.
  const degrees = groupBy(
    dependencies.flatMap(({ from, to }) => [from, to]),
    (end) => end,
  );
  const busy = new Set(
    units
      .filter((unit) => isSupporting(unit) && unit.id !== kept)
      .map(({ id }) => positions.get(within.get(id) ?? id) ?? -1)
      .filter((box) => (degrees.get(box)?.length ?? 0) > MOST_ARROWS_OF_SUPPORT),
  );
  const isTelling = ({ from, to }: Arc): boolean => !busy.has(from) && !busy.has(to);
  const diagram = drawDiagram(boxes, dependencies.filter(isTelling), tellAll, ROOM);
  return {
    ...diagram,
    omittedEdges: dependencies.length - diagram.edges.length,
    edges: diagram.edges.map((edge) => ({ ...edge, meaning: meaningOf(pairs.get(`${edge.from}\0${edge.to}`) ?? []) })),
    groups:
      groups.length > 0
        ? groups.map(({ label, members }, at) => ({ id: groupId(at), label, members: members.map(({ id }) => id) }))
        : undefined,
  };
}

/** Draws every unit, by itself or in a group. `kept` stays by itself. */
function drawWhole(system: System, kept?: string): ServiceDiagram {
  let last: Group[] = [];
  for (const groups of groupings(system.units, kept)) {
    last = groups;
    const count = groups.reduce((left, { members }) => left - members.length + 1, system.units.length);
    const diagram = count <= ROOM.boxes ? drawGrouped(system, groups, kept) : undefined;
    if (diagram?.omittedNodes === 0) return diagram;
  }
  return drawGrouped(system, last, kept);
}

/** Some units, with their own arrows and whatever those lead to. */
function around({ units, arrows }: System, ids: string[]): System {
  const own = arrows.filter(({ from, to }) => ids.includes(from) || ids.includes(to));
  const near = new Set([...ids, ...own.flatMap(({ from, to }) => [from, to])]);
  return { units: units.filter(({ id }) => near.has(id)), arrows: own };
}

/** The whole system, each of its groups opened, and each of its parts among its neighbours. */
export function drawServices(graph: Graph): Pick<ServiceMap, "diagram" | "closeUps"> {
  const system = systemOf(graph);
  const diagram = drawWhole(system);
  const opened = (diagram.groups ?? []).flatMap(({ id, members }) => {
    const part = around(system, members);
    const inner = { ...part, units: part.units.map((unit) => ({ ...unit, isWayIn: members.includes(unit.id) })) };
    const drawn = drawWhole(inner);
    // A group too large to open is left to its list of members.
    return drawn.nodes.some((node) => members.includes(node.id)) ? { id, diagram: drawn } : [];
  });
  const focused = system.units.flatMap(({ id }) => {
    const part = around(system, [id]);
    return part.arrows.length > 0 && part.units.length < system.units.length
      ? { id, diagram: drawWhole(part, id) }
      : [];
  });
  return { diagram, closeUps: [...opened, ...focused] };
}
