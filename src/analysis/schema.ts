import { z } from "zod";
import { entryKindSchema, timingSchema } from "../model/graph.ts";

const line = z.int().positive();
const count = z.int().nonnegative();

const hopSchema = z.object({ from: z.string(), to: z.string(), file: z.string(), line, timing: timingSchema });
export type Hop = z.infer<typeof hopSchema>;

export const cycleSchema = z.object({
  /** Safe as an anchor. */
  id: z.string(),
  /** The weakest kind of import that the group needs: only `load` can fail at start-up. */
  timing: timingSchema,
  /** `package` where the language makes cycles between files harmless; members are then folders. */
  level: z.enum(["file", "package"]),
  members: z.array(z.string()),
  /** One shortest real loop. */
  loop: z.array(hopSchema),
  /** Best first. Removing the imports of `to` on `lines` of `file` takes `freed` members out of the cycle. */
  cuts: z.array(z.object({ from: z.string(), to: z.string(), file: z.string(), lines: z.array(line), freed: count })),
  /** How many more cuts were found than are listed. */
  omittedCuts: count.optional(),
  /** The group is too large to search in full, so a shorter loop or a better cut may exist. */
  searchCut: z.literal(true).optional(),
});
export type Cycle = z.infer<typeof cycleSchema>;

export const entrySchema = z.object({
  file: z.string(),
  symbol: z.string().optional(),
  kind: entryKindSchema.or(z.literal("configured")),
  /** Strongest first. */
  reasons: z.array(z.object({ text: z.string(), file: z.string(), line: line.optional() })),
  /** How many modules it reaches through imports. */
  reach: count,
  /** A library's most used public symbols, and how many it has in all. */
  exports: z.array(z.object({ id: z.string(), file: z.string() })),
  exportCount: count,
});
export type Entry = z.infer<typeof entrySchema>;

/** A program's main entry point, which the atlas calls its Home. `program` is its id; it and `name` are absent where the repository is one program. */
export const homeSchema = z.object({ file: z.string(), program: z.string().optional(), name: z.string().optional() });
export type HomeRecord = z.infer<typeof homeSchema>;

/** One entry for each depth that has any modules. A long list is cut; `total` counts them all. */
export const impactSchema = z.array(
  z.object({
    depth: z.int().min(1).max(3),
    total: count,
    modules: z.array(z.object({ file: z.string(), certain: z.boolean() })),
  }),
);
export type Impact = z.infer<typeof impactSchema>;

export const outsidePackageSchema = z.object({
  name: z.string(),
  family: z.string(),
  standard: z.boolean(),
  /** The manifests that list it. */
  declaredIn: z.array(z.string()),
  /** Each importing file, with its first import. */
  users: z.array(z.object({ file: z.string(), line, test: z.boolean() })),
});
export type OutsidePackage = z.infer<typeof outsidePackageSchema>;

/** Places that bear a thing's name and have no edge to it. */
export const hiddenUseSchema = z.object({
  /** An unresolved call or import; a member read on an unknown object; a file that was not fully read; a template. */
  how: z.enum(["call", "import", "read", "unread", "template"]),
  count: z.int().positive(),
  /** The first few. */
  places: z.array(z.object({ file: z.string(), line: z.int().positive() })),
});
export type HiddenUse = z.infer<typeof hiddenUseSchema>;

/**
 * `service`: deployed, though it was seen neither to serve nor to listen. `shared`: code that several programs use,
 * and that is no package of its own.
 */
export const programKindSchema = z.enum([
  "browser-app",
  "mobile-app",
  "server",
  "worker",
  "service",
  "command",
  "library",
  "shared",
]);
export type ProgramKind = z.infer<typeof programKindSchema>;
