import { type Binding, TRAILING, type TypeExpr, type Use } from "../../languages/contract/facts.ts";
import { RoutineLimit } from "../../model/limits.ts";
import { holdersOf, ownSlots } from "../classes/holders.ts";
import { calledGlobally } from "../lookup/globals.ts";
import { unwrapModules } from "../lookup/modules.ts";
import { chooseOverloads } from "../overloads/resolution.ts";
import { containerResult } from "../overloads/static-types.ts";
import { type CompilationUnit, type Decl, declOf } from "../program/unit.ts";
import { calleesByLevel } from "../receivers/calls.ts";
import { associatedWithResult } from "./associated-classes.ts";
import { builtinResult, elementOf, itemOf } from "./containers.ts";
import type { Evaluation } from "./evaluation.ts";
import { applied, genericsOf } from "./generics.ts";
import { accepts, parameterFor, returnedBy, signaturesOf } from "./signatures.ts";
import {
  anyOf,
  type FunctionValue,
  type Generics,
  isUnknown,
  type Lazy,
  LONGEST_PATH,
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

const CALLBACK_TYPES = new RoutineLimit(
  3,
  "overloads that type one callback",
  "calls on its parameters may lack targets",
);

/** The constructor that runs for a class, own or inherited. */
export function constructorOf(evaluator: Evaluation, decl: Decl): { owner: Decl; decl: Decl } | undefined {
  const order = evaluator.hierarchy.order(decl);
  for (const name of decl.unit.rules.constructorNames) {
    const [holder] = holdersOf(order, name, false);
    const found = holder && !holder.shadowed ? holder.slots.map(declOf).findLast(Boolean) : undefined;
    if (holder && found) return { owner: holder.decl, decl: found };
  }
  return undefined;
}

function makesOthers(evaluator: Evaluation, decl: Decl): boolean {
  const order = evaluator.hierarchy.order(decl);
  return decl.unit.rules.constructorNames.some((name) =>
    holdersOf(order, name, false)[0]?.slots.some((slot) => declOf(slot)?.declaration.makesOthers),
  );
}

/** A class's own constructors that a call may mean, where constructors overload. */
export function overloadedConstructors(
  evaluator: Evaluation,
  unit: CompilationUnit,
  use: Use,
  decl: Decl,
): ResolvedValue[] {
  const slots = unit.rules.constructorNames.flatMap((name) => ownSlots(decl, name, false));
  return chooseOverloads(
    evaluator,
    unit,
    use,
    slots.flatMap((slot) => evaluator.held(slot, "value")),
  ).filter(({ mention }) => mention);
}

/** The signatures through which a value can be called. */
function callSignatures(evaluator: Evaluation, unit: CompilationUnit, value: Value): FunctionValue[] {
  if (value.is === "function") return signaturesOf(value.decl).map((decl) => ({ ...value, decl }));
  if (value.is === "class" || value.is === "super") {
    const base = value.is === "super" ? evaluator.hierarchy.order(value.decl)[1] : value.decl;
    const found = base && "declaration" in base ? constructorOf(evaluator, base) : undefined;
    const generics =
      found && genericsOf(evaluator, { is: "instance", decl: value.decl, exactness: "declared" }, found.owner);
    return found ? signaturesOf(found.decl).map((decl) => ({ is: "function", decl, generics })) : [];
  }
  if (value.is !== "instance" && value.is !== "object") return [];
  return evaluator
    .member(value, unit.rules.callMember, "value")
    .flatMap((each) => (each.value.is === "function" ? callSignatures(evaluator, unit, each.value) : []));
}

function fitting(signatures: FunctionValue[], use: Use): FunctionValue[] {
  const fit =
    signatures.length > 1 ? signatures.filter((each) => accepts(each.decl.declaration, use.args)) : signatures;
  return fit.length > 0 ? fit : signatures;
}

/** Finds what a type parameter must be for `given` to fit `type`. */
function match(
  evaluator: Evaluation,
  unit: CompilationUnit,
  type: TypeExpr,
  given: Lazy,
  parameter: Binding,
): ResolvedValue[] | undefined {
  const inParts = (args: TypeExpr[], partsOf: (value: Value) => Lazy[] | undefined): ResolvedValue[] | undefined => {
    for (const [index, arg] of args.entries()) {
      const found = match(
        evaluator,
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
    const returns = unit.decls[type.declaration]?.declaration.type;
    const returned = (value: Value): ResolvedValue[] =>
      value.is === "function" ? returnedBy(evaluator, value.decl, value.generics) : UNKNOWN;
    return returns && match(evaluator, unit, returns, () => onEach(given(), returned), parameter);
  }
  if (type.is === "union") {
    const [only, ...others] = type.of.filter((part) => part.is !== "nothing");
    return only && others.length === 0 ? match(evaluator, unit, only, given, parameter) : undefined;
  }
  if (type.is !== "named") return undefined;
  const named = evaluator.evaluate(unit, type.name, "type")[0]?.value;
  if (named?.is === "type-parameter") return named.binding === parameter ? given() : undefined;
  return inParts(type.args ?? [], (value) => {
    if (value.is === "container") return named?.is === "external" ? value.parts : undefined;
    if (value.is === "class" && named?.is === "external")
      return [() => resolvedTo({ ...value, is: "instance", exactness: "declared" })];
    return value.is === "instance" && named?.is === "class" && named.decl === value.decl ? value.typeArgs : undefined;
  });
}

const explicitTypeArgs = (evaluator: Evaluation, unit: CompilationUnit, use: Use): Lazy[] | undefined =>
  use.typeArgs?.map((type) => lazy(() => evaluator.instancesOf(unit, type)));

/** A callee's type parameters at one call: as written, or else as the arguments show them to be. */
function genericsAt(
  evaluator: Evaluation,
  unit: CompilationUnit,
  use: Use,
  callee: FunctionValue,
  skipped?: number,
): Generics {
  const { decl } = callee;
  const known = applied(evaluator, decl, explicitTypeArgs(evaluator, unit, use), callee.generics);
  const inferred = (parameter: Binding): ResolvedValue[] | undefined => {
    const [{ receiverType }, { target }] = [decl.declaration, use];
    if (unit.rules.receivers && receiverType && target.is === "member") {
      const found = match(
        evaluator,
        decl.unit,
        receiverType,
        () => withoutMentions(evaluator.evaluate(unit, target.of)),
        parameter,
      );
      if (found && !isUnknown(found)) return viaRule(found, "declared-type");
    }
    for (const [position, arg] of (use.args ?? []).entries()) {
      const type =
        position === skipped || arg.spread ? undefined : parameterFor(decl.declaration, position, arg.keyword)?.type;
      const found =
        type &&
        match(evaluator, decl.unit, type, () => withoutMentions(evaluator.evaluate(unit, arg.value)), parameter);
      if (found && !isUnknown(found)) return viaRule(found, "declared-type");
    }
    return undefined;
  };
  return { self: known.self, argument: (parameter) => known.argument(parameter) ?? inferred(parameter) };
}

/** Where a built-in takes its callback: first, or after the brackets. */
const callbackPosition = ({ args = [] }: Use): number => (args.at(-1)?.keyword === TRAILING ? args.length - 1 : 0);

function givenByCallback(evaluator: Evaluation, unit: CompilationUnit, use: Use): ResolvedValue[] {
  const callback = use.args?.[callbackPosition(use)];
  return onEach(callback ? evaluator.evaluate(unit, callback.value) : UNKNOWN, (value) =>
    value.is === "function" ? returnedBy(evaluator, value.decl, value.generics) : UNKNOWN,
  );
}

/** A list of what a call's callback gives. */
function mappedBy(evaluator: Evaluation, unit: CompilationUnit, use: Use, flat: boolean): ResolvedValue[] {
  const given = (): ResolvedValue[] => givenByCallback(evaluator, unit, use);
  const part = lazy(flat ? () => onEach(given(), (value) => elementOf(value, unit.rules)) : given);
  return resolvedTo({ is: "container", shape: "list", parts: [part] });
}

function resultOfValue(evaluator: Evaluation, unit: CompilationUnit, use: Use, callee: Value): ResolvedValue[] {
  const { rules } = unit;
  if (callee.is === "class" || (callee.is === "function" && use.kind === "construct")) {
    // `cls()` makes an instance of some subclass, but not the calling code's own `self`.
    const isExact = callee.is === "function" || (callee.exactness === "exact" && !makesOthers(evaluator, callee.decl));
    // Calling an interface converts a value to it, which may be of any type.
    const exactness = isExact && callee.decl.declaration.kind !== "interface" ? "exact" : "declared";
    return resolvedTo({
      is: "instance",
      decl: callee.decl,
      exactness,
      typeArgs: explicitTypeArgs(evaluator, unit, use),
    });
  }
  if (callee.is === "container-method") {
    const result = rules.containerMethods[callee.of.shape]?.get(callee.name);
    if (result === "mapped" || result === "flat-mapped")
      return mappedBy(evaluator, unit, use, result === "flat-mapped");
    if (result === "called") return givenByCallback(evaluator, unit, use);
    if (result === "of-type")
      return resolvedTo({ is: "container", shape: "list", parts: explicitTypeArgs(evaluator, unit, use) ?? [] });
    return result
      ? builtinResult(result, resolvedTo({ ...callee.of, name: undefined }), rules)
      : containerResult(callee.name, rules.overloading);
  }
  if (callee.is === "external") {
    const result = rules.builtinFunctions.get(callee.path);
    if (!result)
      return resolvedTo({
        ...callee,
        path: callee.path.length > LONGEST_PATH ? callee.path : `${callee.path}()`,
        // Where nothing marks a construction, its capital does.
        typed: use.kind === "construct" || (rules.receivers !== undefined && /^\p{Lu}/u.test(use.name)),
        associated: associatedWithResult(evaluator, unit, use, callee),
      });
    const typeArgs = explicitTypeArgs(evaluator, unit, use);
    const shape = rules.builtinTypes.get(callee.path);
    if (typeArgs && (shape === "list" || shape === "map" || shape === "promise"))
      return resolvedTo({ is: "container", shape, parts: typeArgs });
    const first = use.args?.[0];
    return builtinResult(result, first && !first.spread ? evaluator.evaluate(unit, first.value) : UNKNOWN, rules);
  }
  if (callee.is === "unknown") return stepFromOutside(callee, "()");
  const [signature] = fitting(callSignatures(evaluator, unit, callee), use);
  return signature ? returnedBy(evaluator, signature.decl, genericsAt(evaluator, unit, use, signature)) : UNKNOWN;
}

export function calleesOf(evaluator: Evaluation, unit: CompilationUnit, use: Use): ResolvedValue[] {
  const { receivers } = unit.rules;
  if (receivers) return evaluator.memoized("callees", use, () => calleesByLevel(evaluator, unit, use, receivers));
  const space = use.kind === "construct" && unit.rules.overloading ? "type" : "value";
  return evaluator.memoized("callees", use, () => {
    const named = unwrapModules(evaluator, evaluator.evaluate(unit, use.target, space), "value");
    return chooseOverloads(
      evaluator,
      unit,
      use,
      unit.rules.linkage ? calledGlobally(evaluator, unit, use, named) : named,
    );
  });
}

export function resultOf(evaluator: Evaluation, unit: CompilationUnit, use: Use): ResolvedValue[] {
  return onEach(calleesOf(evaluator, unit, use), (callee) => resultOfValue(evaluator, unit, use, callee));
}

function declaredArgument(
  evaluator: Evaluation,
  signature: FunctionValue,
  position: number,
  generics?: Generics,
  keyword?: string,
): ResolvedValue[] {
  const { unit, declaration } = signature.decl;
  const parameter = parameterFor(declaration, position, keyword);
  return parameter?.type ? evaluator.instancesOf(unit, parameter.type, generics) : UNKNOWN;
}

/** A value of the type that a call's callee declares for one argument. */
export function expectedAt(evaluator: Evaluation, unit: CompilationUnit, use: Use, position: number): ResolvedValue[] {
  const callees = calleesOf(evaluator, unit, use);
  // A lambda with a receiver would take an unknown type for one that may have any member.
  if (callees.length === 1 && !unit.rules.receivers) {
    const step = `(${use.args?.[position]?.keyword ?? position})`;
    const outside = stepFromOutside((callees[0] as ResolvedValue).value, step);
    if (outside !== UNKNOWN) return outside;
  }
  return onEach(callees, (callee) => {
    if (callee.is === "container-method") return position === callbackPosition(use) ? resolvedTo(callee) : UNKNOWN;
    const expected = fitting(callSignatures(evaluator, unit, callee), use).map((signature) =>
      declaredArgument(
        evaluator,
        signature,
        position,
        genericsAt(evaluator, unit, use, signature, position),
        use.args?.[position]?.keyword,
      ),
    );
    return anyOf(CALLBACK_TYPES.cut(expected.filter((each) => !isUnknown(each))));
  });
}

/** What a callback gets at one position, given the type that it is expected to have. */
export function parameterOf(
  evaluator: Evaluation,
  unit: CompilationUnit,
  expected: ResolvedValue[],
  position: number,
): ResolvedValue[] {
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
    const [signature] = callSignatures(evaluator, unit, value);
    return signature ? declaredArgument(evaluator, signature, position, signature.generics) : [];
  });
  if (found.length > 0) return found;
  return expected.length === 1 ? stepFromOutside((expected[0] as ResolvedValue).value, `(${position})`) : UNKNOWN;
}
