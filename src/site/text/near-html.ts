import { itemsHtml, unfoldedAmong, unlistedHtml } from "./fold-html.ts";
import { type Content, type Html, html } from "./html.ts";
import { number } from "./numbers.ts";

// The rows under a symbol: its callers, callees and entities. The build writes the rows of its entities, and the browser those of other code.

const SHOWN = 6;
export const LONGEST_ROW = 200;

/** `total` counts the items that were cut off too. */
export function nearRowHtml(label: string, total: number, items: Content[]): Html {
  const split = unfoldedAmong(total, SHOWN);
  const rest =
    total > split &&
    html`
      <details>
        <summary>${number(total - split)} more</summary>
        <ul>${itemsHtml(items.slice(split))}</ul>
        ${unlistedHtml(total - items.length)}
      </details>`;
  return html`<dt>${label}<dd><ul>${itemsHtml(items.slice(0, split))}</ul>${rest}`;
}
