import type { Edge } from "../../../model/graph.ts";
import { qualifiedNameOf } from "../../../model/ids.ts";
import { isModule } from "../../data/atlas.ts";
import type { Neighbours, Relation, RelationRow } from "../../data/relations.ts";
import { symbolHref } from "../../routes.ts";
import { relationsAround } from "../../services/data.ts";
import { badgeHtml, endHtml, placeHtml } from "../../services/html.ts";
import { escapeText, linkHtml } from "../../text/html.ts";
import { number } from "../../text/numbers.ts";

const SHOWN = 6;
const LONGEST_ROW = 200;

/** A symbol's entities, callers, callees and bases, for the page of the module `here`. */
export function neighboursHtml({ rows, unresolved }: Neighbours, id: string, here: string): string {
  const html = [
    ...relationsAround(id).map(({ label, direction, relations }) =>
      rowHtml(
        label,
        relations,
        (each) => `${endHtml(each, direction, here)} ${badgeHtml(each)} <small>${placeHtml(each, here)}</small>`,
      ),
    ),
    ...rows.map(({ label, direction, relations }) =>
      rowHtml(label, relations, (relation) => relationHtml(relation, direction, here)),
    ),
  ];
  if (unresolved.length > 0) html.push(rowHtml("Unresolved", unresolved, escapeText));
  return html.length > 0 ? `<dl class="near">${html.join("")}</dl>` : "";
}

function rowHtml<T>(label: string, items: T[], itemHtml: (item: T) => string): string {
  const list = (part: T[]) => `<ul>${part.map((item) => `<li>${itemHtml(item)}`).join("")}</ul>`;
  if (items.length <= SHOWN + 2) return `<dt>${label}<dd>${list(items)}`;
  const cut =
    items.length > LONGEST_ROW ? `<p>${number(items.length - LONGEST_ROW)} of them are not listed here.</p>` : "";
  const rest = `<summary>${number(items.length - SHOWN)} more</summary>${list(items.slice(SHOWN, LONGEST_ROW))}${cut}`;
  return `<dt>${label}<dd>${list(items.slice(0, SHOWN))}<details>${rest}</details>`;
}

function relationHtml({ edge, sites }: Relation, direction: RelationRow["direction"], here: string): string {
  const [id, file] = direction === "out" ? [edge.to, edge.toFile] : [edge.from, edge.fromFile ?? edge.file];
  const name =
    file && isModule(file)
      ? linkHtml(symbolHref(id, file, here), id === file ? "(top level)" : qualifiedNameOf(id, file))
      : escapeText(outsideName(edge));

  const site = `<small>${placeHtml(edge, here)}${sites > 1 ? ` +${sites - 1}` : ""}</small>`;
  return [name, badgeHtml(edge), site].filter(Boolean).join(" ");
}

const outsideName = ({ scope, to, name }: Edge): string =>
  scope === "external" && name && name !== to ? `${name} (${to})` : to;
