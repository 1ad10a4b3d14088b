import { type Brief, briefText } from "./brief.ts";

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? [];

/** Outside backticks, these shapes are names all the same: `snake_case`, `camelCase`, `a.b`, `call()`, a path. */
const NAME_SHAPED =
  /[\p{L}\p{N}_$./#-]*(?:[\p{L}\p{N}]_[\p{L}\p{N}]|\b\p{Ll}+\p{Lu}|\p{L}{2}[.#]\p{L}{2}|[\p{L}\p{N}](?=\(\)))[\p{L}\p{N}_$./#-]*/gu;
const ADDRESS = /\b[a-z][a-z+.-]*:\/\/|\bwww\.|\]\(/i;
const LINE_NUMBER = /\blines? \d|\p{L}\.\p{L}+:\d/iu;

/** Tells what is wrong with a model's sentence, if anything: it may name only what its brief does. */
export function proseChecker(brief: Brief): (text: string, longest: number) => string | undefined {
  const given = [briefText({ ...brief, source: undefined }), ...(brief.source?.lines ?? [])];
  const known = new Set(given.flatMap(wordsIn));
  return (text, longest) => {
    if (text.trim() === "" || text.length > longest) return "a text is empty or too long";
    if (ADDRESS.test(text)) return "a text holds an address";
    if (/[\p{Cc}\p{Cf}]/u.test(text)) return "a text holds a control character";
    if (LINE_NUMBER.test(text)) return "a text gives a line number that cannot be checked";
    const pieces = text.split("`");
    const names = pieces.flatMap((piece, at) => (at % 2 === 1 ? piece : (piece.match(NAME_SHAPED) ?? [])));
    return names.flatMap(wordsIn).every((word) => known.has(word))
      ? undefined
      : "a text names something that was not in its source";
  };
}
