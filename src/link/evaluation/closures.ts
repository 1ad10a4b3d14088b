import type { Expr, Use } from "../../languages/contract/facts.ts";
import type { CompilationUnit, Decl } from "../program/unit.ts";
import { calleesOf, constructorOf } from "./call-results.ts";
import type { Evaluation } from "./evaluation.ts";
import { anyOf, type ResolvedValue, UNKNOWN, withoutMentions } from "./values.ts";

/** The objects that a call's callee may run a closure on. None where it leaves closures as they are. */
function hostsAt(evaluator: Evaluation, unit: CompilationUnit, use: Use): ResolvedValue[] {
  const callees = calleesOf(evaluator, unit, use).flatMap(({ value }): Decl | Decl[] => {
    if (value.is === "class") return constructorOf(evaluator, value.decl)?.decl ?? [];
    return value.is === "function" ? value.decl : [];
  });
  return callees.flatMap(({ unit: home, declaration: { rebinds } }) =>
    rebinds
      ? evaluator.guarded(rebinds, () => withoutMentions(rebinds.flatMap((each) => evaluator.evaluate(home, each))))
      : [],
  );
}

/** What `self` is in a closure. Whether a callee rebinds it often depends on the closure, so its own stays possible. */
export function selfInClosure(
  evaluator: Evaluation,
  unit: CompilationUnit,
  expr: Extract<Expr, { is: "rebound" }>,
): ResolvedValue[] {
  const own = evaluator.evaluate(unit, expr.of);
  const hosts = hostsAt(evaluator, unit, unit.facts.uses[expr.use] as Use);
  return hosts.length > 0 ? anyOf([hosts, own, UNKNOWN]) : own;
}
