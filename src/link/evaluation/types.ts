import type { BuiltinType } from "../../languages/contract/adapter.ts";
import type { Expr, TypeExpr } from "../../languages/contract/facts.ts";
import type { ResolvedBase } from "../classes/hierarchy.ts";
import { unwrapModules } from "../lookup/modules.ts";
import { computedType } from "../overloads/static-types.ts";
import { asBuilt } from "../program/build-conditions.ts";
import { type CompilationUnit, type Decl, isFunction, isType } from "../program/unit.ts";
import type { Evaluation } from "./evaluation.ts";
import { applied } from "./generics.ts";
import {
  anyOf,
  BUILTIN,
  distinct,
  type Generics,
  isUnknown,
  type Lazy,
  lastNameOf,
  lazy,
  onEach,
  type ResolvedValue,
  resolvedTo,
  stepFromOutside,
  UNKNOWN,
  type Value,
  viaRule,
  withoutMentions,
} from "./values.ts";

export const classesOf = (resolved: ResolvedValue[]): ResolvedValue[] =>
  onEach(resolved, (value) => (value.is === "instance" ? resolvedTo({ ...value, is: "class" }) : UNKNOWN));

function builtinInstances(meaning: BuiltinType, name: string, args: Lazy[], generics?: Generics): ResolvedValue[] {
  switch (meaning) {
    case "list":
    case "tuple":
    case "map":
    case "promise":
    case "callback":
      return resolvedTo({ is: "container", shape: meaning, parts: args, name });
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

function selfType(generics?: Generics): ResolvedValue[] {
  const self = generics?.self;
  return self?.is === "instance" ? resolvedTo({ ...self, exactness: "declared" }) : UNKNOWN;
}

function namedInstances(
  evaluator: Evaluation,
  unit: CompilationUnit,
  named: Value,
  args: Lazy[] | undefined,
  generics?: Generics,
): ResolvedValue[] {
  switch (named.is) {
    case "class":
      return isType(named.decl)
        ? resolvedTo({ is: "instance", decl: named.decl, exactness: "declared", typeArgs: args })
        : [];
    case "function":
      return resolvedTo({ is: "instance", decl: named.decl, exactness: "declared" });
    case "type-alias": {
      const { decl } = named;
      const { type } = decl.declaration;
      return type
        ? evaluator.guarded(decl, () => evaluator.instancesOf(decl.unit, type, applied(evaluator, decl, args)))
        : UNKNOWN;
    }
    case "type-parameter": {
      const { binding } = named;
      const { type: bound } = binding;
      const given = generics?.argument(binding);
      if (given && !isUnknown(given)) return given;
      return bound ? evaluator.guarded(bound, () => evaluator.instancesOf(named.unit, bound, generics)) : UNKNOWN;
    }
    // A standard container's own types, such as its iterator, are known as their values.
    case "container":
      return unit.rules.linkage ? resolvedTo(named) : UNKNOWN;
    case "external": {
      const meaning = unit.rules.builtinTypes.get(named.path);
      return meaning
        ? builtinInstances(meaning, lastNameOf(named.path), args ?? [], generics)
        : resolvedTo({ ...named, path: `${named.path}()`, typed: true });
    }
    default:
      return stepFromOutside(named, "()");
  }
}

/** A type that nothing declares comes with the language or its platform, as `Partial` does. */
const asGlobalType = (value: Value, name: Expr): Value =>
  value.is === "unknown" && value.why === "unbound" && name.is === "name" ? { is: "external", path: name.name } : value;

export function instancesOf(
  evaluator: Evaluation,
  unit: CompilationUnit,
  type: TypeExpr,
  generics?: Generics,
): ResolvedValue[] {
  const of = (part: TypeExpr): ResolvedValue[] => evaluator.instancesOf(unit, part, generics);
  const later = (part: TypeExpr): Lazy => lazy(() => of(part));
  switch (type.is) {
    case "named": {
      const named = unwrapModules(evaluator, evaluator.evaluate(unit, type.name, "type"), "type");
      const args = type.args?.map(later);
      return onEach(named, (value) => namedInstances(evaluator, unit, asGlobalType(value, type.name), args, generics));
    }
    case "union":
      return anyOf(type.of.map(of));
    case "intersection":
      return distinct(type.of.flatMap(of));
    case "container":
      return resolvedTo({ is: "container", shape: type.shape, parts: type.args.map(later), name: type.name });
    case "function":
      return resolvedTo({ is: "function", decl: unit.decls[type.declaration] as Decl, generics });
    case "object":
      return resolvedTo({ is: "object", unit, scope: type.scope, declared: true, generics });
    case "hinted":
      return viaRule(of(type.of), "hinted-type");
    case "type-of":
      return withoutMentions(evaluator.evaluate(unit, type.value));
    case "computed":
      return computedType(evaluator, unit, type.operands);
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

function basesOfPart(evaluator: Evaluation, decl: Decl): ResolvedBase[] {
  const { unit, declaration } = decl;
  return (declaration.bases ?? []).flatMap((base): ResolvedBase[] => {
    if (base.type.is !== "named") return [{ base, ancestor: {}, resolved: UNKNOWN[0] as ResolvedValue }];
    // A class extends a value; an interface extends, and a class implements, a type.
    const space = base.implemented || declaration.kind === "interface" || unit.rules.receivers ? "type" : "value";
    const named = unwrapModules(evaluator, evaluator.evaluate(unit, base.type.name, space), space);
    const found = asBuilt(unit, base.line, named).flatMap((each) =>
      each.value.is === "type-alias" ? classesOf(evaluator.instancesOf(unit, base.type)) : each,
    );
    return found.flatMap((each): ResolvedBase[] => {
      const value =
        base.type.is === "named" && unit.rules.overloading ? asGlobalType(each.value, base.type.name) : each.value;
      if (value.is === "class" || value.is === "function") {
        const inheritable = base.mixin
          ? value.decl !== decl || base.mixin === "static" || base.mixin === "includer"
          : value.decl !== decl && (isType(value.decl) || isFunction(value.decl));
        return inheritable ? [{ base, ancestor: value.decl, resolved: each }] : [];
      }
      if (value.is !== "external") return base.reopened ? [] : [{ base, ancestor: {}, resolved: each }];
      const memberless = unit.rules.builtinTypes.get(value.path) === "no-base";
      return memberless
        ? []
        : [
            {
              base,
              ancestor: { external: value, instances: lazy(() => evaluator.instancesOf(unit, base.type)) },
              resolved: each,
            },
          ];
    });
  });
}

export function resolveBases(evaluator: Evaluation, decl: Decl): ResolvedBase[] {
  const bases = (decl.parts ?? [decl]).flatMap((part) =>
    basesOfPart(evaluator, part)
      // What a test mixes into a class must not draw an arrow from the product into the test.
      .filter(({ base }) => !(base.mixin && part.unit.test && !decl.unit.test))
      .map((each) => ({ ...each, part })),
  );
  // Each part says again what it reopens.
  const reopened = bases.find(({ base }) => base.reopened);
  return reopened ? bases.filter((each) => each === reopened || !each.base.reopened) : bases;
}
