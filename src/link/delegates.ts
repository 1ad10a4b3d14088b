import type { Expr, Use } from "../languages/contract/facts.ts";
import { extensionName } from "../languages/contract/overloading.ts";
import type { Evaluation } from "./evaluation.ts";
import { chooseOverloads } from "./overloads.ts";
import type { Unit } from "./program.ts";
import { staticTypeOf } from "./static-types.ts";
import type { Answer } from "./values.ts";

// Methods are bound apart from fields. Some languages let each stand in the other's place.

const named = (unit: Unit, { target }: Use): Extract<Expr, { is: "name" | "member" }> | undefined =>
  unit.rules.overloading?.oneMemberNamespace && (target.is === "name" || target.is === "member") ? target : undefined;

const methodsIn = (answers: Answer[]): Answer[] => answers.filter(({ value }) => value.is === "function");

/** What a name that is no field or property reads: its fallback, a method that it hands on, or an extension property. */
export function otherwiseRead(linker: Evaluation, unit: Unit, use: Use): Answer[] {
  if (use.kind !== "reference") return [];
  if (use.fallback) return linker.evaluate(unit, use.fallback);
  const target = named(unit, use);
  if (!target || !unit.family.names.mayNameSymbol(unit.family.id, use.name)) return [];
  const methods = methodsIn(linker.evaluate(unit, { ...target, name: `${use.name}()` }));
  const { scope } = unit.facts.declarations[use.owner ?? -1] ?? {};
  if (methods.length > 0 || target.is === "name" || scope === undefined) return methods;
  const fallback: Expr = { is: "name", name: extensionName(use.name), scope };
  return methodsIn(chooseOverloads(linker, unit, { ...use, fallback }, linker.evaluate(unit, target)));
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
