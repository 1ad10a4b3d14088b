import { z } from "zod";
import { edgeSchema, fileSchema } from "../../model/graph.ts";

const line = z.int().positive();
const count = z.int().nonnegative();

const noticeSchema = z.object({ file: z.string(), line: line.optional(), message: z.string() });

export const validationReportSchema = z.object({
  checks: z.array(z.object({ name: z.string(), checked: count, failures: z.array(z.string()) })),
  /** Manifests that could not be read, and settings that matched nothing. */
  warnings: z.array(noticeSchema.extend({ siteOnly: z.literal(true).optional() })),
  /** The bounds on precision that the code passed. */
  approximations: z.array(noticeSchema).optional(),
});
export type ValidationReport = z.infer<typeof validationReportSchema>;

export const coverageReportSchema = z.object({
  parsed: count,
  partial: count,
  skipped: count,
  generated: count,
  /** Every partial or skipped file. */
  gaps: z.array(fileSchema),
  otherFiles: z.array(z.object({ extension: z.string(), count })),
  /** Modules that no entry point or test reaches. */
  unreached: z.array(z.string()),
});
export type CoverageReport = z.infer<typeof coverageReportSchema>;

/** Counted by site: one call with two possible targets counts once. */
const tallySchema = z.object({ certain: count, possible: count, external: count, unresolved: count });
export type Tally = z.infer<typeof tallySchema>;

export const resolutionReportSchema = z.object({
  imports: tallySchema,
  calls: tallySchema,
  builtinCalls: count,
  byLanguage: z.array(z.object({ language: z.string(), imports: tallySchema, calls: tallySchema })),
  byRule: z.array(z.object({ kind: z.string(), rule: z.string(), edges: count })),
  /** Every import that is unresolved or only possible. */
  doubtfulImports: z.array(edgeSchema),
  /** The commonest names of unresolved calls, each with its first site. */
  unresolvedCalls: z.array(z.object({ name: z.string(), sites: count, candidates: count, file: z.string(), line })),
  /** How many rarer names are not listed. */
  omittedNames: count.optional(),
});
export type ResolutionReport = z.infer<typeof resolutionReportSchema>;
