import { append, by, groupBy } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import type { ChangeLog, Commit } from "../../model/history.ts";
import type { Author, History } from "./schema.ts";

/** A commit of more files is a sweep, such as a reformatting, and says nothing about which files belong together. */
export const SWEEP = 30;
/** Fewer commits in common may be chance. */
export const FEWEST_TOGETHER = 5;
const MOST_AUTHORS = 3;

export function commitsByFile(commits: Commit[]): Map<string, Commit[]> {
  const byFile = new Map<string, Commit[]>();
  for (const commit of commits) for (const file of commit.files) append(byFile, file, commit);
  return byFile;
}

/** How often each module changed, or why that is not known. */
export function churnOf(graph: Graph, log: ChangeLog): History {
  if ("missing" in log) return log;
  const byFile = commitsByFile(log.commits);
  const churn = graph.files.flatMap(({ path, status }) => {
    const commits = byFile.get(path)?.length;
    return commits && status !== "skipped" ? [{ file: path, commits }] : [];
  });
  return { days: log.days, churn };
}

/** `file` changed in `together` of the `commits` that changed `with`. */
export interface CoChange {
  file: string;
  with: string;
  together: number;
  commits: number;
}

/** For each chosen file, the others that changed with it more often than by chance. Sweeps don't count. */
export function coChanges(commits: Commit[], isChosen: (path: string) => boolean): CoChange[] {
  const byFile = commitsByFile(commits.filter(({ files }) => files.length <= SWEEP));
  return [...byFile]
    .filter(([path, own]) => own.length >= FEWEST_TOGETHER && isChosen(path))
    .flatMap(([path, own]) =>
      [...commitsByFile(own)]
        .filter(([file, shared]) => file !== path && shared.length >= FEWEST_TOGETHER)
        .map(([file, shared]) => ({ file, with: path, together: shared.length, commits: own.length })),
    );
}

/** The people with the most of some commits. Nothing where authors were not read. */
export function mainAuthors(commits: Commit[]): Author[] | undefined {
  const names = commits.flatMap(({ author }) => author ?? []);
  if (names.length === 0) return undefined;
  return [...groupBy(names, (name) => name)]
    .filter(([name]) => !name.endsWith("[bot]"))
    .map(([name, { length }]) => ({ name, commits: length }))
    .sort(
      by(
        (author) => -author.commits,
        ({ name }) => name,
      ),
    )
    .slice(0, MOST_AUTHORS);
}
