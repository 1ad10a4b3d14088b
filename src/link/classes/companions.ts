import type { Evaluation } from "../evaluation/evaluation.ts";
import type { ClassValue } from "../evaluation/values.ts";
import { type Decl, declOf, isType, memberTable, type Slot } from "../program/unit.ts";
import { isDecl } from "./hierarchy.ts";

/** The object that a class's name also stands for. */
export function companionOf({ unit, declaration: { companion } }: Decl): ClassValue | undefined {
  const decl = companion === undefined ? undefined : unit.decls[companion];
  return decl && { is: "class", decl, exactness: "exact" };
}

function isNestedType(slot: Slot): boolean {
  const decl = declOf(slot);
  return decl !== undefined && isType(decl);
}

/** Where a member that is read from a class's name is found: in its companion, if that has it, and else in the class. */
export function sideWith(evaluator: Evaluation, value: ClassValue, name: string): ClassValue {
  const companion = value.is === "class" ? companionOf(value.decl) : undefined;
  if (!companion || memberTable(value.decl, "statics").get(name)?.some(isNestedType)) return value;
  const lineage = evaluator.hierarchy.order(companion.decl).filter(isDecl);
  return lineage.some((each) => memberTable(each, "statics").has(name)) ? companion : value;
}
