import { nameKey } from "../../model/search/spelling.ts";
import { wordsOf } from "../../model/words.ts";
import type { SearchHit } from "./query.ts";

/** Something on a module's page that has an anchor: a line of source, or a doc comment. */
export interface PagePassage {
  anchor: string;
  text: string;
}

export interface PassageMatch extends Pick<Required<SearchHit>, "excerpt"> {
  anchor: string;
}

const SHOWN_BEFORE = 24;
const SHOWN_AFTER = 120;
const BETWEEN_WORDS = "[^\\p{L}\\p{N}_]{1,200}";

/** `text` starts with the passage, and ends with the one in which the match ends. */
function matchIn({ anchor, text }: PagePassage, start: number, end: number): PassageMatch {
  const before = text.slice(0, start);
  const shown = before.length > SHOWN_BEFORE ? `…${before.slice(-SHOWN_BEFORE).replace(/^\S*\s/, "")}` : before;
  return { anchor, excerpt: [shown, text.slice(start, end), text.slice(end, end + SHOWN_AFTER)] };
}

/** Where the typed words stand in a row, whatever punctuation, line break or comment mark is between them. */
export function phraseMatches(passages: PagePassage[], typed: string, most: number): PassageMatch[] {
  const words = wordsOf(typed);
  if (words.length === 0) return [];
  const phrase = new RegExp(`(?<![\\p{L}\\p{N}])${words.join(BETWEEN_WORDS)}`, "giu");
  const whole = passages.map(({ text }) => `${text}\n`).join("");
  const matches: PassageMatch[] = [];
  let [start, match] = [0, phrase.exec(whole)];
  for (const { anchor, text } of passages) {
    if (!match || matches.length === most) break;
    const next = start + text.length + 1;
    if (match.index < next) {
      const end = match.index + match[0].length;
      const spanned = whole.slice(start, whole.indexOf("\n", end)).replaceAll("\n", " ");
      matches.push(matchIn({ anchor, text: spanned }, match.index - start, end - start));
      phrase.lastIndex = next;
      match = phrase.exec(whole);
    }
    start = next;
  }
  return matches;
}

/** The first passage that holds all the typed words, in any order and spelling. */
export function wordsMatch(passages: PagePassage[], typed: string): PassageMatch | undefined {
  const words = wordsOf(typed);
  const keys = words.map(nameKey);
  const passage = passages.find(({ text }) => {
    const held = nameKey(text);
    return keys.every((key) => held.includes(key));
  });
  if (!passage) return undefined;
  const { index = 0, 0: found = "" } = new RegExp(words.join("|"), "iu").exec(passage.text) ?? {};
  return matchIn(passage, index, index + found.length);
}
