import { symbolId } from "../../model/ids.ts";
import { baseNameOf } from "../../model/paths.ts";
import { moduleHref, symbolHref } from "../routes.ts";
import { itemsHtml, unlistedHtml } from "../text/fold-html.ts";
import { type Content, Html, html, linkHtml } from "../text/html.ts";
import { lineHrefAmong } from "../text/line-href.ts";
import { nearRowHtml } from "../text/near-html.ts";
import type { Details, Hop, Neighbour, Row, Unbound } from "./format.ts";

/** The rows of a symbol's callers, callees and bases. */
export function neighboursHtml(rows: Row[], details: Details): Html {
  const itemOf = (item: Row[2][number]): Content =>
    typeof item === "string" ? item : "what" in item ? unboundHtml(item) : neighbourHtml(item, details);
  return html`${rows.map(([label, total, items]) => nearRowHtml(label, total, items.map(itemOf)))}`;
}

const unboundHtml = ({ what, places }: Unbound): Html =>
  html`${what}<small>${places.map(([label, href]) => [" ", linkHtml(href ?? undefined, label)])}</small>`;

function neighbourHtml(neighbour: Neighbour, { path, lineTargets, badges }: Details): Html {
  const [name, itsFile, statedIn, line, otherSites, badge] = neighbour;
  const file = itsFile === "" ? path : itsFile;
  const link: Content =
    file === null ? name : linkHtml(symbolHref(name ? symbolId(file, name) : file, file, path), name || "(top level)");
  const place = linkHtml(lineHrefAmong(lineTargets, statedIn || path, line, path), `${baseNameOf(statedIn)}:${line}`);
  const itsBadge = badges[badge];
  return html`${link} ${itsBadge && [new Html(itsBadge), " "]}<small>${place}${otherSites > 0 && ` +${otherSites}`}</small>`;
}

export function hopHtml([total, modules, uncertain]: Hop, here: string): Html {
  const items = modules.map((file, at) => [
    linkHtml(moduleHref(file, here), file),
    uncertain.includes(at) && html`<em>uncertain</em>`,
  ]);
  return html`<ul>${itemsHtml(items)}</ul>${unlistedHtml(total - items.length)}`;
}
