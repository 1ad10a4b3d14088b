import { groupBy } from "../../../model/collections.ts";
import type { Edge, SymbolRecord } from "../../../model/graph.ts";
import { anchorOf, qualifiedNameOf } from "../../../model/ids.ts";
import { foldMembers, type Module } from "../../../views/modules/schema.ts";
import { onOneLine } from "../../colour/code-html.ts";
import { lineHref } from "../../data/source-links.ts";
import { narrationHtml } from "../../review/narration-html.ts";
import { symbolHref } from "../../routes.ts";
import { relationsAround, rolesOf } from "../../services/data.ts";
import { badgeHtml, endHtml, placeHtml } from "../../services/html.ts";
import { docHtml } from "../../text/doc-html.ts";
import { type Content, type Html, html } from "../../text/html.ts";
import { LONGEST_ROW, nearRowHtml } from "../../text/near-html.ts";
import { count } from "../../text/numbers.ts";
import { fieldsHtml } from "./fields-html.ts";

// Symbols are much of a large site, so their markup is terse: details/show.ts adds the rest, and code.css goes by its shape.

const sectionsOf = (symbols: SymbolRecord[]): ReturnType<typeof foldMembers> =>
  foldMembers(symbols.toSorted((a, b) => a.startLine - b.startLine || b.endLine - a.endLine));

export function inPageOrder(symbols: SymbolRecord[]): SymbolRecord[] {
  const { sections, membersOf } = sectionsOf(symbols);
  return sections.flatMap((symbol) => [symbol, ...membersOf(symbol.id)]);
}

export function symbolsHtml(module: Module): Html {
  const { path, language } = module.file;
  const { sections: owners, membersOf } = sectionsOf(module.symbols);
  const aboutMember = ({ id, doc }: SymbolRecord): Content => [
    doc && docBlockHtml(doc, language),
    entitiesHtml(id, path),
  ];
  const classes = owners.filter(({ kind }) => kind === "class");
  const prototypesOf = groupBy(module.prototypes ?? [], ({ line }) =>
    classes.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine),
  );
  const free = prototypesOf.get(undefined);
  let outermost: string | undefined;
  const sections = owners.map((symbol) => {
    if (!symbol.parent) outermost = symbol.id;
    const { id, signature, doc } = symbol;
    return html`
      <section id="${anchorOf(id, path)}">
        ${headerHtml(symbol, path, symbol.parent === outermost)}
        ${signature && html`<pre>${onOneLine(signature)}</pre>`}
        ${doc && docBlockHtml(doc, language)}
        ${narrationHtml("symbol", id, path)}
        ${entitiesHtml(id, path)}
        ${prototypesHtml(prototypesOf.get(symbol), module)}
        ${fieldsHtml(membersOf(id), aboutMember)}
      </section>`;
  });
  return html`
    ${free && html`<div><h3>Defined elsewhere</h3>${prototypesHtml(free, module)}</div>`}
    ${sections.length > 0 || free ? sections : html`<p class="quiet">It declares no function, class, type or constant.</p>`}
    ${topLevelHasNeighbours(module) && html`<section id="top-level"><h3>Top-level code</h3>${entitiesHtml(path, path)}</section>`}`;
}

/** A row for each prototype, with its comment and a link to each of its definitions. */
function prototypesHtml(prototypes: Module["prototypes"], { file: { path, language } }: Module): Content {
  const rows = [...groupBy(prototypes ?? [], ({ line }) => line).values()].map((definitions) => {
    const { signature, doc } = definitions[0] ?? {};
    const links = definitions.map(({ id, file }) => html`<a href="${symbolHref(id, file, path)}">${file}</a> `);
    return html`<div><code>${onOneLine(signature ?? "")}</code><span>${links}</span>${doc && docBlockHtml(doc, language)}</div>`;
  });
  return (
    rows.length > 0 &&
    html`<details class="prototypes" open><summary>${count(rows.length, "prototype")}</summary>${rows}</details>`
  );
}

/** The endpoints, tables, channels and settings that a symbol or a file has to do with. */
function entitiesHtml(id: string, here: string): Content {
  const rows = relationsAround(id).map(({ label, direction, relations }) => {
    const items = relations
      .slice(0, LONGEST_ROW)
      .map(
        (each) => html`${endHtml(each, direction, here)} ${badgeHtml(each)} <small>${placeHtml(each, here)}</small>`,
      );
    return nearRowHtml(label, relations.length, items);
  });
  return rows.length > 0 && html`<dl class="near">${rows}</dl>`;
}

function topLevelHasNeighbours({ file: { path }, edges, incoming }: Module): boolean {
  const touches = ({ kind, from, to }: Edge): boolean => kind !== "import" && (from === path || to === path);
  return edges.some(touches) || incoming.some(touches) || relationsAround(path).length > 0;
}

function headerHtml(
  { id, name, kind, parent, line, exported }: SymbolRecord,
  path: string,
  followsOwner: boolean,
): Html {
  const qualified = qualifiedNameOf(id, path);
  const prefix = parent ? `${qualifiedNameOf(parent, path)}.` : "";
  const owner = qualified.startsWith(prefix) ? prefix : "";
  // Under its owner's heading, a member gets that name from details/show.ts.
  const label = [owner && !followsOwner && html`<i>${owner}</i>`, qualified.slice(owner.length) || name];
  const href = lineHref(path, line, path);
  return html`
    ${parent ? html`<h4>${label}</h4>` : html`<h3>${label}</h3>`}
    ${exported ? kind : `internal ${kind}`}
    ${rolesHtml(id, path)}
    ${href ? html`<a href="${href}">${line}</a>` : html`<span>${line}</span>`}`;
}

/** A tag for each kind of role that a symbol or a file has. */
export function rolesHtml(target: string, here: string): Html {
  const roles = [...groupBy(rolesOf(target), ({ role }) => role).values()].flatMap((same) => same.slice(0, 1));
  const tags = roles.map(({ role, rule, file, line }) => {
    const href = lineHref(file, line, here);
    const label = role === "ui" ? "UI" : role;
    return html`<a class="tag"${href && html` href="${href}"`} title="${rule}, at ${file}:${line}">${label}</a>`;
  });
  return html`${tags}`;
}

export function docBlockHtml(doc: string, language: string): Html {
  const { lead, rest } = docHtml(doc, language);
  return html`<div class="doc">${lead}${rest && html`<details><summary>Read more</summary>${rest}</details>`}</div>`;
}
