import type { Argument, Declaration } from "../languages/contract/facts.ts";
import { holderOf } from "./access.ts";
import type { Evaluation } from "./evaluation.ts";
import { sameSignature } from "./hiding.ts";
import { isEntity } from "./hierarchy.ts";
import { holdersOf } from "./holders.ts";
import { type Entity, entityOf } from "./program.ts";
import { accepts } from "./signatures.ts";

/** The declarations that a method overrides. Nothing where the first of them may be outside the project. */
function overriddenBy(linker: Evaluation, method: Entity): Declaration[] | undefined {
  const { declaration } = method;
  const holder = holderOf(method);
  const order = holder ? linker.hierarchy.order(holder) : [{}];
  const found = holdersOf(order.slice(1), `${declaration.name}()`, false)
    .flatMap(({ slots }) => slots.flatMap((slot) => entityOf(slot)?.declaration ?? []))
    .filter((each) => sameSignature(declaration, each));
  return order.every(isEntity) || found.some(({ traits }) => !traits?.includes("override")) ? found : undefined;
}

/** Whether a function takes some arguments, where an override has the default values of what it overrides. */
export function takes(linker: Evaluation, entity: Entity, args: Argument[] | undefined): boolean {
  const { declaration, unit } = entity;
  if (accepts(declaration, args)) return true;
  if (!unit.rules.overloading?.inheritsDefaults || !declaration.traits?.includes("override")) return false;
  const above = overriddenBy(linker, entity);
  const parameters = declaration.parameters?.map((each, position) => ({
    ...each,
    optional: above?.some((other) => other.parameters?.[position]?.optional) ?? true,
  }));
  return accepts({ parameters }, args);
}
