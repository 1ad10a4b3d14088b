import { z } from "zod";
import { ownershipSchema } from "../../analysis/owners/schema.ts";
import { confidenceSchema, unusedCodeSchema, unusedSymbolSchema, usedBySchema } from "../../analysis/unused/schema.ts";

/** What the health page shows that does not depend on the clone's history. */
export const healthSchema = z.object({
  /** Absent where there is no CODEOWNERS. */
  ownership: ownershipSchema.optional(),
  unused: unusedCodeSchema.omit({ symbols: true }).extend({
    /** A long list is cut; `total` counts it all. */
    groups: z.array(
      z.object({
        usedBy: usedBySchema,
        confidence: confidenceSchema,
        total: z.int().positive(),
        symbols: z.array(unusedSymbolSchema),
      }),
    ),
  }),
});
export type Health = z.infer<typeof healthSchema>;
