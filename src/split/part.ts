import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { compareText } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { OUTPUT_MARKER } from "../model/file-names.ts";
import { overviewSchema } from "../views/overview/schema.ts";
import { type Atlas, manifestSchema } from "../views/schema.ts";

/** Not hidden, since CI artifacts leave hidden files out. */
export const PART_FILE = "archatlas-part.json";
const PART_FORMAT = 1;

const partSchema = z.object({
  format: z.literal(PART_FORMAT),
  /** From the repository's root. */
  folder: z.string(),
  /** What to call the repository where it has no remote. */
  rootName: z.string().optional(),
  /** The base path of the joined site. */
  frontPage: z.string().regex(/^\/(?:[\w.~@+-]+\/)*$/),
  ...manifestSchema.pick({ repository: true, commit: true, uncommitted: true, source: true }).shape,
  ...overviewSchema.pick({ description: true, totals: true, languages: true }).shape,
  /** Of the files that `filesOf` lists. The bytes show whether the part arrived whole. */
  pages: z.int(),
  bytes: z.int(),
});

/** What a part's site says of itself, for the job that joins it. */
export type SitePart = z.infer<typeof partSchema>;

/** What is published of a part, from its folder: no hidden file, and no link. */
export function filesOf(siteDir: string, folder = ""): string[] {
  return readdirSync(join(siteDir, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name.startsWith(".") || path === PART_FILE) return [];
    return entry.isDirectory() ? filesOf(siteDir, path) : entry.isFile() ? [path] : [];
  });
}

export const sizeOf = (siteDir: string, files: string[]): Pick<SitePart, "pages" | "bytes"> => ({
  pages: files.filter((file) => file.endsWith(".html")).length,
  bytes: files.reduce((sum, file) => sum + statSync(join(siteDir, file)).size, 0),
});

export function writePart(
  siteDir: string,
  { manifest, overview }: Atlas,
  folder: string,
  frontPage: string,
  rootName?: string,
): void {
  const part: SitePart = {
    format: PART_FORMAT,
    folder,
    rootName,
    frontPage,
    repository: manifest.repository,
    commit: manifest.commit,
    uncommitted: manifest.uncommitted,
    source: manifest.source,
    description: overview.description ?? overview.readme?.paragraphs[0],
    totals: overview.totals,
    languages: overview.languages,
    ...sizeOf(siteDir, filesOf(siteDir)),
  };
  writeFileSync(join(siteDir, PART_FILE), `${JSON.stringify(part, null, 2)}\n`);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function readPart(siteDir: string): SitePart {
  const file = join(siteDir, PART_FILE);
  const written = parsed(readFileSync(file, "utf8"));
  const { data } = partSchema.safeParse(written);
  if (data) return data;
  const isNewer = z.object({ format: z.number().gt(PART_FORMAT) }).safeParse(written).success;
  throw new UserError({
    at: { file },
    cause: isNewer ? "a newer archatlas built this part" : "the file is damaged",
    fix: isNewer ? "Build and join with the same version." : "Build the part again.",
  });
}

/** The sites of the parts in a folder, which may be one itself: a CI unpacks a lone artifact that way. */
export function findParts(folder: string): string[] {
  if (existsSync(join(folder, PART_FILE))) return [folder];
  if (existsSync(join(folder, OUTPUT_MARKER))) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => join(folder, name))
    .sort(compareText)
    .flatMap(findParts);
}
