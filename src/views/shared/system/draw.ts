import { formatCount, listOf, plural } from "../../../analysis/wording.ts";
import type { Arc } from "../../../graph/digraph.ts";
import { groupBy, unique } from "../../../model/collections.ts";
import { type BoxDependency, chooseArrows, keepAllArrows } from "../diagrams/choose-arrows.ts";
import { type DiagramBounds, type DiagramBox, drawDiagram, FULL } from "../diagrams/draw.ts";
import { groupings, isSupporting, type SystemUnit, type UnitGroup } from "./grouping.ts";
import type { ServiceDiagram } from "./schema.ts";
import type { SystemArrow, SystemGraph } from "./system.ts";

/** A system has fewer arrows for each box than code has, so more boxes stay readable. */
const ROOM: DiagramBounds = { boxes: 32, height: 1500 };

const MOST_ARROWS_OF_SUPPORT = 12;

const BUILDS_ON: SystemArrow["kind"][] = ["imports", "depends-on"];

const MEANINGS: Partial<Record<SystemArrow["kind"], [verb: string, noun?: string]>> = {
  consumes: ["requests", "endpoint"],
  publishes: ["publishes"],
  listens: ["is heard by"],
  "depends-on": ["depends on"],
  imports: ["imports"],
};

/** What some arrows between the same two boxes say, such as `requests 3 endpoints`. */
export function meaningOf(arrows: SystemArrow[]): string {
  const kinds = groupBy(arrows, ({ kind }) => kind);
  if (kinds.size > 1) kinds.delete("depends-on");
  const targetsOf = (kind: SystemArrow["kind"]): string[] =>
    unique((kinds.get(kind) ?? []).map(({ target }) => target));
  const phrases = [...kinds.keys()].flatMap((kind) => {
    const [verb, noun] = MEANINGS[kind] ?? [];
    return (noun ? `${verb} ${plural(targetsOf(kind).length, noun)}` : verb) ?? [];
  });
  return listOf([...phrases, ...tablePhrase(targetsOf("reads"), targetsOf("writes"))]);
}

/** One phrase for reads and writes together, so that it fits on its arrow. */
function tablePhrase(read: string[], written: string[]): string[] {
  if (written.length === 0) return read.length > 0 ? [`reads ${plural(read.length, "table")}`] : [];
  const tables = plural(written.length, "table");
  if (read.length === 0) return [`writes ${tables}`];
  const areSame = read.length === written.length && unique([...read, ...written]).length === read.length;
  return [areSame ? `reads and writes ${tables}` : `reads ${formatCount(read.length)}, writes ${tables}`];
}

const groupId = (position: number): string => `group-${position + 1}`;

const boxOf = ({ id, kind, label, detail }: Pick<SystemUnit, "id" | "kind" | "label" | "detail">): DiagramBox => ({
  id,
  kind: kind === "package" ? "module" : "component",
  label,
  detail,
  home: false,
  importance: 0,
});

/** A path of imports implies the import across it, as in a diagram of components. No path implies a request. */
function withFewImports(size: number, dependencies: (BoxDependency & { isImport: boolean })[]): BoxDependency[] {
  const imports = dependencies.filter(({ isImport }) => isImport);
  if (imports.length === 0) return dependencies;
  const { forward, backward } = chooseArrows(size, imports, FULL);
  // The others weigh more than any import, so that they are the last to be left out.
  const others = dependencies.filter(({ isImport }) => !isImport);
  return [...others, ...[...forward, ...backward].map((each) => ({ ...each, weight: 1 - 1 / (1 + each.imports) }))];
}

function drawGrouped({ units, arrows }: SystemGraph, groups: UnitGroup[], kept?: string): ServiceDiagram {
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
    const { from, to } = same[0] as SystemArrow;
    const count = same.reduce((sum, arrow) => sum + arrow.count, 0);
    return {
      from: positions.get(from) ?? -1,
      to: positions.get(to) ?? -1,
      imports: count,
      weight: count,
      isImport: same.some(({ kind }) => kind === "imports") && same.every(({ kind }) => BUILDS_ON.includes(kind)),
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
  const told = withFewImports(boxes.length, dependencies.filter(isTelling));
  const diagram = drawDiagram(boxes, told, keepAllArrows, ROOM);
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
export function drawWhole(system: SystemGraph, kept?: string): ServiceDiagram {
  let last: UnitGroup[] = [];
  for (const groups of groupings(system.units, kept)) {
    last = groups;
    const count = groups.reduce((left, { members }) => left - members.length + 1, system.units.length);
    const diagram = count <= ROOM.boxes ? drawGrouped(system, groups, kept) : undefined;
    if (diagram?.omittedNodes === 0) return diagram;
  }
  return drawGrouped(system, last, kept);
}
