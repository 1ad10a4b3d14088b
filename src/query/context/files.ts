import type { Catalogue } from "../../analysis/agents/catalogue.ts";
import { SWEEP } from "../../analysis/history/commits.ts";
import { by, groupBy, unique } from "../../model/collections.ts";
import type { Repository } from "../query.ts";
import { weightOfPlace } from "../ranking.ts";
import {
  branchDensityOf,
  type Clues,
  graphEvidence,
  historyEvidence,
  type PastCommits,
  type Strengths,
  wordEvidence,
} from "./evidence.ts";
import { search } from "./words.ts";

/** What each kind of evidence adds to a file's log odds. Fitted on real commits: see docs/accuracy.md. */
const WEIGHTS = {
  text: 2.5,
  symbols: 1,
  "file name": 1.1,
  folder: 0.9,
  scope: 1.8,
  passage: 1.5,
  phrase: 0.7,
  identifier: 1.3,
  "similar commits": 1.3,
  "commits nearby": 1,
  "recent commits": 1.3,
  neighbours: 1.8,
  language: 0.9,
  branches: 0.9,
};
type EvidenceKind = keyof typeof WEIGHTS;
type Evidence = Partial<Record<EvidenceKind, Strengths>>;

/** These hold for many files alike, so they would explain nothing. */
const TOO_GENERAL: EvidenceKind[] = ["language", "branches"];
const MOST_REASONS = 3;
/** A file that scores less than this share of the best one is not listed. */
const WEAKEST = 0.2;

export interface RankedFile {
  file: string;
  score: number;
  /** The evidence that added most to the score, strongest first. */
  reasons: (EvidenceKind | "named")[];
}

const contributionsTo = (at: number, evidence: Evidence): [EvidenceKind, number][] =>
  (Object.keys(evidence) as EvidenceKind[]).map((kind) => [kind, WEIGHTS[kind] * (evidence[kind]?.[at] ?? 0)]);

const scoreOf = (at: number, evidence: Evidence): number =>
  contributionsTo(at, evidence).reduce((sum, [, contribution]) => sum + contribution, 0);

const reasonsFor = (at: number, evidence: Evidence): EvidenceKind[] =>
  contributionsTo(at, evidence)
    .filter(([kind, contribution]) => contribution > 0 && !TOO_GENERAL.includes(kind))
    .sort(by(([, contribution]) => -contribution))
    .slice(0, MOST_REASONS)
    .map(([kind]) => kind);

/** Scores those of some files that the task's words lead to. The other evidence only orders them. */
function scoreFiles(catalogue: Catalogue, paths: string[], clues: Clues, past: PastCommits): RankedFile[] {
  const [words, history] = [wordEvidence(catalogue, paths, clues, past), historyEvidence(paths, past)];
  const leads = [...Object.values(words), history["similar commits"]];
  const isCandidate = paths.map((_, at) => leads.some((strengths) => strengths[at]));
  const branches = paths.map((path, at) => (isCandidate[at] ? branchDensityOf(catalogue.textOf(path)) : 0));
  const own = { ...words, ...history, branches };
  const firstScores = paths.map((_, at) => (isCandidate[at] ? scoreOf(at, own) : -Infinity));
  const evidence = { ...own, ...graphEvidence(catalogue, paths, firstScores) };
  return paths.flatMap((file, at) =>
    isCandidate[at] ? { file, score: scoreOf(at, evidence), reasons: reasonsFor(at, evidence) } : [],
  );
}

/** The modules that a task is likely to change, best first, with scores up to 1. Those that it has `named` lead. */
export function rankFiles(repository: Repository, clues: Clues, named: string[]): RankedFile[] {
  const { catalogue } = repository;
  const log = repository.changeLog();
  const commits = "commits" in log ? log.commits.filter(({ files }) => files.length <= SWEEP) : [];
  const titles = commits.map(({ title = "" }) => title);
  const past = { commits, titles: search(titles, clues.stems) };
  const paths = catalogue.modules().map(({ path }) => path);
  // Tests and generated code are scored apart, so that they do not make a word look common or a module widely used.
  const ranked = [...groupBy(paths, (path) => weightOfPlace(catalogue, path, path))]
    .flatMap(([standing, group]) =>
      scoreFiles(catalogue, group, clues, past).map((each) => ({ ...each, score: each.score * standing })),
    )
    .sort(by(({ score }) => -score));
  const best = ranked[0]?.score ?? 1;
  const likely = ranked
    .filter(({ file, score }) => score >= WEAKEST * best && !named.includes(file))
    .map((each) => ({ ...each, score: each.score / best }));
  return [...unique(named).map((file): RankedFile => ({ file, score: 1, reasons: ["named"] })), ...likely];
}
