import { groupBy, unique } from "../../model/collections.ts";
import type { SourceLink } from "../../model/graph.ts";
import type { ModuleSource } from "../../views/modules/schema.ts";
import { type Content, type Html, html } from "./html.ts";

// This runs in the browser too, which adds the links to a module's source.

export type NameLink = [line: number, column: number, length: number, href: string, certain: 0 | 1];

export const nameLinksOf = ({ links }: ModuleSource, hrefOf: (link: SourceLink) => string | undefined): NameLink[] =>
  links.flatMap((link): NameLink[] => {
    const href = hrefOf(link);
    return href ? [[link.line, link.column, link.length, href, link.certain ? 1 : 0]] : [];
  });

const linesOf = (text: string): string[] => text.replace(/\r?\n$/, "").split(/\r?\n/);

/**
 * A whole file, as one element from each of the lines `starts` to the next. An element for every line would add 40% to
 * the text, so browser/source.ts splits the runs. It also turns back the tabs that stand for indentation here.
 */
export function runsHtml(text: string, starts: number[]): Html {
  const hasTabs = text.includes("\t");
  const lines = linesOf(hasTabs ? text : text.replace(/^(?: {4})+/gm, (spaces) => "\t".repeat(spaces.length / 4)));
  const firsts = unique([1, ...starts.filter((line) => line <= lines.length)]).sort((a, b) => a - b);
  const runs = firsts.map((first, at) => {
    const run = lines.slice(first - 1, (firsts[at + 1] ?? Infinity) - 1).join("\n");
    return html`<b id=L${first}>${`${run}\n`}</b>`;
  });
  return html`<pre class="runs${!hasTabs && " spaces"}">${runs}</pre>`;
}

/** One element for each line, with resolved names as links. */
export function linesHtml(text: string, links: NameLink[]): Html[] {
  const linksByLine = groupBy(links, ([line]) => line);
  return linesOf(text).map((line, at) => html`<b id=L${at + 1}>${lineHtml(`${line}\n`, linksByLine.get(at + 1))}</b>`);
}

export function lineHtml(line: string, links?: NameLink[]): Content {
  if (!links) return line;
  const parts: Content[] = [];
  let done = 0;
  for (const [, column, length, href, certain] of links.toSorted((a, b) => a[1] - b[1] || b[4] - a[4])) {
    const name = line.slice(column, column + length).trimEnd();
    if (!name || column < done) continue;
    const doubt = !certain && html` class="maybe" title="Possible target"`;
    parts.push(line.slice(done, column), html`<a href="${href}"${doubt}>${name}</a>`);
    done = column + name.length;
  }
  return [parts, line.slice(done)];
}
