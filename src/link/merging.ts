import { append, groupBy } from "../model/collections.ts";
import { type Entity, entityTable, type Unit } from "./program.ts";

/** Makes one class of the parts that share a key: the first stands for all, and has all their members. */
export function mergeParts(units: Unit[]): void {
  const parts = units.flatMap((unit) => unit.entities.filter(({ declaration }) => declaration.mergeKey !== undefined));
  for (const group of groupBy(
    parts,
    ({ unit, declaration }) => `${unit.family.id}\0${declaration.mergeKey}`,
  ).values()) {
    const [whole, ...others] = group as [Entity, ...Entity[]];
    if (others.length === 0) continue;
    whole.parts = group;
    for (const part of others) {
      part.whole = whole;
      for (const side of ["members", "statics"] as const) {
        for (const [name, slots] of entityTable(part, side))
          for (const slot of slots) append(entityTable(whole, side), name, slot);
      }
    }
  }
}
