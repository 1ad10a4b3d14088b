import type { LanguageRegistration } from "shiki";

/**
 * How the site shows a family's code. It is the export `display` of `display.ts` in the family's folder, where the site's
 * build finds it. It is no part of `LanguageFamily`, since the command would then bundle every grammar.
 */
export interface Display {
  /** Shiki's grammars, by name. A dialect's files take the one that is named as the dialect is, or else stay plain. */
  grammars: Record<string, () => Promise<{ default: LanguageRegistration[] }>>;
  /** The extensions whose files take another grammar than their dialect's. */
  grammarByExtension?: Record<string, string>;
  /** By dialect: the grammar for a declaration or a call that is shown without the markup around it. */
  snippetGrammars?: Record<string, string>;
  /** The dialects whose doc comments are reStructuredText. Others are read as Markdown with JSDoc's tags. */
  restDialects?: string[];
  /** The dialects that have no types, for which the family's `typed` idioms are not listed as missing. */
  untypedDialects?: string[];
}
