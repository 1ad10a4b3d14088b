import type { Claim } from "../model/claims.ts";
import { by } from "../model/collections.ts";
import { edgeKindSchema } from "../model/graph.ts";
import { QUALITIES } from "../model/grounding.ts";
import { type ReviewItem, statusSchema } from "../model/review.ts";
import type { Decisions } from "./decisions.ts";
import { claimItem, factItems } from "./items.ts";
import { orphanItems } from "./orphans.ts";

const EDGE_KINDS: ReadonlySet<string> = new Set(edgeKindSchema.options);

/** What went stale, then disputes. Possible edges are many and small, so they come last. */
const mostUrgentFirst = by<ReviewItem>(
  ({ status }) => statusSchema.options.indexOf(status),
  ({ dispute }) => Number(!dispute),
  ({ kind }) => (EDGE_KINDS.has(kind) ? 2 : Number(kind === "claim")),
  ({ claimKind }) => Number(claimKind === "tests"),
  ({ grounding }) => QUALITIES.indexOf(grounding.quality),
);

/** Every claim and inferred fact with its status, the most urgent first. */
export function reviewItems(claims: Claim[], decisions: Decisions): ReviewItem[] {
  const items = [...claims.map(claimItem), ...factItems(decisions.reviewed())].map((item) => decisions.judged(item));
  const found = new Set(decisions.events.length > 0 ? items.map(({ id, formerId = id }) => formerId) : []);
  return [...items, ...orphanItems(decisions, found).map((item) => decisions.judged(item))].sort(mostUrgentFirst);
}
