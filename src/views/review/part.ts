import { claimSchema } from "../../model/claims.ts";
import { stamped } from "../../model/grounding.ts";
import { reviewItemSchema } from "../../model/review.ts";
import type { ViewStorage } from "../shared/part.ts";
import { knowledgeSummarySchema, type ReviewView, reviewSummarySchema } from "./schema.ts";

/** A decision changes only what is under `state/review/`. */
const FILES = {
  claims: "state/claims.jsonl",
  summary: "reports/claims.json",
  items: "state/review/items.jsonl",
  review: "state/review/summary.json",
};

export const knowledge: ViewStorage<ReviewView> = {
  write({ claims, summary, review }, out) {
    out.list(FILES.claims, claims, claimSchema);
    out.record(FILES.summary, summary, knowledgeSummarySchema);
    out.list(FILES.items, review.items, reviewItemSchema);
    out.record(FILES.review, review, reviewSummarySchema);
  },
  read(stored) {
    if (!stored.has(FILES.claims)) return undefined;
    const items = stored.list(FILES.items, reviewItemSchema).map((item) => stamped(item, stored.commit));
    return {
      claims: stored.list(FILES.claims, claimSchema).map((claim) => stamped(claim, stored.commit)),
      summary: stored.record(FILES.summary, knowledgeSummarySchema),
      review: { ...stored.record(FILES.review, reviewSummarySchema), items },
    };
  },
};
