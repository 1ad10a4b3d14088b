import { MissingBlobs } from "./blobs.ts";
import { LINK_MODE, listEntries } from "./commit.ts";
import type { GitIndex } from "./git-index.ts";
import type { FileListing, WorkingTree } from "./listing.ts";

const NOT_FETCHED = "it is outside the sparse checkout, and git could not fetch it";

/** What is on disk can still be analysed offline. Each file that cannot be fetched is then listed as unreadable. */
function ifFetched<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch (error) {
    if (error instanceof MissingBlobs) return undefined;
    throw error;
  }
}

function listAbsent(root: string, head: string, absent: GitIndex["entries"], all: GitIndex["entries"]): FileListing {
  const whole = ifFetched(() => listEntries(root, head, absent, all));
  if (whole) return whole;
  // Only links are read at once.
  const links = absent.filter(({ mode }) => mode === LINK_MODE);
  const others = absent.filter(({ mode }) => mode !== LINK_MODE);
  const listing = listEntries(root, head, others, all);
  for (const { path } of links) listing.unreadable.set(path, NOT_FETCHED);
  return listing;
}

/** A sparse checkout leaves files off the disk that are still in the project. They are read from git's index. */
export function withSparseFiles(root: string, onDisk: FileListing, { head, entries }: GitIndex): FileListing {
  const isOnDisk = (path: string): boolean =>
    onDisk.files.has(path) || onDisk.links.has(path) || onDisk.unreadable.has(path) || onDisk.submodules.includes(path);
  const absent = entries.filter(({ path, sparse }) => sparse && !isOnDisk(path));
  if (absent.length === 0 || !head) return onDisk;
  const inGit = listAbsent(root, head, absent, entries);
  const isInGit = (path: string): boolean => inGit.files.has(path);
  const tree = onDisk.workingTree as WorkingTree;
  return {
    ...onDisk,
    files: new Set([...onDisk.files, ...inGit.files]),
    links: new Map([...onDisk.links, ...inGit.links]),
    submodules: [...onDisk.submodules, ...inGit.submodules],
    unreadable: new Map([...onDisk.unreadable, ...inGit.unreadable]),
    sizesOf(paths) {
      ifFetched(() => inGit.sizesOf(paths.filter(isInGit)));
      return paths.flatMap((path) => ifFetched(() => (isInGit(path) ? inGit : onDisk).sizesOf([path])) ?? 0);
    },
    read(path) {
      const bytes = isInGit(path) ? ifFetched(() => inGit.read(path)) : onDisk.read(path);
      if (!bytes) throw new Error(NOT_FETCHED);
      return bytes;
    },
    prefetch: (paths) => ifFetched(() => inGit.prefetch?.(paths.filter(isInGit))),
    workingTree: { ...tree, versionOf: (path, since) => inGit.objectIds?.get(path) ?? tree.versionOf(path, since) },
  };
}
