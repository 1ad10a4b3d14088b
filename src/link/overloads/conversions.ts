import type { Overloading } from "../../languages/contract/overloading.ts";
import { isDecl } from "../classes/hierarchy.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { genericsOf, typeParametersOf } from "../evaluation/generics.ts";
import { type ClassValue, type Lazy, UNKNOWN } from "../evaluation/values.ts";
import type { Decl } from "../program/unit.ts";
import {
  ANY_CONTAINER as ARRAY,
  nameAt,
  outsideType,
  type StaticType,
  staticTypeOf,
  UNKNOWN_STATIC_TYPE,
  unboxed,
  widens,
} from "./static-types.ts";

/** How well a value fits a type, from worst to best. */
const FITS = ["no", "unsure", "boxed", "yes", "exact"] as const;
export type Fit = (typeof FITS)[number];

const worse = (a: Fit, b: Fit): Fit => (FITS.indexOf(a) < FITS.indexOf(b) ? a : b);

/** Type arguments may nest without end, and the outer ones tell overloads apart. */
const DEEPEST_ARGUMENT = 3;

type Outside = Extract<StaticType, { is: "outside" }>;

/** Says whether a value of one type can be given for another. */
export class Conversions {
  constructor(
    private readonly evaluator: Evaluation,
    readonly rules: Overloading,
  ) {}

  typeOf(resolved: ReturnType<Lazy>): StaticType {
    return staticTypeOf(this.evaluator, resolved, this.rules);
  }

  /** What a type variable must at least be. */
  boundOf(type: StaticType): StaticType {
    if (type.is !== "variable") return type;
    const bound = type.bound ? this.typeOf(type.bound()) : outsideType(this.rules.rootType);
    return bound.is === "variable" ? UNKNOWN_STATIC_TYPE : bound;
  }

  fit(given: StaticType, wanted: StaticType, depth = 0): Fit {
    if (wanted.is === "variable")
      return given.is === "variable" ? "exact" : worse("yes", this.fit(given, this.boundOf(wanted), depth));
    if (wanted.is === "lambda" && this.rules.functionTypes) return this.functionFit(given, wanted.arity);
    if (wanted.is !== "own" && wanted.is !== "outside") return "unsure";
    if (given.is === "lambda" && this.rules.functionTypes && this.isRoot(wanted)) return "yes";
    if (given.is === "opaque") return this.isRoot(wanted) ? "yes" : "no";
    if (given.is === "null") return this.nullFit(wanted);
    if (given.is === "lambda") return this.lambdaFit(given.arity, wanted);
    if (given.is !== "own" && given.is !== "outside") return this.isRoot(wanted) ? "yes" : "unsure";
    const fit =
      given.is === "own"
        ? this.ownFit(given.value, wanted, depth)
        : wanted.is === "outside"
          ? this.outsideFit(given, wanted, depth)
          : "no";
    return fit === "no" && this.mayConvert(given, wanted) ? "unsure" : fit;
  }

  private isRoot(type: StaticType): boolean {
    return type.is === "outside" && type.name === this.rules.rootType;
  }

  private isPrimitive(type: StaticType): boolean {
    return type.is === "outside" && this.rules.primitives.has(type.name);
  }

  private isKnown(name: string): boolean {
    return this.rules.conversions.has(name);
  }

  private mayConvert(given: StaticType, wanted: StaticType): boolean {
    const { customConversions, integerType, constantTargets } = this.rules;
    if (!customConversions) return false;
    const takesConstant =
      wanted.is === "own"
        ? wanted.value.decl.declaration.kind === "enum"
        : wanted.is === "outside" && constantTargets?.has(wanted.name);
    if (takesConstant && given.is === "outside" && given.name === integerType) return true;
    return [given, wanted].some(
      (type) =>
        type.is === "own" &&
        this.evaluator.hierarchy.order(type.value.decl).some((each) => isDecl(each) && each.declaration.convertible),
    );
  }

  private nullFit(wanted: StaticType): Fit {
    if (this.isPrimitive(wanted)) return "no";
    if (!this.rules.customConversions) return "yes";
    if (wanted.is === "outside") {
      const isReference = this.isKnown(wanted.name) && !widens(wanted.name, "ValueType", this.rules);
      return isReference ? "yes" : "unsure";
    }
    const { kind, traits } = wanted.is === "own" ? wanted.value.decl.declaration : {};
    return kind === "enum" || traits?.includes("struct") ? "unsure" : "yes";
  }

  /** A lambda that names no parameters may have one all the same. */
  private functionFit(given: StaticType, arity: number | undefined): Fit {
    if (given.is === "null") return "yes";
    if (given.is === "lambda")
      return given.arity === arity || (given.arity === undefined && (arity ?? 0) < 2) ? "yes" : "unsure";
    if (given.is === "own") return this.evaluator.hierarchy.order(given.value.decl).every(isDecl) ? "no" : "unsure";
    return given.is === "outside" && this.isKnown(given.name) ? "no" : "unsure";
  }

