import type { Edge } from "../../../model/graph.ts";
import { meaningOfRule } from "../../../model/rules.ts";
import { countOfHidden } from "../../../report/wording/hidden-uses.ts";
import type { Module } from "../../../views/modules/schema.ts";
import { isOutsidePackage } from "../../data/atlas.ts";
import { importsAmong } from "../../data/relations.ts";
import { packageHref } from "../../routes.ts";
import { badgeHtml } from "../../services/html.ts";
import { foldHtml, LONGEST_LIST } from "../../text/fold-html.ts";
import { type Content, type Html, html, NOTHING, tagHtml } from "../../text/html.ts";
import { lineLinkHtml, markedHtml, moduleLinkHtml } from "../../text/links-html.ts";
import { IMPORT_TIMINGS } from "../../text/wording.ts";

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

export function importersHtml(module: Module): Html {
  const importers = importersOf(module);
  const rows = importers.slice(0, LONGEST_LIST).map((edge) => rowOf(edge, edge.file, module.file.path));
  return rows.length > 0 ? foldHtml(rows, { total: importers.length }) : NOTHING;
}
