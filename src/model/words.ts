export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

/** `parseHTTPHeader_v2` has the parts `parse`, `http`, `header` and `v2`. */
export const partsOf = (word: string): string[] =>
  word
    .split(/_+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u)
    .filter(Boolean)
    .map((part) => part.toLowerCase());

/** The parts of all the words of a name, a path or a sentence. */
export const partsIn = (text: string): string[] => wordsOf(text).flatMap(partsOf);
