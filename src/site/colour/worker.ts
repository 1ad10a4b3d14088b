import { createHighlighterCore, type GrammarState, type LanguageRegistration } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";
import { type Run, runsOf, theme } from "./theme.ts";

export interface ColourRequest {
  lines: string[];
  grammar: string;
  grammarUrl: string;
}

export interface ColouredLines {
  /** The index of the first of them. */
  start: number;
  lines: Run[][];
}

const LINES_PER_BATCH = 200;
const LONGEST_COLOURED_LINE = 2000;

self.addEventListener("message", async ({ data: { lines, grammar, grammarUrl } }: MessageEvent<ColourRequest>) => {
  const langs = (await (await fetch(grammarUrl)).json()) as LanguageRegistration[];
  const engine = createJavaScriptRegexEngine({ forgiving: true });
  const highlighter = await createHighlighterCore({ themes: [theme], langs, engine });

  let grammarState: GrammarState | undefined;
  for (let start = 0; start < lines.length; start += LINES_PER_BATCH) {
    const tokens = highlighter.codeToTokensBase(lines.slice(start, start + LINES_PER_BATCH).join("\n"), {
      lang: grammar,
      theme: "atlas",
      grammarState,
      tokenizeMaxLineLength: LONGEST_COLOURED_LINE,
      tokenizeTimeLimit: 0,
    });
    grammarState = highlighter.getLastGrammarState(tokens);
    self.postMessage({ start, lines: tokens.map(runsOf) } satisfies ColouredLines);
  }
});
