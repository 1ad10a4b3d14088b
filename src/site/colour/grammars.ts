import type { BundledLanguage, LanguageRegistration } from "shiki";
import { unique } from "../../model/collections.ts";
import { extensionOf } from "../../model/paths.ts";
import { atlas } from "../data/atlas.ts";
import { GRAMMAR_BY_EXTENSION, GRAMMARS, SNIPPET_GRAMMARS } from "./shipped.ts";

const isGrammar = (id: string | undefined): id is BundledLanguage => Object.hasOwn(GRAMMARS, id ?? "");

/** Nothing for a language that Shiki doesn't know, which then stays plain. */
export const grammarFor = (path: string, language: string): BundledLanguage | undefined =>
  [GRAMMAR_BY_EXTENSION[extensionOf(path)], language].find(isGrammar);

/** For a few lines out of a file. */
export const snippetGrammarFor = (path: string, language: string): BundledLanguage | undefined =>
  [SNIPPET_GRAMMARS[language]].find(isGrammar) ?? grammarFor(path, language);

/** Only these are shipped, out of Shiki's hundreds. */
export const atlasGrammars: BundledLanguage[] = unique([
  ...atlas.overview.languages.map(({ id }) => id).filter(isGrammar),
  ...atlas.overview.languages.flatMap(({ id }) => snippetGrammarFor("", id) ?? []),
  ...atlas.modules.map((path) => GRAMMAR_BY_EXTENSION[extensionOf(path)]).filter(isGrammar),
]);

/** With the grammars that it embeds. */
export const loadGrammar = async (id: BundledLanguage): Promise<LanguageRegistration[]> =>
  unique((await GRAMMARS[id]?.())?.default ?? []);
