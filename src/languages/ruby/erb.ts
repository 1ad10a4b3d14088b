import type { Facts } from "../contract/facts.ts";
import type { Span } from "../shared/facts-builder.ts";
import { blank, LineIndex } from "../shared/lines.ts";
import { closerIn, hashOfTemplate } from "../shared/templates/facts.ts";
import { extractRuby } from "./extract.ts";

/** In ERB a comment ends with its tag, and in Ruby it would hide the next tag on its line. */
const LAST_COMMENT = /(?<=^|\s)#(?!\{)[^\n"']*$|(?<=^|\n)[ \t]*#[^\n]*$/;

/** `render @order.items` chooses its partial by a value, of which only the name is in sight. */
const RENDERED = /\brender[ (] *(?:@?\w+\.)*@?([a-z_]\w*)(?= *[,;)]| +(?:if|unless)\b)/g;

/** ERB is Ruby between `<%` and `%>`. With the rest blanked, every name keeps its line and column. */
export async function extractErb(text: string): Promise<Facts> {
  const closerAfter = closerIn(text);
  const comments: Span[] = [];
  const opener = /<%(?!%)(#|={0,2}-?)/g;
  let code = "";
  for (let found = opener.exec(text); found; found = opener.exec(text)) {
    const start = opener.lastIndex;
    const end = closerAfter("%>", start) ?? text.length;
    opener.lastIndex = end;
    if (found[1] === "#") comments.push({ start: found.index, end: end + 2 });
    else {
      const inside = text.slice(start, end).replace(/-$/, " ").replace(LAST_COMMENT, blank);
      code += `${blank(text.slice(code.length, start))}${inside};`;
    }
  }
  const facts = await extractRuby(code + blank(text.slice(code.length)));
  const lines = new LineIndex(text);
  const records = [...code.matchAll(RENDERED)].map(({ 1: name = "", index }) => ({
    kind: "record",
    name,
    line: lines.line(index),
  }));
  const writtenNames = [...(facts.writtenNames ?? []), ...records];
  return Object.assign(facts, {
    writtenNames,
    codeHash: hashOfTemplate(text, comments),
    doc: undefined,
    main: undefined,
  });
}
