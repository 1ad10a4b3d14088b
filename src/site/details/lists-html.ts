import { symbolId } from "../../model/ids.ts";
import { baseNameOf } from "../../model/paths.ts";
import { moduleHref, symbolHref } from "../routes.ts";
import { itemsHtml, unfoldedAmong, unlistedHtml } from "../text/fold-html.ts";
import { type Content, Html, html, linkHtml } from "../text/html.ts";
import { lineHrefAmong } from "../text/line-href.ts";
import { number } from "../text/numbers.ts";
import type { Details, Hop, Neighbour, Row } from "./format.ts";

const SHOWN = 6;

/** A symbol's entities, callers, callees and bases. */
export function neighboursHtml(rows: Row<string>[], details: Details): Html {
  const listHtml = (items: Row<string>[2]): Html =>
    html`<ul>${itemsHtml(items.map((item) => (typeof item === "string" ? new Html(item) : neighbourHtml(item, details))))}</ul>`;
  const terms = rows.map(([label, total, items]) => {
    const split = unfoldedAmong(total, SHOWN);
    const rest = total > split && [listHtml(items.slice(split)), unlistedHtml(total - items.length)];
    return html`
      <dt>${label}
      <dd>
        ${listHtml(items.slice(0, split))}
        ${rest && html`<details><summary>${number(total - split)} more</summary>${rest}</details>`}`;
  });
  return html`<dl class="near">${terms}</dl>`;
}

function neighbourHtml(neighbour: Neighbour, { path, lineTargets, badges }: Details): Html {
  const [name, itsFile, statedIn, line, otherSites, badge] = neighbour;
  const file = itsFile === "" ? path : itsFile;
  const link: Content =
    file === null ? name : linkHtml(symbolHref(name ? symbolId(file, name) : file, file, path), name || "(top level)");
  const place = linkHtml(lineHrefAmong(lineTargets, statedIn || path, line, path), `${baseNameOf(statedIn)}:${line}`);
  const itsBadge = badges[badge];
  return html`${link} ${itsBadge && [new Html(itsBadge), " "]}<small>${place}${otherSites > 0 && ` +${otherSites}`}</small>`;
}

export function hopHtml([total, certain, uncertain]: Hop, here: string): Html {
  const link = (file: string): Html => linkHtml(moduleHref(file, here), file);
  const items = [...certain.map(link), ...uncertain.map((file) => html`${link(file)}<em>uncertain</em>`)];
  return html`<ul>${itemsHtml(items)}</ul>${unlistedHtml(total - items.length)}`;
}
