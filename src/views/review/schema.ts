import { z } from "zod";
import { type Claim, claimKindSchema, claimTierSchema } from "../../model/claims.ts";
import type { ReviewItem } from "../../model/review.ts";
import { statusSchema } from "../../model/review.ts";

const count = z.int().nonnegative();

export const knowledgeSummarySchema = z.object({
  /** As mined, whatever people decided. */
  claims: z.array(z.object({ kind: claimKindSchema, tier: claimTierSchema, count })),
});

export const reviewSummarySchema = z.object({
  statuses: z.array(z.object({ status: statusSchema, count })),
  /** Pending items that the stored queue has no room for. */
  omitted: count,
});

/** Claims as they were mined, and apart from them what people decided. */
export interface ReviewView {
  claims: Claim[];
  summary: z.infer<typeof knowledgeSummarySchema>;
  review: z.infer<typeof reviewSummarySchema> & {
    /** All that anyone has decided or commented on, and the head of the queue. */
    items: ReviewItem[];
  };
}
