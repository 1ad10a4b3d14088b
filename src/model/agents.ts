import { z } from "zod";
import { categorySchema } from "./categories.ts";

const count = z.int().nonnegative();

/** How much is said of a symbol: that it exists, what it does, or all of it. */
export const detailSchema = z.enum(["index", "behavior", "source"]);
export type Detail = z.infer<typeof detailSchema>;

/** A rule of thumb, which no tokeniser is needed for. */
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

export interface AgentTexts {
  bearings: Bearings;
  /** The lines of the compact index. */
  index: string[];
}

/** How to use the queries, as a Markdown list for a model. */
export const AGENT_GUIDE: readonly string[] = [
  "- Orient first: `bearings`, then `bearings CATEGORY`. For a task, start with `context`.",
  "- Find code with `search` (names and doc comments) or `grep` (the text, grouped by symbol).",
  "- Reason from `show`, and read source last, with `expand`.",
  "- Before an edit, ask `scope`; before changing a signature, `impact`. After it, `diff` tells what can break and which tests to run.",
  "- `callers`, `trace` and `journey` follow calls; `services` lists endpoints, tables and channels.",
  "- Name code by a short id (`RFND.k3`), a name (`Order.refund`), a full id (`billing/orders.py#Order.refund`) or `file:line`.",
  "- In a summary, `C=` is calls, `B=` bases, `A=` assignments, and `F=` flags: A assigns, E raises, I branches, L loops, R returns, T catches, W scoped resource.",
  "- `~` marks what is only possible. A `note:` says what was cut or could not be seen, so an empty list proves no absence.",
  "- Answers always reflect the files as they are now.",
];
