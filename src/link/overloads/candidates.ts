import type { Argument, Declaration, Parameter, TypeExpr, Use } from "../../languages/contract/facts.ts";
import type { Overloading } from "../../languages/contract/overloading.ts";
import { once } from "../../model/collections.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { typeParametersOf } from "../evaluation/generics.ts";
import { parameterFor } from "../evaluation/signatures.ts";
import {
  BUILTIN,
  type FunctionValue,
  type Generics,
  type ResolvedValue,
  resolvedTo,
  UNKNOWN,
} from "../evaluation/values.ts";
import type { CompilationUnit, Decl } from "../program/unit.ts";
import { Conversions, type Fit } from "./conversions.ts";
import { takes } from "./inherited-defaults.ts";
import { ANY_CONTAINER, argumentType, type StaticType, UNKNOWN_STATIC_TYPE } from "./static-types.ts";

/** One call, with the types of its arguments. */
export interface OverloadCall {
  evaluator: Evaluation;
  conversions: Conversions;
  unit: CompilationUnit;
  use: Use;
  given(): StaticType[];
  /** Where extension methods are tried. */
  receiver?: StaticType;
}

/** Only for a language in which methods overload. The arguments' types are worked out when first needed. */
export function callAt(evaluator: Evaluation, unit: CompilationUnit, use: Use): OverloadCall {
  const rules = unit.rules.overloading as Overloading;
  const given = once(() => (use.args ?? []).map(({ value }) => argumentType(evaluator, unit, value, rules)));
  return { evaluator, conversions: new Conversions(evaluator, rules), unit, use, given };
}

/** One argument, beside the parameter that it is for. */
interface ArgumentFit {
  given: StaticType;
  wanted: StaticType;
  fit: Fit;
  /** The parameter is a type variable, which has become the argument's type. */
  isInferred?: boolean;
}

/** An overload that may take a call's arguments. */
export interface OverloadCandidate {
  callee: ResolvedValue;
  decl: Decl;
  argumentFits: ArgumentFit[];
  /** Whether the last arguments are collected. An argument of unknown type may be the whole collection. */
  collects: "yes" | "no" | "maybe";
  usesDefaults: boolean;
}

/** The callee's own type parameters stay variables, unless the call spells them out. Its class's are the receiver's. */
function genericsFor({ evaluator, unit, use }: OverloadCall, { decl, generics }: FunctionValue): Generics {
  return {
    argument(binding) {
      const position = typeParametersOf(evaluator, decl).indexOf(binding);
      const written = use.typeArgs?.[position];
      if (written) return evaluator.instancesOf(unit, written);
      if (position >= 0) return resolvedTo({ is: "type-parameter", unit: decl.unit, binding });
      const known = generics?.argument(binding);
      // An unknown argument would be replaced by the parameter's bound, which says too little of what it takes.
      const isOwnCode = generics?.self?.is === "instance" && generics.self.exactness === "self";
      return isOwnCode || known?.some(({ value }) => value.is !== "unknown") ? known : BUILTIN;
    },
  };
}

function argumentFitOf({ conversions }: OverloadCall, given: StaticType, wanted: StaticType): ArgumentFit {
  const fit = conversions.fit(given, wanted);
  if (wanted.is !== "variable") return { given, wanted, fit };
  if (!conversions.rules.reifiesGenerics) return { given, wanted: conversions.boundOf(wanted), fit };
  const isInferred = fit === "yes" && (given.is === "own" || given.is === "outside" || given.is === "opaque");
  return isInferred ? { given, wanted: given, fit: "exact", isInferred } : { given, wanted, fit };
}

const isPassedAlike = (arg: Argument, parameter: Parameter | undefined): boolean =>
  !parameter || arg.byReference === parameter.byReference;

/** Whether each of a method's type parameters stands in one of its parameters. */
const isInferable = ({ typeParameters = [], parameterKey = [] }: Declaration): boolean =>
  typeParameters.every((_, position) => parameterKey.some((key) => key === "*" || key.includes(`#${position}`)));

