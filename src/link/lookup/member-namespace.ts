import type { Expr, Use } from "../../languages/contract/facts.ts";
import { extensionName } from "../../languages/contract/overloading.ts";
import { holdersOf } from "../classes/holders.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import type { ResolvedValue } from "../evaluation/values.ts";
import { chooseOverloads } from "../overloads/resolution.ts";
import { staticTypeOf } from "../overloads/static-types.ts";
import type { CompilationUnit, Slot } from "../program/unit.ts";

// Methods, fields and types are bound under separate names. C# has one namespace for all members, so that a use may
// mean one kind where another is expected.

const named = (unit: CompilationUnit, { target }: Use): Extract<Expr, { is: "name" | "member" }> | undefined =>
  unit.rules.overloading?.oneMemberNamespace && (target.is === "name" || target.is === "member") ? target : undefined;

/** A member that has its own type's name stands for that type before one of the type's static members. */
export function asTypeIfStaticAccess(evaluator: Evaluation, unit: CompilationUnit, use: Use): Use {
  const { target, qualifies } = use;
  if (!qualifies) return use;
  const [held] = evaluator.evaluate(unit, target);
  if (held?.value.is !== "instance" || held.value.decl.declaration.name !== use.name) return use;
  const order = evaluator.hierarchy.order(held.value.decl);
  const slots = [qualifies, `${qualifies}()`].flatMap((name) => holdersOf(order, name, false)[0]?.slots ?? []);
  const isStatic = ({ unit: home, binding }: Slot): boolean => {
    const { kind, traits } = home.facts.declarations[binding.declaration ?? -1] ?? {};
    return /^(constant|class|enum|interface)$/.test(kind ?? "") || (traits?.includes("static") ?? false);
  };
  return slots.length > 0 && slots.every(isStatic) ? { ...use, kind: "type" } : use;
}

const methodsIn = (resolved: ResolvedValue[]): ResolvedValue[] =>
  resolved.filter(({ value }) => value.is === "function");

/** What a name reads if it is no field or property: a method that is passed as a value, or an extension property. */
export function methodGroupOrExtension(evaluator: Evaluation, unit: CompilationUnit, use: Use): ResolvedValue[] {
  const target = use.kind === "reference" ? named(unit, use) : undefined;
  if (!target || !unit.family.names.mayNameSymbol(unit.family.id, use.name)) return [];
  const methods = methodsIn(evaluator.evaluate(unit, { ...target, name: `${use.name}()` }));
  const { scope } = unit.facts.declarations[use.owner ?? -1] ?? {};
  if (methods.length > 0 || target.is === "name" || scope === undefined) return methods;
  const fallback: Expr = { is: "name", name: extensionName(use.name), scope };
  return methodsIn(chooseOverloads(evaluator, unit, { ...use, fallback }, evaluator.evaluate(unit, target)));
}

/** The field or property that a call may take its function from, if no method has the name. */
export function calledHolder(evaluator: Evaluation, unit: CompilationUnit, use: Use): Expr | undefined {
  const [target, rules] = [use.kind === "call" ? named(unit, use) : undefined, unit.rules.overloading];
  if (!rules || !target?.name.endsWith("()")) return undefined;
  const holder = { ...target, name: use.name };
  if (holder.is === "name") return holder;
  // `items.Count()` calls an extension method, though `Count` is a property.
  const type = staticTypeOf(evaluator, evaluator.evaluate(unit, holder), rules);
  const isCallable =
    type.is === "own"
      ? evaluator.hasMember(type.value, unit.rules.callMember, "value")
      : type.is === "outside" && (rules.callbackArities.has(type.name) || !rules.conversions.has(type.name));
  return isCallable ? holder : undefined;
}
