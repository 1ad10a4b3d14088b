import type { Use } from "../../languages/contract/facts.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { type CompilationUnit, type Decl, isType, type Slot } from "../program/unit.ts";

const wholeOf = (decl: Decl | undefined): Decl | undefined => decl?.whole ?? decl;

/** The class that declares a member. */
export const holderOf = ({ unit, declaration }: Decl): Decl | undefined =>
  wholeOf(unit.decls[declaration.listing?.parent ?? -1]);

function standsIn(unit: CompilationUnit, { owner }: Use, holder: Decl): boolean {
  for (let around = wholeOf(unit.decls[owner ?? -1]); around; around = holderOf(around))
    if (around === holder) return true;
  return false;
}

/** Whether a call may use a member. A member that it may not is no candidate, and hides none. */
export function isAccessible(evaluator: Evaluation, unit: CompilationUnit, use: Use, member: Decl): boolean {
  const { access } = member.declaration;
  const holder = access && holderOf(member);
  if (!holder) return true;
  if (access === "type") return standsIn(unit, use, holder);
  if (member.unit === unit) return true;
  const { packageName } = unit.facts;
  if (access !== "file" && packageName !== undefined && packageName === member.unit.facts.packageName) return true;
  return (
    access === "subclasses" &&
    unit.decls.some((each) => isType(each) && evaluator.hierarchy.order(each.whole ?? each).includes(holder))
  );
}

/** A private member is not inherited. */
export const isPrivate = ({ unit, binding }: Slot): boolean =>
  /^(type|file)$/.test(unit.facts.declarations[binding.declaration ?? -1]?.access ?? "");
