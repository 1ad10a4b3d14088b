import { type Binding, TRAILING, type TypeExpr, type Use } from "../languages/contract/facts.ts";
import { RoutineLimit } from "../model/limits.ts";
import { carriedFrom } from "./carried.ts";
import { builtinResult, elementOf, itemOf } from "./containers.ts";
import type { Evaluation } from "./evaluation.ts";
import { applied, genericsOf } from "./generics.ts";
import { calledGlobally } from "./globals.ts";
import { holdersOf, ownSlots } from "./holders.ts";
import { unwrapModules } from "./modules.ts";
import { chooseOverloads } from "./overloads.ts";
import { type Entity, entityOf, type Unit } from "./program.ts";
import { calleesByLevel } from "./receivers/calls.ts";
import { accepts, parameterFor, returnedBy, signaturesOf } from "./signatures.ts";
import { containerResult } from "./static-types.ts";
import {
  type Answer,
  answer,
  anyOf,
  type FunctionValue,
  type Generics,
  isUnknown,
  type Lazy,
  LONGEST_PATH,
  lazy,
  onEach,
  stepFromOutside,
  through,
  UNKNOWN,
  type Value,
  withoutMentions,
} from "./values.ts";

const CALLBACK_TYPES = new RoutineLimit(
  3,
  "overloads that type one callback",
  "calls on its parameters may lack targets",
);

/** The constructor that runs for a class, own or inherited. */
export function constructorOf(linker: Evaluation, entity: Entity): { owner: Entity; entity: Entity } | undefined {
  const order = linker.hierarchy.order(entity);
  for (const name of entity.unit.rules.constructorNames) {
    const [holder] = holdersOf(order, name, false);
    const found = holder && !holder.shadowed ? holder.slots.map(entityOf).findLast(Boolean) : undefined;
    if (holder && found) return { owner: holder.entity, entity: found };
  }
  return undefined;
}

function makesOthers(linker: Evaluation, entity: Entity): boolean {
  const order = linker.hierarchy.order(entity);
  return entity.unit.rules.constructorNames.some((name) =>
    holdersOf(order, name, false)[0]?.slots.some((slot) => entityOf(slot)?.declaration.makesOthers),
  );
}

/** A class's own constructors that a call may mean, where constructors overload. */
export function overloadedConstructors(linker: Evaluation, unit: Unit, use: Use, entity: Entity): Answer[] {
  const slots = unit.rules.constructorNames.flatMap((name) => ownSlots(entity, name, false));
  return chooseOverloads(
    linker,
    unit,
    use,
    slots.flatMap((slot) => linker.held(slot, "value")),
  ).filter(({ mention }) => mention);
}

/** The signatures through which a value can be called. */
function callSignatures(linker: Evaluation, unit: Unit, value: Value): FunctionValue[] {
  if (value.is === "function") return signaturesOf(value.entity).map((entity) => ({ ...value, entity }));
  if (value.is === "class" || value.is === "super") {
    const base = value.is === "super" ? linker.hierarchy.order(value.entity)[1] : value.entity;
    const found = base && "declaration" in base ? constructorOf(linker, base) : undefined;
    const generics =
      found && genericsOf(linker, { is: "instance", entity: value.entity, knowledge: "declared" }, found.owner);
    return found ? signaturesOf(found.entity).map((entity) => ({ is: "function", entity, generics })) : [];
  }
  if (value.is !== "instance" && value.is !== "object") return [];
  return linker
    .member(value, unit.rules.callMember, "value")
    .flatMap((each) => (each.value.is === "function" ? callSignatures(linker, unit, each.value) : []));
}

function fitting(signatures: FunctionValue[], use: Use): FunctionValue[] {
  const fit =
    signatures.length > 1 ? signatures.filter((each) => accepts(each.entity.declaration, use.args)) : signatures;
  return fit.length > 0 ? fit : signatures;
}

