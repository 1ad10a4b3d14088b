import type { ModuleRef } from "../languages/contract/adapter.ts";
import type { Binding, Shape } from "../languages/contract/facts.ts";
import { Limit, RoutineLimit } from "../model/limits.ts";
import type { Rule } from "../model/rules.ts";
import { Cell, currentFrame, valueIn } from "./memo.ts";
import type { Entity, Family, Unit } from "./program.ts";
import type { Trace } from "./trace/trace.ts";

/** Types nest without end, so their parts are only worked out when asked for. */
export type Lazy = () => Answer[];

const GENERATIONS = new Limit(50, "types that each unfold into the next", "some calls are unresolved");

export function lazy(compute: Lazy): Lazy {
  const home = currentFrame();
  let answers: Answer[] | undefined;
  let cell: Cell<Answer[]> | undefined;
  return () => {
    if (answers) return answers;
    if (cell || currentFrame() !== home) {
      cell ??= new Cell();
      return GENERATIONS.isPassedBy(home.generation) ? UNKNOWN : valueIn(cell, compute, UNKNOWN, home.generation + 1);
    }
    // It is then a step of the frame that made it, under that frame's guards. This is what it sees of itself.
    answers = UNKNOWN;
    answers = compute();
    return answers;
  };
}

/** What type parameters and `Self` stand for at one place. */
export interface Generics {
  argument(parameter: Binding): Answer[] | undefined;
  self?: Value;
}

/** `exact`: this very class. `self`: the class of the calling code, or a subclass. `declared`: anything that fits. */
export type Knowledge = "exact" | "self" | "declared";

/** A class of the project that a library's value has to do with. */
export interface Carried {
  entity: Entity;
  /** `subject`: the class was on the way to the value. `instance`: the value is one. `pair`: its first item is. */
  as: "subject" | "instance" | "pair";
  /** A class whose methods the value has too, as a manager has those of its query set. */
  lender?: Entity;
}

export const carriedBy = (value: Value): Carried | undefined =>
  value.is === "external" || value.is === "instance" ? value.carries : undefined;

export interface ClassValue {
  is: "instance" | "class";
  entity: Entity;
  knowledge: Knowledge;
  typeArgs?: Lazy[];
  carries?: Carried;
}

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
  entity: Entity;
  generics?: Generics;
}

export interface ExternalValue {
  is: "external";
  /** Absent for the language's built-ins. */
  package?: string;
  /** How it was reached, such as `express.Router().get`. */
  path: string;
  /** The path ends in its declared type. */
  typed?: boolean;
  carries?: Carried;
  trace?: Trace;
}

export type Value = Bare & { trace?: Trace };

type Bare =
  | ClassValue
  | ContainerValue
  | FunctionValue
  | ExternalValue
  | { is: "module"; family: Family; module: ModuleRef }
  /** A namespace as `unit` sees it. */
  | { is: "namespace"; unit: Unit; prefix: string }
  | { is: "super"; entity: Entity; static: boolean }
  | { is: "object"; unit: Unit; scope: number; declared?: boolean; generics?: Generics }
  | { is: "type-alias"; entity: Entity }
  | { is: "type-parameter"; unit: Unit; binding: Binding }
  | { is: "container-method"; of: ContainerValue; name: string }
  /** `missing`: it was looked for as a member, and the receiver is unknown or lacks it. */
  | {
      is: "unknown";
      why?: "missing" | "unbound" | "overloaded";
      /** All that could declare the name is known, and none of it does. */
      absent?: { module?: string };
      /** How it came from an outside package, whose own types may say what it is. No edge rests on this. */
      origin?: { package?: string; path: string };
    };

/** The symbols that an expression names, as apart from the value that they hold. */
export interface Mention {
  /** Where a reference edge ends. */
  named?: Entity;
  /** Where a call edge ends: past any plain aliases. */
  callee?: Entity;
  rule: Rule;
}

/** One thing that an expression may stand for, and by what rule. */
export interface Answer {
  value: Value;
  rule: Rule;
  mention?: Mention;
}

