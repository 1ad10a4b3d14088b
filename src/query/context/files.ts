import type { Catalogue } from "../../analysis/agents/catalogue.ts";
import { SWEEP } from "../../analysis/history/commits.ts";
import { by, unique } from "../../model/collections.ts";
import type { Commit } from "../../model/history.ts";
import type { Repository } from "../query.ts";
import { type Ranked, standingOf, stemOf } from "../ranking.ts";
import { bestPassages, bm25 } from "./bm25.ts";
import { phrasesIn, search } from "./words.ts";

/** What each kind of evidence is worth at its strongest. Fitted on real commits: see docs/accuracy.md. */
const WEIGHTS = {
  text: 2.8,
  path: 1.7,
  "similar commits": 1.4,
  "recent commits": 1.2,
  passage: 1.1,
  symbols: 1,
  phrase: 0.7,
  neighbours: 0.7,
  language: 0.6,
  "changed together": 0.2,
};
type Reason = keyof typeof WEIGHTS;

const LONG_TEXTS = { saturation: 2, lengthPenalty: 0.35 };
const SHORT_TEXTS = { saturation: 1.2, lengthPenalty: 0.5 };
/** How many of the best files vouch for those around them. */
const LEADERS = 5;
const WEAKEST = 0.2;
/** Evidence that is weaker than this share of its strongest is not given as a reason. */
const WORTH_TELLING = 0.4;

/** By file, from 0 to 1. */
type Scores = Map<string, number>;

function scaled(votes: Iterable<readonly [file: string, vote: number]>, curve = (sum: number) => sum): Scores {
  const sums = new Map<string, number>();
  for (const [file, vote] of votes) if (vote > 0) sums.set(file, (sums.get(file) ?? 0) + vote);
  const best = curve([...sums.values()].reduce((most, sum) => Math.max(most, sum), 0));
  return new Map([...sums].map(([file, sum]) => [file, curve(sum) / best]));
}

/** A commit's vote is thinner, the more files it is spread over. */
const votesOf = (commits: Commit[], worthOf: (position: number) => number): [string, number][] =>
  commits.flatMap(({ files }, at) =>
    files.map((file): [string, number] => [file, worthOf(at) / Math.sqrt(files.length)]),
  );

/** The files that one uses. Those that use it seldom change with it. */
function neighbourVotes(catalogue: Catalogue, { file, score }: Scored): [string, number][] {
  const edges = catalogue.withMembers(file).flatMap((id) => catalogue.edgesFrom(id));
  const used = unique(
    edges.flatMap(({ certainty, toFile = file }) => (certainty === "certain" && toFile !== file ? toFile : [])),
  );
  return used.map((other) => [other, score / Math.sqrt(used.length)]);
}

/** 1 for the files of the last commit, and slowly less for those whose last one is older. */
const recencyOf = (commits: Commit[]): Scores =>
  new Map(commits.flatMap(({ files }, at) => files.map((file) => [file, 1 / (1 + Math.log1p(at))] as const)).reverse());

/** Commits with such titles mostly changed the server, say, and not the front end. */
function languageScores(catalogue: Catalogue, commits: Commit[], worthOf: (position: number) => number): Scores {
  const languageOf = (file: string): string | undefined => catalogue.file(file)?.language;
  const scores = scaled(
    commits.flatMap(({ files }, at) => {
      const languages = files.flatMap((file) => languageOf(file) ?? []);
      return languages.map((language) => [language, worthOf(at) / languages.length] as const);
    }),
  );
  return new Map(catalogue.modules().map(({ path, language }) => [path, scores.get(language) ?? 0]));
}

function companionVotes(commits: Commit[], { file, score }: Scored): [string, number][] {
  const own = commits.filter(({ files }) => files.includes(file));
  const others = own.flatMap(({ files }) => files).filter((other) => other !== file);
  return others.map((other) => [other, score / (own.length + 2)]);
}

interface Scored {
  file: string;
  score: number;
}

export interface RankedFile extends Scored {
  reasons: (Reason | "named")[];
}

export interface Task {
  words: string[];
  /** The symbols that match it, best first. */
  symbols: Ranked[];
  /** The files of what it names outright. */
  named: string[];
}

/** The modules that a task is likely to change, best first, with scores up to 1. */
export function rankFiles(repository: Repository, { words, symbols, named }: Task): RankedFile[] {
  const { catalogue } = repository;
  const paths = catalogue.modules().map(({ path }) => path);
  const stems = unique(words.map(stemOf));
  const log = repository.changeLog();
  const commits = "commits" in log ? log.commits.filter(({ files }) => files.length <= SWEEP) : [];
  const byPath = (scores: number[]): Scores => scaled(paths.map((path, at) => [path, scores[at] ?? 0] as const));
  const titles = commits.map(({ title = "" }) => title);
  const likeness = bm25(search(titles, stems), SHORT_TEXTS).map((score) => score ** 2);
  const likenessAt = (position: number): number => likeness[position] ?? 0;
  const texts = search(paths.map(catalogue.textOf), stems);
  const evidence = new Map<Reason, Scores>([
    ["text", byPath(bm25(texts, LONG_TEXTS))],
    ["passage", byPath(bestPassages(texts))],
    ["phrase", byPath(bm25(phrasesIn(texts, stems), SHORT_TEXTS))],
    ["path", byPath(bm25(search(paths, stems), SHORT_TEXTS))],
    // The best of each file comes last, and stays.
    ["symbols", scaled(new Map(symbols.toReversed().map(({ symbol, score }) => [symbol.file, score])))],
    ["similar commits", scaled(votesOf(commits, likenessAt), Math.sqrt)],
  ]);
  // What was lately changed, or lies near, only orders the files that the task's words lead to.
  const candidates = paths.filter((path) => [...evidence.values()].some((scores) => scores.has(path)));
  const ranking = (): Scored[] =>
    candidates
      .map((file) => {
        const sum = [...evidence].reduce((all, [kind, scores]) => all + WEIGHTS[kind] * (scores.get(file) ?? 0), 0);
        return { file, score: sum * standingOf(catalogue, file, file) };
      })
      .sort(by(({ score }) => -score));

  const leaders = ranking().slice(0, LEADERS);
  evidence.set("recent commits", recencyOf(commits));
  evidence.set("language", languageScores(catalogue, commits, likenessAt));
  evidence.set(
    "neighbours",
    scaled(
      leaders.flatMap((leader) => neighbourVotes(catalogue, leader)),
      Math.sqrt,
    ),
  );
  evidence.set("changed together", scaled(leaders.flatMap((leader) => companionVotes(commits, leader))));

  const ranked = ranking();
  const best = ranked[0]?.score ?? 1;
  const likely = ranked
    .filter(({ file, score }) => score >= WEAKEST * best && !named.includes(file))
    .map(({ file, score }) => ({
      file,
      score: score / best,
      reasons: [...evidence].flatMap(([kind, scores]) => ((scores.get(file) ?? 0) >= WORTH_TELLING ? kind : [])),
    }));
  return [...unique(named).map((file): RankedFile => ({ file, score: 1, reasons: ["named"] })), ...likely];
}
