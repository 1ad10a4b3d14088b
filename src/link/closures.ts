import type { Expr, Use } from "../languages/contract/facts.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Entity, Unit } from "./program.ts";
import { calleesOf, constructorOf } from "./results.ts";
import { type Answer, anyOf, UNKNOWN, withoutMentions } from "./values.ts";

/** The objects that a call's callee may run a closure on. None where it leaves closures as they are. */
function hostsAt(linker: Evaluation, unit: Unit, use: Use): Answer[] {
  const callees = calleesOf(linker, unit, use).flatMap(({ value }): Entity | Entity[] => {
    if (value.is === "class") return constructorOf(linker, value.entity)?.entity ?? [];
    return value.is === "function" ? value.entity : [];
  });
  return callees.flatMap(({ unit: home, declaration: { rebinds } }) =>
    rebinds
      ? linker.guarded(rebinds, () => withoutMentions(rebinds.flatMap((each) => linker.evaluate(home, each))))
      : [],
  );
}

/** What `self` is in a closure. Whether a callee rebinds it often depends on the closure, so its own stays possible. */
export function selfInClosure(linker: Evaluation, unit: Unit, expr: Extract<Expr, { is: "rebound" }>): Answer[] {
  const own = linker.evaluate(unit, expr.of);
  const hosts = hostsAt(linker, unit, unit.facts.uses[expr.use] as Use);
  return hosts.length > 0 ? anyOf([hosts, own, UNKNOWN]) : own;
}
