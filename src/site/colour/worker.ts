import { createHighlighterCore, type GrammarState, type LanguageRegistration } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";
import { memoize } from "../../model/collections.ts";
import { downloadJsonAt } from "../browser/download.ts";
import { type ColourRun, runsOf, theme } from "./theme.ts";

export interface ColourRequest {
  id: number;
  lines: string[];
  grammar: string;
  grammarUrl: string;
}

/** The next lines of a request. */
export interface ColouredLines {
  id: number;
  lines: ColourRun[][];
}

const LINES_PER_BATCH = 200;
const LONGEST_COLOURED_LINE = 2000;

const highlighterAt = memoize(async (grammarUrl: string) => {
  const langs = await downloadJsonAt<LanguageRegistration[]>(grammarUrl);
  return createHighlighterCore({ themes: [theme], langs, engine: createJavaScriptRegexEngine({ forgiving: true }) });
});

self.addEventListener("message", async ({ data: { id, lines, grammar, grammarUrl } }: MessageEvent<ColourRequest>) => {
  const highlighter = await highlighterAt(grammarUrl);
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
    self.postMessage({ id, lines: tokens.map(runsOf) } satisfies ColouredLines);
  }
});
