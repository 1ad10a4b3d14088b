import type { Claim } from "../../model/claims.ts";
import { by, groupBy } from "../../model/collections.ts";
import { edgeKindSchema } from "../../model/graph.ts";
import { QUALITIES } from "../../model/grounding.ts";
import { type Knowledge, type ReviewItem, statusSchema } from "../../model/review.ts";
import type { Decisions } from "./decisions.ts";
import { claimItem, factItems } from "./items.ts";

/** The bundle keeps this many of the items that nobody has touched. The command lists them all. */
const MOST_PENDING = 400;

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
export const reviewItems = (claims: Claim[], decisions: Decisions): ReviewItem[] =>
  [...claims.map(claimItem), ...factItems(decisions.reviewed())]
    .map((item) => decisions.judged(item))
    .sort(mostUrgentFirst);

export function composeKnowledge(claims: Claim[], decisions: Decisions): Knowledge {
  const all = reviewItems(claims, decisions);
  const untouched = all.filter(({ status, events }) => status === "pending" && events.length === 0);
  const head = new Set(untouched.slice(0, MOST_PENDING));
  const counts = [...groupBy(claims, ({ kind, tier }) => `${kind} ${tier}`)].sort(by(([key]) => key));
  return {
    claims,
    summary: {
      claims: counts.flatMap(([, same]) =>
        same.slice(0, 1).map(({ kind, tier }) => ({ kind, tier, count: same.length })),
      ),
    },
    review: {
      statuses: [...groupBy(all, ({ status }) => status)].map(([status, { length }]) => ({ status, count: length })),
      omitted: untouched.length - head.size,
      items: all.filter((item) => item.events.length > 0 || head.has(item)),
    },
  };
}
