import { z } from "zod";

/** How often each module changed. It depends on how much history the clone has, so nothing else may be made from it. */
export const historySchema = z.object({
  /** The window, which ends at the analysed commit. */
  days: z.int().positive(),
  /** Commits in the window, for each module that has any. Absent when they could not be counted. */
  churn: z.array(z.object({ file: z.string(), commits: z.int().positive() })).optional(),
  /** Why they could not, as a sentence. */
  missing: z.string().optional(),
});
export type History = z.infer<typeof historySchema>;
