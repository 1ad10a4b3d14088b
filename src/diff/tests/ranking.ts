import { append, by, unique } from "../../model/collections.ts";
import type { TestReason } from "../../model/diff.ts";
import { extensionOf } from "../../model/paths.ts";
import { partsIn } from "../../model/words.ts";
import type { FoundChange } from "../changes.ts";

export interface Candidate extends TestReason {
  /** The steps from the test to the change. Absent for one that was chosen by file. */
  steps?: number;
  /** How many of its symbols are traced to the change. */
  uses: number;
  /** Whether it was chosen past a gap in the trace. */
  isWidened: boolean;
}

const TRUST: Record<TestReason["how"], number> = { changed: 1000, certain: 4, possible: 2, imports: 0 };
/** What a word counts for when one test alone shares it with a change. */
const RARE_WORD = 3;

const wordsIn = (text: string): string[] => unique(partsIn(text).map((word) => word.replace(/(ing|e?s|e)$/, "")));
const withoutExtension = (path: string): string => path.slice(0, path.length - extensionOf(path).length);

/** For each test, how much its path has in common with the changed paths and names. A rarer word counts for more. */
function likenessOf(tests: ReadonlySet<string>, changes: Pick<FoundChange, "id" | "file">[]): Map<string, number> {
  const holders = new Map<string, string[]>();
  for (const test of tests) for (const word of wordsIn(withoutExtension(test))) append(holders, word, test);
  const likeness = new Map<string, number>();
  for (const word of unique(
    changes.flatMap(({ id, file }) => wordsIn(withoutExtension(file) + id.slice(file.length))),
  )) {
    const sharing = holders.get(word) ?? [];
    const rarity = Math.log((tests.size + 1) / sharing.length) / Math.log(tests.size + 1);
    for (const test of sharing) likeness.set(test, (likeness.get(test) ?? 0) + RARE_WORD * rarity);
  }
  return likeness;
}

/** Best first: the surest and nearest, and those that are named like the change. */
export function ranked(
  candidates: Candidate[],
  tests: ReadonlySet<string>,
  changes: Pick<FoundChange, "id" | "file">[],
): TestReason[] {
  const likeness = likenessOf(tests, changes);
  const scoreOf = ({ file, how, steps, uses, isWidened }: Candidate): number =>
    (isWidened ? 0 : TRUST[how]) +
    (steps === undefined ? 0 : (isWidened ? 3 : 6) / Math.max(steps, 1)) +
    Math.log2(1 + uses) / 2 +
    (likeness.get(file) ?? 0);
  return candidates
    .toSorted(
      by(
        (each) => -scoreOf(each),
        (each) => each.file,
      ),
    )
    .map(({ file, how, reason }) => ({ file, how, reason }));
}
