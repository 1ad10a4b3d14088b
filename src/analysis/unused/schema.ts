import { z } from "zod";
import { symbolKindSchema } from "../../model/graph.ts";
import { placeSchema } from "../../model/services.ts";

const count = z.int().nonnegative();

/** Most sure first. */
export const confidenceSchema = z.enum(["high", "medium", "low"]);
export type Confidence = z.infer<typeof confidenceSchema>;

/** Who uses it: nothing; only tests; or only its own file, so that it need not be exported. */
export const usedBySchema = z.enum(["nothing", "tests", "own-file"]);
export type UsedBy = z.infer<typeof usedBySchema>;

/** A way in which a symbol could be used with no edge to it. `DOUBTS` has the words for each. */
const doubtSchema = z.object({
  kind: z.enum([
    "named",
    "computed-name",
    "whole-module",
    "convention",
    "accessor",
    "handed-out",
    "registered",
    "made-by-call",
    "passed-on",
    "unloaded",
    "base",
    "marked-class",
    "by-shape",
    "partial",
  ]),
  /** The first place that gives cause for it. */
  at: placeSchema.optional(),
});
export type Doubt = z.infer<typeof doubtSchema>;

export const unusedSymbolSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: symbolKindSchema,
  file: z.string(),
  line: z.int().positive(),
  /** Its length. */
  lines: z.int().positive(),
  usedBy: usedBySchema,
  confidence: confidenceSchema,
  doubts: z.array(doubtSchema),
});
export type UnusedSymbol = z.infer<typeof unusedSymbolSchema>;

/** Why a symbol that nothing here uses is not called unused. `EXEMPTIONS` has the words for each. */
export const exemptionSchema = z.enum([
  "public",
  "framework",
  "override",
  "marked",
  "language",
  "generated",
  "auxiliary",
]);
export type Exemption = z.infer<typeof exemptionSchema>;

export const unusedCodeSchema = z.object({
  /** Most sure first, and then the longest. */
  symbols: z.array(unusedSymbolSchema),
  exempt: z.array(z.object({ why: exemptionSchema, count })),
  /** How many files that could name a symbol were not searched: too large, unreadable or excluded. */
  unsearched: count,
});
export type UnusedCode = z.infer<typeof unusedCodeSchema>;
