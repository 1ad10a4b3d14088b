import type { Source } from "../../model/atlas.ts";
import { grammarFor } from "../colour/grammars.ts";
import { signatureHtml } from "../colour/signatures.ts";
import { escapeText } from "../text/html.ts";

const LONGEST_LINE = 160;
/** Lines are coloured one by one, and so a snippet ends where a long string or comment begins. */
const OPENS_PROSE = /^\s*(?:[a-z]{0,2}(?:"""|''')|\/\*)/;

/** A few lines of a module, coloured and moved to the margin. Three dots say that there is more. */
export function snippetHtml(
  { path, text }: Source,
  language: string,
  { line, endLine }: { line: number; endLine: number },
  mostLines: number,
): string {
  const lines = text.split("\n", Math.min(endLine, line + mostLines - 1)).slice(line - 1);
  const prose = lines.findIndex((each, index) => index > 0 && OPENS_PROSE.test(each));
  const shown = (prose < 0 ? lines : lines.slice(0, prose)).map((each) => each.replaceAll("\t", "  ").trimEnd());
  while (shown.at(-1) === "") shown.pop();
  const margin = Math.min(...shown.filter(Boolean).map((each) => each.search(/\S/)));
  const html = shown.map((each) => {
    const code = each.trimStart();
    const cut = code.length > LONGEST_LINE ? `${[...code.slice(0, LONGEST_LINE)].slice(0, -1).join("")}…` : code;
    const indent = " ".repeat(Math.max(0, each.length - code.length - margin));
    // A signature's spaces are squeezed, which would change what a string says.
    return (
      indent +
      (/\s\s/.test(cut) && /["'`]/.test(cut) ? escapeText(cut) : signatureHtml(cut, grammarFor(path, language)))
    );
  });
  return [...html, ...(line + shown.length <= endLine ? ['<i class="c">⋯</i>'] : [])].join("\n");
}
