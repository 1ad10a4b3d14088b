import type { Expr } from "../../languages/contract/facts.ts";
import { type CompilationUnit, type Slot, scopeTable, slotsAcross } from "../program/unit.ts";
import { resolveSlots } from "./bindings.ts";
import type { Evaluation } from "./evaluation.ts";
import { type ResolvedValue, UNKNOWN, viaRule } from "./values.ts";

const MOST_DISTANT_PROVIDERS = 3;

/**
 * What a test framework injects for a name, as pytest does a fixture: the nearest provider's, or else any that a plugin
 * could bring.
 */
export function injected(
  evaluator: Evaluation,
  unit: CompilationUnit,
  { name, skip }: Extract<Expr, { is: "injected" }>,
): ResolvedValue[] {
  if (!unit.test && unit.facts.injectables === undefined) return UNKNOWN;
  const { family } = unit;
  const isOther = (slot: Slot): boolean => slot.unit !== unit || slot.binding.declaration !== skip;
  const offers = [unit, ...(unit.context.providers ?? []).flatMap((path) => family.units.get(path) ?? [])].map(
    (each) =>
      each.facts.injectables === undefined
        ? []
        : (scopeTable(each, each.facts.injectables).get(name) ?? []).filter(isOther),
  );
  if (name === "*")
    return viaRule(
      offers.flat().flatMap((slot) => evaluator.held(slot, "value")),
      "injected",
    );
  const nearest = offers.find((slots) => slots.length > 0);
  if (nearest) return viaRule(resolveSlots(evaluator, nearest, "value"), "injected");
  // One that a test file declares serves that file alone.
  const everywhere = slotsAcross(
    family,
    family.names.injectableIn(family.id, name),
    name,
    (facts) => facts.injectables ?? -1,
  );
  const distant = everywhere.filter((slot) => isOther(slot) && !slot.unit.suite);
  return distant.length > 0 && distant.length <= MOST_DISTANT_PROVIDERS
    ? viaRule(resolveSlots(evaluator, distant, "value"), "name-only")
    : UNKNOWN;
}
