import type { ReachedNode } from "../../graph/dependents.ts";
import { indexed } from "../../graph/indexed.ts";
import { append, by, unique } from "../../model/collections.ts";
import type { TestReason } from "../../model/diff.ts";
import { extensionOf } from "../../model/paths.ts";
import { partsIn } from "../../model/words.ts";
import type { FoundChange } from "../changes.ts";
import type { Suite } from "./suite.ts";

export interface TestCandidate extends TestReason {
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
/** A change with more words in its names has no one subject to look for. */
const MOST_WORDS = 40;

/** How many steps away a caller still tells what a change is about. */
const NEAR = 2;

type Changed = Pick<FoundChange, "id" | "file">;

const wordsIn = (text: string): string[] => unique(partsIn(text).map((word) => word.replace(/(ing|e?s|e)$/, "")));
const withoutExtension = (path: string): string => path.slice(0, path.length - extensionOf(path).length);

/** From 1 for a word that one test alone has, to nearly 0 for one that all have. */
const rarityOf = (holders: number, tests: number): number => Math.log((tests + 1) / holders) / Math.log(tests + 1);

/** For each test, how much its path has in common with some words. */
function likenessOf(tests: ReadonlySet<string>, words: string[]): Map<string, number> {
  const holders = new Map<string, string[]>();
  for (const test of tests) for (const word of wordsIn(withoutExtension(test))) append(holders, word, test);
  const likeness = new Map<string, number>();
  for (const sharing of unique(words).map((word) => holders.get(word) ?? []))
    for (const test of sharing)
      likeness.set(test, (likeness.get(test) ?? 0) + RARE_WORD * rarityOf(sharing.length, tests.size));
  return likeness;
}

/** For each of some tests, how much its text speaks of the changed names. It tells apart tests that all start one app. */
function mentionsIn(suite: Suite, tests: string[], changes: Changed[]): Map<string, number> {
  const names = changes.flatMap(({ id }) => indexed(suite.graph).symbol(id)?.name ?? []);
  const words = unique(names.flatMap(wordsIn)).filter((word) => word.length > 3);
  const mentions = new Map<string, number>();
  if (words.length === 0 || words.length > MOST_WORDS || tests.length < 2) return mentions;
  const texts = tests.map((test) => suite.textOf(test).toLowerCase());
  for (const word of words) {
    const counts = texts.map((text) => text.split(word).length - 1);
    const rarity = rarityOf(counts.filter(Boolean).length || 1, tests.length);
    for (const [at, test] of tests.entries())
      mentions.set(test, (mentions.get(test) ?? 0) + rarity * Math.log2(1 + (counts[at] as number)));
  }
  return mentions;
}

/** Best first: the surest and nearest, and those that are named like the change or speak of it. */
export function ranked(
  candidates: TestCandidate[],
  suite: Suite,
  changes: Changed[],
  traced: ReachedNode[],
): TestReason[] {
  const { symbol, isTest } = indexed(suite.graph);
  const own = changes.flatMap(({ id, file }) => wordsIn(withoutExtension(file) + id.slice(file.length)));
  const likeness = likenessOf(suite.all(), own);
  // A test is often named for the feature, and so for a caller: `clipboard` for what `pasteFromClipboard` calls.
  const callers = traced.filter(({ id, depth, certain }) => certain && depth > 0 && depth <= NEAR && !isTest(id));
  const near = unique(callers.flatMap(({ id }) => wordsIn(symbol(id)?.name ?? "")));
  const nearLikeness = likenessOf(
    suite.all(),
    near.length > MOST_WORDS ? [] : near.filter((word) => !own.includes(word)),
  );
  const mentions = mentionsIn(
    suite,
    candidates.map(({ file }) => file),
    changes,
  );
  const scoreOf = ({ file, how, steps, uses, isWidened }: TestCandidate): number =>
    TRUST[how] / (isWidened ? 2 : 1) +
    (steps === undefined ? 0 : (isWidened ? 3 : 6) / Math.max(steps, 1)) +
    Math.log2(1 + uses) / 2 +
    (likeness.get(file) ?? 0) +
    (nearLikeness.get(file) ?? 0) / 2 +
    (mentions.get(file) ?? 0);
  return candidates
    .toSorted(
      by(
        (each) => -scoreOf(each),
        (each) => each.file,
      ),
    )
    .map(({ file, how, reason }) => ({ file, how, reason }));
}
