import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import {
  DECLARATIONS,
  INDEX_FILE,
  PHRASES,
  pairHashesOf,
  type SearchIndex,
  type ShardedList,
  SUMMARIES,
  shardFile,
} from "../site/search/format.ts";
import type { Module } from "../views/modules/schema.ts";
import type { Atlas } from "../views/schema.ts";
import { NameTable } from "./search/names.ts";
import { phraseShardsOf } from "./search/phrases.ts";
import { entityRecordOf, moduleRecordOf, type WordRecord, writePagefind } from "./search/words.ts";

const docsOf = ({ file, symbols }: Module): string => [file, ...symbols].map(({ doc = "" }) => doc).join("\n");

/** Writes `pagefind/`, for words, and `search/`, for names and phrases. Each module is read once for all three. */
export async function writeSearchIndex(atlas: Atlas, siteDir: string): Promise<void> {
  const names = new NameTable();
  const pairs: Uint32Array[] = [];
  function* records(): Generator<WordRecord> {
    for (const file of atlas.modules) {
      const [module, source] = [atlas.module(file), atlas.source(file)?.text];
      names.add(module);
      pairs.push(Uint32Array.from(pairHashesOf(source ?? docsOf(module))));
      yield moduleRecordOf(module, source);
    }
    yield* (atlas.services?.entities ?? []).map(entityRecordOf);
  }
  await writePagefind(records(), path.join(siteDir, "pagefind"));

  function write(route: string, value: unknown): void {
    const file = path.join(siteDir, route);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, gzipSync(JSON.stringify(value)));
  }
  function writeList<Item>({ folder, perShard }: ShardedList<Item>, items: Item[]): void {
    for (let at = 0; at < items.length; at += perShard)
      write(shardFile(folder, at / perShard), items.slice(at, at + perShard));
  }

  const { index, declarations } = names.finish(atlas.services);
  const phrases = phraseShardsOf(pairs);
  const hasSource = atlas.manifest.source === "embed";
  write(INDEX_FILE, { ...index, phraseShards: phrases.length, hasSource } satisfies SearchIndex);
  writeList(DECLARATIONS, declarations);
  writeList(SUMMARIES, names.summaries);
  for (const [shard, postings] of phrases.entries()) write(shardFile(PHRASES, shard), postings);
}
