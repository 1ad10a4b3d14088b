import type { Expr, Use } from "../../languages/contract/facts.ts";
import type { Overloading } from "../../languages/contract/overloading.ts";
import { companionOf } from "../classes/companions.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import {
  type ClassValue,
  type ExternalValue,
  type Lazy,
  type ResolvedValue,
  resolvedTo,
  UNKNOWN,
  type Value,
} from "../evaluation/values.ts";
import { type CompilationUnit, scopeTable } from "../program/unit.ts";

/** A type as the compiler sees it, where overloads are chosen. */
export type StaticType =
  | { is: "unknown" | "null" }
  /** A value of one of the calling code's own type parameters, which has no bound. */
  | { is: "opaque" }
  | { is: "lambda"; arity?: number }
  | { is: "own"; value: ClassValue }
  /** `name` is simple for a standard type, and otherwise the path that reached it. */
  | { is: "outside"; name: string; args?: Lazy[] }
  /** A type parameter that the call is to infer. */
  | { is: "variable"; bound?: Lazy };

export const UNKNOWN_STATIC_TYPE: StaticType = { is: "unknown" };

export const ANY_CONTAINER = "[]";

export const outsideType = (name: string): StaticType => ({ is: "outside", name });

export const nameAt = (path: string, rules: Overloading): string => rules.standardName(path) ?? path;

function memberType(owner: string | undefined, member: string, rules: Overloading): string | undefined {
  for (const type of owner === undefined ? [] : [owner, ...(rules.conversions.get(owner) ?? [])]) {
    const found = rules.resultTypes.get(`${type}.${member}`);
    if (found) return found;
  }
  return rules.resultTypes.get(member);
}

const instanceOf = (name: string | undefined): ResolvedValue[] =>
  name ? resolvedTo({ is: "external", path: `${name}()`, typed: true }) : UNKNOWN;

export const containerResult = (method: string, rules: Overloading | undefined): ResolvedValue[] =>
  instanceOf(rules && memberType(ANY_CONTAINER, method, rules));

/** The type of what a path such as `java.io.File().toPath()` ends in, as far as the standard members are known. */
function resultAt(path: string, rules: Overloading): string | undefined {
  const step = path.endsWith("()") ? path.slice(0, -2) : path;
  const dot = step.lastIndexOf(".");
  if (dot < 0) return undefined;
  const before = step.slice(0, dot);
  const start = before.endsWith("()") ? before.slice(0, -2) : before;
  const named = start.includes("(") ? undefined : rules.standardName(start);
  const owner = named !== undefined && rules.conversions.has(named) ? named : resultAt(before, rules);
  return memberType(owner, step.slice(dot + 1), rules);
}

function outsideNameOf({ path, typed }: ExternalValue, rules: Overloading): string | undefined {
  return typed && path.indexOf("(") === path.length - 2 ? nameAt(path.slice(0, -2), rules) : resultAt(path, rules);
}

function typeOfValue(evaluator: Evaluation, value: Value, rules: Overloading): StaticType {
  const named = (name: string | undefined): StaticType => (name ? outsideType(name) : UNKNOWN_STATIC_TYPE);
  switch (value.is) {
    case "instance":
      return { is: "own", value };
    case "class": {
      const object = value.decl.declaration.singleton ? value : companionOf(value.decl);
      return object ? { is: "own", value: { ...object, is: "instance" } } : UNKNOWN_STATIC_TYPE;
    }
    case "function":
      return { is: "lambda", arity: value.decl.declaration.parameters?.length };
    case "container":
      return value.name ? { is: "outside", name: value.name, args: value.parts } : UNKNOWN_STATIC_TYPE;
    case "container-method":
      return named(memberType(ANY_CONTAINER, value.name, rules));
    case "external":
      return named(outsideNameOf(value, rules));
    case "type-parameter": {
      const { type } = value.binding;
      return { is: "variable", bound: type && (() => evaluator.instancesOf(value.unit, type)) };
    }
    default:
      return UNKNOWN_STATIC_TYPE;
  }
}

/** The type of an expression or a parameter. Alternatives say nothing of it. */
export function staticTypeOf(evaluator: Evaluation, resolved: ResolvedValue[], rules: Overloading): StaticType {
  const [only] = resolved;
  if (!only) return { is: "null" };
  return resolved.length === 1 ? typeOfValue(evaluator, only.value, rules) : UNKNOWN_STATIC_TYPE;
}

function isOpaque(evaluator: Evaluation, unit: CompilationUnit, expr: Expr): boolean {
  if (expr.is !== "name") return false;
  for (let scope: number | undefined = expr.scope; scope !== undefined; scope = unit.facts.scopes[scope]?.parent) {
    const [slot] = scopeTable(unit, scope).get(expr.name) ?? [];
    if (!slot) continue;
    const { type } = slot.binding;
    const [named] = type?.is === "named" ? evaluator.evaluate(unit, type.name, "type") : [];
    return named?.value.is === "type-parameter" && !named.value.binding.type;
  }
  return false;
}

export function argumentType(evaluator: Evaluation, unit: CompilationUnit, expr: Expr, rules: Overloading): StaticType {
  const type = staticTypeOf(evaluator, evaluator.evaluate(unit, expr), rules);
  return type.is === "unknown" && isOpaque(evaluator, unit, expr) ? { is: "opaque" } : type;
}

export const unboxed = (name: string, { boxes }: Overloading): string | undefined =>
  boxes && [...boxes].find(([, box]) => box === name)?.[0];

/** What an operator gives: a text, the widest of some numbers, or the flags that it combines. Others may be overloaded. */
export function computedType(evaluator: Evaluation, unit: CompilationUnit, operands: Expr[]): ResolvedValue[] {
  const rules = unit.rules.overloading;
  if (!rules) return UNKNOWN;
  const types = operands.map((each) => staticTypeOf(evaluator, evaluator.evaluate(unit, each), rules));
  const [first] = types;
  if (first?.is === "own" && first.value.decl.declaration.kind === "enum" && !rules.boxes)
    return types.every((each) => each.is === "own") ? resolvedTo(first.value) : UNKNOWN;
  const names = types.map((each) => (each.is === "outside" ? (unboxed(each.name, rules) ?? each.name) : ""));
  const holdsAll = (all: string[]): string | undefined =>
    all.find((wide) => rules.primitives.has(wide) && all.every((each) => each === wide || widens(each, wide, rules)));
  const name = names.includes(rules.textType)
    ? rules.textType
    : (holdsAll([...names, rules.integerType]) ?? holdsAll(names));
  return instanceOf(name);
}

export const widens = (from: string, to: string, { conversions }: Overloading): boolean =>
  conversions.get(from)?.has(to) ?? false;

/**
 * Whether a call that seems to be of an outside method may be of the project's after all. What an outside method or
 * property gives can be of any type, and a name that is in no scope is only presumed to be an outside one.
 */
export function isPresumedOutside(evaluator: Evaluation, unit: CompilationUnit, { target, name }: Use): boolean {
  const { overloading: rules, commonMembers } = unit.rules;
  const { names, id } = unit.family;
  if (!rules || target.is !== "member" || commonMembers.has(name) || !names.count(id, name)) return false;
  return evaluator.evaluate(unit, target.of).some(({ value }) => {
    if (value.is !== "external") return false;
    if (!/[.(]/.test(value.path)) return names.count(id, value.path) > 0;
    return outsideNameOf(value, rules) === undefined;
  });
}
