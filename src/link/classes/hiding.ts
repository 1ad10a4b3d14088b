import type { Declaration, TypeExpr } from "../../languages/contract/facts.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { genericsOf } from "../evaluation/generics.ts";
import { type Generics, UNKNOWN } from "../evaluation/values.ts";
import { Conversions } from "../overloads/conversions.ts";
import { type Decl, declOf, memberTable, type Slot } from "../program/unit.ts";
import { holderOf } from "./access.ts";
import { isDecl } from "./hierarchy.ts";

// Which members take the place of which, where methods overload.

/** Whether one method may take another's place. A type variable of the base, written `*`, may have been given any type. */
export function sameSignature({ parameterKey: own }: Declaration, { parameterKey: base }: Declaration): boolean {
  return !own || !base || (own.length === base.length && base.every((type, at) => type === "*" || type === own[at]));
}

/** As `sameSignature`, with the type arguments that the subclass gives its base filled in. */
export function takesPlaceOf(evaluator: Evaluation, member: Decl, hidden: Decl): boolean {
  if (!sameSignature(member.declaration, hidden.declaration)) return false;
  const { parameterKey = [], parameters = [] } = hidden.declaration;
  const [rules, subclass, base] = [member.unit.rules.overloading, holderOf(member), holderOf(hidden)];
  if (!rules || !subclass || !base || !parameterKey.includes("*")) return true;
  // Where a third class joins the two, only that one knows the type arguments.
  if (!evaluator.hierarchy.order(subclass).includes(base)) return true;
  const conversions = new Conversions(evaluator, rules);
  const typeOf = ({ unit }: Decl, type: TypeExpr | undefined, generics?: Generics) =>
    conversions.typeOf(type ? evaluator.instancesOf(unit, type, generics) : UNKNOWN);
  const given = genericsOf(evaluator, { is: "instance", decl: subclass, exactness: "declared" }, base);
  return parameters.every(({ type }, at) => {
    const [own, other] = [typeOf(member, member.declaration.parameters?.[at]?.type), typeOf(hidden, type, given)];
    return [conversions.fit(own, other), conversions.fit(other, own)].some(
      (fit) => fit === "exact" || fit === "unsure",
    );
  });
}

/** Whether nothing can override a member. */
export function isSealed(evaluator: Evaluation, member: Decl | undefined): boolean {
  if (!member?.declaration.sealed) return false;
  const { declaration, unit } = member;
  const holder = unit.rules.overloading?.hidesByName && declaration.kind === "method" ? holderOf(member) : undefined;
  if (!holder || declaration.traits?.includes("final")) return true;
  const isOpen = (slot: Slot): boolean => {
    const above = declOf(slot)?.declaration;
    return above?.kind === "method" && !above.sealed && sameSignature(declaration, above);
  };
  return !evaluator.hierarchy
    .order(holder)
    .some(
      (each) => each !== holder && isDecl(each) && memberTable(each, "statics").get(declaration.name)?.some(isOpen),
    );
}

/** Whether a call of `hidden` may run `member`. Where overrides must be marked, an unmarked member only hides. */
export function overrides(evaluator: Evaluation, member: Decl, hidden: Decl): boolean {
  if (isSealed(evaluator, hidden) || !takesPlaceOf(evaluator, member, hidden)) return false;
  if (!member.unit.rules.overloading?.explicitOverrides) return true;
  const { servesOnly, traits } = member.declaration;
  const base = holderOf(hidden)?.declaration;
  if (servesOnly) return base?.name === servesOnly;
  return base?.kind === "interface" || (traits?.includes("override") ?? false);
}

const isNamed = (slot: Slot): boolean => !declOf(slot)?.declaration.servesOnly;

/**
 * Of the ancestors that declare a member, those in which it is not hidden. Each comes before the ones that it derives
 * from.
 */
export function visibleHolders<MemberHolder extends { decl: Decl; slots: Slot[] }>(
  evaluator: Evaluation,
  { unit, declaration }: Decl,
  holders: MemberHolder[],
): MemberHolder[] {
  const rules = unit.rules.overloading;
  if (!rules) return holders;
  const ordered: MemberHolder[] = [];
  for (const holder of holders) {
    const { decl } = holder;
    if (rules.explicitOverrides && declaration.kind === "class" && decl.declaration.kind === "interface") continue;
    const slots = holder.slots.filter(isNamed);
    const base = ordered.findIndex((each) => evaluator.hierarchy.order(decl).includes(each.decl));
    if (slots.length > 0) ordered.splice(base < 0 ? ordered.length : base, 0, { ...holder, slots });
  }
  if (!rules.hidesByName) return ordered;
  const hider = ordered.findIndex(
    ({ decl, slots }) => !decl.declaration.unhides?.includes(slots[0]?.binding.name ?? ""),
  );
  return hider < 0 ? ordered : ordered.slice(0, hider + 1);
}
