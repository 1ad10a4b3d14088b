import type { Catalogue } from "../../analysis/agents/catalogue.ts";
import { isFrontFile } from "../../analysis/conventions.ts";
import { memoize, unique } from "../../model/collections.ts";
import type { Edge } from "../../model/graph.ts";
import type { Commit } from "../../model/history.ts";
import { stemOf as fileStemOf, folderOf, joinPath } from "../../model/paths.ts";
import { partsIn } from "../../model/words.ts";
import { type Bm25Parameters, bestPassages, bm25, holdersAmong, rarityAmong } from "./bm25.ts";
import { phrasesIn, type Searched, search } from "./words.ts";

// The kinds of evidence that a task will change a file. `files.ts` weighs them against each other.

/** One kind's strength for each of the files that are being ranked, in their order. About 1 is strong. */
export type Strengths = number[];

/** What is looked for in the files. */
export interface Clues {
  stems: string[];
  /** Words that are spelt as code is, such as `localStorage`. */
  identifiers: string[];
  /** The parts of the project that the title says it is about: `editor` in `fix(editor): …`. */
  scopes: string[];
}

/** The commits that say something of which files belong together, newest first, and the task's words in their titles. */
export interface PastCommits {
  commits: Commit[];
  titles: Searched[];
}

const SOURCE: Bm25Parameters = { saturation: 2, lengthPenalty: 0.5 };
const TITLES: Bm25Parameters = { saturation: 1.2, lengthPenalty: 0.5 };
const NAMES: Bm25Parameters = { saturation: 1, lengthPenalty: 0 };
/** A word counts once, however often it stands. */
const PRESENCE: Bm25Parameters = { saturation: 0, lengthPenalty: 0 };
/** The score of a phrase that few files hold. */
const RARE_PHRASE = 5;
/** Dense code has a branch in about this many characters. */
const BRANCH_SPACING = 200;
/** Added to a file's length, so that one branch does not make a tiny file dense. */
const SHORT_FILE = 300;
const DENSEST = 1.5;
const BRANCH = /\b(?:if|for|while|case|catch|IF|WHEN)\b|&&|\|\|/g;
/** A file that is less likely than this lends its neighbours too little to be worth looking them up. */
const LEAST_CHANCE = 0.002;

const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

function scaledToBest(values: number[]): Strengths {
  const best = values.reduce((most, value) => Math.max(most, value), 0) || 1;
  return values.map((value) => value / best);
}

/** Adds up the votes for each key. */
function tally<Key>(votes: (readonly [Key, number])[]): (key: Key) => number {
  const sums = new Map<Key, number>();
  for (const [key, vote] of votes) sums.set(key, (sums.get(key) ?? 0) + vote);
  return (key) => sums.get(key) ?? 0;
}

/**
 * How much each of the task's words says of where the task lies. Rarity in the code is not enough: a word that many
 * titles use ("improve", "prevent") says little however rare it is, and one that declarations are named for says more.
 */
function stemWeights(stems: string[], texts: Searched[], names: Searched[], titles: Searched[]) {
  const [inTexts, inNames, inTitles] = [holdersAmong(texts), holdersAmong(names), holdersAmong(titles)];
  const rarityOf = rarityAmong(texts);
  const weightOf = memoize((stem: string): number => {
    const declaredShare = Math.min(1, (inNames(stem) + 0.5) / (inTexts(stem) + 2));
    return ((rarityOf(stem) + 0.2) ** 0.4 * Math.exp(declaredShare / 2)) / (1 + inTitles(stem)) ** 0.25;
  });
  // A longer task gives more evidence, but not in proportion to its length.
  const scale = Math.sqrt(sumOf(stems.map(weightOf)));
  return (stem: string): number => weightOf(stem) / scale;
}

/** A path's folders and name, where `editor/index.ts` is named `editor`. */
const segmentsOf = (path: string): string[] =>
  (isFrontFile(path) && folderOf(path) ? folderOf(path) : joinPath(folderOf(path), fileStemOf(path))).split("/");

/** The fewer files spell an identifier, the more each is about it. */
function identifierStrengths(sources: string[], identifiers: string[]): Strengths {
  const votes = unique(identifiers).flatMap((identifier) => {
    const whole = new RegExp(`(?<!\\w)${identifier}(?!\\w)`);
    const holders = sources.flatMap((source, at) => (whole.test(source) ? at : []));
    return holders.map((at) => [at, 1 / Math.sqrt(holders.length)] as const);
  });
  return [...sources.keys()].map(tally(votes));
}

