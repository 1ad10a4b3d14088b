import type { SymbolRecord } from "../../../model/graph.ts";
import { anchorOf } from "../../../model/ids.ts";
import { onOneLine } from "../../colour/code-html.ts";
import { lineHref } from "../../data/source-links.ts";
import { type Content, html } from "../../text/html.ts";
import { count } from "../../text/numbers.ts";

function countOf(members: SymbolRecord[]): string {
  const fields = members.filter(({ kind }) => kind === "field").length;
  const counts = [
    [fields, "field"],
    [members.length - fields, "constant"],
  ] as const;
  return counts.flatMap(([many, noun]) => (many > 0 ? count(many, noun) : [])).join(" and ");
}

/** An owner's fields and constants, folded, with a row for each. `more` gives what else is known of one. */
export function fieldsHtml(members: SymbolRecord[], more: (member: SymbolRecord) => Content): Content {
  const rows = members.map((member) => {
    const { id, name, file, line, signature } = member;
    const href = lineHref(file, line, file);
    const place = href ? html`<a href="${href}">${line}</a>` : html`<span>${line}</span>`;
    return html`<div id="${anchorOf(id, file)}"><code>${onOneLine(signature || name)}</code>${place}${more(member)}</div>`;
  });
  return rows.length > 0 && html`<details class="fields"><summary>${countOf(members)}</summary>${rows}</details>`;
}
