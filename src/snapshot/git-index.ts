import { folderOf, foldersAbove } from "../model/paths.ts";
import { type GitEntry, SUBMODULE_MODE } from "./commit.ts";
import { askGit, commitOf, GitError, gitEntries, prefixOf } from "./git.ts";
import { mayBeWorkingTree } from "./git-environment.ts";
import { type IgnoreFile, outerIgnores } from "./ignores.ts";

/** What git knows of a working tree. */
export interface GitIndex {
  prefix: string;
  head: string | undefined;
  /** `sparse` marks those that git does not expect on disk. */
  entries: (GitEntry & { sparse: boolean })[];
  /** Tracked files and the folders above them. Git ignores nothing that it tracks. */
  tracked: Set<string>;
  submodules: Set<string>;
  ignores: IgnoreFile[];
}

function readEntries(root: string): GitIndex["entries"] {
  return gitEntries(root, ["ls-files", "--stage", "-t", "-z"]).map((entry) => {
    const tab = entry.indexOf("\t");
    const [tag, mode = "", id = ""] = entry.slice(0, tab).split(" ");
    return { path: entry.slice(tab + 1), mode, id, sparse: tag === "S" };
  });
}

function readIndex(root: string): GitIndex | undefined {
  const prefix = mayBeWorkingTree(root) ? prefixOf(root) : undefined;
  if (prefix === undefined) return undefined;
  const entries = readEntries(root);
  if (entries.length === 0 && prefix && askGit(root, ["check-ignore", "--quiet", "."]) !== undefined) return undefined;
  const [tracked, submodules] = [new Set<string>(), new Set<string>()];
  for (const { path, mode } of entries) {
    if (mode === SUBMODULE_MODE) submodules.add(path);
    tracked.add(path);
    if (!tracked.has(folderOf(path))) for (const folder of foldersAbove(path)) tracked.add(folder);
  }
  const head = entries.length > 0 ? commitOf(root, "HEAD") : undefined;
  return { prefix, head, entries, tracked, submodules, ignores: outerIgnores(root, prefix) };
}

/**
 * No index outside a repository, nor in a folder that the enclosing repository ignores. A folder can be analysed without
 * git, so git's refusal is returned and not thrown.
 */
export function openIndex(root: string): { index?: GitIndex; refusal?: string } {
  try {
    return { index: readIndex(root) };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return { refusal: error.reason };
  }
}
