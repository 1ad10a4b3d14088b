// What the indexer writes and the search dialog reads. It runs in Node and in the browser.
import { unique } from "../../model/collections.ts";

export type ModuleRow = [
  path: string,
  standing: number,
  lines: number,
  language: string,
  component: string,
  category: string,
  /** Joined by spaces. */
  tags: string,
];

export type EntityRow = [id: string, name: string, standing: number, detail: string];

/** A module is given by its position in `modules`, here and below. `idInFile` is empty for a whole file. */
export type ScreenRow = [label: string, module: number, idInFile: string];

/** All that is needed to tell which names fit. Every search loads it. */
export interface SearchIndex {
  /** Each name of a symbol once. They are sorted, so that those with one prefix share a shard of declarations. */
  names: string[];
  /** Of each name's likeliest declaration. */
  standings: number[];
  modules: ModuleRow[];
  entities: EntityRow[];
  screens: ScreenRow[];
  phraseShards: number;
  hasSource: boolean;
}

/** Its id within its file is `owner`, its name and `ending`; or `owner` alone, where `ending` is null. */
export type DeclarationRow = [module: number, kind: string, standing: number, owner: string, ending?: string | null];

export const idInFileOf = (name: string, [, , , owner, ending = ""]: DeclarationRow): string =>
  ending === null ? owner : owner + name + ending;

/** What each Pagefind record carries besides its words. */
export type RecordMeta = {
  /** A module's path, or an entity's name. */
  title: string;
  /** The id of the entity whose record it is. */
  entity?: string;
};

export const INDEX_FILE = "search/index.json.gz";

/** A list that is stored in pieces of one length. */
export interface ShardedList<Item> {
  folder: string;
  perShard: number;
  /** Only for its type. */
  item?: Item;
}

/** Of each of `names`. */
export const DECLARATIONS: ShardedList<DeclarationRow[]> = { folder: "declarations", perShard: 256 };
/** Of each of `modules`. */
export const SUMMARIES: ShardedList<string> = { folder: "summaries", perShard: 128 };

export const shardFile = (folder: string, shard: number): string => `search/${folder}/${shard}.json.gz`;

// The phrase index says which modules may hold two words in a row. It stores no text: a pair is a hash, which picks a
// shard and a key in it. A shard is the sorted numbers `key * modules + module`, each less the one before it.

export const PHRASES = "phrases";
export const KEYS_PER_PHRASE_SHARD = 8192;

/** The hashes of a text's pairs of words that have only a space between them, as prose has and code seldom does. */
export function pairHashesOf(text: string): number[] {
  const pairs = text.toLowerCase().matchAll(/(?<![\p{L}\p{N}_])([\p{L}\p{N}_]+ )(?=([\p{L}\p{N}_]+))/gu);
  return unique(Array.from(pairs, ([, first, second]) => hashOf(`${first}${second}`)));
}

function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

export const slotOf = (hash: number, shards: number): { shard: number; key: number } => ({
  shard: hash % shards,
  key: Math.floor(hash / shards) % KEYS_PER_PHRASE_SHARD,
});

export function modulesAtKey(shard: number[], key: number, modules: number): number[] {
  const found: number[] = [];
  let posting = 0;
  for (const step of shard) {
    posting += step;
    if (Math.floor(posting / modules) === key) found.push(posting % modules);
  }
  return found;
}
