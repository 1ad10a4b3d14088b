import { z } from "zod";
import { groundingSchema } from "./grounding.ts";

const line = z.int().positive();

export const miningModeSchema = z.enum(["static", "hybrid"]);
export type MiningMode = z.infer<typeof miningModeSchema>;

export const spanSchema = z.object({ file: z.string(), line, endLine: line });
export type CitedSpan = z.infer<typeof spanSchema>;

/** The first nine are mined from the graph. A model adds the rest, and may also state a purpose. */
export const claimKindSchema = z.enum([
  "purpose",
  "raises",
  "settings",
  "data",
  "messages",
  "tests",
  "procedure",
  "updates",
  "branching",
  "behaviour",
  "side-effects",
  "failure-modes",
  "risk",
  "concept",
]);
export type ClaimKind = z.infer<typeof claimKindSchema>;

export const claimTierSchema = z.enum(["usable", "needs-approval"]);

/** One statement about a symbol, with the lines that bear it out. */
export const claimSchema = z.object({
  /** `c-` and a hash of names alone, so it outlives edits. */
  id: z.string(),
  subject: z.string(),
  file: z.string(),
  kind: claimKindSchema,
  /** What tells it from the symbol's other claims of its kind, such as `writes table:orders`. */
  about: z.string().optional(),
  /** Plain text, with names between backticks. It holds no line number. */
  text: z.string(),
  evidence: z.array(spanSchema).min(1),
  tier: claimTierSchema,
  /** The parsed fact that it contradicts, as a sentence. */
  dispute: z.string().optional(),
  grounding: groundingSchema,
});
export type Claim = z.infer<typeof claimSchema>;
