import { z } from "zod";
import { categorySchema } from "../../model/categories.ts";

const count = z.int().nonnegative();

/** How much is said of a symbol: that it exists, what it does, or all of it. */
export const detailSchema = z.enum(["index", "behavior", "source"]);
export type Detail = z.infer<typeof detailSchema>;

/** A rule of thumb that saves loading a tokeniser. */
export const CHARACTERS_PER_TOKEN = 4;

export const tokensOf = (lines: readonly string[]): number =>
  Math.ceil(lines.reduce((sum, line) => sum + line.length + 1, 0) / CHARACTERS_PER_TOKEN);

export const moduleBearingSchema = z.object({
  /** Its short id. */
  id: z.string(),
  file: z.string(),
  category: categorySchema,
  tags: z.array(z.string()),
  symbols: count,
  /** The short ids of the modules that it uses most, and how many it imports in all. */
  dependencies: z.array(z.string()),
  dependencyCount: count,
});
export type ModuleBearing = z.infer<typeof moduleBearingSchema>;

export const bearingsHeadSchema = z.object({
  version: z.literal(1),
  title: z.string(),
  /** Largest first. */
  languages: z.array(z.string()),
  symbols: count,
  /** Where to start reading, and the modules that most of the rest rests on. */
  home: z.array(z.string()),
  central: z.array(z.string()),
  /** Files that were skipped, or read in part. */
  unread: count,
});

/** A repository at a glance. It holds no churn, which is added as it is shown. */
export interface Bearings extends z.infer<typeof bearingsHeadSchema> {
  modules: ModuleBearing[];
}
