import { by } from "../../model/collections.ts";
import { symbolId } from "../../model/ids.ts";
import { partsOf, wordsOf } from "../../model/words.ts";
import { downloadJson } from "../browser/download.ts";
import { entityHref, moduleHref, pageHref, symbolHref } from "../routes.ts";
import { type Declaration, nameKey, type RecordMeta, shardFile, shardOf } from "./format.ts";

/** Written once for the whole site, by pages/search.json.ts. */
export interface SearchSettings {
  shardCount: number;
  languages: { id: string; label: string }[];
  components: { id: string; label: string }[];
  categories: { id: string; label: string }[];
  tags: { id: string; label: string }[];
}

export interface Query {
  text: string;
  /** Empty for all. */
  language: string;
  component: string;
  category: string;
  tag: string;
}

/** With a category or a tag and no text, the search lists the modules that have it. */
export const asksForSomething = ({ text, category, tag }: Query): boolean => Boolean(text || category || tag);

export interface Hit {
  href: string;
  title: string;
  kind: string;
  detail: string;
}

export interface Results {
  hits: Hit[];
  hasMore: boolean;
}

interface Pagefind {
  options(options: object): Promise<void>;
  search(
    term: string | null,
    options: object,
  ): Promise<{ results: { data(): Promise<{ meta: RecordMeta; content: string }> }[] }>;
}

/** Where the query's words were found, best first. */
const MATCHES = ["path", "symbol", "words"] as const;
type Match = (typeof MATCHES)[number];

const MODULES_PER_PAGE = 8;
const DECLARATIONS_PER_PAGE = 8;
const SYMBOLS_PER_MODULE = 3;
const SHORTEST_STEM = 4;
const LONGEST_ENDING = 3;

const termsOf = (text: string): string[] => wordsOf(text).map((word) => partsOf(word).join(""));

/** Like `memoize`, but a failed download is tried again. */
function cached<T>(load: (route: string) => Promise<T>): (route: string) => Promise<T> {
  const answers = new Map<string, T>();
  return async (route) => {
    if (!answers.has(route)) answers.set(route, await load(route));
    return answers.get(route) as T;
  };
}

const fetchJson = cached(downloadJson);

const loadPagefind = cached(async (route): Promise<Pagefind> => {
  const pagefind: Pagefind = await import(/* @vite-ignore */ pageHref(route));
  await pagefind.options({ basePath: pageHref("pagefind/") });
  return pagefind;
});

export const loadSettings = () => fetchJson("search.json") as Promise<SearchSettings>;

/** Declarations of exactly that name first, then the modules and symbols that hold all its words. */
export async function find(query: Query, pages: number): Promise<Results> {
  const [declarations, modules] = await Promise.all([findDeclarations(query), findModules(query)]);
  const loaded = await Promise.all(modules.slice(0, pages * MODULES_PER_PAGE).map((module) => module.data()));
  // Pagefind shortens a word that it doesn't know until something matches, down to one letter.
  const stems = termsOf(query.text).map((term) => term.slice(0, Math.max(SHORTEST_STEM, term.length - LONGEST_ENDING)));
  const records = loaded.filter(({ content }) => stems.every((stem) => content.includes(stem)));
  // Sorted within each page, so that asking for more doesn't move what the reader has seen.
  const others = records
    .flatMap(({ meta }, at) =>
      hitsIn(meta, query.text).map((hit) => ({ ...hit, page: Math.floor(at / MODULES_PER_PAGE) })),
    )
    .sort(
      by(
        (hit) => hit.page,
        (hit) => MATCHES.indexOf(hit.match),
      ),
    );
  const hits = [...declarations.slice(0, pages * DECLARATIONS_PER_PAGE), ...others];
  return {
    hits: hits.filter(({ href }, at) => hits.findIndex((other) => other.href === href) === at),
    hasMore:
      (records.length > 0 && modules.length > loaded.length) || declarations.length > pages * DECLARATIONS_PER_PAGE,
  };
}

async function findDeclarations({ text, language, component, category, tag }: Query): Promise<Hit[]> {
  if (!text) return [];
  const written = text.replace(/\(\)$/, "").replaceAll("::", ".");
  const name = written.slice(written.lastIndexOf(".") + 1);
  const { shardCount } = await loadSettings();
  const shard = (await fetchJson(shardFile(shardOf(name, shardCount)))) as Declaration[];
  const isWrittenSo = (qualified: string) => `.${qualified}`.includes(`.${written}`);
  return shard
    .filter(
      ([qualified, declared]) => nameKey(declared) === nameKey(name) && nameKey(qualified).includes(nameKey(written)),
    )
    .filter((row) => (!language || row[4] === language) && (!component || row[5] === component))
    .filter((row) => (!category || row[6] === category) && (!tag || row[7].split(" ").includes(tag)))
    .map(([qualified, declared, kind, file]) => ({
      exact: declared === name && isWrittenSo(qualified),
      hit: { href: symbolHref(symbolId(file, qualified), file), title: qualified, kind, detail: file },
    }))
    .sort((a, b) => Number(b.exact) - Number(a.exact))
    .map(({ hit }) => hit);
}

async function findModules({ text, ...chosen }: Query) {
  const terms = termsOf(text);
  if (text && !terms.some(Boolean)) return [];
  const pagefind = await loadPagefind("pagefind/pagefind.js");
  const filters = Object.fromEntries(Object.entries(chosen).filter(([, value]) => value));
  return (await pagefind.search(text ? terms.join(" ") : null, { filters })).results;
}

function hitsIn({ title: file, summary, symbols = "", entity }: RecordMeta, text: string): (Hit & { match: Match })[] {
  const keys = wordsOf(text).map(nameKey);
  const holdsAll = (name: string) => keys.every((key) => nameKey(name).includes(key));
  if (entity) {
    const kind = entity.slice(0, entity.indexOf(":"));
    return [{ href: entityHref(entity), title: file, kind, detail: summary, match: holdsAll(file) ? "path" : "words" }];
  }
  const ownName = (qualified: string) => nameKey(qualified.slice(qualified.lastIndexOf(".") + 1));
  const matching = symbols
    .split("\n")
    .filter((qualified) => holdsAll(qualified) && keys.some((key) => ownName(qualified).includes(key)))
    .slice(0, SYMBOLS_PER_MODULE);
  return [
    {
      href: moduleHref(file),
      title: file,
      kind: "module",
      detail: summary.replaceAll("`", ""),
      match: holdsAll(file) ? "path" : "words",
    },
    ...matching.map((qualified) => ({
      href: symbolHref(symbolId(file, qualified), file),
      title: qualified,
      kind: "symbol",
      detail: file,
      match: "symbol" as const,
    })),
  ];
}
