import { groupBy, unique } from "../../model/collections.ts";
import type { Hit, Searched } from "./words.ts";

/** How fast repeats of a word stop counting, and how far a long text is marked down. */
export interface Bm25Parameters {
  saturation: number;
  lengthPenalty: number;
}

/** In characters: about ten lines. */
const PASSAGE = 400;

const stemsOf = (hits: Hit[]): string[] => unique(hits.map(({ stem }) => stem));

/** Counts the texts that hold a stem. */
export function holdersAmong(texts: Searched[]): (stem: string) => number {
  const holders = groupBy(
    texts.flatMap(({ hits }) => stemsOf(hits)),
    (stem) => stem,
  );
  return (stem) => holders.get(stem)?.length ?? 0;
}

/** Gives a stem's inverse document frequency. */
export function rarityAmong(texts: Searched[]): (stem: string) => number {
  const holdersOf = holdersAmong(texts);
  return (stem) => Math.log(1 + (texts.length - holdersOf(stem) + 0.5) / (holdersOf(stem) + 0.5));
}

/** Each text's Okapi BM25 score. A stem counts for its rarity, unless `weightOf` knows better. */
export function bm25(
  texts: Searched[],
  { saturation, lengthPenalty }: Bm25Parameters,
  weightOf = rarityAmong(texts),
): number[] {
  const usualLength = texts.reduce((sum, { length }) => sum + length, 0) / texts.length || 1;
  return texts.map(({ length, hits }) => {
    const damping = saturation * (1 - lengthPenalty + (lengthPenalty * length) / usualLength);
    return [...groupBy(hits, ({ stem }) => stem)].reduce(
      (sum, [stem, { length: count }]) => sum + (weightOf(stem) * count) / (count + damping),
      0,
    );
  });
}

/** For each text, the summed rarity of the words in its best passage. Words that stand together are about one thing. */
export function bestPassages(texts: Searched[]): number[] {
  const rarityOf = rarityAmong(texts);
  return texts.map(({ hits }) =>
    [...groupBy(hits, ({ index }) => Math.floor(index / PASSAGE)).values()]
      .map((near) => stemsOf(near).reduce((sum, stem) => sum + rarityOf(stem), 0))
      .reduce((best, score) => Math.max(best, score), 0),
  );
}
