import type { Source } from "../../model/atlas.ts";
import { groupBy } from "../../model/collections.ts";
import type { SourceLink } from "../../model/graph.ts";
import { escapeAttribute, escapeText } from "./html.ts";

// This runs in the browser too, where a very large atlas adds the links to its source.

export type NameLink = [line: number, column: number, length: number, href: string, certain: 0 | 1];

export const nameLinksOf = ({ links }: Source, hrefOf: (link: SourceLink) => string | undefined): NameLink[] =>
  links.flatMap((link): NameLink[] => {
    const href = hrefOf(link);
    return href ? [[link.line, link.column, link.length, href, link.certain ? 1 : 0]] : [];
  });

/** One element for each line, with resolved names as links. There may be millions, so it is the shortest that will do. */
export function linesHtml(text: string, links: NameLink[]): string[] {
  const linksByLine = groupBy(links, ([line]) => line);
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  return lines.map((line, index) => `<b id=L${index + 1}>${lineHtml(line, linksByLine.get(index + 1))}\n</b>`);
}

export function lineHtml(line: string, links?: NameLink[]): string {
  if (!links) return escapeText(line);
  let html = "";
  let done = 0;
  for (const [, column, length, href, certain] of links.toSorted((a, b) => a[1] - b[1] || b[4] - a[4])) {
    const name = line.slice(column, column + length);
    if (!name || column < done) continue;
    const doubt = certain ? "" : ' class="maybe" title="Possible target"';
    html += `${escapeText(line.slice(done, column))}<a href="${escapeAttribute(href)}"${doubt}>${escapeText(name)}</a>`;
    done = column + length;
  }
  return html + escapeText(line.slice(done));
}
