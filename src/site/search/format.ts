// What the indexer writes and the search dialog reads. It runs in Node and in the browser.

/** A row of the table of declarations, which answers exact names; Pagefind cannot promise to rank those first. */
export type Declaration = [
  qualifiedName: string,
  name: string,
  kind: string,
  file: string,
  language: string,
  component: string,
  category: string,
  /** Joined by spaces. */
  tags: string,
];

/** What each Pagefind record carries besides its words. */
export type RecordMeta = {
  /** The module's path. */
  title: string;
  summary: string;
  /** Qualified names, one a line, most used first. */
  symbols: string;
  /** The id of the entity whose record it is. `title` is then its name. */
  entity?: string;
};

const MODULES_PER_SHARD = 8;

export const shardCountFor = (modules: number): number => Math.max(1, Math.ceil(modules / MODULES_PER_SHARD));

export const shardFile = (shard: number): string => `declarations/${shard}.json.gz`;

/** Equal for `dispatch_request`, `dispatchRequest` and `dispatch request`. */
export const nameKey = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || name;

export function shardOf(name: string, shardCount: number): number {
  let hash = 0;
  for (const char of nameKey(name)) hash = (hash * 31 + (char.codePointAt(0) ?? 0)) >>> 0;
  return hash % shardCount;
}
