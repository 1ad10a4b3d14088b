import { coChanges } from "../analysis/history/commits.ts";
import { by, groupBy } from "../model/collections.ts";
import type { Companion } from "../model/diff.ts";
import type { Commit } from "../model/history.ts";
import type { ChangedFile } from "./comparison.ts";

const LEAST_SHARE = 0.8;

/** The files that nearly always changed with one of these, and now did not. */
export function missingCompanions(
  changedFiles: ChangedFile[],
  history: Commit[],
  isTest: (path: string) => boolean,
): Companion[] {
  const changed = new Set(changedFiles.map(({ path }) => path));
  // A test follows its code, and not the other way. A lock file follows only some edits to its manifest.
  const leading = new Set(changedFiles.flatMap(({ path, manifest }) => (manifest || isTest(path) ? [] : path)));
  const found = coChanges(history, (path) => leading.has(path))
    .filter(({ file, together, commits }) => !changed.has(file) && together >= LEAST_SHARE * commits)
    .sort(
      by(
        ({ together, commits }) => -together / (commits + 1),
        ({ file }) => file,
        (each) => each.with,
      ),
    );
  return [...groupBy(found, ({ file }) => file).values()].flatMap(([best]) => best ?? []);
}
