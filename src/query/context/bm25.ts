import { SHORTEST_STEM } from "../ranking.ts";

/** How fast repeats of a word stop counting, and how far a long text is marked down. */
interface Shape {
  saturation: number;
  lengthPenalty: number;
}

const isLetter = (char = ""): boolean => char.toLowerCase() !== char.toUpperCase();
const isLower = (char = ""): boolean => char !== char.toUpperCase();

/** Whether a word, or a part of a name such as `saveMemo` or `HTTPClient`, starts at this place. */
function isBoundary(text: string, at: number): boolean {
  const [before, here] = [text[at - 1], text[at]];
  if (!isLetter(before) || !isLetter(here)) return true;
  return !isLower(here) && (isLower(before) || isLower(text[at + 1]));
}

/** Counts the words of a text that start with each stem. Splitting every file into words would take far longer. */
function counter(stems: string[]): (text: string) => Map<string, number> {
  const pattern = new RegExp(stems.toSorted((a, b) => b.length - a.length).join("|"), "gi");
  return (text) => {
    const counts = new Map<string, number>();
    for (const { 0: found, index } of text.matchAll(pattern)) {
      const end = index + found.length + Number(text[index + found.length] === "s");
      if (!isBoundary(text, index) || (found.length < SHORTEST_STEM && !isBoundary(text, end))) continue;
      const stem = found.toLowerCase();
      counts.set(stem, (counts.get(stem) ?? 0) + 1);
    }
    return counts;
  };
}

/** Each item's Okapi BM25 score. The stems are in lower case, and hold only letters and digits. */
export function bm25<T>(items: T[], textOf: (item: T) => string, stems: string[], shape: Shape): number[] {
  if (stems.length === 0) return items.map(() => 0);
  const { saturation, lengthPenalty } = shape;
  const countsIn = counter(stems);
  const texts = items.map((item) => {
    const text = textOf(item);
    return { length: text.length, counts: countsIn(text) };
  });
  const usualLength = texts.reduce((sum, { length }) => sum + length, 0) / texts.length || 1;
  const rarities = stems.map((stem) => {
    const holders = texts.filter(({ counts }) => counts.has(stem)).length;
    return { stem, rarity: Math.log(1 + (texts.length - holders + 0.5) / (holders + 0.5)) };
  });
  return texts.map(({ length, counts }) => {
    const damping = saturation * (1 - lengthPenalty + (lengthPenalty * length) / usualLength);
    return rarities.reduce((sum, { stem, rarity }) => {
      const count = counts.get(stem) ?? 0;
      return sum + (rarity * count) / (count + damping);
    }, 0);
  });
}
