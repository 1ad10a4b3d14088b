import { partsOf, wordsOf } from "../../model/words.ts";
import { pageHref } from "../routes.ts";
import type { ModuleRow, RecordMeta, SearchIndex } from "./format.ts";
import { cached } from "./load.ts";
import { entityHit, moduleHit } from "./names.ts";
import { inReads, linesOf, passageHit, readPassages } from "./pages.ts";
import { phraseMatches, wordsMatch } from "./passages.ts";
import type { Batch, SearchHit, SearchQuery } from "./query.ts";

interface Pagefind {
  options(options: object): Promise<void>;
  search(
    term: string,
    options: object,
  ): Promise<{ results: { data(): Promise<{ meta: RecordMeta; content: string }> }[] }>;
}

const RECORDS_PER_LOAD = 8;
const SHORTEST_STEM = 4;
const LONGEST_ENDING = 3;

const loadPagefind = cached(async (route): Promise<Pagefind> => {
  const pagefind: Pagefind = await import(/* @vite-ignore */ pageHref(route));
  await pagefind.options({ basePath: pageHref("pagefind/") });
  return pagefind;
});

/** The line that holds all the words, or the module where they are spread over several. */
async function hitIn(row: ModuleRow, position: number, text: string): Promise<SearchHit> {
  const passages = await readPassages(row[0]);
  const passage = phraseMatches(passages, text, 1)[0] ?? wordsMatch(passages, text);
  return passage ? passageHit(row[0], passage) : moduleHit(row, position);
}

/** The entities and modules that hold all the typed words, in any order. */
export async function* findWords(
  { modules, entities }: SearchIndex,
  { text, ...chosen }: SearchQuery,
): AsyncGenerator<Batch> {
  const terms = wordsOf(text).map((word) => partsOf(word).join(""));
  if (!terms.some(Boolean)) return;
  const pagefind = await loadPagefind("pagefind/pagefind.js");
  const filters = Object.fromEntries(Object.entries(chosen).filter(([, value]) => value));
  const { results } = await pagefind.search(terms.join(" "), { filters });
  // Pagefind shortens a word that it doesn't know until something matches, down to one letter.
  const stems = terms.map((term) => term.slice(0, Math.max(SHORTEST_STEM, term.length - LONGEST_ENDING)));

  for (let at = 0; at < results.length; at += RECORDS_PER_LOAD) {
    const loaded = await Promise.all(results.slice(at, at + RECORDS_PER_LOAD).map((result) => result.data()));
    const records = loaded.flatMap(({ meta, content }) => (stems.every((stem) => content.includes(stem)) ? meta : []));
    if (records.length === 0) return;
    yield { hits: entities.filter(([id]) => records.some(({ entity }) => entity === id)).map(entityHit) };
    const positions = records
      .map(({ title, entity }) => (entity ? -1 : modules.findIndex(([path]) => path === title)))
      .filter((position) => position >= 0);
    const rowAt = (position: number) => modules[position] as ModuleRow;
    for (const group of inReads(positions, rowAt)) {
      const hits = await Promise.all(group.map((position) => hitIn(rowAt(position), position, text)));
      yield { hits, linesRead: linesOf(group.map(rowAt)) };
    }
  }
}
