import { distance } from "fastest-levenshtein";
import { partsIn } from "../words.ts";

/** How well a name fits what was typed. A partial match gains up to `COVERAGE`, by the share of the name that was typed. */
export const GRADES = { exact: 100, respelt: 88, prefix: 56, part: 54, typo: 52, words: 44, typos: 42, inside: 30 };
const COVERAGE = 12;
const ENDS_WITH_A_WORD = 2;
const MISTYPED_WORD = 12;

const SHORTEST_INSIDE = 3;
const SHORTEST_WITH_A_TYPO = 4;
const SHORTEST_WITH_TWO = 8;

export interface SpellingMatch {
  score: number;
  /** It fits only if the reader mistyped. */
  mistyped?: boolean;
}

/** Once something has the typed name, the reader did not mistype. */
export const isSpeltRight = ({ score, mistyped }: SpellingMatch): boolean => !mistyped && score >= GRADES.respelt;

/** Equal for `dispatch_request`, `dispatchRequest` and `dispatch request`. */
export const nameKey = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || name;

function isSwap(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** How many typos turn `meant` into `typed`, if a text of that length can bear them. Two swapped letters count as one. */
function typosBetween(typed: string, meant: string): number | undefined {
  const length = Math.max(typed.length, meant.length);
  const most = length >= SHORTEST_WITH_TWO ? 2 : length >= SHORTEST_WITH_A_TYPO ? 1 : 0;
  if (Math.abs(typed.length - meant.length) > most) return undefined;
  const edits = distance(typed, meant);
  const typos = edits === 2 && isSwap(typed, meant) ? 1 : edits;
  return typos <= most ? typos : undefined;
}

/** For a name whose key holds the typed key: at its start, at the start of a later word, or inside one. */
function scoreOfPart(typedKey: string, key: string, name: string): number {
  const borders = [0];
  for (const word of partsIn(name)) borders.push((borders.at(-1) ?? 0) + word.length);
  const start = borders.find((border) => key.startsWith(typedKey, border));
  const coverage = (COVERAGE * typedKey.length) / key.length;
  if (start === undefined) return typedKey.length >= SHORTEST_INSIDE ? GRADES.inside + coverage : 0;
  const ending = borders.includes(start + typedKey.length) ? ENDS_WITH_A_WORD : 0;
  return (start === 0 ? GRADES.prefix : GRADES.part) + coverage + ending;
}

/** Each typed word starts another word of the name, in any order. One of them may be mistyped. */
function matchOfWords(typedWords: string[], key: string, name: string): SpellingMatch | undefined {
  // Most names fail this cheap test, and are then never split into words.
  if (typedWords.filter((word) => !key.includes(word)).length > 1) return undefined;
  const left = partsIn(name);
  const take = (fits: (word: string) => boolean): boolean => {
    const at = left.findIndex(fits);
    return at >= 0 && left.splice(at, 1).length > 0;
  };
  const [odd, ...others] = typedWords.filter((typed) => !take((word) => word.startsWith(typed)));
  const score = GRADES.words + COVERAGE * Math.min(1, typedWords.join("").length / key.length);
  if (odd === undefined) return { score };
  const isMistyped = others.length === 0 && take((word) => typosBetween(odd, word) === 1);
  return isMistyped ? { score: score - MISTYPED_WORD, mistyped: true } : undefined;
}

/** Grades names against one that was typed: in any spelling, in part, or with typos. */
export function spellingMatcher(typed: string): (name: string) => SpellingMatch | undefined {
  const [typedKey, typedWords] = [nameKey(typed), partsIn(typed)];
  return (name) => {
    if (name === typed) return { score: GRADES.exact };
    const key = nameKey(name);
    if (key === typedKey) return { score: GRADES.respelt };
    const asPart = key.includes(typedKey) ? scoreOfPart(typedKey, key, name) : 0;
    if (asPart >= GRADES.part) return { score: asPart };
    const typos = typosBetween(typedKey, key);
    // Of two names that are a typo away, the one whose case and underscores were typed is the likelier.
    if (typos === 1) return { score: GRADES.typo + (typosBetween(typed, name) === 1 ? 2 : -2), mistyped: true };
    const asWords = typedWords.length > 1 ? matchOfWords(typedWords, key, name) : undefined;
    if (asWords) return asWords;
    if (asPart > 0) return { score: asPart };
    return typos === 2 ? { score: GRADES.typos, mistyped: true } : undefined;
  };
}
