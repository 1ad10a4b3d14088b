import type { Declaration, TypeExpr } from "../languages/contract/facts.ts";
import { holderOf } from "./access.ts";
import { Conversions } from "./conversions.ts";
import type { Evaluation } from "./evaluation.ts";
import { genericsOf } from "./generics.ts";
import { isEntity } from "./hierarchy.ts";
import { type Entity, entityOf, entityTable, type Slot } from "./program.ts";
import { type Generics, UNKNOWN } from "./values.ts";

// Which members take the place of which, where methods overload.

/** Whether one method may take another's place. A type variable of the base, written `*`, may have been given any type. */
export function sameSignature({ parameterKey: own }: Declaration, { parameterKey: base }: Declaration): boolean {
  return !own || !base || (own.length === base.length && base.every((type, at) => type === "*" || type === own[at]));
}

/** The same, in the light of the types that the base is given. */
export function takesPlaceOf(linker: Evaluation, member: Entity, hidden: Entity): boolean {
  if (!sameSignature(member.declaration, hidden.declaration)) return false;
  const { parameterKey = [], parameters = [] } = hidden.declaration;
  const [rules, heir, base] = [member.unit.rules.overloading, holderOf(member), holderOf(hidden)];
  if (!rules || !heir || !base || !parameterKey.includes("*")) return true;
  // Where a third class joins the two, only that one knows the type arguments.
  if (!linker.hierarchy.order(heir).includes(base)) return true;
  const conversions = new Conversions(linker, rules);
  const typeOf = ({ unit }: Entity, type: TypeExpr | undefined, generics?: Generics) =>
    conversions.typeOf(type ? linker.instancesOf(unit, type, generics) : UNKNOWN);
  const given = genericsOf(linker, { is: "instance", entity: heir, knowledge: "declared" }, base);
  return parameters.every(({ type }, at) => {
    const [own, other] = [typeOf(member, member.declaration.parameters?.[at]?.type), typeOf(hidden, type, given)];
    return [conversions.fit(own, other), conversions.fit(other, own)].some(
      (fit) => fit === "exact" || fit === "unsure",
    );
  });
}

/** Whether nothing can override a member. */
export function isSealed(linker: Evaluation, member: Entity | undefined): boolean {
  if (!member?.declaration.sealed) return false;
  const { declaration, unit } = member;
  const holder = unit.rules.overloading?.hidesByName && declaration.kind === "method" ? holderOf(member) : undefined;
  if (!holder || declaration.traits?.includes("final")) return true;
  const isOpen = (slot: Slot): boolean => {
    const above = entityOf(slot)?.declaration;
    return above?.kind === "method" && !above.sealed && sameSignature(declaration, above);
  };
  return !linker.hierarchy
    .order(holder)
    .some(
      (each) => each !== holder && isEntity(each) && entityTable(each, "statics").get(declaration.name)?.some(isOpen),
    );
}

/** Whether a call of `hidden` may run `member`. Where an override must say so, any other namesake only hides. */
export function overrides(linker: Evaluation, member: Entity, hidden: Entity): boolean {
  if (isSealed(linker, hidden) || !takesPlaceOf(linker, member, hidden)) return false;
  if (!member.unit.rules.overloading?.explicitOverrides) return true;
  const { servesOnly, traits } = member.declaration;
  const base = holderOf(hidden)?.declaration;
  if (servesOnly) return base?.name === servesOnly;
  return base?.kind === "interface" || (traits?.includes("override") ?? false);
}

const isNamed = (slot: Slot): boolean => !entityOf(slot)?.declaration.servesOnly;

/** Of the ancestors that have a member, those that a value finds it in: each before those that it derives from. */
export function holdersInSight<Holder extends { entity: Entity; slots: Slot[] }>(
  linker: Evaluation,
  { unit, declaration }: Entity,
  holders: Holder[],
): Holder[] {
  const rules = unit.rules.overloading;
  if (!rules) return holders;
  const ordered: Holder[] = [];
  for (const holder of holders) {
    const { entity } = holder;
    if (rules.explicitOverrides && declaration.kind === "class" && entity.declaration.kind === "interface") continue;
    const slots = holder.slots.filter(isNamed);
    const base = ordered.findIndex((each) => linker.hierarchy.order(entity).includes(each.entity));
    if (slots.length > 0) ordered.splice(base < 0 ? ordered.length : base, 0, { ...holder, slots });
  }
  if (!rules.hidesByName) return ordered;
  const hider = ordered.findIndex(
    ({ entity, slots }) => !entity.declaration.unhides?.includes(slots[0]?.binding.name ?? ""),
  );
  return hider < 0 ? ordered : ordered.slice(0, hider + 1);
}
