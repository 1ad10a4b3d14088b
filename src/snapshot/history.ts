import { UserError } from "../model/errors.ts";
import { commitOf, git, gitEntries, gitLine } from "./git.ts";
import type { Listing } from "./listing.ts";

/** The commit that a revision names, or an error that says why there is none. */
export function requireCommit(root: string, revision: string): string {
  const commit = commitOf(root, revision);
  if (commit) return commit;
  if (!git(root, ["rev-parse", "--git-dir"]))
    throw new UserError({ cause: `${root} is not in a git repository, so it has no commit "${revision}"` });
  throw new UserError({
    cause: `git knows no commit "${revision}"`,
    fix: "Check the spelling; in a shallow clone, fetch the commit first.",
  });
}

export function mergeBaseOf(root: string, base: string, head: string): string {
  const found = gitLine(root, ["merge-base", requireCommit(root, base), requireCommit(root, head)]);
  if (found) return found;
  throw new UserError({
    cause: `"${base}" and "${head}" have no common ancestor here`,
    fix: 'In a shallow clone, fetch more history ("git fetch --unshallow"), or compare the two directly with --no-merge-base.',
  });
}

/** The repository's CODEOWNERS at a commit, from the first place that GitHub or GitLab looks in. Empty if it has none. */
export function codeownersAt(root: string, commit: string): string {
  for (const folder of [".github/", "", "docs/", ".gitlab/"]) {
    const bytes = git(root, ["cat-file", "blob", `${commit}:${folder}CODEOWNERS`]);
    if (bytes) return new TextDecoder().decode(bytes);
  }
  return "";
}

/** The paths that differ between a commit and a later state: another commit, or the working tree. */
export function differingPaths(root: string, base: Listing, head: Listing): string[] {
  const pathsOf = ({ files, links, submodules }: Listing): Set<string> =>
    new Set([...files.keys(), ...links.keys(), ...submodules]);
  const [before, after] = [pathsOf(base), pathsOf(head)];
  // Git knows which files only differ by its own filters, such as for line ends.
  const edited = head.objectIds
    ? undefined
    : new Set(
        gitEntries(root, [
          "diff",
          "--name-only",
          "--no-renames",
          "--no-ext-diff",
          "--relative",
          "-z",
          base.commit ?? "",
          "--",
        ]),
      );
  return [...new Set([...before, ...after])].filter((path) => {
    if (!before.has(path) || !after.has(path)) return true;
    return edited ? edited.has(path) : base.objectIds?.get(path) !== head.objectIds?.get(path);
  });
}
