import { STRONG_SCORE } from "../../model/search/standing.ts";
import { loadIndex } from "./load.ts";
import { NameSearch } from "./names.ts";
import { LINES_PER_PAGE } from "./pages.ts";
import { findPhrase } from "./phrases.ts";
import type { Batch, SearchHit, SearchQuery } from "./query.ts";
import { findWords } from "./words.ts";

const HITS_PER_PAGE = 12;

export interface Results {
  hits: SearchHit[];
  /** After `cut` there may be more of any kind. After `unread` only the search for loose words is left. */
  state: "searching" | "cut" | "unread" | "whole" | "failed";
}

/** In the order of the results, which is also from the cheapest to the most costly. */
async function* batchesFor(query: SearchQuery): AsyncGenerator<Batch | "unread"> {
  const index = await loadIndex();
  const names = new NameSearch(index, query);
  let isAnswered = false;
  for (const stage of [names.downTo(STRONG_SCORE), findPhrase(index, query)]) {
    for await (const batch of stage) {
      isAnswered ||= batch.hits.some(({ mistyped }) => !mistyped);
      yield batch;
    }
  }
  yield* names.downTo(Number.NEGATIVE_INFINITY);
  // Pagefind and the pages that it leads to weigh more than all the rest, so they wait until they are wanted.
  if (isAnswered && query.text) yield "unread";
  yield* findWords(index, query);
}

/** Gives the results again each time that they grow. A hit never moves, not even when more pages are asked for. */
export async function* find(query: SearchQuery, pages: number): AsyncGenerator<Results> {
  const found = new Map<string, SearchHit>();
  const results = (state: Results["state"]): Results => ({ hits: [...found.values()], state });
  let [pagesLeft, shown, lines] = [pages, 0, 0];
  try {
    for await (const batch of batchesFor(query)) {
      const { hits, linesRead = 0 }: Batch = batch === "unread" ? { hits: [] } : batch;
      for (const hit of hits) if (!found.has(hit.href)) found.set(hit.href, hit);
      lines += linesRead;
      const added = found.size - shown;
      if (added >= HITS_PER_PAGE || (added > 0 && (lines >= LINES_PER_PAGE || batch === "unread")))
        [pagesLeft, shown, lines] = [pagesLeft - 1, found.size, 0];
      if (pagesLeft === 0) return yield results(batch === "unread" ? batch : "cut");
      yield results("searching");
    }
    yield results("whole");
  } catch {
    yield results("failed");
  }
}
