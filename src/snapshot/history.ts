import { UserError } from "../model/errors.ts";
import { askGit, gitEntries, prefixOf } from "./git.ts";
import type { FileListing } from "./listing.ts";

/** Where the folder lies in its repository, then the commit, a line each. One process answers both. */
function locate(root: string, revision: string): string | undefined {
  try {
    return askGit(root, [
      "rev-parse",
      "--show-prefix",
      "--verify",
      "--quiet",
      "--end-of-options",
      `${revision}^{commit}`,
    ]);
  } catch (error) {
    if (prefixOf(root) !== undefined) throw error;
    throw new UserError({ cause: `${root} is not in a git repository, so it has no commit "${revision}"` });
  }
}

/** The commit that a revision names and the folder's place in it, or an error that says why there is none. */
export function requireCommit(root: string, revision: string): { commit: string; prefix: string } {
  const [, prefix = "", commit] = /^(?:(.*?)\/?\n)?([\da-f]+)$/s.exec(locate(root, revision) ?? "") ?? [];
  if (commit) return { commit, prefix };
  throw new UserError({
    cause: `git knows no commit "${revision}"`,
    fix: "Check the spelling; in a shallow clone, fetch the commit first.",
  });
}

/** Nothing where the two share no commit that the clone has. */
export function findMergeBase(root: string, base: string, head: string): string | undefined {
  try {
    return askGit(root, ["merge-base", "--end-of-options", base, head]);
  } catch (error) {
    // These say more plainly than git does which of the two is unknown.
    for (const revision of [base, head]) requireCommit(root, revision);
    throw error;
  }
}

export function mergeBaseOf(root: string, base: string, head: string): string {
  const found = findMergeBase(root, base, head);
  if (found) return found;
  throw new UserError({
    cause: `"${base}" and "${head}" have no common ancestor here`,
    fix: 'In a shallow clone, fetch more history ("git fetch --unshallow"), or compare the two directly with --no-merge-base.',
  });
}

/** The paths that differ between a commit and a later state: another commit, or the working tree. */
export function differingPaths(root: string, base: FileListing, head: FileListing): string[] {
  const pathsOf = ({ files, links, submodules, unreadable }: FileListing): Set<string> =>
    new Set([...files, ...links.keys(), ...submodules, ...unreadable.keys()]);
  const [before, after] = [pathsOf(base), pathsOf(head)];
  // Git knows which files only differ by its own filters, such as for line ends.
  const compare = ["diff", "--name-only", "--no-renames", "--no-ext-diff", "--relative", "-z"];
  const edited = head.objectIds ? undefined : new Set(gitEntries(root, [...compare, base.commit ?? "", "--"]));
  return [...new Set([...before, ...after])].filter((path) => {
    if (!before.has(path) || !after.has(path)) return true;
    return edited ? edited.has(path) : base.objectIds?.get(path) !== head.objectIds?.get(path);
  });
}
