import type { Source } from "../../model/atlas.ts";
import { groupBy } from "../../model/collections.ts";
import type { SourceLink } from "../../model/graph.ts";
import { escapeAttribute, escapeText } from "./html.ts";

/** One span for each line, with resolved names as links. A string, since a component for each line costs too much. */
export function sourceHtml({ text, links }: Source, hrefOf: (link: SourceLink) => string | undefined): string {
  const linksByLine = groupBy(links, (link) => link.line);
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  return lines
    .map((line, index) => `<span id="L${index + 1}">${lineHtml(line, linksByLine.get(index + 1), hrefOf)}\n</span>`)
    .join("");
}

function lineHtml(line: string, links: SourceLink[] = [], hrefOf: (link: SourceLink) => string | undefined): string {
  let html = "";
  let done = 0;
  for (const link of links.toSorted((a, b) => a.column - b.column || Number(b.certain) - Number(a.certain))) {
    const href = hrefOf(link);
    const name = line.slice(link.column, link.column + link.length);
    if (!href || !name || link.column < done) continue;
    const doubt = link.certain ? "" : ' class="maybe" title="Possible target"';
    html += `${escapeText(line.slice(done, link.column))}<a href="${escapeAttribute(href)}"${doubt}>${escapeText(name)}</a>`;
    done = link.column + link.length;
  }
  return html + escapeText(line.slice(done));
}
