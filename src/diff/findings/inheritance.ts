import type { Change } from "../../model/diff.ts";
import type { Comparison } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { missingImplementations } from "./implementations.ts";
import { lostFits } from "./implicit-interfaces.ts";
import { brokenOverrides } from "./overrides.ts";
import { Types } from "./types.ts";

/** What a change breaks between types and their bases. */
export function inheritanceFindings(comparison: Comparison, changes: Change[]): FindingDraft[] {
  if (comparison.differing.head.symbols.length + comparison.differing.base.symbols.length === 0) return [];
  const [before, after] = [new Types(comparison.base.graph), new Types(comparison.head.graph)];
  return [
    ...missingImplementations(comparison, changes, before, after),
    ...lostFits(comparison, before, after),
    ...brokenOverrides(comparison, before, after),
  ];
}
