import type { Evaluation } from "./evaluation.ts";
import { isEntity } from "./hierarchy.ts";
import { type Entity, entityOf, entityTable, isType, type Slot } from "./program.ts";
import type { ClassValue } from "./values.ts";

/** The object that a class's name also stands for. */
export function companionOf({ unit, declaration: { companion } }: Entity): ClassValue | undefined {
  const entity = companion === undefined ? undefined : unit.entities[companion];
  return entity && { is: "class", entity, knowledge: "exact" };
}

function isNestedType(slot: Slot): boolean {
  const entity = entityOf(slot);
  return entity !== undefined && isType(entity);
}

/** Where a member that is read from a class's name is found: in its companion, if that has it, and else in the class. */
export function sideWith(linker: Evaluation, value: ClassValue, name: string): ClassValue {
  const companion = value.is === "class" ? companionOf(value.entity) : undefined;
  if (!companion || entityTable(value.entity, "statics").get(name)?.some(isNestedType)) return value;
  const lineage = linker.hierarchy.order(companion.entity).filter(isEntity);
  return lineage.some((each) => entityTable(each, "statics").has(name)) ? companion : value;
}
