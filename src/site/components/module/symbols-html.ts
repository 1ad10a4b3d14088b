import type { Module } from "../../../model/atlas.ts";
import { groupBy } from "../../../model/collections.ts";
import type { SymbolRecord } from "../../../model/graph.ts";
import { anchorOf, qualifiedNameOf } from "../../../model/ids.ts";
import { grammarFor } from "../../colour/grammars.ts";
import { signatureHtml } from "../../colour/signatures.ts";
import { neighboursIn } from "../../data/relations.ts";
import { lineHref } from "../../data/source-links.ts";
import { isLean, packable } from "../../lean/pack.ts";
import { narrationHtml } from "../../review/narration-html.ts";
import { rolesOf } from "../../services/data.ts";
import { docHtml } from "../../text/doc-html.ts";
import { escapeAttribute, escapeText, linkHtml } from "../../text/html.ts";
import { neighboursHtml } from "./neighbours-html.ts";

// Symbols are most of a large site, so they are strings: a component for each would double the build.

export function symbolsHtml(module: Module): string {
  const { path, language } = module.file;
  const grammar = grammarFor(path, language);
  const neighboursOf = neighboursIn(module);
  const sections = module.symbols
    .toSorted((a, b) => a.startLine - b.startLine || b.endLine - a.endLine)
    .map((symbol) => {
      const { id, parent, signature, doc } = symbol;
      return [
        `<section id="${anchorOf(id, path)}" class="${parent ? "sym in" : "sym"}">`,
        headerHtml(symbol, path),
        signature && `<pre>${signatureHtml(signature, grammar)}</pre>`,
        doc ? docBlockHtml(doc, language) : "",
        narrationHtml("symbol", id, path),
        packable(neighboursHtml(neighboursOf(id), id, path)),
        "</section>",
      ].join("");
    });
  if (sections.length === 0) sections.push('<p class="quiet">It declares no function, class, type or constant.</p>');
  const topLevel = packable(neighboursHtml(neighboursOf(path), path, path));
  const title = '<header><h3><a href="#top-level">Top-level code</a></h3></header>';
  return sections.join("") + (topLevel && `<section id="top-level" class="sym">${title}${topLevel}</section>`);
}

function headerHtml({ id, name, kind, parent, line, exported }: SymbolRecord, path: string): string {
  const qualified = qualifiedNameOf(id, path);
  const prefix = parent ? `${qualifiedNameOf(parent, path)}.` : "";
  const owner = qualified.startsWith(prefix) ? prefix : "";
  const label = (owner && `<span>${escapeText(owner)}</span>`) + escapeText(qualified.slice(owner.length) || name);
  const title = parent ? "h4" : "h3";
  const href = lineHref(path, line, path);
  return [
    `<header><${title}>${isLean ? label : `<a href="#${anchorOf(id, path)}">${label}</a>`}</${title}>`,
    `<small>${exported ? kind : `internal ${kind}`}</small>`,
    rolesHtml(id, path),
    href ? linkHtml(href, `line ${line}`) : `<span>line ${line}</span>`,
    "</header>",
  ].join("");
}

/** A tag for each kind of role that a symbol or a file has. */
export function rolesHtml(target: string, here: string): string {
  const roles = [...groupBy(rolesOf(target), ({ role }) => role).values()].flatMap((same) => same.slice(0, 1));
  const tags = roles.map(({ role, rule, file, line }) => {
    const href = lineHref(file, line, here);
    const title = escapeAttribute(`${rule}, at ${file}:${line}`);
    return `<a class="tag"${href ? ` href="${escapeAttribute(href)}"` : ""} title="${title}">${role === "ui" ? "UI" : role}</a>`;
  });
  return tags.join("");
}

export function docBlockHtml(doc: string, language: string): string {
  const { lead, rest } = docHtml(doc, language);
  return `<div class="doc">${lead}${rest ? `<details><summary>Read more</summary>${rest}</details>` : ""}</div>`;
}
