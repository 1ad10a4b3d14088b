import { memoize } from "../model/collections.ts";
import { baseNameOf, folderOf } from "../model/paths.ts";
import { Blobs } from "./blobs.ts";
import { gitEntries } from "./git.ts";
import { requireCommit } from "./history.ts";
import { addFile, type FileListing, NEVER_SOURCE, NO_SOURCE_MARKERS } from "./listing.ts";

export const LINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";

/** A file, link or submodule of a commit or of git's index. */
export interface GitEntry {
  path: string;
  mode: string;
  id: string;
}

/** Lists entries of a commit from git's objects. `all` are all of its entries, which say what folders hold no source. */
export function listEntries(root: string, commit: string, entries: GitEntry[], all = entries): FileListing {
  const marked = new Set(
    all.filter(({ path }) => NO_SOURCE_MARKERS.includes(baseNameOf(path))).map(({ path }) => folderOf(path)),
  );
  const isLeftOut: (folder: string) => boolean = memoize(
    (folder: string) =>
      folder !== "" && (marked.has(folder) || NEVER_SOURCE.has(baseNameOf(folder)) || isLeftOut(folderOf(folder))),
  );
  const kept = entries.filter(({ path }) => !isLeftOut(folderOf(path)));
  const objectIds = new Map(kept.map(({ path, id }) => [path, id]));
  const blobs = new Blobs(root, commit, objectIds);
  const withMode = (mode: string): string[] => kept.filter((each) => each.mode === mode).map((each) => each.path);
  blobs.prefetch(withMode(LINK_MODE));
  const listing: FileListing = {
    files: new Set(),
    links: new Map(withMode(LINK_MODE).map((path) => [path, blobs.read(path).toString()])),
    submodules: withMode(SUBMODULE_MODE),
    unreadable: new Map(),
    sizesOf: (paths) => blobs.sizesOf(paths),
    read: (path) => blobs.read(path),
    prefetch: (paths) => blobs.prefetch(paths),
    objectIds,
    commit,
  };
  for (const { path, mode } of kept) if (mode !== LINK_MODE && mode !== SUBMODULE_MODE) addFile(listing, path);
  return listing;
}

/** Without sizes, for which git would need every blob. */
export const entriesOfCommit = (root: string, commit: string): GitEntry[] =>
  gitEntries(root, ["ls-tree", "-r", "-z", commit]).map((entry) => {
    const tab = entry.indexOf("\t");
    const [mode = "", , id = ""] = entry.slice(0, tab).split(" ");
    return { path: entry.slice(tab + 1), mode, id };
  });

/** Lists a folder as it is in a commit, with no checkout. */
export function listCommit(root: string, revision: string): FileListing {
  const { commit, prefix } = requireCommit(root, revision);
  return { ...listEntries(root, commit, entriesOfCommit(root, commit)), gitPrefix: prefix };
}
