import { constants, copyFileSync, linkSync, mkdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { listOf, plural } from "../analysis/wording.ts";
import { by } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { assertApart, partRoute } from "./folders.ts";
import { filesOf, findParts, readPart, type SitePart, sizeOf } from "./part.ts";

export interface FoundPart extends SitePart {
  siteDir: string;
  route: string;
  files: string[];
}

function openPart(siteDir: string): FoundPart {
  const part = readPart(siteDir);
  const route = partRoute(part.folder);
  const files = filesOf(siteDir);
  const { bytes } = sizeOf(siteDir, files);
  if (bytes === part.bytes) return { ...part, siteDir, route, files };
  throw new UserError({
    at: { file: siteDir },
    cause: `the part "${part.folder}" is not as it was built: it has ${plural(bytes, "byte")} and had ${plural(part.bytes, "byte")}`,
    fix: "Build it again, and pass on the whole of its site.",
  });
}

function assertAlike(parts: SitePart[], key: "commit" | "frontPage", what: string): void {
  const [first] = parts;
  const other = parts.find((part) => part[key] !== first?.[key]);
  if (!first || !other) return;
  const both = [first, other].map((part) => `"${part.folder}" has ${part[key] ?? "none"}`);
  throw new UserError({
    cause: `the parts differ in their ${what}: ${listOf(both)}`,
    fix: "Build them all again, alike.",
  });
}

/** The parts in a folder, by name. Throws unless they are all there, whole, and of one site at one commit. */
export function gatherParts(dir: string, expected: number): [FoundPart, ...FoundPart[]] {
  const sites = statSync(dir, { throwIfNoEntry: false })?.isDirectory() ? findParts(dir) : [];
  const parts = sites.map(openPart).sort(by(({ folder }) => folder));
  assertApart(parts.map(({ folder }) => folder));
  const [first, ...others] = parts;
  if (!first || parts.length !== expected) {
    const names = listOf(parts.map(({ folder }) => `"${folder}"`));
    throw new UserError({
      cause: `the site needs ${plural(expected, "part")}, and ${dir} holds ${names ? `${parts.length}: ${names}` : "none"}`,
      fix:
        parts.length < expected
          ? "Nothing was joined. See that each folder was built as a part, and that its site was passed on to this job."
          : "Nothing was joined. Correct the number, or remove the parts that do not belong.",
    });
  }
  assertAlike(parts, "commit", "commit");
  assertAlike(parts, "frontPage", "base path");
  return [first, ...others];
}

/** By hard links where it can, since a runner may lack the disk for a second copy. */
export function placePart({ siteDir, route, files }: FoundPart, joinedDir: string): void {
  for (const file of files) {
    const [from, to] = [join(siteDir, file), join(joinedDir, route, file)];
    mkdirSync(dirname(to), { recursive: true });
    try {
      linkSync(from, to);
    } catch {
      copyFileSync(from, to, constants.COPYFILE_EXCL);
    }
  }
}
