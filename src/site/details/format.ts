import type { Html } from "../text/html.ts";
import type { LineTargets } from "../text/line-href.ts";
import type { NameLink } from "../text/source-html.ts";

// What a module's page loads once it is open. Lists that grow with the graph are data, which the browser lays out.
// They are stored compressed, because a host limits the bytes that it stores.
// The rest is markup from the build's own templates: `Html` as it is collected, and a string once it has been JSON.

/** It lies beside the page. */
export const DETAILS_FILE = "details.bin";

/** All modules' details are compressed against one dictionary. It is named by its hash, so a stale one is never used. */
export const DICTIONARY_ID_LENGTH = 12;
export const dictionaryRoute = (id: string): string => `details/${id}.txt`;

/** A thing at the other end of some edges, and where the first of them is stated. "" is the page's own module. */
export type NeighbourRow = [
  /** "" for top-level code. */
  name: string,
  /** Null for what has no page. */
  file: string | null,
  /** Null where it is `file`. */
  statedIn: string | null,
  line: number,
  otherSites: number,
  /** An index into `badges`. */
  badge: number,
];

/** Some places that bear a name and have no edge: how many of what, and the first of them. */
export type Unbound = { what: string; places: [label: string, href: string | null][] };

/** A string is a name that leads nowhere. A long row is cut. */
export type Row = [label: string, total: number, items: (NeighbourRow | Unbound | string)[]];

/** The modules at one depth of impact, and the positions of those that are uncertain. A long list is cut. */
export type ImpactLevel = [depth: number, total: number, modules: string[], uncertain: number[]];

export interface Details<Markup extends Html | string = string> {
  path: string;
  /** The file's, so that the links of one build are never laid over the source of another. */
  hash: string;
  lineTargets: LineTargets;
  badges: Markup[];
  /** For each symbol in the page's order, and last for top-level code. */
  neighbours: Row[][];
  impact: Record<"dependents" | "dependencies", ImpactLevel[]>;
  nameLinks: NameLink[];
  /** By the name in a place's `data-later`. */
  parts: Record<string, Markup>;
}
