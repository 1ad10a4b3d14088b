import type { Catalogue } from "../analysis/agents/catalogue.ts";
import type { FoundChange } from "../diff/changes.ts";
import type { Comparison } from "../diff/comparison.ts";
import { findImpact, startsOf } from "../diff/impact.ts";
import { findTests } from "../diff/tests/find-tests.ts";
import { definedElsewhere } from "../graph/prototypes.ts";
import { unique } from "../model/collections.ts";
import type { Impacted, TestReason } from "../model/diff.ts";

const NOTHING = { symbols: [], edges: [] };

export interface SignatureImpact {
  dependents(depth: number): { impact: Impacted[]; beyondDepth: number };
  /** Surest first. */
  tests(): TestReason[];
}

/** What `diff` would say if the signatures of these symbols, and of all that is in them, had changed. */
export function signatureImpactOf(catalogue: Catalogue, ids: string[]): SignatureImpact {
  const { graph, textOf } = catalogue;
  const side = { graph, textOf };
  const comparison: Comparison = {
    base: side,
    head: side,
    changedFiles: [],
    differing: { base: NOTHING, head: NOTHING },
    inHead: (id) => id,
  };
  const declared = ids.flatMap((id) => definedElsewhere(graph, catalogue.symbol(id) ?? id).map((symbol) => symbol.id));
  const changes = unique([...ids.flatMap((id) => catalogue.withMembers(id)), ...declared]).map((id): FoundChange => {
    const { kind = "module", file = id, line = 1 } = catalogue.symbol(id) ?? {};
    return { id, change: "signature", kind, file, line, test: catalogue.isTest(id), spreads: true };
  });
  const starts = startsOf(comparison, changes);
  return {
    dependents: (depth) => findImpact(comparison, starts, depth),
    tests: () => (hasTests(catalogue) ? findTests(comparison, changes, starts, []).testReasons : []),
  };
}

export const hasTests = ({ graph }: Catalogue): boolean =>
  graph.files.some((file) => file.suite) || graph.symbols.some((symbol) => symbol.test);

const TEST_NOTES: Record<TestReason["how"], string> = {
  changed: " (holds it)",
  certain: "",
  possible: "",
  imports: " (only by imports)",
};

export const testLine = ({ file, how }: TestReason): string =>
  `${how === "possible" || how === "imports" ? "~" : ""}${file}${TEST_NOTES[how]}`;
