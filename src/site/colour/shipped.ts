import type { Display } from "../../languages/contract/site-display.ts";

const displays = Object.values(
  import.meta.glob<Display>("../../languages/*/display.ts", { eager: true, import: "display" }),
);

const joined = <Value>(pick: (display: Display) => Record<string, Value> | undefined): Record<string, Value> =>
  Object.assign({}, ...displays.map(pick));

/** Shiki has hundreds of grammars. Those that the language families name are compiled into the package. */
export const GRAMMARS = joined(({ grammars }) => grammars);
export const GRAMMAR_BY_EXTENSION = joined(({ grammarByExtension }) => grammarByExtension);
export const SNIPPET_GRAMMARS = joined(({ snippetGrammars }) => snippetGrammars);
export const REST_DIALECTS = displays.flatMap(({ restDialects = [] }) => restDialects);
export const UNTYPED_DIALECTS = displays.flatMap(({ untypedDialects = [] }) => untypedDialects);
