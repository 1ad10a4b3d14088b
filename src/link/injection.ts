import type { Expr } from "../languages/contract/facts.ts";
import { answersOf } from "./bindings.ts";
import type { Evaluation } from "./evaluation.ts";
import { type Slot, scopeTable, slotsAcross, type Unit } from "./program.ts";
import { type Answer, through, UNKNOWN } from "./values.ts";

const MOST_DISTANT_PROVIDERS = 3;

/** What a test framework hands in for a name: the nearest provider's, or else any that a plugin could bring. */
export function injected(linker: Evaluation, unit: Unit, { name, skip }: Extract<Expr, { is: "injected" }>): Answer[] {
  if (!unit.test && unit.facts.injectables === undefined) return UNKNOWN;
  const { family } = unit;
  const isOther = (slot: Slot): boolean => slot.unit !== unit || slot.binding.declaration !== skip;
  const offers = [unit, ...(unit.placement.providers ?? []).flatMap((path) => family.units.get(path) ?? [])].map(
    (each) =>
      each.facts.injectables === undefined
        ? []
        : (scopeTable(each, each.facts.injectables).get(name) ?? []).filter(isOther),
  );
  if (name === "*")
    return through(
      offers.flat().flatMap((slot) => linker.held(slot, "value")),
      "injected",
    );
  const nearest = offers.find((slots) => slots.length > 0);
  if (nearest) return through(answersOf(linker, nearest, "value"), "injected");
  // One that a test file declares serves that file alone.
  const everywhere = slotsAcross(
    family,
    family.names.injectableIn(family.id, name),
    name,
    (facts) => facts.injectables ?? -1,
  );
  const distant = everywhere.filter((slot) => isOther(slot) && !slot.unit.suite);
  return distant.length > 0 && distant.length <= MOST_DISTANT_PROVIDERS
    ? through(answersOf(linker, distant, "value"), "name-only")
    : UNKNOWN;
}
