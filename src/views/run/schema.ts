import { z } from "zod";
import { fileSchema } from "../../model/graph.ts";

const count = z.int().nonnegative();

const stageSchema = z.object({
  stage: z.enum(["snapshot", "extract", "link", "infer", "insights", "claims", "narrate"]),
  /** `partial`: it finished, and `detail` says what it had to leave out. */
  status: z.enum(["done", "partial", "off"]),
  detail: z.string(),
});
export type StageRecord = z.infer<typeof stageSchema>;

/** What became of the questions to a model. It is the same whether an answer came from a call or from the cache. */
const answerCountsSchema = z.object({
  asked: count,
  accepted: count,
  /** They failed the checks against the graph. */
  withheld: count,
  /** There was no answer: no key, a failed call, or the cap. */
  unanswered: count,
  /** Claims in accepted answers that named something unknown. */
  discardedClaims: count,
});
export type AnswerCounts = z.infer<typeof answerCountsSchema>;

export const readingSchema = fileSchema.pick({ path: true, status: true, reason: true }).extend({
  /** Absent for a file that none was given. */
  parser: z.string().optional(),
  problems: count,
});
export type Reading = z.infer<typeof readingSchema>;

export const runHeadSchema = z.object({ stages: z.array(stageSchema), model: answerCountsSchema.optional() });

/** How a run went. It holds no timing, which would differ from one run to the next. */
export interface RunRecord extends z.infer<typeof runHeadSchema> {
  files: Reading[];
}
