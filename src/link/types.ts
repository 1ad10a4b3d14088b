import type { BuiltinType } from "../languages/contract/adapter.ts";
import type { Expr, TypeExpr } from "../languages/contract/facts.ts";
import { asBuilt } from "./builds.ts";
import type { Evaluation } from "./evaluation.ts";
import { applied } from "./generics.ts";
import type { ResolvedBase } from "./hierarchy.ts";
import { unwrapModules } from "./modules.ts";
import { type Entity, isFunction, isType, type Unit } from "./program.ts";
import { computedType } from "./static-types.ts";
import {
  type Answer,
  answer,
  anyOf,
  BUILTIN,
  distinct,
  type Generics,
  isUnknown,
  type Lazy,
  lazy,
  onEach,
  stepFromOutside,
  through,
  UNKNOWN,
  type Value,
  withoutMentions,
} from "./values.ts";

export const classesOf = (answers: Answer[]): Answer[] =>
  onEach(answers, (value) => (value.is === "instance" ? answer({ ...value, is: "class" }) : UNKNOWN));

function builtinInstances(meaning: BuiltinType, name: string, args: Lazy[], generics?: Generics): Answer[] {
  switch (meaning) {
    case "list":
    case "tuple":
    case "map":
    case "promise":
    case "callback":
      return answer({ is: "container", shape: meaning, parts: args, name });
    case "first":
      return args[0]?.() ?? UNKNOWN;
    case "union":
      return anyOf(args.map((arg) => arg()));
    case "class":
      return classesOf(args[0]?.() ?? UNKNOWN);
    case "self":
      return selfType(generics);
    default:
      return UNKNOWN;
  }
}

function selfType(generics?: Generics): Answer[] {
  const self = generics?.self;
  return self?.is === "instance" ? answer({ ...self, knowledge: "declared" }) : UNKNOWN;
}

function namedInstances(
  linker: Evaluation,
  unit: Unit,
  named: Value,
  args: Lazy[] | undefined,
  generics?: Generics,
): Answer[] {
  switch (named.is) {
    case "class":
      return isType(named.entity)
        ? answer({ is: "instance", entity: named.entity, knowledge: "declared", typeArgs: args })
        : [];
    case "function":
      return answer({ is: "instance", entity: named.entity, knowledge: "declared" });
    case "type-alias": {
      const { entity } = named;
      const { type } = entity.declaration;
      return type
        ? linker.guarded(entity, () => linker.instancesOf(entity.unit, type, applied(linker, entity, args)))
        : UNKNOWN;
    }
    case "type-parameter": {
      const { binding } = named;
      const { type: bound } = binding;
      const given = generics?.argument(binding);
      if (given && !isUnknown(given)) return given;
      return bound ? linker.guarded(bound, () => linker.instancesOf(named.unit, bound, generics)) : UNKNOWN;
    }
    // A standard container's own types, such as its iterator, are known as their values.
    case "container":
      return unit.rules.linkage ? answer(named) : UNKNOWN;
    case "external": {
      const meaning = unit.rules.builtinTypes.get(named.path);
      return meaning
        ? builtinInstances(meaning, named.path.slice(named.path.lastIndexOf(".") + 1), args ?? [], generics)
        : answer({ ...named, path: `${named.path}()`, typed: true });
    }
    default:
      return stepFromOutside(named, "()");
  }
}

/** A type that nothing declares comes with the language or its platform, as `Partial` does. */
const asGlobalType = (value: Value, name: Expr): Value =>
  value.is === "unknown" && value.why === "unbound" && name.is === "name" ? { is: "external", path: name.name } : value;

export function instancesOf(linker: Evaluation, unit: Unit, type: TypeExpr, generics?: Generics): Answer[] {
  const of = (part: TypeExpr): Answer[] => linker.instancesOf(unit, part, generics);
  const later = (part: TypeExpr): Lazy => lazy(() => of(part));
  switch (type.is) {
    case "named": {
      const named = unwrapModules(linker, linker.evaluate(unit, type.name, "type"), "type");
      const args = type.args?.map(later);
      return onEach(named, (value) => namedInstances(linker, unit, asGlobalType(value, type.name), args, generics));
    }
    case "union":
      return anyOf(type.of.map(of));
    case "intersection":
      return distinct(type.of.flatMap(of));
    case "container":
      return answer({ is: "container", shape: type.shape, parts: type.args.map(later), name: type.name });
    case "function":
      return answer({ is: "function", entity: unit.entities[type.declaration] as Entity, generics });
    case "object":
      return answer({ is: "object", unit, scope: type.scope, declared: true, generics });
    case "hinted":
      return through(of(type.of), "hinted-type");
    case "type-of":
      return withoutMentions(linker.evaluate(unit, type.value));
    case "computed":
      return computedType(linker, unit, type.operands);
    case "self":
      return selfType(generics);
    case "builtin":
      return BUILTIN;
    case "nothing":
      return [];
    case "unknown":
      return UNKNOWN;
  }
}

function basesOfPart(linker: Evaluation, entity: Entity): ResolvedBase[] {
  const { unit, declaration } = entity;
  return (declaration.bases ?? []).flatMap((base): ResolvedBase[] => {
    if (base.type.is !== "named") return [{ base, ancestor: {}, answer: UNKNOWN[0] as Answer }];
    // A class extends a value; an interface extends, and a class implements, a type.
    const space = base.implemented || declaration.kind === "interface" || unit.rules.receivers ? "type" : "value";
    const named = unwrapModules(linker, linker.evaluate(unit, base.type.name, space), space);
    const found = asBuilt(unit, base.line, named).flatMap((each) =>
      each.value.is === "type-alias" ? classesOf(linker.instancesOf(unit, base.type)) : each,
    );
    return found.flatMap((each): ResolvedBase[] => {
      const value =
        base.type.is === "named" && unit.rules.overloading ? asGlobalType(each.value, base.type.name) : each.value;
      if (value.is === "class" || value.is === "function") {
        const inheritable = base.mixin
          ? value.entity !== entity || base.mixin === "static" || base.mixin === "includer"
          : value.entity !== entity && (isType(value.entity) || isFunction(value.entity));
        return inheritable ? [{ base, ancestor: value.entity, answer: each }] : [];
      }
      if (value.is !== "external") return base.reopened ? [] : [{ base, ancestor: {}, answer: each }];
      const memberless = unit.rules.builtinTypes.get(value.path) === "no-base";
      return memberless
        ? []
        : [
            {
              base,
              ancestor: { external: value, instances: lazy(() => linker.instancesOf(unit, base.type)) },
              answer: each,
            },
          ];
    });
  });
}

export function resolveBases(linker: Evaluation, entity: Entity): ResolvedBase[] {
  const bases = (entity.parts ?? [entity]).flatMap((part) =>
    basesOfPart(linker, part)
      // What a test mixes into a class must not draw an arrow from the product into the test.
      .filter(({ base }) => !(base.mixin && part.unit.test && !entity.unit.test))
      .map((each) => ({ ...each, part })),
  );
  // Each part says again what it reopens.
  const reopened = bases.find(({ base }) => base.reopened);
  return reopened ? bases.filter((each) => each === reopened || !each.base.reopened) : bases;
}
