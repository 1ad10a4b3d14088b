import { createHighlighterCore } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";
import { memoize } from "../../model/collections.ts";
import { escapeText } from "../text/html.ts";
import { atlasGrammars, loadGrammar } from "./grammars.ts";
import { runsOf, theme } from "./theme.ts";

/** A signature in one of these is script, whatever surrounds it in the file. */
const SCRIPT_HOSTS = new Set(["vue", "svelte", "astro"]);

const highlighter = await createHighlighterCore({
  themes: [theme],
  langs: atlasGrammars.map(loadGrammar),
  // On signatures this takes little more than half the time of Oniguruma.
  engine: createJavaScriptRegexEngine({ forgiving: true }),
});

export function signatureHtml(signature: string, grammar: string | undefined): string {
  if (!grammar) return escapeText(signature);
  return colourIn(SCRIPT_HOSTS.has(grammar) ? "typescript" : grammar)(signature.replace(/\s+/g, " "));
}

/** Overrides repeat their signatures, and journeys their steps. */
const colourIn = memoize((lang: string) => memoize((text: string) => colouredHtml(text, lang)));

function colouredHtml(text: string, lang: string): string {
  // With a time limit, a busy machine would write different pages.
  const tokens = highlighter.codeToTokensBase(text, { lang, theme: "atlas", tokenizeTimeLimit: 0 }).flat();
  let done = 0;
  return runsOf(tokens)
    .map(([length, className]) => {
      done += length;
      const html = escapeText(text.slice(done - length, done));
      return className ? `<i class=${className}>${html}</i>` : html;
    })
    .join("");
}
