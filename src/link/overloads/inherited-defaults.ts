import type { Argument, Declaration } from "../../languages/contract/facts.ts";
import { holderOf } from "../classes/access.ts";
import { sameSignature } from "../classes/hiding.ts";
import { isDecl } from "../classes/hierarchy.ts";
import { holdersOf } from "../classes/holders.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { accepts } from "../evaluation/signatures.ts";
import { type Decl, declOf } from "../program/unit.ts";

/** The declarations that a method overrides. Undefined if the topmost of them may be outside the project. */
function overriddenBy(evaluator: Evaluation, method: Decl): Declaration[] | undefined {
  const { declaration } = method;
  const holder = holderOf(method);
  const order = holder ? evaluator.hierarchy.order(holder) : [{}];
  const found = holdersOf(order.slice(1), `${declaration.name}()`, false)
    .flatMap(({ slots }) => slots.flatMap((slot) => declOf(slot)?.declaration ?? []))
    .filter((each) => sameSignature(declaration, each));
  return order.every(isDecl) || found.some(({ traits }) => !traits?.includes("override")) ? found : undefined;
}

/** Whether a function takes some arguments, where an override has the default values of what it overrides. */
export function takes(evaluator: Evaluation, decl: Decl, args: Argument[] | undefined): boolean {
  const { declaration, unit } = decl;
  if (accepts(declaration, args)) return true;
  if (!unit.rules.overloading?.inheritsDefaults || !declaration.traits?.includes("override")) return false;
  const above = overriddenBy(evaluator, decl);
  const parameters = declaration.parameters?.map((each, position) => ({
    ...each,
    optional: above?.some((other) => other.parameters?.[position]?.optional) ?? true,
  }));
  return accepts({ parameters }, args);
}
