import { z } from "zod";

const positive = z.int().positive();
const count = z.int().nonnegative();

const authorSchema = z.object({ name: z.string(), commits: positive });
export type Author = z.infer<typeof authorSchema>;

/** A module that changes often, and is large or central. */
const hotModuleSchema = z.object({
  file: z.string(),
  commits: positive,
  lines: count,
  /** The modules that use it directly and for certain, tests and generated code aside. */
  dependents: count,
  large: z.boolean(),
  central: z.boolean(),
  /** Those with the most commits. Absent unless the config asks. */
  authors: z.array(authorSchema).optional(),
});
export type HotModule = z.infer<typeof hotModuleSchema>;

/** Two modules that change together, though no edge joins them. */
const coupledPairSchema = z.object({
  files: z.tuple([z.string(), z.string()]),
  together: positive,
  /** How often each changed. Like `together`, it leaves out sweeps. */
  commits: z.tuple([positive, positive]),
});
export type CoupledPair = z.infer<typeof coupledPairSchema>;

/** All that depends on how much history the clone has. Nothing else in a bundle may be made from it. */
export const historySchema = z.object({
  /** The window, which ends at the analysed commit. */
  days: positive,
  /** Commits in the window, for each module that has any. Absent when they could not be counted. */
  churn: z.array(z.object({ file: z.string(), commits: positive })).optional(),
  /** Why they could not, as a sentence. */
  missing: z.string().optional(),
  /** Absent with `churn`, and from older bundles. The lists are cut, and hold the strongest first. */
  trouble: z
    .object({
      commits: count,
      hotspots: z.array(hotModuleSchema.extend({ owners: z.array(z.string()) })),
      hotspotCount: count,
      pairs: z.array(coupledPairSchema),
      pairCount: count,
    })
    .optional(),
});
export type Trouble = NonNullable<History["trouble"]>;
export type History = z.infer<typeof historySchema>;