const [GUESS, OVERRIDABLE, CERTAIN] = [0, 1, 2];
const DOUBTS = new Map<Rule, number>([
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
const sureness = (rule: Rule): number => DOUBTS.get(rule) ?? CERTAIN;

export const isCertain = (rule: Rule): boolean => !DOUBTS.has(rule);

export const isGuess = (rule: Rule): boolean => sureness(rule) === GUESS;

/** A chain is as sure as its weakest step, and among equals the last step explains it best. */
export const weaker = (earlier: Rule, last: Rule): Rule => (sureness(earlier) < sureness(last) ? earlier : last);

export const answer = (value: Value): Answer[] => [{ value, rule: "scope" }];

export const UNKNOWN: Answer[] = answer({ is: "unknown" });
export const MISSING: Answer[] = answer({ is: "unknown", why: "missing" });
export const ABSENT_MEMBER: Answer[] = answer({ is: "unknown", why: "missing", absent: {} });
export const BUILTIN: Answer[] = answer({ is: "external", path: "" });

/** A long path names nothing that a rule could know, and a long chain would square the cost. */
export const LONGEST_PATH = 200;

/** Gives `unknown`. Where the value came from an outside package, the answer keeps that path with one more step. */
export function stepFromOutside(value: Value, step: string, unknown = UNKNOWN): Answer[] {
  const from = value.is === "unknown" ? value.origin : value.is === "external" ? value : undefined;
  if (!from?.package || from.path.length > LONGEST_PATH) return unknown;
  const origin = { package: from.package, path: from.path + step };
  return answer({ is: "unknown", why: unknown === MISSING ? "missing" : undefined, origin });
}

export const container = (shape: Shape, ...parts: Lazy[]): Answer[] => answer({ is: "container", shape, parts });

export const isUnknown = (answers: Answer[]): boolean => answers.every((each) => each.value.is === "unknown");

/** The same answers, reached through one more step. */
export function through(answers: Answer[], rule: Rule): Answer[] {
  if (rule === "scope") return answers;
  return answers.map(({ value, rule: earlier, mention }) => {
    // An override must keep to the declared type, so a doubt about which one runs leaves that type standing.
    const isDeclared =
      value.is === "instance" ? value.knowledge === "declared" : value.is === "object" && value.declared;
    const typeHolds = isDeclared && sureness(rule) === OVERRIDABLE && rule !== "hinted-type";
    return {
      value,
      rule: typeHolds ? earlier : weaker(earlier, rule),
      mention: mention && { ...mention, rule: weaker(mention.rule, rule) },
    };
  });
}

export const withoutMentions = (answers: Answer[]): Answer[] =>
  answers.some((each) => each.mention) ? answers.map(({ value, rule }) => ({ value, rule })) : answers;

function identity(value: Value): unknown {
  if ("entity" in value) return value.entity;
  if (value.is === "external") return value.path;
  if (value.is === "module") return value.module.path;
  if (value.is === "namespace") return value.prefix;
  // A copy shares its parts, so a variable that is given copies of itself still holds one thing.
  if (value.is === "container" && value.name === undefined) return value.parts;
  return value.is === "unknown" ? (value.absent ?? value.why) : value;
}

const originOf = (trace?: Trace): object | undefined =>
  trace && (trace.written?.expr ?? trace.handedBy?.use ?? trace.calls?.at(-1)?.use);

const sameOrigin = (a?: Trace, b?: Trace): boolean => a === b || originOf(a) === originOf(b);

const same = (a: Answer, b: Answer): boolean =>
  a.value.is === b.value.is &&
  identity(a.value) === identity(b.value) &&
  carriedBy(a.value)?.entity === carriedBy(b.value)?.entity &&
  a.mention?.callee === b.mention?.callee &&
  sameOrigin(a.value.trace, b.value.trace);

/** More alternatives than this say nothing useful, and would multiply down a chain of calls. */
const ALTERNATIVES = new RoutineLimit(12, "alternatives for one value", "calls on it are guessed or unresolved");

export function distinct(answers: Answer[]): Answer[] {
  if (answers.length < 2) return answers;
  const kept: Answer[] = [];
  for (const each of answers) {
    const twin = kept.findIndex((other) => same(other, each));
    if (twin < 0) kept.push(each);
    else if (doubtOf(each) > doubtOf(kept[twin] as Answer)) kept[twin] = each;
    if (ALTERNATIVES.isPassedBy(kept.length)) return MISSING;
  }
  return kept;
}

function doubtOf({ value, rule }: Answer): number {
  const knowledge = "knowledge" in value ? ["exact", "self", "declared"].indexOf(value.knowledge) : 0;
  return (CERTAIN - sureness(rule)) * 3 + knowledge;
}

/** Alternatives of which only one holds when the program runs. */
export function anyOf(alternatives: Answer[][]): Answer[] {
  const given = alternatives.filter((answers) => answers.length > 0);
  if (given.length < 2) return given[0] ?? [];
  const merged = distinct(given.flat());
  return merged.length > 1 ? through(merged, "several-bindings") : merged;
}

/** Applies a step to each answer; what comes of it is no surer than where it started. */
export function onEach(answers: Answer[], step: (value: Value) => Answer[]): Answer[] {
  const apply = ({ value, rule }: Answer): Answer[] => (isCertain(rule) ? step(value) : through(step(value), rule));
  return answers.length === 1 ? apply(answers[0] as Answer) : distinct(answers.flatMap(apply));
}
