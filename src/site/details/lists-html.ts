import { symbolId } from "../../model/ids.ts";
import { baseNameOf } from "../../model/paths.ts";
import { moduleHref, symbolHref } from "../routes.ts";
import { itemsHtml, unlistedHtml } from "../text/fold-html.ts";
import { type Content, Html, html, linkHtml } from "../text/html.ts";
import { lineHrefAmong } from "../text/line-href.ts";
import { nearRowHtml } from "../text/near-html.ts";
import { count } from "../text/numbers.ts";
import type { Details, ImpactLevel, NeighbourRow, Row, Unbound } from "./format.ts";

/** The rows of a symbol's callers, callees and bases. */
export function neighboursHtml(rows: Row[], details: Details): Html {
  const itemOf = (item: Row[2][number]): Content =>
    typeof item === "string" ? item : "what" in item ? unboundHtml(item) : neighbourHtml(item, details);
  return html`${rows.map(([label, total, items]) => nearRowHtml(label, total, items.map(itemOf)))}`;
}

const unboundHtml = ({ what, places }: Unbound): Html =>
  html`${what}<small>${places.map(([label, href]) => [" ", linkHtml(href ?? undefined, label)])}</small>`;

function neighbourHtml(neighbour: NeighbourRow, { path, lineTargets, badges }: Details): Html {
  const [name, itsFile, other, line, otherSites, badge] = neighbour;
  const statedIn = other ?? itsFile ?? "";
  const file = itsFile === "" ? path : itsFile;
  const link: Content =
    file === null ? name : linkHtml(symbolHref(name ? symbolId(file, name) : file, file, path), name || "(top level)");
  const place = linkHtml(lineHrefAmong(lineTargets, statedIn || path, line, path), `${baseNameOf(statedIn)}:${line}`);
  const itsBadge = badges[badge];
  return html`${link} ${itsBadge && [new Html(itsBadge), " "]}<small>${place}${otherSites > 0 && ` +${otherSites}`}</small>`;
}

export function hopHtml([, total, modules, uncertain]: ImpactLevel, here: string): Html {
  const items = modules.map((file, at) => [
    linkHtml(moduleHref(file, here), file),
    uncertain.includes(at) && html`<em>uncertain</em>`,
  ]);
  return html`<ul>${itemsHtml(items)}</ul>${unlistedHtml(total - items.length)}`;
}

const DEPTHS = ["Directly", "Two hops away", "Three hops away"];

export function impactHtml({ path, impact }: Details): Html {
  const foldOf = (hop: ImpactLevel): Html => html`
    <details class="hop">
      <summary>${DEPTHS[hop[0] - 1]} <small>${count(hop[1], "module")}</small></summary>
      ${hopHtml(hop, path)}
    </details>`;
  const none = html`<p class="quiet">No other module, by any import or call that was resolved.</p>`;
  const column = (title: string, hops: ImpactLevel[]): Html =>
    html`<div><h3>${title}</h3>${hops.length > 0 ? hops.map(foldOf) : none}</div>`;
  return html`
    <div class="columns">
      ${column("A change here can break", impact.dependents)}
      ${column("It can be broken by", impact.dependencies)}
    </div>`;
}
