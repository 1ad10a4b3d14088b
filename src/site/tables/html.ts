import { entityOf } from "../services/data.ts";
import { entityHtml } from "../services/html.ts";
import { type Html, html } from "../text/html.ts";

export const nameHtml = (name: string): Html => html`<span class="name">${name}</span>`;

/** The table that a key leads to, which may not be on the map. */
export function targetHtml(table: string): Html {
  const entity = entityOf(table);
  return entity ? entityHtml(entity) : nameHtml(table);
}
