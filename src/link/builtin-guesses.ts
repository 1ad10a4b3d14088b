import type { Use } from "../languages/contract/facts.ts";
import { type Target, targetAt } from "./edges.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Unit } from "./program.ts";
import type { Answer } from "./values.ts";

/**
 * What a call on a built-in value may reach in the project. Any such value has the methods that the project adds to the
 * language's types. What a built-in merely returned, as from a queue or by reflection, may be any object.
 */
export function guessesOnBuiltin(linker: Evaluation, unit: Unit, use: Use): Target[] {
  const { id: family, names, rules } = unit.family;
  const candidates = use.target.is === "member" && !rules.commonMembers.has(use.name) && names.count(family, use.name);
  if (!candidates || use.target.is !== "member") return [];
  const isOpaque = ({ value }: Answer): boolean =>
    value.is === "external" &&
    !value.typed &&
    value.path.endsWith("()") &&
    !value.path.endsWith(`.${unit.rules.constructingMember}`);
  const mayBeAny = linker.evaluate(unit, use.target.of).some(isOpaque);
  const namesakes = names.methodsFor(unit, use, !mayBeAny).map(({ id, path }) => targetAt(id, path, "name-only"));
  if (namesakes.length > 0 || !mayBeAny) return namesakes;
  return [{ to: `….${use.name}`, scope: "unresolved", certainty: "unresolved", rule: "unknown-receiver", candidates }];
}
