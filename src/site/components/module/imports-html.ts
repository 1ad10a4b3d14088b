import type { Impact } from "../../../analysis/schema.ts";
import type { Edge } from "../../../model/graph.ts";
import { meaningOfRule } from "../../../model/rules.ts";
import { countOfHidden } from "../../../report/wording/hidden-uses.ts";
import type { Module } from "../../../views/modules/schema.ts";
import { isOutsidePackage } from "../../data/atlas.ts";
import { importsAmong } from "../../data/relations.ts";
import { packageHref } from "../../routes.ts";
import { badgeHtml } from "../../services/html.ts";
import { foldHtml, itemsHtml, LONGEST_LIST, unfoldedAmong, unlistedHtml } from "../../text/fold-html.ts";
import { type Content, type Html, html, NOTHING, tagHtml } from "../../text/html.ts";
import { lineLinkHtml, markedHtml, moduleLinkHtml } from "../../text/links-html.ts";
import { count, number } from "../../text/numbers.ts";
import { IMPORT_TIMINGS } from "../../text/wording.ts";

const HOPS = ["Directly", "Two hops away", "Three hops away"];

/** One edge for each thing at the other end. */
export const importsOf = ({ edges }: Module): Edge[] => importsAmong(edges, (edge) => edge.to);
export const importersOf = ({ incoming }: Module): Edge[] => importsAmong(incoming, (edge) => edge.file);

function rowOf(edge: Edge, other: string, here: string): Content {
  const { kind, from, scope, to, timing, certainty, rule } = edge;
  return [
    scope === "project"
      ? moduleLinkHtml(other, here)
      : markedHtml("path", scope === "external" && isOutsidePackage(to) ? packageHref(to) : "", to),
    scope === "external" && tagHtml("outside"),
    timing && timing !== "load" && tagHtml(IMPORT_TIMINGS[timing]),
    certainty === "unresolved" && html`<span class="tag maybe" title="${meaningOfRule(rule)}">${certainty}</span>`,
    badgeHtml({ kind, from, to, certainty, rule }),
    lineLinkHtml(edge, here, true),
  ];
}

export function importsHtml(imports: Edge[], here: string): Html {
  if (imports.length === 0) return html`<p class="quiet">It imports nothing.</p>`;
  const rows = imports.slice(0, LONGEST_LIST).map((edge) => rowOf(edge, edge.to, here));
  return foldHtml(rows, { total: imports.length });
}

const importerListHtml = (importers: Edge[], here: string): Html =>
  html`<ul class="rows">${itemsHtml(importers.map((edge) => rowOf(edge, edge.file, here)))}</ul>`;

/** The first few. The others load with the page's details. */
export function importersHtml(importers: Edge[], here: string): Html {
  if (importers.length === 0) return html`<p class="quiet">No analysed module imports it.</p>`;
  const split = unfoldedAmong(importers.length);
  const left = importers.length - split;
  return html`
    ${importerListHtml(importers.slice(0, split), here)}
    ${left > 0 && html`<details><summary>${number(left)} more</summary><p data-later="importers"></p></details>`}`;
}

/** Where else a module with few importers is named. */
export function hiddenImportersHtml({ file: { path }, hiddenUses = [] }: Module): Html {
  const notes = hiddenUses
    .filter(({ id }) => id === path)
    .map((use) => {
      const links = use.places.map((place, at) => [at > 0 && ", ", lineLinkHtml(place, path)]);
      return html`<p class="quiet">It may be used in ${countOfHidden(use)}: ${links}${use.count > links.length && ", …"}</p>`;
    });
  return html`${notes}`;
}

export function foldedImportersHtml(module: Module): Html {
  const importers = importersOf(module);
  const folded = importers.slice(unfoldedAmong(importers.length), LONGEST_LIST);
  if (folded.length === 0) return NOTHING;
  return html`${importerListHtml(folded, module.file.path)}${unlistedHtml(importers.length - LONGEST_LIST)}`;
}

/** The counts. The lists load with the page's details. */
export function impactHtml(impact: Impact): Html {
  if (impact.length === 0) return html`<p class="quiet">No other module, by any import or call that was resolved.</p>`;
  const hops = impact.map(
    ({ depth, total }) => html`
      <details class="hop">
        <summary>${HOPS[depth - 1]} <small>${count(total, "module")}</small></summary>
        <p data-later></p>
      </details>`,
  );
  return html`${hops}`;
}
