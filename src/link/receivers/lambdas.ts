import type { Expr, TypeExpr, Use } from "../../languages/contract/facts.ts";
import { calleesOf } from "../evaluation/call-results.ts";
import { elementOf } from "../evaluation/containers.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import {
  anyOf,
  isUnknown,
  onEach,
  type ResolvedValue,
  resolvedTo,
  UNKNOWN,
  type Value,
  withoutMentions,
} from "../evaluation/values.ts";
import type { CompilationUnit } from "../program/unit.ts";
import { isExternalLambdaReceiver, isStaticView, receiversAt } from "./levels.ts";

/** Only the start of the callee's path is kept, since lambdas nest deeply. */
const handedBy = (callee: Value): ResolvedValue[] =>
  resolvedTo(
    callee.is === "external"
      ? { ...callee, path: `${callee.path.replace(/\(.*/, "")}(…)`, typed: false }
      : { is: "external", path: "(…)" },
  );

/** The receiver of a lambda that is to have the type of `expected`. None where that type has none. */
export function receiverOfLambda(evaluator: Evaluation, unit: CompilationUnit, expected: Expr): ResolvedValue[] {
  const { rebinds, plainCallbacks } = unit.rules.receivers ?? {};
  const use = expected.is === "expected" ? (unit.facts.uses[expected.use] as Use) : undefined;
  const [callee] = use ? calleesOf(evaluator, unit, use) : [];
  if (use && callee && !("decl" in callee.value)) {
    const { value } = callee;
    if (value.is === "container-method") return rebinds?.has(value.name) ? elementOf(value.of, unit.rules) : [];
    return plainCallbacks?.has(use.name) ? [] : handedBy(value);
  }
  return onEach(evaluator.evaluate(unit, expected), (value) => {
    const type = value.is === "function" ? value.decl.declaration.receiverType : undefined;
    return type && value.is === "function" ? evaluator.instancesOf(value.decl.unit, type, value.generics) : [];
  });
}

/** What `this` is. An outside call may or may not give its lambda a receiver. */
export function innermostReceiver(evaluator: Evaluation, unit: CompilationUnit, scope: number): ResolvedValue[] {
  const alternatives: ResolvedValue[][] = [];
  for (const receiver of receiversAt(evaluator, unit, scope)) {
    if (receiver.some(isStaticView)) continue;
    alternatives.push(receiver);
    if (!receiver.some(isExternalLambdaReceiver)) break;
  }
  return alternatives.length > 0 ? anyOf(alternatives) : UNKNOWN;
}

/** A value that a test has shown to be of some type. It keeps its own too, unless that says nothing more. */
export function narrowed(evaluator: Evaluation, unit: CompilationUnit, of: Expr, type: TypeExpr): ResolvedValue[] {
  const tested = evaluator.instancesOf(unit, type);
  const [known] = tested;
  const declared = withoutMentions(evaluator.evaluate(unit, of));
  if (!known || isUnknown(tested)) return declared;
  if (known.value.is !== "instance" || tested.length > 1) return tested;
  const { decl } = known.value;
  const own = declared.flatMap((each) => (each.value.is === "instance" ? { each, decl: each.value.decl } : []));
  if (own.some((each) => evaluator.hierarchy.order(each.decl).includes(decl))) return declared;
  const lineage = evaluator.hierarchy.order(decl);
  return [...tested, ...own.flatMap((other) => (lineage.includes(other.decl) ? [] : other.each))];
}
