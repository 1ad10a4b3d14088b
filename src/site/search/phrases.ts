import { by } from "../../model/collections.ts";
import { type ModuleRow, modulesAtKey, PHRASES, pairHashesOf, type SearchIndex, shardFile, slotOf } from "./format.ts";
import { loadJson } from "./load.ts";
import { inReads, linesOf, passageHit, readPassages } from "./pages.ts";
import { phraseMatches } from "./passages.ts";
import { type Batch, passesFilters, type SearchQuery } from "./query.ts";

const MOST_PAIRS = 8;
const HITS_PER_MODULE = 3;
/** After this many modules in a row without the phrase, the rest is left to the search for words. */
const MOST_MISSES = 6;

/** Likeliest first. A pair may be missing, since it can span a line break or end in a word that is half typed. */
async function modulesWithPairs({ modules, phraseShards }: SearchIndex, query: SearchQuery): Promise<ModuleRow[]> {
  const hashes = phraseShards > 0 ? pairHashesOf(query.text).slice(0, MOST_PAIRS) : [];
  const lists = await Promise.all(
    hashes.map(async (hash) => {
      const { shard, key } = slotOf(hash, phraseShards);
      return new Set(modulesAtKey(await loadJson(shardFile(PHRASES, shard)), key, modules.length));
    }),
  );
  return [...new Set(lists.flatMap((list) => [...list]))]
    .map((module) => ({ row: modules[module] as ModuleRow, held: lists.filter((list) => list.has(module)) }))
    .filter(({ row, held }) => held.length >= Math.max(lists.length / 2, lists.length - 2) && passesFilters(query, row))
    .map(({ row, held }) => ({
      row,
      rarity: held.reduce((sum, { size }) => sum + Math.log1p(modules.length / size), 0),
    }))
    .sort(
      by(
        ({ rarity }) => -rarity,
        ({ row: [, standing] }) => -standing,
      ),
    )
    .map(({ row }) => row);
}

/** The lines that hold the typed words in a row. */
export async function* findPhrase(index: SearchIndex, query: SearchQuery): AsyncGenerator<Batch> {
  let misses = 0;
  for (const group of inReads(await modulesWithPairs(index, query), (row) => row)) {
    const found = group.map(async ([path]) =>
      phraseMatches(await readPassages(path), query.text, HITS_PER_MODULE).map((each) => passageHit(path, each)),
    );
    const hits = (await Promise.all(found)).flat();
    yield { hits, linesRead: linesOf(group) };
    misses = hits.length > 0 ? 0 : misses + group.length;
    if (misses >= MOST_MISSES) return;
  }
}
