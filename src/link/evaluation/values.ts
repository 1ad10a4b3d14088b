import type { ModuleRef } from "../../languages/contract/adapter.ts";
import type { Binding, Expr, Shape } from "../../languages/contract/facts.ts";
import { Limit, RoutineLimit } from "../../model/limits.ts";
import type { EdgeRule } from "../../model/rules.ts";
import type { CompilationUnit, Decl, Family } from "../program/unit.ts";
import type { ValueTrace } from "../trace/trace.ts";
import { currentFrame, MemoCell, valueIn } from "./memo.ts";

/** Values that are computed on demand. Types can be recursive, so their parts cannot be evaluated in advance. */
export type Lazy = () => ResolvedValue[];

const GENERATIONS = new Limit(50, "types that each unfold into the next", "some calls are unresolved");

export function lazy(compute: Lazy): Lazy {
  const home = currentFrame();
  let resolved: ResolvedValue[] | undefined;
  let cell: MemoCell<ResolvedValue[]> | undefined;
  return () => {
    if (resolved) return resolved;
    if (cell || currentFrame() !== home) {
      cell ??= new MemoCell();
      return GENERATIONS.isPassedBy(home.generation) ? UNKNOWN : valueIn(cell, compute, UNKNOWN, home.generation + 1);
    }
    // In the frame that created it, it needs no memo cell: that frame's guards apply. A recursive call sees `UNKNOWN`.
    resolved = UNKNOWN;
    resolved = compute();
    return resolved;
  };
}

/** What type parameters and `Self` stand for at one place. */
export interface Generics {
  argument(parameter: Binding): ResolvedValue[] | undefined;
  self?: Value;
}

/**
 * How precisely an object's class is known. `exact`: it is this very class. `self`: it is the class of the calling
 * code, or a subclass. `declared`: it is any class that fits the declared type.
 */
export type Exactness = "exact" | "self" | "declared";

/** A class of the project that an external value is associated with, as `Order.objects` is with `Order`. */
export interface AssociatedClass {
  decl: Decl;
  /**
   * `subject`: the value was reached through the class. `instance`: it is an instance of it. `pair`: its first item is.
   */
  as: "subject" | "instance" | "pair";
  /** A class whose methods the value has too, as a manager has those of its query set. */
  methodsFrom?: Decl;
}

export const associatedClassOf = (value: Value): AssociatedClass | undefined =>
  value.is === "external" || value.is === "instance" ? value.associated : undefined;

export interface ClassValue {
  is: "instance" | "class";
  decl: Decl;
  exactness: Exactness;
  typeArgs?: Lazy[];
  associated?: AssociatedClass;
}

export const isClassValue = (value: Value): value is Value & ClassValue =>
  value.is === "instance" || value.is === "class";

export interface ContainerValue {
  is: "container";
  shape: Shape;
  /** A list's or promise's element; a map's key and value; each place of a tuple. */
  parts: Lazy[];
  /** The simple name of its type. */
  name?: string;
}

export interface FunctionValue {
  is: "function";
  decl: Decl;
  generics?: Generics;
}

/** A value from a package outside the project, or from the language itself. */
export interface ExternalValue {
  is: "external";
  /** Absent for the language's built-ins. */
  package?: string;
  /** How it was reached, such as `express.Router().get`. */
  path: string;
  /** The path ends in its declared type. */
  typed?: boolean;
  associated?: AssociatedClass;
  trace?: ValueTrace;
}

/** The last step of an external path: `get` of `express.Router().get`, and `create()` of `axios.create()`. */
export const lastNameOf = (path: string): string => path.slice(path.lastIndexOf(".") + 1);

/** An abstract value: what the evaluator knows of the thing that an expression stands for at run time. */
export type Value = UntracedValue & { trace?: ValueTrace };

type UntracedValue =
  | ClassValue
  | ContainerValue
  | FunctionValue
  | ExternalValue
  | { is: "module"; family: Family; module: ModuleRef }
  /** A namespace as `unit` sees it. */
  | { is: "namespace"; unit: CompilationUnit; prefix: string }
  | { is: "super"; decl: Decl; static: boolean }
  | { is: "object"; unit: CompilationUnit; scope: number; declared?: boolean; generics?: Generics }
  | { is: "type-alias"; decl: Decl }
  | { is: "type-parameter"; unit: CompilationUnit; binding: Binding }
  | { is: "container-method"; of: ContainerValue; name: string }
  /** `missing`: it was looked for as a member, and the receiver is unknown or lacks it. */
  | {
      is: "unknown";
      why?: "missing" | "unbound" | "overloaded";
      /** All that could declare the name is known, and none of it does. */
      absent?: { module?: string };
      /** How it came from an outside package, whose own types may say what it is. No edge depends on this. */
      origin?: { package?: string; path: string };
    };

