import type { ModuleSource } from "../../views/modules/schema.ts";
import { codeHtml } from "../colour/code-html.ts";
import { type Html, html, joined } from "../text/html.ts";

const LONGEST_LINE = 160;
/** A snippet ends where a long string or comment begins. */
const OPENS_PROSE = /^\s*(?:[a-z]{0,2}(?:"""|''')|\/\*)/;

/** A few lines of a module, moved to the margin. Three dots say that there is more. */
export function snippetHtml(
  { path, text }: ModuleSource,
  language: string,
  { line, endLine }: { line: number; endLine: number },
  mostLines: number,
): Html {
  const lines = text.split("\n", Math.min(endLine, line + mostLines - 1)).slice(line - 1);
  const prose = lines.findIndex((each, index) => index > 0 && OPENS_PROSE.test(each));
  const shown = (prose < 0 ? lines : lines.slice(0, prose)).map((each) => each.replaceAll("\t", "  ").trimEnd());
  while (shown.at(-1) === "") shown.pop();
  const margin = Math.min(...shown.filter(Boolean).map((each) => each.search(/\S/)));
  const cut = shown.map((each) => {
    const code = each.trimStart();
    const indent = " ".repeat(Math.max(0, each.length - code.length - margin));
    return indent + (code.length > LONGEST_LINE ? `${[...code.slice(0, LONGEST_LINE)].slice(0, -1).join("")}…` : code);
  });
  const more = line + shown.length <= endLine ? [html`<i class="c">⋯</i>`] : [];
  return codeHtml(joined([...cut, ...more], "\n"), path, language);
}
