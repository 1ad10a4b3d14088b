import { z } from "zod";

const count = z.int().nonnegative();

/** Some modules, told by their size and by the folders that hold most of them. */
const shareSchema = z.object({
  modules: count,
  lines: count,
  folders: z.array(z.object({ folder: z.string(), modules: count })),
});
export type Share = z.infer<typeof shareSchema>;

export const ownershipSchema = z.object({
  /** The CODEOWNERS file, from the repository's root, and whose rules it was read by. */
  file: z.string(),
  host: z.enum(["github", "gitlab"]),
  /** Those with the most modules first. */
  owners: z.array(shareSchema.extend({ owner: z.string() })),
  unowned: shareSchema,
  /** Rules that match no file. Absent where only a part of the repository was looked at. */
  idleRules: z.array(z.object({ pattern: z.string(), line: z.int().positive() })).optional(),
});
export type Ownership = z.infer<typeof ownershipSchema>;
