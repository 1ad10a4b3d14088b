import type { Claim } from "../../model/claims.ts";
import { by, groupBy } from "../../model/collections.ts";
import type { Decisions } from "../../review/decisions.ts";
import { reviewItems } from "../../review/queue.ts";
import type { ReviewView } from "./schema.ts";

/** The bundle keeps this many of the items that nobody has touched. The command lists them all. */
const MOST_PENDING = 400;

export function composeKnowledge(claims: Claim[], decisions: Decisions): ReviewView {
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
