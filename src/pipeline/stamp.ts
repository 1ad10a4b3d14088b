import { statSync } from "node:fs";
import { join } from "node:path";
import type { Listing } from "../snapshot/listing.ts";
import { digest } from "../store/cache.ts";

/** The coarsest clock of a file system. A file that changed within it could change again and keep its times. */
const TICK_MS = 2000;

/**
 * Tells whether a working tree has changed, without reading it: a hash of each file's size, times and inode.
 * Nothing while a file is too fresh for its times to be trusted.
 */
export function stampOf(root: string, listing: Listing): string | undefined {
  const trusted = Date.now() - TICK_MS;
  const files: string[] = [];
  for (const path of listing.files.keys()) {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    if (!stats || Math.max(stats.mtimeMs, stats.ctimeMs) > trusted) return undefined;
    files.push(`${path}\0${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.ino}`);
  }
  const { commit, gitPrefix, links, submodules, unreadable } = listing;
  return digest(files.join("\0"), JSON.stringify([commit, gitPrefix, [...links], submodules, [...unreadable]]));
}