/** Finds what a type parameter must be for `given` to fit `type`. */
function match(linker: Evaluation, unit: Unit, type: TypeExpr, given: Lazy, parameter: Binding): Answer[] | undefined {
  const inParts = (args: TypeExpr[], partsOf: (value: Value) => Lazy[] | undefined): Answer[] | undefined => {
    for (const [index, arg] of args.entries()) {
      const found = match(
        linker,
        unit,
        arg,
        () => onEach(given(), (value) => partsOf(value)?.[index]?.() ?? UNKNOWN),
        parameter,
      );
      if (found && !isUnknown(found)) return found;
    }
    return undefined;
  };
  if (type.is === "container")
    return inParts(type.args, (value) => (value.is === "container" ? value.parts : undefined));
  if (type.is === "function") {
    const returns = unit.entities[type.declaration]?.declaration.type;
    const returned = (value: Value): Answer[] =>
      value.is === "function" ? returnedBy(linker, value.entity, value.generics) : UNKNOWN;
    return returns && match(linker, unit, returns, () => onEach(given(), returned), parameter);
  }
  if (type.is === "union") {
    const [only, ...others] = type.of.filter((part) => part.is !== "nothing");
    return only && others.length === 0 ? match(linker, unit, only, given, parameter) : undefined;
  }
  if (type.is !== "named") return undefined;
  const named = linker.evaluate(unit, type.name, "type")[0]?.value;
  if (named?.is === "type-parameter") return named.binding === parameter ? given() : undefined;
  return inParts(type.args ?? [], (value) => {
    if (value.is === "container") return named?.is === "external" ? value.parts : undefined;
    if (value.is === "class" && named?.is === "external")
      return [() => answer({ ...value, is: "instance", knowledge: "declared" })];
    return value.is === "instance" && named?.is === "class" && named.entity === value.entity
      ? value.typeArgs
      : undefined;
  });
}

const explicitTypeArgs = (linker: Evaluation, unit: Unit, use: Use): Lazy[] | undefined =>
  use.typeArgs?.map((type) => lazy(() => linker.instancesOf(unit, type)));

/** A callee's type parameters at one call: as written, or else as the arguments show them to be. */
function genericsAt(linker: Evaluation, unit: Unit, use: Use, callee: FunctionValue, skipped?: number): Generics {
  const { entity } = callee;
  const known = applied(linker, entity, explicitTypeArgs(linker, unit, use), callee.generics);
  const inferred = (parameter: Binding): Answer[] | undefined => {
    const [{ receiverType }, { target }] = [entity.declaration, use];
    if (unit.rules.receivers && receiverType && target.is === "member") {
      const found = match(
        linker,
        entity.unit,
        receiverType,
        () => withoutMentions(linker.evaluate(unit, target.of)),
        parameter,
      );
      if (found && !isUnknown(found)) return through(found, "declared-type");
    }
    for (const [position, arg] of (use.args ?? []).entries()) {
      const type =
        position === skipped || arg.spread ? undefined : parameterFor(entity.declaration, position, arg.keyword)?.type;
      const found =
        type && match(linker, entity.unit, type, () => withoutMentions(linker.evaluate(unit, arg.value)), parameter);
      if (found && !isUnknown(found)) return through(found, "declared-type");
    }
    return undefined;
  };
  return { self: known.self, argument: (parameter) => known.argument(parameter) ?? inferred(parameter) };
}

/** Where a built-in takes its callback: first, or after the brackets. */
const callbackPosition = ({ args = [] }: Use): number => (args.at(-1)?.keyword === TRAILING ? args.length - 1 : 0);

function givenByCallback(linker: Evaluation, unit: Unit, use: Use): Answer[] {
  const callback = use.args?.[callbackPosition(use)];
  return onEach(callback ? linker.evaluate(unit, callback.value) : UNKNOWN, (value) =>
    value.is === "function" ? returnedBy(linker, value.entity, value.generics) : UNKNOWN,
  );
}

/** A list of what a call's callback gives. */
function mappedBy(linker: Evaluation, unit: Unit, use: Use, flat: boolean): Answer[] {
  const given = (): Answer[] => givenByCallback(linker, unit, use);
  const part = lazy(flat ? () => onEach(given(), (value) => elementOf(value, unit.rules)) : given);
  return answer({ is: "container", shape: "list", parts: [part] });
}

