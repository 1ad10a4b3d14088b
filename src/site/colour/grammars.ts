import type { BundledLanguage, LanguageRegistration } from "shiki";
import { unique } from "../../model/collections.ts";
import { extensionOf } from "../../model/paths.ts";
import { atlas } from "../data/atlas.ts";
import { GRAMMARS } from "./shipped.ts";

const JSX_GRAMMARS: Record<string, BundledLanguage> = { ".jsx": "jsx", ".tsx": "tsx" };

const isGrammar = (id: string): id is BundledLanguage => Object.hasOwn(GRAMMARS, id);

/** Nothing for a language that Shiki doesn't know, which then stays plain. */
export const grammarFor = (path: string, language: string): BundledLanguage | undefined =>
  JSX_GRAMMARS[extensionOf(path)] ?? (isGrammar(language) ? language : undefined);

/** A declaration or a call in one of these is script, whatever surrounds it in the file. */
const SCRIPT_HOSTS = new Set(["vue", "svelte", "astro"]);

/** For a few lines out of a file. */
export const snippetGrammarFor = (path: string, language: string): BundledLanguage | undefined =>
  SCRIPT_HOSTS.has(language) ? "typescript" : grammarFor(path, language);

/** Only these are shipped, out of Shiki's hundreds. */
export const atlasGrammars: BundledLanguage[] = unique([
  ...atlas.overview.languages.map(({ id }) => id).filter(isGrammar),
  ...atlas.overview.languages.flatMap(({ id }) => snippetGrammarFor("", id) ?? []),
  ...atlas.modules.flatMap((path) => JSX_GRAMMARS[extensionOf(path)] ?? []),
]);

/** With the grammars that it embeds. */
export const loadGrammar = async (id: BundledLanguage): Promise<LanguageRegistration[]> =>
  unique((await GRAMMARS[id as keyof typeof GRAMMARS]()).default);
