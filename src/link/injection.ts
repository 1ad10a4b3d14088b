import type { Expr } from "../model/facts.ts";
import { answersOf } from "./bindings.ts";
import type { Evaluation } from "./evaluation.ts";
import { type Slot, scopeTable, type Table, type Unit } from "./program.ts";
import { type Answer, through, UNKNOWN } from "./values.ts";

const MOST_DISTANT_PROVIDERS = 3;

/** What a test framework hands in for a name: the nearest provider's, or else any that a plugin could bring. */
export function injected(
  linker: Evaluation,
  unit: Unit,
  { name, skip }: Extract<Expr, { is: "injected" }>,
  everywhere: Table,
): Answer[] {
  if (!unit.test && unit.facts.injectables === undefined) return UNKNOWN;
  const { units, workspace } = unit.family;
  const isOther = (slot: Slot): boolean => slot.unit !== unit || slot.binding.declaration !== skip;
  const offers = [unit, ...(workspace.providers?.(unit.path) ?? []).flatMap((path) => units.get(path) ?? [])].map(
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
  const distant = (everywhere.get(name) ?? []).filter((slot) => isOther(slot) && !slot.unit.suite);
  return distant.length > 0 && distant.length <= MOST_DISTANT_PROVIDERS
    ? through(answersOf(linker, distant, "value"), "name-only")
    : UNKNOWN;
}
