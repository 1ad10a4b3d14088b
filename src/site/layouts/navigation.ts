import { baseNameOf, foldersAbove } from "../../model/paths.ts";
import type { Common } from "../browser/common.ts";
import { atlas, componentOf } from "../data/atlas.ts";
import { programHref, programs } from "../programs/data.ts";
import { componentHref, folderHref, pageHref } from "../routes.ts";
import { type Content, type Html, html } from "../text/html.ts";
import { number } from "../text/numbers.ts";

export interface NavLink {
  label: string;
  href: string;
  count?: number;
}

interface NavGroup {
  heading: string;
  /** It is closed, except on its own pages. */
  folded?: boolean;
  links: NavLink[];
}

const { overview, entries, cycles, packages, reports } = atlas;

/** Where no code was read, a count of 0 would claim that there is no trouble. */
const ifRead = (count: number): number | undefined => (atlas.modules.length > 0 ? count : undefined);
const hasTables = atlas.services?.entities.some(({ kind }) => kind === "table");

/** The browser lists the first few under the link to them all. A program's is marked on its components' pages too. */
export const COMPONENT_LINKS: Common["components"] =
  programs.length > 0
    ? programs.map(({ id, name, components }) => ({
        label: name,
        href: programHref(id),
        holds: components.map(componentHref),
      }))
    : overview.components.map((id) => ({
        label: componentOf(id).name,
        href: componentHref(id),
      }));

/** Grouped by what a reader came to do. A new page of the site is one more line here. */
const NAVIGATION: NavGroup[] = [
  {
    heading: "Get to know it",
    links: [
      { label: "Overview", href: pageHref("") },
      { label: "Learn", href: pageHref("learn/") },
      { label: "Map", href: pageHref("map/") },
      { label: "Galaxy", href: pageHref("galaxy/") },
    ],
  },
  {
    heading: "See how it runs",
    links: [
      { label: "Entry points", href: pageHref("entries/"), count: entries.length },
      ...(atlas.services?.screenUses?.length ? [{ label: "Features", href: pageHref("features/") }] : []),
      { label: "Journeys", href: pageHref("journeys/") },
      { label: "Services", href: pageHref("services/") },
      ...(atlas.peers
        ? [{ label: "Other repositories", href: pageHref("peers/"), count: atlas.peers.peers.length }]
        : []),
      ...(hasTables ? [{ label: "Data model", href: pageHref("data-model/") }] : []),
    ],
  },
  {
    heading: "Find the code",
    links: [
      { label: "Files", href: folderHref(""), count: atlas.modules.length },
      { label: "Outside packages", href: pageHref("packages/"), count: packages.length },
      ...(COMPONENT_LINKS.length > 0
        ? [{ label: programs.length > 0 ? "All programs" : "All components", href: pageHref("#components") }]
        : []),
    ],
  },
  {
    heading: "Look for trouble",
    links: [
      { label: "Changes", href: pageHref("changes/") },
      { label: "Health", href: pageHref("health/") },
      { label: "Cycles", href: pageHref("cycles/"), count: ifRead(cycles.length) },
      { label: "Unreached modules", href: pageHref("unreached/"), count: ifRead(reports.coverage.unreached.length) },
    ],
  },
  {
    heading: "Check this atlas",
    folded: true,
    links: [
      { label: "How to read it", href: pageHref("guide/") },
      { label: "Review", href: pageHref("review/") },
      { label: "Coverage", href: pageHref("reports/coverage/") },
      { label: "Resolution", href: pageHref("reports/resolution/") },
      { label: "Confidence", href: pageHref("reports/grounding/") },
      { label: "Validation", href: pageHref("reports/validation/") },
    ],
  },
];

/** The menu's links, with those to the page itself and to its section marked. */
export function menuHtml(here?: string, section?: string): Html {
  const markOf = (href: string): Content =>
    href === here ? html` aria-current="page"` : href === section && html` aria-current="true"`;
  const groups = NAVIGATION.map(({ heading, links, folded }) => {
    const list = links.map(({ label, href, count }) => {
      const small = count !== undefined && html`<small>${number(count)}</small>`;
      return html`<a href="${href}"${markOf(href)}>${label}${small}</a>`;
    });
    if (!folded) return html`<p>${heading}</p>${list}`;
    const open = links.some(({ href }) => markOf(href)) && html` open`;
    return html`<details${open}><summary>${heading}</summary>${list}</details>`;
  });
  return html`${groups}`;
}

/** The folders above a file or folder, outermost first. */
export const crumbsAbove = (path: string): NavLink[] =>
  foldersAbove(path)
    .reverse()
    .map((folder) => ({ label: baseNameOf(folder) || "Files", href: folderHref(folder) }));
