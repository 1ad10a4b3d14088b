import { packable } from "../lean/pack.ts";
import { number } from "./numbers.ts";

export interface Folding {
  shown?: number;
  /** How many there are in all, if the items are already cut. */
  total?: number;
  class?: string;
  ordered?: boolean;
  /** Its items hold no anchor, and so what is folded may be packed. */
  packed?: boolean;
}

/** Past this a list only adds weight, so it is cut and says so. */
export const LONGEST_LIST = 1000;

export const unlistedHtml = (left: number): string =>
  left > 0 ? `<p class="quiet">${number(left)} of them are not listed here.</p>` : "";

/** A list that shows its first items, which are HTML, and folds the rest. */
export function foldHtml(
  items: string[],
  { shown = 8, total = items.length, class: className = "rows", ordered, packed }: Folding,
): string {
  const split = items.length > shown + 2 ? shown : items.length;
  const tag = ordered ? "ol" : "ul";
  const list = (part: string[], start = "") =>
    `<${tag} class="${className}"${start}>${part.map((html) => `<li>${html}`).join("")}</${tag}>`;
  const first = list(items.slice(0, split));
  if (total <= split) return first;
  const rest = list(items.slice(split), ordered ? ` start="${split + 1}"` : "") + unlistedHtml(total - items.length);
  return `${first}<details><summary>${number(total - split)} more</summary>${packed ? packable(rest) : rest}</details>`;
}
