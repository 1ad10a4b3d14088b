import { plural } from "../../analysis/wording.ts";
import { append, by, groupBy } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { certaintyOf, type Entity, type Relation } from "../../model/services.ts";
import { type BoxDependency, keepAllArrows } from "../shared/diagrams/choose-arrows.ts";
import { type DiagramBox, drawDiagram } from "../shared/diagrams/draw.ts";
import type { DataModel } from "./schema.ts";

// One picture of sixty tables is a tangle, since nearly all refer to the same few. So each table is put with the one that
// owns it, and each such area is drawn alone, with the tables outside it that its keys lead to.

const LARGEST_AREA = 9;
const SMALLEST_AREA = 3;

interface Area {
  /** The table that the others hang from, which lies outside an area that was split off from it. */
  root: string;
  tables: string[];
}

/** A table's owner is a table that its keys refer to: a required key wins, and then the table with the fewest references. */
function ownersOf(tables: Entity[], keys: Relation[]): Map<string, string> {
  const [leaving, entering] = [groupBy(keys, ({ from }) => from), groupBy(keys, ({ to }) => to)];
  const weightOf = (id: string): number => entering.get(id)?.length ?? 0;
  const owners = new Map<string, string>();
  const owns = (above: string, below: string | undefined): boolean => {
    let current = below;
    while (current !== undefined && current !== above) current = owners.get(current);
    return current === above;
  };
  for (const { id, columns = [] } of tables.toSorted(by(({ id }) => weightOf(id)))) {
    const isRequired = (to: string): boolean => columns.some((each) => each.references?.table === to && !each.nullable);
    const [owner] = (leaving.get(id) ?? [])
      .map(({ to }) => to)
      .filter((to) => !owns(id, to))
      .sort(by((to) => Number(!isRequired(to)), weightOf));
    if (owner) owners.set(id, owner);
  }
  return owners;
}

/** Cuts the forest of owners from its leaves up, wherever a branch has grown too large for one picture. */
function areasOf(tables: Entity[], keys: Relation[]): Area[] {
  const owners = ownersOf(tables, keys);
  const owned = groupBy(
    tables.map(({ id }) => id),
    (id) => owners.get(id),
  );
  const downwards = [...(owned.get(undefined) ?? [])];
  for (const id of downwards) downwards.push(...(owned.get(id) ?? []));
  const [areas, branches] = [[] as Area[], new Map<string | undefined, Area[]>()];
  for (const root of downwards.toReversed()) {
    const below = (branches.get(root) ?? []).sort(
      by(
        (each) => -each.tables.length,
        (each) => each.root,
      ),
    );
    const size = (): number => below.reduce((sum, each) => sum + each.tables.length, 1);
    while (size() > LARGEST_AREA) {
      const part = below.shift() as Area;
      if (part.tables.length >= SMALLEST_AREA) areas.push(part);
      else {
        const gathered = [...part.tables];
        while (
          below[0] &&
          gathered.length + below[0].tables.length < LARGEST_AREA &&
          (size() > LARGEST_AREA || gathered.length < LARGEST_AREA / 2)
        )
          gathered.push(...(below.shift() as Area).tables);
        areas.push({ root, tables: gathered });
      }
    }
    append(branches, owners.get(root), { root, tables: [root, ...below.flatMap((each) => each.tables)] });
  }
  const weights = groupBy(keys, ({ to }) => to);
  return [...areas, ...(branches.get(undefined) ?? [])].sort(
    by(
      ({ root }) => -(weights.get(root)?.length ?? 0),
      ({ root }) => root,
      ({ root, tables }) => Number(!tables.includes(root)),
    ),
  );
}

export function drawDataModel({ entities, relations }: Graph): DataModel {
  const keys = relations.filter(({ kind }) => kind === "refers-to");
  const related = new Set(keys.flatMap(({ from, to }) => [from, to]));
  const tables = new Map(entities.filter(({ id }) => related.has(id)).map((table) => [table.id, table]));
  const leaving = groupBy(keys, ({ from }) => from);
  const areas = areasOf([...tables.values()], keys).map(({ root, tables: own }) => {
    const arrows = own.flatMap((id) => leaving.get(id) ?? []);
    const ids = [...new Set([...own, ...arrows.map(({ to }) => to)])];
    const boxes = ids.map((id): DiagramBox => {
      const { name, columns } = tables.get(id) as Entity;
      const detail = columns ? plural(columns.length, "column") : "";
      return { id, kind: "module", label: name, detail, home: false, importance: Number(own.includes(id)) };
    });
    const dependencies = arrows.map(
      (key): BoxDependency => ({
        from: ids.indexOf(key.from),
        to: ids.indexOf(key.to),
        imports: 1,
        certain: certaintyOf(key) === "certain",
        weight: own.includes(key.to) ? 2 : 1,
      }),
    );
    return { root, tables: own.toSorted(), diagram: drawDiagram(boxes, dependencies, keepAllArrows) };
  });
  return { areas };
}
