import { readObjects } from "./blobs.ts";
import { askGit, GitError, git, gitLine } from "./git.ts";

const DAY = 86_400;

export type Churn = { commits: Map<string, number> } | { missing: string };

const linesOf = (text: string): string[] => text.split("\n").filter(Boolean);

/** A shallow clone shows its oldest commits as having no parents, though their text names some. */
function isCutShort(root: string, range: string[]): boolean {
  const oldest = linesOf(gitLine(root, ["rev-list", "--max-parents=0", ...range]));
  return [...readObjects(root, oldest).values()].some((text) => /^tree \w+\nparent /.test(text.toString("latin1")));
}

/** Reads `diff-tree --name-status -z`, newest commit first, and counts each change under the file's latest name. */
function tally(entries: string[]): Map<string, number> {
  const commits = new Map<string, number>();
  const laterName = new Map<string, string>();
  for (let at = 0; at < entries.length; ) {
    const status = entries[at++]?.[0];
    const oldPath = status === "R" ? entries[at++] : undefined;
    const path = entries[at++] ?? "";
    const name = laterName.get(path) ?? path;
    if (status !== "D") commits.set(name, (commits.get(name) ?? 0) + 1);
    if (oldPath !== undefined) laterName.set(oldPath, name);
  }
  return commits;
}

/** A partial clone would download what it lacks, one object at a time. */
const partialFiltersOf = (root: string): string =>
  askGit(root, ["config", "--get-regexp", "^remote\\..*\\.partialclonefilter$"]) ?? "";

function countChanges(root: string, commit: string, days: number): Churn {
  const [time] = gitLine(root, ["rev-list", "-1", "--timestamp", commit, "--"]).split(" ");
  const range = [`--max-age=${Math.max(Number(time) - days * DAY, 1)}`, commit, "--"];
  if (isCutShort(root, range)) return { missing: `The clone is shallow, and lacks part of the last ${days} days.` };

  const filters = partialFiltersOf(root);
  if (/tree:/.test(filters)) return { missing: "The clone is partial, and lacks the folders of earlier commits." };
  const renames = filters ? "--find-renames=100%" : "--find-renames";

  const commits = gitLine(root, ["rev-list", "--no-merges", "--date-order", ...range]);
  const compare = ["diff-tree", "--stdin", "--no-commit-id", "--root", "-r", "--relative", "--name-status", "-z"];
  const changes = git(root, [...compare, renames, "-l1000"], `${commits}\n`);
  return { commits: tally(changes.toString().split("\0").filter(Boolean)) };
}

/** How many commits changed each file under `root`, in the days that end at `commit`. Merges don't count. */
export function churnAt(root: string, commit: string, days: number): Churn {
  try {
    return countChanges(root, commit, days);
  } catch (error) {
    // Git's words may hold a path of this machine, and this is published.
    if (error instanceof GitError) return { missing: "Git could not read the history." };
    throw error;
  }
}

/** The files under `root` that each of the last commits changed, merges aside. Nothing where the clone has no history. */
export function recentCommitsAt(root: string, commit: string, most: number): string[][] | undefined {
  try {
    const ids = gitLine(root, ["rev-list", "--no-merges", "--min-parents=1", `--max-count=${most}`, commit, "--"]);
    if (!ids || /tree:/.test(partialFiltersOf(root))) return undefined;
    const compare = ["diff-tree", "--stdin", "-r", "--relative", "--no-renames", "--name-status", "-z"];
    const entries = git(root, compare, `${ids}\n`).toString().split("\0").filter(Boolean);
    const commits: string[][] = [];
    // A commit's id comes first, then a letter and a path for each file.
    for (let at = 0; at < entries.length; at++)
      if (entries[at]?.length === 1) commits.at(-1)?.push(entries[++at] ?? "");
      else commits.push([]);
    return commits;
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
