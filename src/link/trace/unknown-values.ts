import type { Expr } from "../../languages/contract/facts.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { isCutOff, type ResolvedValue } from "../evaluation/values.ts";
import type { CompilationUnit } from "../program/unit.ts";
import { hasOrigin, isMissing, isWritten, withTrace } from "./traced-values.ts";

// What can be said of a value that the project reads and does not write out.

/** Takes a name that nothing in the project declares to be external, since the program could not run otherwise. */
export function asOutside(unit: CompilationUnit, name: string, each: ResolvedValue): ResolvedValue {
  const path = name.replace(/\(\)$/, "");
  const { value } = each;
  const isGlobal = value.is === "external" && value.path === name && !value.package;
  if (!isGlobal && !(value.is === "unknown" && value.why === "unbound")) return each;
  return { ...each, value: { is: "external", path, trace: { unboundIn: unit } } };
}

/**
 * Notes how an unknown member was read. If it is a member of a parameter, it depends on the same caller as that does.
 */
export function withReadOrigin(
  by: Evaluation,
  unit: CompilationUnit,
  expr: Expr & { of: Expr },
  found: ResolvedValue[],
): ResolvedValue[] {
  if (found.some((each) => isWritten(each) || hasOrigin(each) || isMissing(each) || "decl" in each.value)) return found;
  const parameterOf = by.evaluate(unit, expr.of)[0]?.value.trace?.parameterOf;
  return found.map((each) => withTrace(each, { readAs: { unit, expr }, ...(parameterOf && { parameterOf }) }));
}

/** An entry of a map that is written out, by a key that is too. */
export function itemOf(
  by: Evaluation,
  unit: CompilationUnit,
  { of, key }: Extract<Expr, { is: "index" }>,
  plainMember: Evaluation["member"],
): ResolvedValue[] | undefined {
  const [only, ...others] = by.evaluate(unit, of);
  const written = others.length === 0 ? only?.value.trace?.written : undefined;
  // `reply["QueueUrl"]` comes from the call that gave the reply, as `reply.QueueUrl` does.
  const isReply = only?.value.is === "external" && only.value.trace?.calls && others.length === 0 && !written;
  if (isReply && key.is === "literal" && typeof key.value === "string")
    return plainMember(only.value, key.value, "value");
  if (key.is !== "literal" || written?.expr.is !== "map") return undefined;
  const { keys, items } = written.expr;
  // A key that is not among those kept may be among those that were cut.
  const item = items[keys.findIndex((each) => (each.is === "literal" && each.value === key.value) || isCutOff(each))];
  return item && written.by.evaluate(written.unit, item);
}
