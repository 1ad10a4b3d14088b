import { z } from "zod";
import { groundingSchema } from "../../model/grounding.ts";

const line = z.int().positive();

export const linkKindSchema = z.enum([
  "calls",
  "is called by",
  "imports",
  "is imported by",
  "extends",
  "is extended by",
  "holds",
]);
export type LinkKind = z.infer<typeof linkKindSchema>;

/** A model's words on one thing. Every place and relationship in it was taken from the graph, never from the model. */
export const passageSchema = z.object({
  about: z.enum(["repository", "component", "module", "symbol"]),
  /** Empty for the repository. */
  subject: z.string(),
  summary: z.string(),
  notes: z.array(z.object({ file: z.string(), line, text: z.string() })),
  relationships: z.array(
    z.object({
      kind: linkKindSchema,
      /** A symbol or module, and its file. */
      other: z.string(),
      otherFile: z.string(),
      /** Where the graph has it. */
      file: z.string(),
      line,
      text: z.string(),
    }),
  ),
  grounding: groundingSchema,
});
export type Passage = z.infer<typeof passageSchema>;

export interface Narration {
  passages: Passage[];
}
