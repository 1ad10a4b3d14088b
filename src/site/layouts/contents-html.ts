import { packable } from "../lean/pack.ts";
import { escapeAttribute, escapeText } from "../text/html.ts";
import type { NavLink } from "./navigation.ts";

export interface ContentsLink extends NavLink {
  nested?: boolean;
}

const itemHtml = ({ label, href, nested }: ContentsLink): string =>
  `<a href="${escapeAttribute(href)}"${nested ? ' class="in"' : ""}>${escapeText(label)}</a>`;

/** The nested links at the end are a module's symbols, and most of the weight. */
export function contentsHtml(links: ContentsLink[]): string {
  const items = links.map(itemHtml);
  const symbolsAt = links.findLastIndex(({ nested }) => !nested) + 1;
  return `<p>On this page</p>${items.slice(0, symbolsAt).join("")}${packable(items.slice(symbolsAt).join(""))}`;
}
