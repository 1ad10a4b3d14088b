import { baseNameOf, foldersAbove } from "../../model/paths.ts";
import { atlas, componentOf } from "../data/atlas.ts";
import { componentHref, folderHref, pageHref } from "../routes.ts";

export interface NavLink {
  label: string;
  href: string;
  count?: number;
}

export interface NavGroup {
  heading: string;
  links: NavLink[];
}

/** A monorepo may declare hundreds, and the list is on every page. */
const MOST_COMPONENTS = 20;

const { overview, entries, cycles, packages, reports } = atlas;
const hasTables = atlas.services?.entities.some(({ kind }) => kind === "table");

/** The browser puts these in place of the link to all components. */
export const COMPONENT_LINKS: NavLink[] = overview.components
  .slice(0, MOST_COMPONENTS)
  .map((id) => ({ label: componentOf(id).name, href: componentHref(id) }));

/** A new page of the site is one more line here. */
export const NAVIGATION: NavGroup[] = [
  {
    heading: "Explore",
    links: [
      { label: "Overview", href: pageHref("") },
      { label: "Galaxy", href: pageHref("galaxy/") },
      { label: "Map", href: pageHref("map/") },
      { label: "Journeys", href: pageHref("journeys/") },
      { label: "Services", href: pageHref("services/") },
      ...(hasTables ? [{ label: "Data model", href: pageHref("data-model/") }] : []),
      { label: "Learn", href: pageHref("learn/") },
      { label: "Files", href: folderHref(""), count: atlas.modules.length },
      { label: "Entry points", href: pageHref("entries/"), count: entries.length },
      { label: "Cycles", href: pageHref("cycles/"), count: cycles.length },
      { label: "Changes", href: pageHref("changes/") },
      { label: "Review", href: pageHref("review/") },
      { label: "Outside packages", href: pageHref("packages/"), count: packages.length },
      { label: "Unreached modules", href: pageHref("unreached/"), count: reports.coverage.unreached.length },
    ],
  },
  {
    heading: "Components",
    links: COMPONENT_LINKS.length > 0 ? [{ label: "All components", href: pageHref("#components") }] : [],
  },
  {
    heading: "About this atlas",
    links: [
      { label: "How to read it", href: pageHref("guide/") },
      { label: "Coverage", href: pageHref("reports/coverage/") },
      { label: "Resolution", href: pageHref("reports/resolution/") },
      { label: "Grounding", href: pageHref("reports/grounding/") },
      { label: "Validation", href: pageHref("reports/validation/") },
    ],
  },
].filter(({ links }) => links.length > 0);

/** The folders above a file or folder, outermost first. */
export const crumbsAbove = (path: string): NavLink[] =>
  foldersAbove(path)
    .reverse()
    .map((folder) => ({ label: baseNameOf(folder) || "Files", href: folderHref(folder) }));