function resultOfValue(linker: Evaluation, unit: Unit, use: Use, callee: Value): Answer[] {
  const { rules } = unit;
  if (callee.is === "class" || (callee.is === "function" && use.kind === "construct")) {
    // `cls()` makes an instance of some subclass, but not the calling code's own `self`.
    const isExact = callee.is === "function" || (callee.knowledge === "exact" && !makesOthers(linker, callee.entity));
    // Calling an interface converts a value to it, which may be of any type.
    const knowledge = isExact && callee.entity.declaration.kind !== "interface" ? "exact" : "declared";
    return answer({ is: "instance", entity: callee.entity, knowledge, typeArgs: explicitTypeArgs(linker, unit, use) });
  }
  if (callee.is === "container-method") {
    const result = rules.containerMethods[callee.of.shape]?.get(callee.name);
    if (result === "mapped" || result === "flat-mapped") return mappedBy(linker, unit, use, result === "flat-mapped");
    if (result === "called") return givenByCallback(linker, unit, use);
    if (result === "of-type")
      return answer({ is: "container", shape: "list", parts: explicitTypeArgs(linker, unit, use) ?? [] });
    return result
      ? builtinResult(result, answer({ ...callee.of, name: undefined }), rules)
      : containerResult(callee.name, rules.overloading);
  }
  if (callee.is === "external") {
    const result = rules.builtinFunctions.get(callee.path);
    if (!result)
      return answer({
        ...callee,
        path: callee.path.length > LONGEST_PATH ? callee.path : `${callee.path}()`,
        // Where nothing marks a construction, its capital does.
        typed: use.kind === "construct" || (rules.receivers !== undefined && /^\p{Lu}/u.test(use.name)),
        carries: carriedFrom(linker, unit, use, callee),
      });
    const typeArgs = explicitTypeArgs(linker, unit, use);
    const shape = rules.builtinTypes.get(callee.path);
    if (typeArgs && (shape === "list" || shape === "map" || shape === "promise"))
      return answer({ is: "container", shape, parts: typeArgs });
    const first = use.args?.[0];
    return builtinResult(result, first && !first.spread ? linker.evaluate(unit, first.value) : UNKNOWN, rules);
  }
  if (callee.is === "unknown") return stepFromOutside(callee, "()");
  const [signature] = fitting(callSignatures(linker, unit, callee), use);
  return signature ? returnedBy(linker, signature.entity, genericsAt(linker, unit, use, signature)) : UNKNOWN;
}

export function calleesOf(linker: Evaluation, unit: Unit, use: Use): Answer[] {
  const { receivers } = unit.rules;
  if (receivers) return linker.memoized("callees", use, () => calleesByLevel(linker, unit, use, receivers));
  const space = use.kind === "construct" && unit.rules.overloading ? "type" : "value";
  return linker.memoized("callees", use, () => {
    const named = unwrapModules(linker, linker.evaluate(unit, use.target, space), "value");
    return chooseOverloads(linker, unit, use, unit.rules.linkage ? calledGlobally(linker, unit, use, named) : named);
  });
}

export function resultOf(linker: Evaluation, unit: Unit, use: Use): Answer[] {
  return onEach(calleesOf(linker, unit, use), (callee) => resultOfValue(linker, unit, use, callee));
}

function declaredArgument(
  linker: Evaluation,
  signature: FunctionValue,
  position: number,
  generics?: Generics,
  keyword?: string,
): Answer[] {
  const { unit, declaration } = signature.entity;
  const parameter = parameterFor(declaration, position, keyword);
  return parameter?.type ? linker.instancesOf(unit, parameter.type, generics) : UNKNOWN;
}

/** A value of the type that a call's callee declares for one argument. */
export function expectedAt(linker: Evaluation, unit: Unit, use: Use, position: number): Answer[] {
  const callees = calleesOf(linker, unit, use);
  // A lambda with a receiver would take an unknown type for one that may have any member.
  if (callees.length === 1 && !unit.rules.receivers) {
    const step = `(${use.args?.[position]?.keyword ?? position})`;
    const outside = stepFromOutside((callees[0] as Answer).value, step);
    if (outside !== UNKNOWN) return outside;
  }
  return onEach(callees, (callee) => {
    if (callee.is === "container-method") return position === callbackPosition(use) ? answer(callee) : UNKNOWN;
    const expected = fitting(callSignatures(linker, unit, callee), use).map((signature) =>
      declaredArgument(
        linker,
        signature,
        position,
        genericsAt(linker, unit, use, signature, position),
        use.args?.[position]?.keyword,
      ),
    );
    return anyOf(CALLBACK_TYPES.cut(expected.filter((each) => !isUnknown(each))));
  });
}

/** What a callback gets at one position, given the type that it is expected to have. */
export function parameterOf(linker: Evaluation, unit: Unit, expected: Answer[], position: number): Answer[] {
  const { rules } = unit;
  const found = onEach(expected, (value) => {
    if (value.is === "container" && value.shape === "callback") return value.parts[position]?.() ?? [];
    if (value.is === "container-method") {
      const { of, name } = value;
      if (rules.receivers?.secondElementCallbacks.has(name)) return position === 1 ? elementOf(of, rules) : [];
      if (!rules.elementCallbacks.has(name)) return [];
      if (of.shape === "map" && rules.mapCallbacks === "pair") return itemOf({ ...of, shape: "tuple" }, position);
      const givesValues = of.shape === "map" && !rules.mapCallbacks;
      return position === 0
        ? elementOf(givesValues ? { ...of, shape: "list", parts: of.parts.slice(1) } : of, rules)
        : [];
    }
    const [signature] = callSignatures(linker, unit, value);
    return signature ? declaredArgument(linker, signature, position, signature.generics) : [];
  });
  if (found.length > 0) return found;
  return expected.length === 1 ? stepFromOutside((expected[0] as Answer).value, `(${position})`) : UNKNOWN;
}
