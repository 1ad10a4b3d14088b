import type { Use } from "../../languages/contract/facts.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import type { ResolvedValue } from "../evaluation/values.ts";
import type { CompilationUnit } from "../program/unit.ts";
import { type EdgeTarget, targetAt } from "./file-edges.ts";

/**
 * What a call on a built-in value may reach in the project. Any such value has the methods that the project adds to the
 * language's types. What a built-in merely returned, as from a queue or by reflection, may be any object.
 */
export function guessesOnBuiltin(evaluator: Evaluation, unit: CompilationUnit, use: Use): EdgeTarget[] {
  const { id: family, names, rules } = unit.family;
  const candidates = use.target.is === "member" && !rules.commonMembers.has(use.name) && names.count(family, use.name);
  if (!candidates || use.target.is !== "member") return [];
  const isOpaque = ({ value }: ResolvedValue): boolean =>
    value.is === "external" &&
    !value.typed &&
    value.path.endsWith("()") &&
    !value.path.endsWith(`.${unit.rules.constructingMember}`);
  const mayBeAny = evaluator.evaluate(unit, use.target.of).some(isOpaque);
  const namesakes = names.methodsFor(unit, use, !mayBeAny).map(({ id, path }) => targetAt(id, path, "name-only"));
  if (namesakes.length > 0 || !mayBeAny) return namesakes;
  return [{ to: `….${use.name}`, scope: "unresolved", certainty: "unresolved", rule: "unknown-receiver", candidates }];
}
