import { type Grounding, groundingOfEdge, isInferred, QUALITY_LABELS } from "../../model/grounding.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import { signatureOf } from "../../model/operations.ts";
import { baseNameOf } from "../../model/paths.ts";
import type { Reviewable } from "../../model/review.ts";
import type { Entity, Place, Relation } from "../../model/services.ts";
import { isModule } from "../data/atlas.ts";
import { lineHref } from "../data/source-links.ts";
import { reviewOf, STATUSES } from "../review/data.ts";
import { entityHref, groundingHref, pageHref, symbolHref } from "../routes.ts";
import { type Html, html, joined, linkHtml, NOTHING } from "../text/html.ts";
import { type Direction, entityOf } from "./data.ts";

// A large site has a badge for every possible call, so these are templates and not components.

/** With its id or its ends, its badge also says what people decided. */
export type Fact = ({ grounding: Grounding } | { certainty: string; rule: string }) & (Reviewable | object);

/** A fact's badge; nothing for one that is not inferred. Without `at`, opening it takes the line link beside it. */
export function badgeHtml(fact: Fact, at?: Place): Html {
  if (!isInferred(fact)) return NOTHING;
  const { quality, source, evidence } = "grounding" in fact ? fact.grounding : groundingOfEdge(fact);
  const why = [quality, source, ...evidence.extractors, ...(evidence.fallbacksApplied ?? [])].join(" ");
  const href = at && lineHref(at.file, at.line);
  const more = [
    at && html` data-at="${at.file}:${at.line}"`,
    href && html` data-href="${href}"`,
    evidence.mergedFrom && html` data-merged="${evidence.mergedFrom.join(", ")}"`,
  ];
  return html`
    <a class="badge" href="${groundingHref()}" data-why="${why}"${more}>${QUALITY_LABELS[quality]}</a>
    ${verdictHtml(fact)}`;
}

/** What people decided, as a link to their reasons. */
function verdictHtml(fact: Fact): Html {
  const item = "id" in fact || "from" in fact ? reviewOf(fact as Reviewable) : undefined;
  if (!item || item.status === "usable") return NOTHING;
  const { look, label } = STATUSES[item.status];
  return html` <a class="${look}" href="${pageHref(`review/#${item.id}`)}">${label}</a>`;
}

/** A name of up to this many characters stays on one line. */
const SHORT_NAME = 28;

/** A long name may wrap, but only between its parts. */
const breakable = (name: string): Html | string =>
  name.length <= SHORT_NAME ? name : html`${joined(name.split(/(?<=.[/._])/), html`<wbr>`)}`;

export function entityHtml(entity: Entity): Html {
  const { id, kind, name } = entity;
  const { method, target } = signatureOf(entity).operation;
  const label = kind === "endpoint" ? html`<b>${method}</b> ${breakable(target)}` : breakable(name);
  return html`<a class="entity" href="${entityHref(id)}">${label}</a>`;
}

/** The other end of a relation: an entity, or code. */
export function endHtml({ from, to, codeFile }: Relation, direction: Direction, here?: string): Html {
  const id = direction === "out" ? to : from;
  const entity = entityOf(id);
  if (entity) return entityHtml(entity);
  const file = codeFile ?? id;
  const name = id === file ? baseNameOf(file) : qualifiedNameOf(id, file);
  return linkHtml(isModule(file) ? symbolHref(id, file, here) : undefined, breakable(name));
}

/** A line, on the page of the module `here`. */
export const placeHtml = ({ file, line }: Place, here: string): Html =>
  linkHtml(lineHref(file, line, here), `${file === here ? "" : baseNameOf(file)}:${line}`);

export const nameHtml = (name: string): Html => html`<span class="name">${name}</span>`;

/** The table that a key leads to, which may not be on the map. */
export function targetHtml(table: string): Html {
  const entity = entityOf(table);
  return entity ? entityHtml(entity) : nameHtml(table);
}
