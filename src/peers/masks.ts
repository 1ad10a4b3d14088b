import { createHash } from "node:crypto";
import { once } from "../model/collections.ts";

// Where `source` withholds a word of a path or a query, a surface has its digest. Whoever offers that word can still
// match it. The digest is too short to give a long secret away.

const MASK = /^#[\da-f]{8}$/;

export const masked = (word: string): string => `#${createHash("sha256").update(word).digest("hex").slice(0, 8)}`;

export const isMasked = (word: string): boolean => MASK.test(word);

export const maskedPath = (path: string): string =>
  path.replace(/[^/]+/g, (segment) => (segment.includes("{") ? "{}" : masked(segment)));

/** Past an argument or an item, the names of an import's path may be those of the user's own data. */
export const maskedImportPath = (path: string): string =>
  path.replace(/(\([^)]|\[).*/, (rest) => rest.replace(/(?<=\.)[^.([{]+/g, masked));

/** Gives a text back those of its words that are among some known ones. */
export function unmasker(known: () => string[]): (text: string) => string {
  const words = once(() => new Map([...new Set(known())].map((word) => [masked(word), word])));
  return (text) =>
    text.includes("#") ? text.replace(/[^/]+/g, (word) => (isMasked(word) && words().get(word)) || word) : text;
}

/** Shows each digest as an ellipsis, for messages. */
export const withoutMasks = (text: string): string => text.replace(/#[\da-f]{8}\b/g, "…");
