import type { Binding } from "../../languages/contract/facts.ts";
import { Limit } from "../../model/limits.ts";
import { isDecl } from "../classes/hierarchy.ts";
import type { Decl } from "../program/unit.ts";
import type { Evaluation } from "./evaluation.ts";
import type { ClassValue, Generics, Lazy } from "./values.ts";

const GENERIC_BASES = new Limit(
  20,
  "bases that hand a type argument on",
  "calls on values of that type are unresolved",
);

export function typeParametersOf(evaluator: Evaluation, { unit, declaration }: Decl): Binding[] {
  return (declaration.typeParameters ?? []).flatMap((name) =>
    evaluator.evaluate(unit, name, "type").flatMap(({ value }) => (value.is === "type-parameter" ? value.binding : [])),
  );
}

/** Binds a declaration's type parameters to arguments, by position. */
export function applied(evaluator: Evaluation, decl: Decl, typeArgs: Lazy[] | undefined, outer?: Generics): Generics {
  return {
    self: outer?.self,
    argument: (parameter) =>
      typeArgs?.[typeParametersOf(evaluator, decl).indexOf(parameter)]?.() ?? outer?.argument(parameter),
  };
}

/** What the type parameters of `holder`, an ancestor of the receiver's class, stand for in this receiver. */
export function genericsOf(evaluator: Evaluation, receiver: ClassValue, holder: Decl): Generics {
  const descend = (decl: Decl, typeArgs: Lazy[] | undefined, depth: number): Generics | undefined => {
    const generics = applied(evaluator, decl, typeArgs);
    if (decl === holder) return generics;
    const step = evaluator.hierarchy
      .bases(decl)
      .find(({ ancestor }) => isDecl(ancestor) && evaluator.hierarchy.order(ancestor).includes(holder));
    if (step?.base.type.is !== "named" || GENERIC_BASES.isPassedBy(depth)) return undefined;
    const passed = step.base.type.args?.map(
      (arg) => () => evaluator.instancesOf((step.part ?? decl).unit, arg, generics),
    );
    return descend(step.ancestor as Decl, passed, depth + 1);
  };
  return {
    self: { ...receiver, is: "instance" },
    argument: (parameter) => descend(receiver.decl, receiver.typeArgs, 0)?.argument(parameter),
  };
}
