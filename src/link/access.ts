import type { Use } from "../languages/contract/facts.ts";
import type { Evaluation } from "./evaluation.ts";
import { type Entity, isType, type Slot, type Unit } from "./program.ts";

const wholeOf = (entity: Entity | undefined): Entity | undefined => entity?.whole ?? entity;

/** The class that declares a member. */
export const holderOf = ({ unit, declaration }: Entity): Entity | undefined =>
  wholeOf(unit.entities[declaration.listing?.parent ?? -1]);

function standsIn(unit: Unit, { owner }: Use, holder: Entity): boolean {
  for (let around = wholeOf(unit.entities[owner ?? -1]); around; around = holderOf(around))
    if (around === holder) return true;
  return false;
}

/** Whether a call may use a member. A member that it may not is no candidate, and hides none. */
export function isAccessible(linker: Evaluation, unit: Unit, use: Use, member: Entity): boolean {
  const { access } = member.declaration;
  const holder = access && holderOf(member);
  if (!holder) return true;
  if (access === "type") return standsIn(unit, use, holder);
  if (member.unit === unit) return true;
  const { packageName } = unit.facts;
  if (access !== "file" && packageName !== undefined && packageName === member.unit.facts.packageName) return true;
  return (
    access === "heirs" &&
    unit.entities.some((each) => isType(each) && linker.hierarchy.order(each.whole ?? each).includes(holder))
  );
}

/** A private member is not inherited. */
export const isPrivate = ({ unit, binding }: Slot): boolean =>
  /^(type|file)$/.test(unit.facts.declarations[binding.declaration ?? -1]?.access ?? "");
