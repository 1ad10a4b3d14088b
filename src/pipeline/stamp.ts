import type { FileListing } from "../snapshot/listing.ts";
import { digest } from "../store/digest.ts";

/** The coarsest clock of a file system. A file that changed within it could change again and keep its times. */
const TICK_MS = 2000;

/** A file's timestamps can be trusted to show a later edit only if they are no later than this. */
export const trustedTime = (): number => Date.now() - TICK_MS;

/**
 * Tells whether a working tree has changed, without reading it: a hash of each file's size, times and inode.
 * Nothing while a file is too fresh for its times to be trusted.
 */
export function stampOf(listing: FileListing, config: string | undefined): string | undefined {
  const { files, workingTree, commit, gitPrefix, links, submodules, unreadable } = listing;
  const trusted = trustedTime();
  // The config counts even where git ignores it.
  const settings = [...(workingTree?.ignored ?? [])].filter(
    (path) => /atlas/i.test(path) || config?.replaceAll("\\", "/").endsWith(path),
  );
  const versions: string[] = [];
  for (const path of [...files, ...settings]) {
    const version = workingTree?.versionOf(path, trusted);
    if (!version) return undefined;
    versions.push(`${path}\0${version}`);
  }
  const others = [commit, gitPrefix, [...links], submodules, [...unreadable], workingTree?.gitRefusal];
  return digest(versions.join("\0"), JSON.stringify(others));
}
