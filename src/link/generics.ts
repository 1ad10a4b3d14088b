import type { Binding } from "../languages/contract/facts.ts";
import { Limit } from "../model/limits.ts";
import type { Evaluation } from "./evaluation.ts";
import { isEntity } from "./hierarchy.ts";
import type { Entity } from "./program.ts";
import type { ClassValue, Generics, Lazy } from "./values.ts";

const GENERIC_BASES = new Limit(
  20,
  "bases that hand a type argument on",
  "calls on values of that type are unresolved",
);

export function typeParametersOf(linker: Evaluation, { unit, declaration }: Entity): Binding[] {
  return (declaration.typeParameters ?? []).flatMap((name) =>
    linker.evaluate(unit, name, "type").flatMap(({ value }) => (value.is === "type-parameter" ? value.binding : [])),
  );
}

/** Binds a declaration's type parameters to arguments, by position. */
export function applied(linker: Evaluation, entity: Entity, typeArgs: Lazy[] | undefined, outer?: Generics): Generics {
  return {
    self: outer?.self,
    argument: (parameter) =>
      typeArgs?.[typeParametersOf(linker, entity).indexOf(parameter)]?.() ?? outer?.argument(parameter),
  };
}

/** What the type parameters of `holder`, an ancestor of the receiver's class, stand for in this receiver. */
export function genericsOf(linker: Evaluation, receiver: ClassValue, holder: Entity): Generics {
  const descend = (entity: Entity, typeArgs: Lazy[] | undefined, depth: number): Generics | undefined => {
    const generics = applied(linker, entity, typeArgs);
    if (entity === holder) return generics;
    const step = linker.hierarchy
      .bases(entity)
      .find(({ ancestor }) => isEntity(ancestor) && linker.hierarchy.order(ancestor).includes(holder));
    if (step?.base.type.is !== "named" || GENERIC_BASES.isPassedBy(depth)) return undefined;
    const passed = step.base.type.args?.map(
      (arg) => () => linker.instancesOf((step.part ?? entity).unit, arg, generics),
    );
    return descend(step.ancestor as Entity, passed, depth + 1);
  };
  return {
    self: { ...receiver, is: "instance" },
    argument: (parameter) => descend(receiver.entity, receiver.typeArgs, 0)?.argument(parameter),
  };
}
