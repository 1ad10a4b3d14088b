import type { Declaration } from "../../languages/contract/facts.ts";
import { unique } from "../../model/collections.ts";
import type { Slot } from "../program/unit.ts";

// In Kotlin Multiplatform, shared code declares something with `expect`, and each platform defines it with `actual`.

const declarationIn = ({ unit, binding }: Slot): Declaration | undefined =>
  unit.facts.declarations[binding.declaration ?? -1];

export const isMarked = (slot: Slot, trait: "expect" | "actual"): boolean =>
  declarationIn(slot)?.traits?.includes(trait) ?? false;

/** Whether two declarations of one name are the same, whatever their platforms. */
export const areTwins = (a: Slot, b: Slot): boolean =>
  `${declarationIn(a)?.parameterKey}` === `${declarationIn(b)?.parameterKey}`;

/** Code that sees one platform's declaration means that, and code that sees several means the shared one. */
export function onOnePlatform(slots: Slot[]): Slot[] {
  const expected = slots.length > 1 ? slots.filter((slot) => isMarked(slot, "expect")) : [];
  const hidden = expected.flatMap((shared) => {
    const actuals = slots.filter((slot) => isMarked(slot, "actual") && areTwins(slot, shared));
    return unique(actuals.map(({ unit }) => unit)).length === 1 ? shared : actuals;
  });
  return hidden.length > 0 ? slots.filter((slot) => !hidden.includes(slot)) : slots;
}
