import { z } from "zod";

const line = z.int().positive();

/** What a symbol's own code does, less that of the symbols declared in it. A symbol that does none of this has none. */
export const behaviourSchema = z.object({
  /** In this order: `A` assigns, `E` raises, `I` branches, `L` loops, `R` returns, `T` catches, `W` scoped resource. */
  flags: z.string(),
  assignments: z.int().nonnegative(),
  async: z.boolean().optional(),
  /** The errors that it raises by name, each with its first line. */
  raises: z.array(z.object({ name: z.string(), line })).optional(),
});
export type Behaviour = z.infer<typeof behaviourSchema>;

/** Where one file uses one of its language's idioms, at syntax nodes that prove it. */
export const idiomMarkSchema = z.object({
  idiom: z.string(),
  count: z.int().positive(),
  /** The first few. */
  places: z.array(z.object({ line, endLine: line })),
});
export type IdiomMark = z.infer<typeof idiomMarkSchema>;
