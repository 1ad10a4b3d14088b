import { type Content, type Html, html } from "./html.ts";
import { number } from "./numbers.ts";

export interface Folding {
  shown?: number;
  /** How many there are in all, if the items are already cut. */
  total?: number;
  class?: string;
  ordered?: boolean;
}

/** Past this a list only adds weight, so it is cut and says so. */
export const LONGEST_LIST = 1000;

export const unlistedHtml = (left: number): Content =>
  left > 0 && html`<p class="quiet">${number(left)} of them are not listed here.</p>`;

/** How many items stand before the fold. One or two more are not worth folding. */
export const unfoldedAmong = (length: number, shown = 8): number => (length > shown + 2 ? shown : length);

export const itemsHtml = (items: Content[]): Html[] => items.map((item) => html`<li>${item}`);

/** A list that shows its first items and folds the rest. */
export function foldHtml(
  items: Content[],
  { shown, total = items.length, class: className = "rows", ordered }: Folding,
): Html {
  const split = unfoldedAmong(items.length, shown);
  const list = (from: number, to?: number): Html => {
    const rows = itemsHtml(items.slice(from, to));
    return ordered
      ? html`<ol class="${className}" start="${from + 1}">${rows}</ol>`
      : html`<ul class="${className}">${rows}</ul>`;
  };
  if (total <= split) return list(0);
  return html`
    ${list(0, split)}
    <details><summary>${number(total - split)} more</summary>${list(split)}${unlistedHtml(total - items.length)}</details>`;
}
