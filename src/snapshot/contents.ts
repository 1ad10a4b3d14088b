import type { SkipReason } from "../model/graph.ts";
import { type FileListing, failureOf } from "./listing.ts";
import { decode } from "./snapshot.ts";

export type Contents = { text: string; lines: number; generated: boolean } | { skipped: SkipReason; why: string };

function countLines(text: string): number {
  let lines = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

/** What a file's language can tell of it before it is parsed. See `LanguageFamily`. */
export interface FileTests {
  isGenerated?(path: string, head: string): boolean;
  isMinified?(path: string, text: string): boolean;
}

const GENERATED_NAME = /\.(gen|generated)\.\w+$|(^|\/)__generated__\//;
const GENERATED_NOTE =
  /^\s*(?:\/\/|#|\/?\*|"""|<!--).*(@generated\b|\bgenerated\b.*\bdo not (edit|modify)|\bdo not (edit|modify)\b.*\bgenerated\b|\bthis (file|code) (is|was|has been) (auto(matically)?[- ]?)?generated|^\W*auto-?generated\b)/im;

/** A source file's text, or why it is not read. */
export function readContents(listing: FileListing, path: string, maxBytes: number, language: FileTests): Contents {
  const [size = 0] = listing.sizesOf([path]);
  if (size > maxBytes)
    return { skipped: "oversized", why: `It has ${Math.ceil(size / 1000)} KB; max_file_kb allows ${maxBytes / 1000}.` };
  let text: string;
  try {
    text = decode(listing.read(path));
  } catch (error) {
    return {
      skipped: "unreadable",
      why: `It could not be read: ${failureOf(error)}.`,
    };
  }
  // Git's own test, so that a stray NUL deep in a string doesn't hide a file.
  if (text.slice(0, 8000).includes("\0"))
    return { skipped: "binary", why: "It holds NUL bytes: it is binary, or saved as UTF-16 and not UTF-8." };
  if (language.isMinified?.(path, text)) return { skipped: "minified", why: "It is minified." };
  const head = text.slice(0, 600);
  const generated =
    GENERATED_NAME.test(path) || GENERATED_NOTE.test(head) || language.isGenerated?.(path, head) === true;
  return { text, lines: countLines(text), generated };
}
