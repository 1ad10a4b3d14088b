import type { Entry } from "../model/atlas.ts";
import { by, groupBy, unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { EntryKind, EntrySignal, Graph } from "../model/graph.ts";
import { baseNameOf, joinPath } from "../model/paths.ts";
import type { Settings } from "../model/settings.ts";
import { auxiliaryTest } from "./conventions.ts";
import type { ModuleGraph } from "./module-graph.ts";
import { isRanked, type Ranks } from "./ranks.ts";
import type { Reach } from "./reach.ts";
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
const TIE_MARGIN = 2;
const MAX_HOMES = 3;
const MAX_ROOTS = 5;
const MAX_EXPORTS = 12;

interface Context {
  graph: Graph;
  modules: ModuleGraph;
  ranks: Ranks;
  reach: Reach;
}

/** The ways into the code, best first, and the one to start from (the top few on a tie). */
export function rankEntries(context: Context, settings: Settings): { entries: Entry[]; home: string[] } {
  const scored = scoreEntries(context);
  const entries = scored.map(({ entry }) => entry);
  if (settings.home !== undefined) {
    const home = configuredHome(context, settings, entries);
    return { entries: [home, ...entries.filter((entry) => entry.file !== home.file)], home: [home.file] };
  }
  const best = scored[0]?.score ?? 0;
  const tied = scored.filter(({ score }) => best - score < TIE_MARGIN).slice(0, MAX_HOMES);
  return { entries, home: tied.map(({ entry }) => entry.file) };
}

function scoreEntries(context: Context): { entry: Entry; score: number }[] {
  const { graph, modules, ranks, reach } = context;
  const isAuxiliary = auxiliaryTest(graph.projects);
  const product = new Set(
    modules.files.filter((file) => isRanked(file) && !isAuxiliary(file.path)).map(({ path }) => path),
  );
  const given = graph.entrySignals.filter((signal) => modules.nodeOf.has(signal.file));
  const signals = given.some((signal) => product.has(signal.file))
    ? given
    : [...given, ...publicRoots(context, product)];
  const fileOf = new Map(graph.symbols.map((symbol) => [symbol.id, symbol.file]));

  return [...groupBy(signals, (signal) => signal.file)]
    .map(([file, evidence]) => {
      evidence.sort(by((signal) => -pointsFor(signal)));
      const strongest = evidence[0] as EntrySignal;
      const exported = unique(evidence.flatMap((signal) => signal.exports ?? [])).filter((id) => fileOf.has(id));
      const entry: Entry = {
        file,
        symbol: evidence.find((signal) => signal.symbol)?.symbol,
        kind: strongest.kind,
        reasons: evidence.map(({ reason, seenAt }) => ({ text: reason, ...seenAt })),
        reach: reach([file]).length - 1,
        exports: exported
          .sort(by((id) => -ranks.callersOf(id)))
          .slice(0, MAX_EXPORTS)
          .map((id) => ({ id, file: fileOf.get(id) ?? file })),
        exportCount: exported.length,
      };
      const reachShare = Math.min(1, entry.reach / Math.max(1, product.size));
      const score = pointsFor(strongest) + REACH_POINTS * reachShare - (product.has(file) ? 0 : AUXILIARY_PENALTY);
      return { entry, score };
    })
    .sort(
      by(
        ({ score }) => -score,
        ({ entry }) => -ranks.centralityOf(entry.file),
        ({ entry }) => entry.file,
      ),
    );
}

function pointsFor({ kind, exports = [] }: EntrySignal): number {
  const surface = Math.min(1, exports.length / WIDE_SURFACE);
  return KIND_POINTS[kind] + SURFACE_POINTS * surface * (kind === "library" ? 1 : 0.5);
}

/** With no evidence at all, the ways in are the modules that nothing else imports. */
function publicRoots({ modules, ranks, reach }: Context, product: Set<string>): EntrySignal[] {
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

function configuredHome({ modules, reach }: Context, settings: Settings, entries: Entry[]): Entry {
  const file = joinPath(settings.home ?? "");
  if (!modules.nodeOf.has(file)) {
    const namesake = modules.files.find(({ path }) => baseNameOf(path) === baseNameOf(file));
    throw new UserError({
      at: { file: settings.file },
      cause: `the home "${settings.home}" is not among the analysed files`,
      fix: namesake
        ? `Did you mean "${namesake.path}"?`
        : 'Name a source file by its path from the repository root, or remove "home" to let archatlas choose.',
    });
  }
  const found = entries.find((entry) => entry.file === file);
  return {
    ...(found ?? { file, reach: reach([file]).length - 1, exports: [], exportCount: 0 }),
    kind: "configured",
    reasons: [{ text: "is the configured home", file: settings.file }, ...(found?.reasons ?? [])],
  };
}
