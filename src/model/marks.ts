import { z } from "zod";

const line = z.int().positive();

/** What a symbol's own code does, less that of the symbols declared in it. A symbol that does none of this has none. */
export const behaviourSchema = z.object({
  /** A letter for each kind of behaviour, in alphabetical order. `behaviour.ts` reads and writes them. */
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
