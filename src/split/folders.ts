import { UserError } from "../model/errors.ts";
import { foldedName } from "../model/file-names.ts";
import { escapedPath } from "../model/ids.ts";
import { isInside } from "../model/paths.ts";
import { printable } from "../report/escape.ts";

/** The first letter of a name that the joined site needs for a file of its own, or that a host would take for one. */
const TAKEN = /^(?=(?:404\.html|llms\.txt|favicon\.svg)(?:\/|$)).|(?<=^|\/)(?=index\.html(?:\/|$))./gi;

const LONGEST_NAME = 255;

const inHex = (char: string): string => Buffer.from(char).toString("hex").toUpperCase().replace(/../g, "~$&");

/** Where a folder's atlas lies in the joined site, ending in `/`. A base path is ASCII, so `é` is escaped too. */
export function partRoute(folder: string): string {
  const refusal = (why: string, fix: string): UserError =>
    new UserError({ cause: `"${printable(folder) || "."}" cannot be a part: ${why}`, fix });
  if (folder.split("/").some((name) => /^\.{0,2}$/.test(name)))
    throw refusal("it is not a folder below the root", "Name one by its path from the root, such as packages/web.");
  if (printable(folder) !== folder) throw refusal("its name holds a control character", "Rename the folder.");
  const route = escapedPath(folder)
    .replace(/\P{ASCII}/gu, inHex)
    .replace(TAKEN, inHex);
  if (route.split("/").some((name) => name.length > LONGEST_NAME))
    throw refusal("its name is too long for an address", "Rename the folder, or name the one above it.");
  return `${route}/`;
}

/** Each file must belong to one part, and each part must have a place of its own on every file system. */
export function assertApart(folders: string[]): void {
  const folded = folders.map(foldedName);
  for (const [at, inner] of folded.entries()) {
    const outer = folded.findIndex((each, index) => index !== at && isInside(inner, each));
    if (outer < 0) continue;
    const [first, second] = [folders[at], folders[outer]];
    throw new UserError({
      cause: first === second ? `the part "${first}" is there twice` : `the parts "${first}" and "${second}" overlap`,
      fix: "Give each folder once, none inside another, and no two that differ only by case.",
    });
  }
}
