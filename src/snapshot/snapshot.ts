import { statSync } from "node:fs";
import { compareText, memoize } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { globMatcher } from "../model/globs.ts";
import { folderOf, foldersAbove, joinPath } from "../model/paths.ts";
import type { Tree } from "../model/tree.ts";
import { listCommit } from "./commit.ts";
import { listFolder } from "./folder.ts";
import { type FileListing, rethrowIfFatal } from "./listing.ts";

export function openListing(root: string, revision?: string): FileListing {
  const stats = statSync(root, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) {
    throw new UserError({
      cause: stats ? `${root} is a file, not a folder` : `the folder ${root} does not exist`,
      fix: "Name the folder that holds the source code.",
    });
  }
  return revision === undefined ? listFolder(root) : listCommit(root, revision);
}

/** UTF-8, with any byte order mark dropped and every line end made `\n`. */
export const decode = (bytes: Uint8Array, encoding = "utf-8"): string =>
  new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");

/** Windows tools save manifests and SQL as UTF-16, as PowerShell does with `pip freeze > requirements.txt`. */
export function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

export const decodeDocument = (bytes: Uint8Array): string => decode(bytes, encodingOf(bytes));

const MOST_LINK_HOPS = 40;

/** Larger than any real manifest or README. */
export const LARGEST_TEXT = 8_000_000;

/** A listing as resolution sees it. Links are followed within it, and so can never lead outside. */
export function treeOf(listing: FileListing, exclude: string[]): Tree {
  const isExcluded = globMatcher(exclude);
  const folders = new Set([""]);
  for (const path of listing.files)
    if (!folders.has(folderOf(path))) for (const folder of foldersAbove(path)) folders.add(folder);

  const realPath = (written: string): string => {
    let path = written;
    for (let hops = 0; listing.links.size > 0 && hops < MOST_LINK_HOPS; hops++) {
      const link = [path, ...foldersAbove(path)].findLast((each) => listing.links.has(each));
      const target = link === undefined ? undefined : listing.links.get(link)?.replaceAll("\\", "/");
      if (link === undefined || target === undefined || target.startsWith("/")) break;
      path = joinPath(folderOf(link), target, path.slice(link.length));
    }
    return path;
  };
  const file = (path: string): string | undefined => {
    const real = listing.files.has(path) ? path : realPath(path);
    return listing.files.has(real) ? real : undefined;
  };
  return {
    paths: [...listing.files].filter((path) => !isExcluded(path)).sort(compareText),
    file,
    isFolder: (path) => folders.has(realPath(path)),
    text: memoize((path: string) => {
      const real = file(path);
      if (real === undefined || (listing.sizesOf([real])[0] ?? 0) > LARGEST_TEXT) return undefined;
      try {
        return decodeDocument(listing.read(real));
      } catch (error) {
        rethrowIfFatal(error);
        return undefined;
      }
    }),
  };
}
