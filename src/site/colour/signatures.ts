import { createHighlighterCore } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";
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
  const lang = SCRIPT_HOSTS.has(grammar) ? "typescript" : grammar;
  // With a time limit, a busy machine would write different pages.
  const tokens = highlighter
    .codeToTokensBase(signature.replace(/\s+/g, " "), { lang, theme: "atlas", tokenizeTimeLimit: 0 })
    .flat();
  const text = tokens.map(({ content }) => content).join("");
  let done = 0;
  return runsOf(tokens)
    .map(([length, className]) => {
      done += length;
      const html = escapeText(text.slice(done - length, done));
      return className ? `<i class="${className}">${html}</i>` : html;
    })
    .join("");
}
