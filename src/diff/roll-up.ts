import { by } from "../model/collections.ts";
import type { Change, DiffReport, Impacted } from "../model/diff.ts";

import { mainChanges } from "../report/wording/diff.ts";

type Counts = Omit<DiffReport["components"][number], "name">;

/** Counts changes and impact by group, as the verdict counts them, the most touched first. A file may be in several groups, or in none. */
export function rollUp(
  changes: Change[],
  impact: Impacted[],
  groupsOf: (file: string) => string[],
): [string, Counts][] {
  const totals = new Map<string, Counts>();
  const count = (file: string, key: keyof Counts): void => {
    for (const group of groupsOf(file)) {
      const counts = totals.get(group) ?? { changed: 0, certain: 0, possible: 0 };
      counts[key]++;
      totals.set(group, counts);
    }
  };
  for (const { file } of mainChanges(changes)) count(file, "changed");
  for (const { file, certain, test } of impact) if (!test) count(file, certain ? "certain" : "possible");
  return [...totals].sort(
    by(
      ([, each]) => -each.changed,
      ([, each]) => -each.certain,
      ([, each]) => -each.possible,
      ([name]) => name,
    ),
  );
}
