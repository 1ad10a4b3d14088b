import { indexed } from "../graph/indexed.ts";
import { perGraph } from "../graph/per-graph.ts";
import { by, groupBy, unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { EntryKind, EntrySignal, FileRecord, Graph } from "../model/graph.ts";
import { baseNameOf, foldersAbove, joinPath } from "../model/paths.ts";
import type { Settings } from "../model/settings.ts";
import { auxiliaryTest, stemOf } from "./conventions.ts";
import { moduleGraphOf } from "./module-graph.ts";
import { programsOf } from "./programs.ts";
import { isRanked, ranksOf } from "./ranks.ts";
import { reachOf } from "./reach.ts";
import type { Entry } from "./schema.ts";
import { plural } from "./wording.ts";

const KIND_POINTS: Record<EntryKind, number> = {
  app: 62,
  command: 60,
  library: 50,
  script: 35,
  main: 30,
  subpackage: 15,
};
/** For reaching the whole repository. */
const REACH_POINTS = 30;
/** For a wide public surface: a library that also ships a command is then read as a library first. */
const SURFACE_POINTS = 20;
const WIDE_SURFACE = 50;
const AUXILIARY_PENALTY = 100;
/** For a private package beside applications, which is only there to serve them. */
const INTERNAL_PENALTY = 30;
const TIE_MARGIN = 2;
const MAX_HOMES = 3;
const MAX_ROOTS = 5;
const MAX_EXPORTS = 12;
const START_NAME = /^_?(main|index|app|layout|server|run)$/i;

/** A file that is a way in, with its signals, the strongest first. */
interface Candidate {
  file: string;
  evidence: EntrySignal[];
  reach: number;
  score: number;
}

/** The module to start from: the configured one, or else the best entry point (the top few on a tie). */
export function homeOf(graph: Graph, settings: Settings): string[] {
  if (settings.home !== undefined) return [configuredHome(graph, settings)];
  const candidates = candidatesOf(graph);
  const best = candidates[0]?.score ?? 0;
  const tied = candidates.filter(({ score }) => best - score < TIE_MARGIN);
  return bestFirst(graph, tied)
    .slice(0, MAX_HOMES)
    .map(({ file }) => file);
}

/** The best way into some of the modules, such as one program's. */
export function homeAmong(graph: Graph, files: FileRecord[]): string | undefined {
  const isAuxiliary = auxiliaryTest(graph.projects);
  const written = files.filter(isRanked).map(({ path }) => path);
  const inProduct = written.filter((path) => !isAuxiliary(path) && !indexed(graph).languageOf(path)?.isTemplate);
  const product = new Set(inProduct.length > 0 ? inProduct : written);
  if (product.size === 0) return files[0]?.path;
  const own = candidatesOf(graph)
    .filter(({ file }) => product.has(file))
    .map((each) => ({ ...each, score: scoreOf(each.evidence, each.reach, product.size) }));
  if (own.length > 0) return bestFirst(graph, own)[0]?.file;
  const roots = publicRoots(graph, product).map(({ file }) => file);
  return roots.find((file) => START_NAME.test(stemOf(file))) ?? roots[0];
}

/** The ways into the code, best first. */
export function entriesOf(graph: Graph, settings: Settings): Entry[] {
  const entries = foundEntries(graph);
  if (settings.home === undefined) return entries;
  const file = configuredHome(graph, settings);
  const found = entries.find((entry) => entry.file === file);
  const home: Entry = {
    ...(found ?? { file, reach: reachOf(graph)([file]).length - 1, exports: [], exportCount: 0 }),
    kind: "configured",
    reasons: [{ text: "is the configured home", file: settings.file }, ...(found?.reasons ?? [])],
  };
  return [home, ...entries.filter((entry) => entry !== found)];
}

const candidatesOf = perGraph((graph): Candidate[] => {
  const modules = moduleGraphOf(graph);
  const isAuxiliary = auxiliaryTest(graph.projects);
  const { all, programOf } = programsOf(graph);
  const isProduct = (path: string): boolean => (all.length > 0 ? programOf(path) !== undefined : !isAuxiliary(path));
  const product = new Set(
    modules.files.filter((file) => isRanked(file) && isProduct(file.path)).map(({ path }) => path),
  );
  const given = [...graph.entrySignals, ...firstScreens(graph)].filter((signal) => modules.has(signal.file));
  const signals = given.some((signal) => product.has(signal.file)) ? given : [...given, ...publicRoots(graph, product)];

  const hasApplications = all.some(({ kind }) => kind !== "library" && kind !== "shared");
  const privateFolders = new Set(graph.projects.filter((project) => project.private).map(({ folder }) => folder));
  const penaltyOf = (file: string): number => {
    if (!product.has(file)) return AUXILIARY_PENALTY;
    const program = programOf(file);
    return hasApplications && program?.kind === "library" && privateFolders.has(program.folder) ? INTERNAL_PENALTY : 0;
  };

  return [...groupBy(signals, (signal) => signal.file)]
    .map(([file, evidence]): Candidate => {
      evidence.sort(by((signal) => -pointsFor(signal)));
      const reach = reachOf(graph)([file]).length - 1;
      const points = scoreOf(evidence, reach, product.size);
      return { file, evidence, reach, score: points - penaltyOf(file) };
    })
    .sort(by(({ score }) => -score));
});

const bestFirst = (graph: Graph, candidates: Candidate[]): Candidate[] =>
  candidates.toSorted(
    by(
      ({ score }) => -score,
      ({ file }) => -ranksOf(graph).centralityOf(file),
      ({ file }) => file,
    ),
  );

const foundEntries = perGraph((graph): Entry[] =>
  bestFirst(graph, candidatesOf(graph)).map(({ file, evidence, reach }) => {
    const exported = unique(evidence.flatMap((signal) => signal.exports ?? [])).flatMap(
      (id) => indexed(graph).symbol(id) ?? [],
    );
    return {
      file,
      symbol: evidence.find((signal) => signal.symbol)?.symbol,
      kind: (evidence[0] as EntrySignal).kind,
      reasons: evidence.map(({ reason, seenAt }) => ({ text: reason, ...seenAt })),
      reach,
      exports: exported
        .sort(by(({ id }) => -ranksOf(graph).callersOf(id)))
        .slice(0, MAX_EXPORTS)
        .map((symbol) => ({ id: symbol.id, file: symbol.file })),
      exportCount: exported.length,
    };
  }),
);

const scoreOf = (evidence: EntrySignal[], reach: number, modules: number): number =>
  pointsFor(evidence[0] as EntrySignal) + REACH_POINTS * Math.min(1, reach / Math.max(1, modules));

function pointsFor({ kind, exports = [] }: EntrySignal): number {
  const surface = Math.min(1, exports.length / WIDE_SURFACE);
  return KIND_POINTS[kind] + SURFACE_POINTS * surface * (kind === "library" ? 1 : 0.5);
}

/** Where nothing says how an application starts, its screen with the shortest path does. */
function firstScreens({ roles, projects, entrySignals }: Graph): EntrySignal[] {
  const folders = new Set(projects.map(({ folder }) => folder));
  const projectOf = (file: string): string | undefined => foldersAbove(file).find((folder) => folders.has(folder));
  const started = new Set(entrySignals.filter(({ kind }) => kind === "app").map(({ file }) => projectOf(file)));
  const screens = roles.filter(({ role, file }) => role === "screen" && !started.has(projectOf(file)));
  const sorted = screens.sort(by(({ label = "" }) => label.length));
  return [...groupBy(sorted, ({ file }) => projectOf(file)).values()].flatMap(([first]) =>
    first
      ? {
          file: first.targetFile,
          kind: "app",
          reason: `is the screen at ${first.label}`,
          seenAt: { file: first.file, line: first.line },
        }
      : [],
  );
}

/** With no evidence at all, the ways in are the modules that nothing else imports. */
function publicRoots(graph: Graph, product: Set<string>): EntrySignal[] {
  const [modules, ranks, reach] = [moduleGraphOf(graph), ranksOf(graph), reachOf(graph)];
  const pathOf = (node: number): string => modules.files[node]?.path ?? "";
  const isCandidate = (path: string): boolean => product.size === 0 || product.has(path);
  const imported = new Set(
    modules.links.filter((link) => link.imported && isCandidate(pathOf(link.from))).map((link) => pathOf(link.to)),
  );
  const candidates = ranks.byCentrality.filter(isCandidate);
  const roots = candidates.filter((path) => !imported.has(path));
  const unlisted = roots.length > MAX_ROOTS ? `, like ${plural(roots.length - MAX_ROOTS, "other")} not listed` : "";
  const reason = roots.length > 0 ? `is imported by no other module${unlisted}` : "is the most central module";
  return (roots.length > 0 ? roots : candidates.slice(0, 1))
    .map((file) => ({ file, reached: reach([file]).length }))
    .sort(by(({ reached }) => -reached))
    .slice(0, MAX_ROOTS)
    .map(({ file }) => ({
      file,
      kind: "library",
      reason,
      seenAt: { file },
      exports: modules.symbolsIn(file).flatMap((symbol) => (symbol.exported && !symbol.parent ? symbol.id : [])),
    }));
}

function configuredHome(graph: Graph, settings: Settings): string {
  const modules = moduleGraphOf(graph);
  const file = joinPath(settings.home ?? "");
  if (!modules.has(file)) {
    const namesake = modules.files.find(({ path }) => baseNameOf(path) === baseNameOf(file));
    throw new UserError({
      at: { file: settings.file },
      cause: `the home "${settings.home}" is not among the analysed files`,
      fix: namesake
        ? `Did you mean "${namesake.path}"?`
        : 'Name a source file by its path from the repository root, or remove "home" to let archatlas choose.',
    });
  }
  return file;
}
