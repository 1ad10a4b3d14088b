import { by, groupBy } from "../model/collections.ts";
import type { Companion } from "../model/diff.ts";
import type { ChangedFile } from "./comparison.ts";

/** The commits before a change, each as the files that it changed and that the head still has. */
export type RecentCommits = string[][];

/** A larger commit is a sweep, and says nothing of which files belong together. */
const SWEEP = 30;
const FEWEST_TOGETHER = 5;
const LEAST_SHARE = 0.8;

/** The files that nearly always changed with one of these, and now did not. */
export function missingCompanions(changedFiles: ChangedFile[], history: RecentCommits): Companion[] {
  const changed = new Set(changedFiles.map(({ path }) => path));
  const visits = history
    .filter((files) => files.length <= SWEEP)
    .flatMap((files) => files.flatMap((file) => (changed.has(file) ? { file, files } : [])));
  const found = [...groupBy(visits, ({ file }) => file)].flatMap(([path, commits]) => {
    const others = commits.flatMap(({ files }) => files.filter((file) => !changed.has(file)));
    return [...groupBy(others, (file) => file)]
      .map(([file, { length }]): Companion => ({ file, with: path, together: length, commits: commits.length }))
      .filter((each) => each.together >= Math.max(FEWEST_TOGETHER, LEAST_SHARE * each.commits));
  });
  found.sort(
    by(
      ({ together, commits }) => -together / (commits + 1),
      ({ file }) => file,
      (each) => each.with,
    ),
  );
  return [...groupBy(found, ({ file }) => file).values()].flatMap(([best]) => best ?? []);
}