/** Where the task's words stand in each file: in its text, its declarations and its path. */
export function wordEvidence(catalogue: Catalogue, paths: string[], clues: Clues, { titles }: PastCommits) {
  const { stems, identifiers, scopes } = clues;
  const declaredIn = (path: string): string =>
    catalogue.index
      .symbolsIn(path)
      .flatMap(({ kind, name }) => (kind === "field" ? [] : name))
      .join(" ");
  const sources = paths.map(catalogue.textOf);
  const segments = paths.map(segmentsOf);
  const fileNames = segments.map((each) => each.at(-1) ?? "");
  const folders = segments.map((each) => each.slice(0, -1).join("/"));
  const [texts, names, inFileNames] = [
    search(sources, stems),
    search(paths.map(declaredIn), stems),
    search(fileNames, stems),
  ];
  const weightOf = stemWeights(stems, texts, names, titles);
  const spelling = memoize((text: string): string => partsIn(text).join(""));
  const wanted = new Set(scopes.map(spelling).filter(Boolean));
  return {
    text: bm25(texts, SOURCE, weightOf),
    symbols: bm25(names, NAMES, weightOf),
    // A name that is made of the task's words alone says more than a long one that holds them.
    "file name": bm25(inFileNames, PRESENCE, weightOf).map((score, at) => {
      const length = (score > 0 && partsIn(fileNames[at] ?? "").length) || 1;
      return score / Math.sqrt(length) + 0.9 * Math.min(1, (inFileNames[at]?.hits.length ?? 0) / length) ** 2;
    }),
    folder: bm25(search(folders, stems), PRESENCE, weightOf),
    scope: segments.map((each) => Number(wanted.size > 0 && each.some((segment) => wanted.has(spelling(segment))))),
    passage: scaledToBest(bestPassages(texts)),
    phrase: bm25(phrasesIn(texts, stems), NAMES).map((score) => Math.sqrt(score / RARE_PHRASE)),
    identifier: identifierStrengths(sources, identifiers),
  };
}

/** What was changed under titles like the task's, and what was changed last. */
export function historyEvidence(paths: string[], { commits, titles }: PastCommits) {
  const likeness = bm25(titles, TITLES).map((score) => score ** 2);
  const isRanked = new Set(paths);
  const similar = commits.flatMap(({ files }, at) => (likeness[at] ? { files, vote: likeness[at] } : []));
  // A commit's vote is thinner, the more files it is spread over.
  const votesForFile = tally(
    similar.flatMap(({ files, vote }) => files.map((file) => [file, vote / Math.sqrt(files.length)] as const)),
  );
  const folderVotes = similar.flatMap(({ files, vote }) =>
    files.filter((file) => isRanked.has(file)).map((file, _, all) => [folderOf(file), vote / all.length] as const),
  );
  const [votesForFolder, allVotes] = [tally(folderVotes), sumOf(folderVotes.map(([, vote]) => vote)) || 1];
  // Reversed, so that a file's newest commit is the one that stays.
  const ages = new Map(commits.flatMap(({ files }, age) => files.map((file) => [file, age] as const)).reverse());
  return {
    "similar commits": scaledToBest(paths.map((path) => Math.sqrt(votesForFile(path)))),
    "commits nearby": paths.map((path) => Math.sqrt(votesForFolder(folderOf(path)) / allVotes)),
    "recent commits": paths.map((path) => 1 / (1 + Math.log1p(ages.get(path) ?? Infinity))),
  };
}

/** Code that decides things is changed more often than lists of types, constants or exports. */
export const branchDensityOf = (source: string): number =>
  Math.min(DENSEST, Math.sqrt((BRANCH_SPACING * (source.match(BRANCH)?.length ?? 0)) / (source.length + SHORT_FILE)));

/** What the likeliest files say of the others. `scores` are what the rest of the evidence gave, as log odds. */
export function graphEvidence(catalogue: Catalogue, paths: string[], scores: number[]) {
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  const odds = scores.map((score) => Math.exp(score - best));
  const allOdds = sumOf(odds) || 1;
  const chances = new Map(paths.map((path, at) => [path, (odds[at] ?? 0) / allOdds]));
  const filesAt = (end: "file" | "toFile", edges: Edge[], own: string): string[] =>
    unique(edges.flatMap((edge) => (edge.certainty === "certain" && edge[end]) || [])).filter(
      (file) => file !== own && chances.has(file),
    );
  const usersOf = memoize((path: string) => filesAt("file", catalogue.index.edgesInto(path), path));
  // A link to a file that many use says little, whichever way it is followed.
  const strengthOf = (used: string): number => 1 / Math.sqrt(usersOf(used).length || 1);
  const linked = tally(
    [...chances]
      .filter(([, chance]) => chance >= LEAST_CHANCE)
      .flatMap(([path, chance]) => [
        ...filesAt("toFile", catalogue.index.edgesIn(path), path).map(
          (used) => [used, chance * strengthOf(used)] as const,
        ),
        ...usersOf(path).map((user) => [user, chance * strengthOf(path)] as const),
      ]),
  );
  const languageOf = (path: string): string | undefined => catalogue.file(path)?.language;
  const inLanguage = tally([...chances].map(([path, chance]) => [languageOf(path), chance] as const));
  return {
    neighbours: paths.map((path) => Math.sqrt(linked(path))),
    language: [...chances].map(([path, own]) => Math.sqrt(Math.max(0, inLanguage(languageOf(path)) - own))),
  };
}