/** Undefined if the overload cannot take the arguments. */
export function candidateOf(call: OverloadCall, found: ResolvedValue): OverloadCandidate | undefined {
  const { evaluator, conversions, use, given, receiver } = call;
  const { args = [], typeArgs } = use;
  if (found.value.is !== "function") return undefined;
  const { decl } = found.value;
  const { declaration } = decl;
  // A constructor's type arguments are its class's.
  const isMiscounted =
    typeArgs && declaration.kind !== "constructor" && declaration.typeParameters?.length !== typeArgs.length;
  if (isMiscounted || !takes(evaluator, decl, args)) return undefined;
  if (!typeArgs && conversions.rules.reifiesGenerics && !isInferable(declaration)) return undefined;
  const parameters = args.map(({ keyword }, position) => parameterFor(declaration, position, keyword));
  if (!args.every((arg, position) => isPassedAlike(arg, parameters[position]))) return undefined;

  const generics = genericsFor(call, found.value);
  const isGeneric = declaration.parameterKey?.some((key) => /[*#]/.test(key));
  const admitted = (type: TypeExpr | undefined): ResolvedValue[] => {
    if (!type) return UNKNOWN;
    // Most parameters take the same type at every call, and looking it up is most of the work.
    return isGeneric
      ? evaluator.instancesOf(decl.unit, type, generics)
      : evaluator.memoized("expected", type, () => evaluator.instancesOf(decl.unit, type));
  };
  const argumentFit = (type: StaticType = UNKNOWN_STATIC_TYPE, declared?: TypeExpr): ArgumentFit =>
    argumentFitOf(call, type, conversions.typeOf(admitted(declared)));
  const argumentFits = parameters.map((parameter, position) => argumentFit(given()[position], parameter?.type));

  const rest = declaration.parameters?.find((each) => each.rest);
  let collects: OverloadCandidate["collects"] = rest ? "yes" : "no";
  const last = argumentFits.at(-1);
  if (rest && last && parameters.indexOf(rest) === args.length - 1) {
    const whole = argumentFitOf(call, last.given, {
      is: "outside",
      name: ANY_CONTAINER,
      args: [() => admitted(rest.type)],
    });
    if (whole.fit !== "no") {
      collects = whole.fit === "unsure" ? "maybe" : "no";
      const either: ArgumentFit = {
        ...last,
        wanted: UNKNOWN_STATIC_TYPE,
        fit: last.fit === "no" ? "unsure" : last.fit,
      };
      argumentFits[argumentFits.length - 1] = collects === "no" ? whole : either;
    }
  }
  if (receiver) argumentFits.push(argumentFit(receiver, declaration.receiverType));
  if (argumentFits.some(({ fit }) => fit === "no")) return undefined;
  const usesDefaults = declaration.parameters?.some((each) => each.optional && !parameters.includes(each)) ?? false;
  return { callee: found, decl, argumentFits, collects, usesDefaults };
}

export const surelyFits = ({ argumentFits }: OverloadCandidate): boolean =>
  argumentFits.every(({ fit }) => fit !== "unsure");

export const fitsExactly = ({ argumentFits, collects, usesDefaults }: OverloadCandidate): boolean =>
  collects === "no" && !usesDefaults && argumentFits.every(({ fit }) => fit === "exact");

type Rank = "same" | "better" | "open";

const mayBeSame = (given: StaticType, wanted: StaticType): boolean =>
  given.is === "own" && wanted.is === "own"
    ? given.value.decl === wanted.value.decl
    : wanted.is === "unknown" || (given.is === "outside" && wanted.is === "outside" && given.name === wanted.name);

function rankOf({ conversions }: OverloadCall, a: ArgumentFit, b: ArgumentFit): Rank {
  const narrower = conversions.fit(a.wanted, b.wanted);
  if (narrower === "exact" && conversions.fit(b.wanted, a.wanted) === "exact") return "same";
  // A parameter of unknown type may have that very type, and would then win over the generic one.
  if (a.isInferred && b.fit === "unsure" && mayBeSame(a.given, b.wanted)) return "open";
  if (a.fit === "exact") return b.fit === "exact" ? "same" : "better";
  const isConcrete = ({ wanted }: ArgumentFit): boolean => wanted.is === "own" || wanted.is === "outside";
  // Only concrete types are ranked by which is narrower. A lambda's fit does not depend on that.
  return a.fit !== "unsure" && b.fit !== "exact" && narrower === "yes" && isConcrete(a) && isConcrete(b)
    ? "better"
    : "open";
}

function ranksOf(call: OverloadCall, a: OverloadCandidate, b: OverloadCandidate): Rank[] {
  const [mine, theirs] = [a, b].map(({ decl }) => decl.declaration.parameterKey);
  const isNeighbour = a.decl.unit === b.decl.unit && !call.receiver && a.collects === b.collects;
  return a.argumentFits.map((argumentFit, position) => {
    const key = mine?.[position];
    // Two unresolved types are still the same if one file spells them alike.
    const isSpeltAlike = isNeighbour && key !== undefined && key !== "*" && key === theirs?.[position];
    return isSpeltAlike && !call.use.args?.[position]?.keyword
      ? "same"
      : rankOf(call, argumentFit, b.argumentFits[position] as ArgumentFit);
  });
}

/** Whether `a` takes the arguments whenever `b` does. */
export function fitsWherever(call: OverloadCall, a: OverloadCandidate, b: OverloadCandidate): boolean {
  const ranks = ranksOf(call, a, b);
  return a.argumentFits.every(({ fit }, position) => fit !== "unsure" || ranks[position] === "same");
}

/** The earliest and the latest phase in which a candidate may be found: without boxing, with it, or by collecting. */
function phasesOf({ argumentFits, collects }: OverloadCandidate, ranks: Rank[]): [earliest: number, latest: number] {
  if (collects === "yes") return [3, 3];
  const earliest = argumentFits.some(({ fit }) => fit === "boxed") ? 2 : 1;
  const mayBox = argumentFits.some(({ given }, position) => given.is === "unknown" && ranks[position] !== "same");
  return [earliest, collects === "maybe" ? 3 : mayBox ? 2 : earliest];
}

/** Between equal parameter types, the declaration wins that needs no generics, rest parameter or default. */
function isPlainer(a: OverloadCandidate, b: OverloadCandidate): boolean {
  const [isGeneric, isOtherGeneric] = [a, b].map(({ decl }) => Boolean(decl.declaration.typeParameters?.length));
  if (b.decl.declaration.forward) return !a.decl.declaration.forward;
  if (isGeneric !== isOtherGeneric) return !isGeneric;
  if (a.collects !== b.collects) return a.collects === "no" && b.collects === "yes";
  return !a.usesDefaults && b.usesDefaults;
}

/** Whether the compiler would take `a` over `b` even if both fit. */
export function beats(call: OverloadCall, a: OverloadCandidate, b: OverloadCandidate): boolean {
  const ranks = ranksOf(call, a, b);
  if (call.conversions.rules.boxes) {
    const [[earliest, latest], [other]] = [phasesOf(a, ranks), phasesOf(b, ranks)];
    if (latest < other) return fitsWherever(call, a, b);
    if (earliest > other) return false;
  }
  const { boxes, inheritsDefaults } = call.conversions.rules;
  if ((!boxes || inheritsDefaults) && ranks.every((rank) => rank === "same")) return isPlainer(a, b);
  return ranks.includes("better") && !ranks.includes("open");
}
