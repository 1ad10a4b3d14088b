import { type Content, type Html, html } from "../text/html.ts";
import { snippetGrammarFor } from "./grammars.ts";

/** A few lines from a file, which the browser colours once they are in view. */
export function codeHtml(code: Content, path: string, language: string): Html {
  const grammar = snippetGrammarFor(path, language);
  return html`<pre${grammar && html` data-grammar="${grammar}"`}>${code}</pre>`;
}

export const onOneLine = (code: string): string => code.replace(/\s+/g, " ");
