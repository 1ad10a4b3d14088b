import type { ChangeLog, Commit } from "../model/history.ts";
import { readObjects } from "./blobs.ts";
import { askGit, GitError, git, gitLine } from "./git.ts";

const DAY = 86_400;

const linesOf = (text: string): string[] => text.split("\n").filter(Boolean);

/** A shallow clone shows its oldest commits as having no parents, though their text names some. */
function isCutShort(root: string, range: string[]): boolean {
  const oldest = linesOf(gitLine(root, ["rev-list", "--max-parents=0", ...range]));
  return [...readObjects(root, oldest).values()].some((text) => /^tree \w+\nparent /.test(text.toString("latin1")));
}

/** A partial clone would download what it lacks, one object at a time. */
const partialFiltersOf = (root: string): string =>
  askGit(root, ["config", "--get-regexp", "^remote\\..*\\.partialclonefilter$"]) ?? "";

/**
 * The files under `root` that each commit added or edited, by the commit's id. `ids` has one a line, newest first, so
 * that each change can be counted under the file's latest name.
 */
function filesChangedBy(root: string, ids: string, renames: string): Map<string, string[]> {
  const compare = ["diff-tree", "--stdin", "--root", "-r", "--relative", "--name-status", "-z", renames, "-l1000"];
  const entries = git(root, compare, `${ids}\n`).toString().split("\0").filter(Boolean);
  const changed = new Map<string, string[]>();
  const laterName = new Map<string, string>();
  let files: string[] = [];
  // A commit's id comes first, then a status and one or two paths for each file.
  for (let at = 0; at < entries.length; ) {
    const status = entries[at++] ?? "";
    if (!/^[A-Z]/.test(status)) {
      files = [];
      changed.set(status, files);
      continue;
    }
    const oldPath = status.startsWith("R") ? entries[at++] : undefined;
    const path = entries[at++] ?? "";
    const name = laterName.get(path) ?? path;
    if (status !== "D") files.push(name);
    if (oldPath !== undefined) laterName.set(oldPath, name);
  }
  return changed;
}

/** One field of each commit, newest first: `%s` is its title, and `%aN` its author by the name that `.mailmap` gives. */
function fieldOfCommits(root: string, range: string[], field: "%s" | "%aN"): Map<string, string> {
  const format = ["--encoding=UTF-8", `--format=%H:${field}`];
  const listed = gitLine(root, ["rev-list", "--no-merges", "--date-order", ...format, ...range]);
  const rows = listed.matchAll(/\n([\da-f]{40,}):([^\n]*)/g);
  return new Map([...rows].map(([, id = "", value = ""]) => [id, value]));
}

function readLog(root: string, commit: string, days: number, withAuthors: boolean): ChangeLog {
  const [time] = gitLine(root, ["rev-list", "-1", "--timestamp", commit, "--"]).split(" ");
  const range = [`--max-age=${Math.max(Number(time) - days * DAY, 1)}`, commit, "--"];
  if (isCutShort(root, range))
    return { days, missing: `The clone is shallow, and lacks part of the last ${days} days.` };

  const filters = partialFiltersOf(root);
  if (/tree:/.test(filters))
    return { days, missing: "The clone is partial, and lacks the folders of earlier commits." };
  const titles = fieldOfCommits(root, range, "%s");
  const changed = filesChangedBy(
    root,
    [...titles.keys()].join("\n"),
    filters ? "--find-renames=100%" : "--find-renames",
  );
  const authors = withAuthors ? fieldOfCommits(root, range, "%aN") : undefined;
  return {
    days,
    commits: [...changed].map(([id, files]) => ({ files, title: titles.get(id), author: authors?.get(id) })),
  };
}

/** The commits that changed something under `root`, in the days that end at `commit`. Merges don't count. */
export function changeLogAt(root: string, commit: string, days: number, withAuthors = false): ChangeLog {
  try {
    return readLog(root, commit, days, withAuthors);
  } catch (error) {
    // Git's words may hold a path of this machine, and this is published.
    if (error instanceof GitError) return { days, missing: "Git could not read the history." };
    throw error;
  }
}

/** The last commits that changed something under `root`, merges aside. Nothing where the clone has no history. */
export function recentCommitsAt(root: string, commit: string, most: number): Commit[] | undefined {
  try {
    const ids = gitLine(root, ["rev-list", "--no-merges", "--min-parents=1", `--max-count=${most}`, commit, "--"]);
    if (!ids || /tree:/.test(partialFiltersOf(root))) return undefined;
    return [...filesChangedBy(root, ids, "--no-renames").values()].map((files) => ({ files }));
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
