import { append, groupBy } from "../model/collections.ts";
import { type Entity, entityTable, type Unit } from "./program.ts";

const keyOf = (unit: Unit, written: string): string => unit.family.workspace.mergeKey?.(written) ?? written;

/** A part that is no symbol, or that a test adds, is the last to stand for the class. */
const standing = ({ id, unit }: Entity): number => (id ? 0 : 2) + Number(unit.test);

/** Makes one class of the parts that share a key: the first stands for all, and has all their members. */
export function mergeParts(units: Unit[]): void {
  const parts = units.flatMap((unit) => unit.entities.filter(({ declaration }) => declaration.mergeKey !== undefined));
  for (const group of groupBy(
    parts,
    ({ unit, declaration }) =>
      `${unit.family.id}\0${unit.family.workspace.partitionOf?.(unit.path)}\0${keyOf(unit, declaration.mergeKey as string)}`,
  ).values()) {
    const [whole, ...others] = group.sort((a, b) => standing(a) - standing(b)) as [Entity, ...Entity[]];
    if (others.length === 0) continue;
    whole.parts = group;
    for (const part of others) {
      part.whole = whole;
      for (const side of ["members", "statics"] as const) {
        const table = entityTable(whole, side);
        for (const [name, slots] of entityTable(part, side)) {
          // A test that replaces a member must not draw an arrow from the product into the test.
          if (part.unit.test && table.get(name)?.some((slot) => !slot.unit.test)) continue;
          for (const slot of slots) append(table, name, slot);
        }
      }
    }
  }
}
