import { by, groupBy, unique } from "../../model/collections.ts";
import { partsIn, wordsOf } from "../../model/words.ts";
import type { Repository } from "../query.ts";
import { type Ranked, rankSymbols, stemOf } from "../ranking.ts";
import { candidatesFor } from "../targets.ts";
import { type RankedFile, rankFiles } from "./files.ts";

/** Words that say nothing of where in the code a task lies. */
const FILLER = new Set(
  (
    "a about add after all also an and any are as at be because been before being bug but by can change chore code could do " +
    "does doesn don each feat fix for from get gets has have how i if implement in instead into is isn it its like make " +
    "more must need needs new no not of on only or our out please should so some support than that the their them then " +
    "there they this to too up use used uses want was we what when where whether which while who why will with without work works would you"
  ).split(" "),
);

const MOST_TERMS = 30;
const MOST_MEANINGS = 3;
const REPEAT = 0.75;
const POOL = 60;
/** How much of a neighbour's score rubs off, since the code of one task tends to call itself. */
const NEARNESS = 0.15;
/** A match this much weaker than the best is noise. */
const WEAKEST = 0.25;

/** A long number in a task is most often that of a ticket. */
const isTelling = (word: string): boolean => word.length > 1 && !FILLER.has(word) && !/^\d{4,}$/.test(word);

const looksLikeCode = (word: string): boolean => /\w[._/#:]+\w|\p{Ll}\p{Lu}/u.test(word);

/** The start of a conventional commit's title: its type, and perhaps its scope, as in `fix(editor):`. */
const TITLE_PREFIX = /^(?:\w+\(([^)]+)\)|build|chore|ci|feat|fix|perf|refactor|revert|style)!?:/i;

const isCamelCase = (word: string): boolean => /^\p{L}+$/u.test(word) && looksLikeCode(word);

/** Each further namesake tells less: twenty classes called `Migration` must not crowd out all else. */
function withoutRepeats(ranked: Ranked[]): Ranked[] {
  return [...groupBy(ranked, ({ symbol }) => symbol.name).values()]
    .flatMap((namesakes) => namesakes.map(({ symbol, score }, at) => ({ symbol, score: score * REPEAT ** at })))
    .sort(by(({ score }) => -score));
}

function withNeighbours({ catalogue }: Repository, pool: Ranked[]): Ranked[] {
  const scoreOf = new Map(pool.map(({ symbol, score }) => [symbol.id, score]));
  return pool
    .map(({ symbol, score }) => {
      const edges = [...catalogue.edgesFrom(symbol.id), ...catalogue.edgesTo(symbol.id)];
      const near = unique(edges.flatMap(({ from, to, rule }) => (rule === "name-only" ? [] : [from, to])));
      const best = near.flatMap((id) => (id === symbol.id ? [] : (scoreOf.get(id) ?? []))).sort((a, b) => b - a);
      return { symbol, score: score + NEARNESS * best.slice(0, 2).reduce((sum, each) => sum + each, 0) };
    })
    .sort(by(({ score }) => -score));
}

/** Each two telling words that stand side by side. */
function phrasesOf(task: string): string[] {
  const pairs = [...task.toLowerCase().matchAll(/(?<![\w.])(?=(\p{L}+) (\p{L}+)(?!\w))/gu)].map(([, ...pair]) => pair);
  return pairs.flatMap((pair) => (pair.some((word) => FILLER.has(word)) ? [] : pair.join(" "))).slice(0, MOST_TERMS);
}

export interface Focus {
  /** Best first: those that hold what the task names, then those that it is likeliest to change. */
  files: RankedFile[];
  /** Best first: those that the task names, then those that share its words. */
  ids: string[];
  /** How many more match about as well, and were not weighed. */
  omitted: number;
  unmatched: string[];
  /** The words of a long task that were not looked for. */
  unread: string[];
  /** Names that too many things bear for each to count as named. */
  ambiguous: string[];
}

/** The files and symbols that a task is about. */
export function focusOf(repository: Repository, written: string): Focus {
  const { catalogue } = repository;
  const [prefix = "", scope = ""] = TITLE_PREFIX.exec(written) ?? [];
  const task = `${scope}: ${written.slice(prefix.length)}`;
  const words = unique(task.match(/[\p{L}\p{N}_](?:[\p{L}\p{N}_./#:-]*[\p{L}\p{N}_])?/gu) ?? []);
  const allTerms = unique(
    words.flatMap((word) => (looksLikeCode(word) ? word : word.toLowerCase().split("-"))).filter(isTelling),
  );
  const terms = allTerms.slice(0, MOST_TERMS);
  const meanings = new Map(terms.filter(looksLikeCode).map((term) => [term, candidatesFor(repository, term)]));
  const served = catalogue.graph.roles.filter(
    ({ role, label }) => role === "route" && label && `${task} `.includes(`${label} `),
  );
  const named = [
    ...[...meanings.values()].filter((ids) => ids.length <= MOST_MEANINGS).flat(),
    ...served.map(({ target }) => target),
  ];

  const { ranked, unmatched } = rankSymbols(catalogue, catalogue.graph.symbols, [...terms, ...phrasesOf(task)], {
    inCode: true,
  });
  // A name such as `CodeMirror` is also written as one word, as in an import.
  const parts = [...terms.flatMap(partsIn), ...terms.filter(isCamelCase).map((term) => term.toLowerCase())];
  const clues = {
    stems: unique(parts.filter(isTelling).map(stemOf)),
    identifiers: terms.flatMap(wordsOf).filter(looksLikeCode),
    scopes: scope.split(/[,/]/),
  };
  const namedFiles = named.map((id) => catalogue.ref(id).file);
  const files = rankFiles(repository, clues, namedFiles);
  const likelihoods = new Map(files.map(({ file, score }) => [file, score]));
  const matches = withoutRepeats(
    ranked
      .map(({ symbol, score }) => ({ symbol, score: score * (1 + (likelihoods.get(symbol.file) ?? 0)) }))
      .sort(by(({ score }) => -score)),
  );
  const pool = withNeighbours(repository, matches.slice(0, POOL));
  const isStrong = ({ score }: Ranked): boolean => score >= WEAKEST * (pool[0]?.score ?? 0);
  const ids = unique([...named, ...pool.filter(isStrong).map(({ symbol }) => symbol.id)]);
  return {
    files,
    ids,
    omitted: matches.slice(POOL).filter((match) => isStrong(match) && !named.includes(match.symbol.id)).length,
    unread: allTerms.slice(MOST_TERMS),
    ambiguous: [...meanings].flatMap(([term, { length }]) => (length > MOST_MEANINGS ? term : [])),
    unmatched: unmatched.filter((term) => !meanings.get(term)?.length),
  };
}