/** The symbols that an expression names. They may differ from its value: a constant is named, and holds a function. */
export interface SymbolMention {
  /** The target of a reference edge. */
  named?: Decl;
  /** The target of a call edge, with any plain aliases followed. */
  callee?: Decl;
  rule: EdgeRule;
}

/**
 * One value that an expression may resolve to, with the least certain rule that was needed to reach it. An expression
 * evaluates to a list of these, one for each alternative.
 */
export interface ResolvedValue {
  value: Value;
  rule: EdgeRule;
  mention?: SymbolMention;
}

const [GUESS, OVERRIDABLE, CERTAIN] = [0, 1, 2];
const CONFIDENCE = new Map<EdgeRule, number>([
  ["several-bindings", GUESS],
  ["guessed-path", GUESS],
  ["name-only", GUESS],
  ["fits-interface", GUESS],
  ["overloaded", GUESS],
  ["conditional-build", GUESS],
  ["unread-text", GUESS],
  ["diverted", OVERRIDABLE],
  ["rival-definitions", GUESS],
  ["no-definition", GUESS],
  ["unparsed", GUESS],
  ["outside-base", OVERRIDABLE],
  ["unproven-trait", OVERRIDABLE],
  ["declared-type", OVERRIDABLE],
  ["overridden-self", OVERRIDABLE],
  ["held-function", OVERRIDABLE],
  ["hinted-type", OVERRIDABLE],
]);
const confidenceOf = (rule: EdgeRule): number => CONFIDENCE.get(rule) ?? CERTAIN;

export const isCertain = (rule: EdgeRule): boolean => !CONFIDENCE.has(rule);

export const isGuess = (rule: EdgeRule): boolean => confidenceOf(rule) === GUESS;

/** A chain of steps is as certain as its weakest one. Of two that are equally certain, the later explains it better. */
export const weaker = (earlier: EdgeRule, last: EdgeRule): EdgeRule =>
  confidenceOf(earlier) < confidenceOf(last) ? earlier : last;

export const resolvedTo = (value: Value): ResolvedValue[] => [{ value, rule: "scope" }];

export const UNKNOWN: ResolvedValue[] = resolvedTo({ is: "unknown" });
export const MISSING: ResolvedValue[] = resolvedTo({ is: "unknown", why: "missing" });
export const ABSENT_MEMBER: ResolvedValue[] = resolvedTo({ is: "unknown", why: "missing", absent: {} });
export const BUILTIN: ResolvedValue[] = resolvedTo({ is: "external", path: "" });

/** A long path names nothing that a rule could know, and a long chain would square the cost. */
export const LONGEST_PATH = 200;

/** Gives `unknown`. Where the value came from an outside package, the result keeps that path with one more step. */
export function stepFromOutside(value: Value, step: string, unknown = UNKNOWN): ResolvedValue[] {
  const from = value.is === "unknown" ? value.origin : value.is === "external" ? value : undefined;
  if (!from?.package || from.path.length > LONGEST_PATH) return unknown;
  const origin = { package: from.package, path: from.path + step };
  return resolvedTo({ is: "unknown", why: unknown === MISSING ? "missing" : undefined, origin });
}

export const container = (shape: Shape, ...parts: Lazy[]): ResolvedValue[] =>
  resolvedTo({ is: "container", shape, parts });

export const isUnknown = (resolved: ResolvedValue[]): boolean => resolved.every((each) => each.value.is === "unknown");

