import { createCssVariablesTheme, type ThemedToken } from "shiki/core";

/** Its colours are only names, which become short classes; styles/code.css gives them light and dark values. */
export const theme = createCssVariablesTheme({ name: "atlas", variablePrefix: "--", fontStyle: false });

const CLASSES: Record<string, string> = {
  "var(--token-keyword)": "k",
  "var(--token-function)": "f",
  "var(--token-constant)": "n",
  "var(--token-string)": "s",
  "var(--token-string-expression)": "s",
  "var(--token-comment)": "c",
};

/** A stretch of one line in one colour. Plain text has the empty class. */
export type ColourRun = [length: number, className: string];

export function runsOf(tokens: ThemedToken[]): ColourRun[] {
  const runs: ColourRun[] = [];
  for (const { content, color } of tokens) {
    const className = CLASSES[color ?? ""] ?? "";
    const last = runs.at(-1);
    if (last?.[1] === className) last[0] += content.length;
    else runs.push([content.length, className]);
  }
  return runs;
}
