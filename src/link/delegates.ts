import type { Expr, Use } from "../languages/contract/facts.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Unit } from "./program.ts";
import { staticTypeOf } from "./static-types.ts";
import type { Answer } from "./values.ts";

// Methods are bound apart from fields. Some languages let each stand in the other's place.

const named = (unit: Unit, { target }: Use): Extract<Expr, { is: "name" | "member" }> | undefined =>
  unit.rules.overloading?.oneMemberNamespace && (target.is === "name" || target.is === "member") ? target : undefined;

/** The methods that a name hands on without calling them. */
export function methodsHandedOn(linker: Evaluation, unit: Unit, use: Use): Answer[] {
  const target = use.kind === "reference" ? named(unit, use) : undefined;
  if (!target || !unit.family.names.count(unit.family.id, use.name)) return [];
  return linker.evaluate(unit, { ...target, name: `${use.name}()` }).filter(({ value }) => value.is === "function");
}

/** The field or property that a call may take its function from, if no method has the name. */
export function calledHolder(linker: Evaluation, unit: Unit, use: Use): Expr | undefined {
  const [target, rules] = [use.kind === "call" ? named(unit, use) : undefined, unit.rules.overloading];
  if (!rules || !target?.name.endsWith("()")) return undefined;
  const holder = { ...target, name: use.name };
  if (holder.is === "name") return holder;
  // `items.Count()` calls an extension method, though `Count` is a property.
  const type = staticTypeOf(linker, linker.evaluate(unit, holder), rules);
  const isCallable =
    type.is === "own"
      ? linker.hasMember(type.value, unit.rules.callMember, "value")
      : type.is === "outside" && (rules.callbackArities.has(type.name) || !rules.conversions.has(type.name));
  return isCallable ? holder : undefined;
}