/** The same values, reached by one more rule, which may make them less certain. */
export function viaRule(resolved: ResolvedValue[], rule: EdgeRule): ResolvedValue[] {
  if (rule === "scope") return resolved;
  return resolved.map(({ value, rule: earlier, mention }) => {
    // An override must keep to the declared type, so a doubt about which one runs leaves that type standing.
    const isDeclared =
      value.is === "instance" ? value.exactness === "declared" : value.is === "object" && value.declared;
    const typeHolds = isDeclared && confidenceOf(rule) === OVERRIDABLE && rule !== "hinted-type";
    return {
      value,
      rule: typeHolds ? earlier : weaker(earlier, rule),
      mention: mention && { ...mention, rule: weaker(mention.rule, rule) },
    };
  });
}

export const withoutMentions = (resolved: ResolvedValue[]): ResolvedValue[] =>
  resolved.some((each) => each.mention) ? resolved.map(({ value, rule }) => ({ value, rule })) : resolved;

function identity(value: Value): unknown {
  if ("decl" in value) return value.decl;
  if (value.is === "external") return value.path;
  if (value.is === "module") return value.module.path;
  if (value.is === "namespace") return value.prefix;
  // A copy shares its parts, so a variable that is given copies of itself still holds one thing.
  if (value.is === "container" && value.name === undefined) return value.parts;
  return value.is === "unknown" ? (value.absent ?? value.why) : value;
}

const originOf = (trace?: ValueTrace): object | undefined =>
  trace && (trace.written?.expr ?? trace.handedBy?.use ?? trace.calls?.at(-1)?.use);

const sameOrigin = (a?: ValueTrace, b?: ValueTrace): boolean => a === b || originOf(a) === originOf(b);

const same = (a: ResolvedValue, b: ResolvedValue): boolean =>
  a.value.is === b.value.is &&
  identity(a.value) === identity(b.value) &&
  associatedClassOf(a.value)?.decl === associatedClassOf(b.value)?.decl &&
  a.mention?.callee === b.mention?.callee &&
  sameOrigin(a.value.trace, b.value.trace);

/** More alternatives than this say nothing useful, and would multiply down a chain of calls. */
const ALTERNATIVES = new RoutineLimit(12, "alternatives for one value", "calls on it are guessed or unresolved");

export function distinct(resolved: ResolvedValue[]): ResolvedValue[] {
  if (resolved.length < 2) return resolved;
  const kept: ResolvedValue[] = [];
  for (const each of resolved) {
    const twin = kept.findIndex((other) => same(other, each));
    if (twin < 0) kept.push(each);
    else if (uncertaintyOf(each) > uncertaintyOf(kept[twin] as ResolvedValue)) kept[twin] = each;
    if (ALTERNATIVES.isPassedBy(kept.length)) return MISSING;
  }
  return kept;
}

function uncertaintyOf({ value, rule }: ResolvedValue): number {
  const exactness = "exactness" in value ? ["exact", "self", "declared"].indexOf(value.exactness) : 0;
  return (CERTAIN - confidenceOf(rule)) * 3 + exactness;
}

/** Alternatives of which only one holds when the program runs. */
export function anyOf(alternatives: ResolvedValue[][]): ResolvedValue[] {
  const given = alternatives.filter((resolved) => resolved.length > 0);
  if (given.length < 2) return given[0] ?? [];
  const merged = distinct(given.flat());
  return merged.length > 1 ? viaRule(merged, "several-bindings") : merged;
}

/** Whether an expression stands for the items cut from a long list. The tracer reports that limit when it reads one. */
export const isCutOff = (expr: Expr | undefined): boolean => expr?.is === "unknown" && expr.cut !== undefined;

/**
 * Evaluates expressions that are about to be merged. Where those before a cut are already too many to tell apart, the
 * lost ones could not have changed the result, so they are not asked for.
 */
export function alternatives(exprs: Expr[], evaluate: (expr: Expr) => ResolvedValue[]): ResolvedValue[][] {
  const found: ResolvedValue[][] = [];
  for (const expr of exprs) found.push(isCutOff(expr) && distinct(found.flat()) === MISSING ? UNKNOWN : evaluate(expr));
  return found;
}

/** Applies a step to each value. A result is never more certain than the value that it came from. */
export function onEach(resolved: ResolvedValue[], step: (value: Value) => ResolvedValue[]): ResolvedValue[] {
  const apply = ({ value, rule }: ResolvedValue): ResolvedValue[] =>
    isCertain(rule) ? step(value) : viaRule(step(value), rule);
  return resolved.length === 1 ? apply(resolved[0] as ResolvedValue) : distinct(resolved.flatMap(apply));
}
