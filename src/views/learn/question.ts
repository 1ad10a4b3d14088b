import { by } from "../../model/collections.ts";
import type { FileRecord } from "../../model/graph.ts";
import { scatter } from "../shared/scatter.ts";
import type { Option, QuizQuestion } from "./schema.ts";

const WRONG_OPTIONS = 3;
/** Between two options, a guess passes too often. */
const FEWEST_WRONG = 2;
/** How much of a long list is looked at, which keeps the work linear. */
const WINDOW = 24;

export interface QuestionDraft<T> extends Pick<QuizQuestion, "asks" | "subject" | "proof"> {
  right: T;
  /** Where wrong options may come from, the most plausible first. Lists of one tier are mixed. */
  tiers: (readonly T[])[][];
  /** Whether the graph and the text leave no room for it to be right. */
  isWrong(candidate: T): boolean;
  optionOf(candidate: T): Option;
}

const keyOf = ({ at, name = "" }: Option): string => `${at}#${name}`;

function windowOf<T>(list: readonly T[], seed: string): readonly T[] {
  if (list.length <= WINDOW) return list;
  const start = Math.floor(scatter(seed) * list.length);
  return Array.from({ length: WINDOW }, (_, offset) => list[(start + offset) % list.length] as T);
}

/** Nothing if too few options are provably wrong. A changed file gets its options in a new order. */
export function makeQuestion<T>(file: FileRecord, draft: QuestionDraft<T>): QuizQuestion | undefined {
  const { asks, subject, proof, optionOf } = draft;
  const seed = `${file.path} ${file.hash} ${asks} ${subject}`;
  const right = optionOf(draft.right);
  const seen = new Set([keyOf(right)]);
  const wrong: Option[] = [];
  for (const tier of draft.tiers) {
    if (wrong.length === WRONG_OPTIONS) break;
    const candidates = tier
      .flatMap((list) => windowOf(list, seed))
      .map((candidate) => {
        const option = optionOf(candidate);
        return { candidate, option, luck: scatter(seed + keyOf(option)) };
      })
      .sort(by(({ luck }) => luck));
    for (const { candidate, option } of candidates) {
      if (wrong.length < WRONG_OPTIONS && !seen.has(keyOf(option)) && draft.isWrong(candidate)) wrong.push(option);
      seen.add(keyOf(option));
    }
  }
  if (wrong.length < FEWEST_WRONG) return undefined;
  const answer = Math.floor(scatter(`${seed} answer`) * (wrong.length + 1));
  return { asks, subject, options: wrong.toSpliced(answer, 0, right), answer, proof };
}
