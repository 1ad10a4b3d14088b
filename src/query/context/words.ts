import { SHORTEST_STEM } from "../ranking.ts";

/** A place where a text has one of the words that are looked for. */
export interface Hit {
  stem: string;
  index: number;
}

export interface Searched {
  length: number;
  hits: Hit[];
}

const isLetter = (char = ""): boolean => char.toLowerCase() !== char.toUpperCase();
const isLower = (char = ""): boolean => char !== char.toUpperCase();

/** Whether a word, or a part of a name such as `saveMemo` or `HTTPClient`, starts at this place. */
function isBoundary(text: string, at: number): boolean {
  const [before, here] = [text[at - 1], text[at]];
  if (!isLetter(before) || !isLetter(here)) return true;
  return !isLower(here) && (isLower(before) || isLower(text[at + 1]));
}

/**
 * Finds the words of each text that start with a stem. Splitting every file into words would take far longer. The stems
 * are in lower case, and hold only letters and digits.
 */
export function search(texts: string[], stems: string[]): Searched[] {
  // Looking ahead lets a name be found whole, and in its later parts too.
  const pattern = new RegExp(`(?=(${stems.toSorted((a, b) => b.length - a.length).join("|") || "(?!)"}))`, "gi");
  return texts.map((text) => ({
    length: text.length,
    hits: [...text.matchAll(pattern)].flatMap(({ 1: found = "", index }) => {
      const end = index + found.length + Number(text[index + found.length] === "s");
      const isWord = isBoundary(text, index) && (found.length >= SHORTEST_STEM || isBoundary(text, end));
      return isWord ? { stem: found.toLowerCase(), index } : [];
    }),
  }));
}

/** In characters: an ending, and a space or a dash. */
const LONGEST_GAP = 4;

/** The places where two stems follow each other as they do in the task, each pair as one hit. */
export function phrasesIn(texts: Searched[], stems: string[]): Searched[] {
  const pairs = new Set(stems.slice(1).map((stem, at) => `${stems[at]} ${stem}`));
  return texts.map(({ length, hits }) => ({
    length,
    hits: hits.flatMap(({ stem, index }, at) => {
      const next = hits[at + 1];
      const isPhrase = next && next.index <= index + stem.length + LONGEST_GAP && pairs.has(`${stem} ${next.stem}`);
      return isPhrase ? { stem: `${stem} ${next.stem}`, index } : [];
    }),
  }));
}