  /** A lambda's body and result must fit too. They are not checked, so its fit is never certain. */
  private lambdaFit(arity: number | undefined, wanted: StaticType): Fit {
    const takes = (count: number | undefined): Fit =>
      arity === undefined || count === undefined || count === arity ? "unsure" : "no";
    if (wanted.is === "outside") {
      const count = this.rules.callbackArities.get(wanted.name);
      if (count !== undefined || !this.isKnown(wanted.name)) return takes(count);
      return this.rules.customConversions && this.isRoot(wanted) ? "unsure" : "no";
    }
    if (wanted.is !== "own" || wanted.value.decl.declaration.kind !== "interface")
      return this.mayConvert(wanted, wanted) ? "unsure" : "no";
    const [called, ...others] = this.evaluator.member(wanted.value, wanted.value.decl.unit.rules.callMember, "value");
    const isPlain = called?.value.is === "function" && others.length === 0;
    return takes(isPlain && "decl" in called.value ? called.value.decl.declaration.parameters?.length : undefined);
  }

  /** The type arguments that a value gives to one of its ancestors. */
  private argumentsFor(value: ClassValue, ancestor: Decl): Lazy[] {
    const generics = genericsOf(this.evaluator, value, ancestor);
    return typeParametersOf(this.evaluator, ancestor).map((parameter) => () => generics.argument(parameter) ?? UNKNOWN);
  }

  private ownFit(given: ClassValue, wanted: StaticType, depth: number): Fit {
    const ancestors = this.evaluator.hierarchy.order(given.decl);
    const foreign = ancestors.flatMap((each) => (isDecl(each) ? [] : each));
    if (wanted.is === "own") {
      const { decl, typeArgs } = wanted.value;
      if (!ancestors.includes(decl)) return foreign.every(({ external }) => external) ? "no" : "unsure";
      const args = typeArgs ? this.argumentsFit(this.argumentsFor(given, decl), typeArgs, depth) : "exact";
      return worse(args, given.decl === decl ? "exact" : "yes");
    }
    if (wanted.is !== "outside" || this.isRoot(wanted)) return "yes";
    if (this.rules.closedTypes.has(wanted.name)) return "no";
    const fits = foreign.map(({ external, instances }): Fit => {
      if (!external) return "unsure";
      const held = this.typeOf(instances?.() ?? UNKNOWN);
      const base = held.is === "outside" ? held : { is: "outside" as const, name: nameAt(external.path, this.rules) };
      return worse("yes", this.outsideFit(base, wanted, depth));
    });
    return fits.includes("yes") ? "yes" : fits.includes("unsure") ? "unsure" : "no";
  }

  private outsideFit(given: Outside, wanted: Outside, depth: number): Fit {
    const { rules } = this;
    const [from, to] = [given.name, wanted.name];
    if (from === ARRAY && to === ARRAY) return this.elementFit(given, wanted, depth);
    if (from === to) return this.argumentsFit(given.args, wanted.args, depth);
    const box = rules.boxes?.get(from);
    if (this.isRoot(wanted)) return box ? "boxed" : rules.stackTypes?.has(from) ? "no" : "yes";
    if (widens(from, to, rules)) return worse("yes", this.argumentsFit(given.args, wanted.args, depth));
    const other = box ?? unboxed(from, rules);
    if (other && (other === to || widens(other, to, rules))) return "boxed";
    if (this.isKnown(from) && this.isKnown(to)) return "no";
    return !rules.customConversions && (rules.closedTypes.has(from) || rules.closedTypes.has(to)) ? "no" : "unsure";
  }

  /** An array of objects is one of their supertypes too. Primitives neither widen nor box in an array. */
  private elementFit(given: Outside, wanted: Outside, depth: number): Fit {
    if (depth >= DEEPEST_ARGUMENT) return "unsure";
    const [from, to] = [given, wanted].map(({ args }) => this.typeOf(args?.[0]?.() ?? UNKNOWN)) as [
      StaticType,
      StaticType,
    ];
    if (from.is === "unknown" || to.is === "unknown") return "unsure";
    const fit = this.fit(from, to, depth + 1);
    if (to.is === "variable" && this.rules.reifiesGenerics) return fit === "yes" ? "exact" : fit;
    return fit !== "exact" && (this.isPrimitive(from) || this.isPrimitive(to)) ? "no" : fit;
  }

  /** Whether a type is variant is not known, so arguments that differ only ever may fit. */
  private argumentsFit(given: Lazy[] = [], wanted: Lazy[] = [], depth: number): Fit {
    if (depth >= DEEPEST_ARGUMENT && wanted.length > 0) return "unsure";
    const { reifiesGenerics } = this.rules;
    return wanted.reduce<Fit>((fit, part, position) => {
      const [from, to] = [this.typeOf(given[position]?.() ?? UNKNOWN), this.typeOf(part())];
      if (to.is === "variable") return fit;
      const inner = this.fit(from, to, depth + 1);
      if (inner === "exact") return fit;
      if (reifiesGenerics) return worse(fit, inner === "no" && this.isPrimitive(from) ? "no" : "unsure");
      // A wildcard is read as its bound, which may be a lower one.
      return inner === "no" && this.fit(to, from, depth + 1) === "no" ? "no" : fit;
    }, "exact");
  }
}
