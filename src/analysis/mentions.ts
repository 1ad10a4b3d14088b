import type { IndexedGraph } from "../graph/indexed.ts";
import { append, once } from "../model/collections.ts";
import type { Place } from "../model/services.ts";
import { wordsIn } from "./written-words.ts";

/** A comment uses nothing, unless it is an annotation or a directive to the compiler. */
const COMMENT = /^\s*(\/\/(?!go:|export )|\/\*(?!.*\*\/\s*\S)|\*(\s|$)|#(\s|$))(?!\s*@)/;

export interface NameMention extends Place {
  /** The whole line. */
  text: string;
}

/**
 * The lines that hold each name, in code or in a string. Left out are comments, and the lines that declare the name or
 * bind it for certain. Unlike `findHiddenUses`, this passes over no file and no word, so finding nothing means much.
 */
export function findMentions(
  index: IndexedGraph,
  texts: Iterable<readonly [path: string, text: string]>,
  names: ReadonlySet<string>,
): Map<string, NameMention[]> {
  const mentions = new Map<string, NameMention[]>();
  for (const [file, whole] of texts) {
    const lines = once(() => whole.split("\n"));
    const accounted = once(() => {
      const bound = index
        .edgesIn(file)
        .filter(({ scope, certainty }) => scope === "project" && certainty === "certain");
      return new Set([...bound, ...index.symbolsIn(file)].map(({ line, name = "" }) => `${line} ${wordOf(name)}`));
    });
    for (const { name, line } of wordsIn(whole, "unread", (word) => names.has(word))) {
      const key = `${line} ${name}`;
      if (accounted().has(key)) continue;
      accounted().add(key);
      const text = lines()[line - 1] ?? "";
      if (!COMMENT.test(text)) append(mentions, name, { file, line, text });
    }
  }
  return mentions;
}

/** A name as a search for words finds it: `save` of `save!`, and `count` of `#count`. */
export const wordOf = (name: string): string => name.replace(/^#|[?!=]$/g, "");
