import type { ModuleRow } from "./format.ts";

export interface SearchQuery {
  text: string;
  /** Empty for all. */
  language: string;
  component: string;
  category: string;
  tag: string;
}

export interface SearchHit {
  href: string;
  title: string;
  kind: string;
  detail: string;
  /** The text that was found, with what stands around it. */
  excerpt?: [before: string, found: string, after: string];
  /** Its name fits only if the reader mistyped. */
  mistyped?: boolean;
}

/** Hits come in batches, each of which is downloaded only when it is asked for. */
export interface Batch {
  hits: SearchHit[];
  /** The length of the modules whose pages were read for it. */
  linesRead?: number;
}

/** With a category or a tag and no text, the search lists the modules that have it. */
export const asksForSomething = ({ text, category, tag }: SearchQuery): boolean => Boolean(text || category || tag);

export const isFiltered = ({ language, component, category, tag }: SearchQuery): boolean =>
  Boolean(language || component || category || tag);

export const passesFilters = (query: SearchQuery, [, , , language, component, category, tags]: ModuleRow): boolean =>
  (!query.language || query.language === language) &&
  (!query.component || query.component === component) &&
  (!query.category || query.category === category) &&
  (!query.tag || tags.split(" ").includes(query.tag));
