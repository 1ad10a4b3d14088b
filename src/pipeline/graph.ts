import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import type { ReadingSettings } from "../frameworks/infer.ts";
import { LANGUAGES } from "../languages/registry.ts";
import type { Tree } from "../model/adapter.ts";
import { UserError } from "../model/errors.ts";
import type { Facts } from "../model/facts.ts";
import type { Graph } from "../model/graph.ts";
import type { Settings } from "../model/settings.ts";
import { keepHeapSmall, MOST_LINES_AT_EASE } from "../runtime/memory.ts";
import type { Listing } from "../snapshot/listing.ts";
import { openListing, treeOf } from "../snapshot/snapshot.ts";
import { type Cache, type DiskCache, NO_CACHE, openCache } from "../store/cache.ts";
import { digest } from "../store/digest.ts";
import { Ledger } from "../store/ledger.ts";
import { type GraphEntries, graphOf, type KnownFile, type SavedSources } from "../store/saved-graph.ts";
import { type StoredState, stateAt, storeState } from "../store/states.ts";
import { readSettings } from "./config-file.ts";
import { relink } from "./relink.ts";
import { gatherSources } from "./sources.ts";
import { sourceTexts } from "./texts.ts";

export interface Progress {
  stage: "reading" | "parsing" | "linking" | "insights" | "model" | "bundle" | "site";
  message: string;
}

export interface GraphOptions {
  /** The folder to analyse. By default the current one. */
  dir?: string;
  /** Analyse this commit, from git's objects, in place of the working tree. */
  commit?: string;
  /** The config file, relative to `dir`. By default `archatlas.yml`, if there is one. */
  config?: string;
  /** The most threads to parse on. By default one for each core. */
  jobs?: number;
  /** `false` for none, or a folder. By default `ARCHATLAS_CACHE_DIR`, or the user's cache folder. */
  cache?: boolean | string;
  onProgress?(progress: Progress): void;
}

/** A graph, with its settings and the text of its files. */
export interface Subject {
  graph: Graph;
  settings: Settings;
  textOf(path: string): string;
}

/** A graph, with what it was made from. */
export interface Analysis extends Subject {
  root: string;
  listing: Listing;
  tree: Tree;
  /** Where the cache has the graph. */
  stateKey?: string;
}

export const subjectOf = ({ graph, settings, textOf }: Analysis): Subject => ({ graph, settings, textOf });

function refuseEmpty(root: string, listing: Listing, settings: Settings): never {
  const narrowed = settings.include.length + settings.exclude.length > 0;
  const labels = LANGUAGES.flatMap((language) => language.dialects.map((dialect) => dialect.label)).join(", ");
  throw new UserError({
    cause:
      listing.files.size === 0
        ? `the folder ${root} is empty, or all that is in it is ignored`
        : `the folder ${root} holds no source files`,
    fix: narrowed
      ? `Check "include" and "exclude" in ${settings.file}.`
      : `Name a folder with code in one of: ${labels}.`,
  });
}

export interface Caches {
  states: DiskCache;
  facts: Cache;
  decoded: Map<string, Facts>;
  /** Another listing will be analysed with the same settings, and start from this one's state. */
  isShared: boolean;
  last?: StoredState;
  /** Is shown each ledger once it is up to date. */
  onLinked?(ledger: Ledger): void;
}

/** Even with the cache off, two states that are read in one run share the work on the files that they share. */
export function cachesFor({ cache }: GraphOptions, isShared = false): Caches {
  const states = cache === false ? NO_CACHE : openCache(typeof cache === "string" ? cache : undefined);
  return { states, facts: cache === false ? new Map<string, string>() : states, decoded: new Map(), isShared };
}

const linesIn = (files: KnownFile[]): number => files.reduce((sum, { record }) => sum + record.lines, 0);

const filesOf = (stored: StoredState | undefined): KnownFile[] =>
  stored?.state.list<SavedSources>("sources")[0]?.files ?? [];

const readPaths = (files: KnownFile[]): string[] =>
  files.flatMap(({ record }) => (record.status === "skipped" ? [] : record.path));

/**
 * extract → link. It starts from the state of this very commit, or else from the last one of this run or this folder.
 * Any state with the same settings gives the same graph; a nearer one only leaves less to do.
 */
export async function analyzeListing(
  root: string,
  listing: Listing,
  settings: Settings,
  caches: Caches,
  options: GraphOptions,
): Promise<Analysis> {
  const report = (stage: Progress["stage"], message: string): void => options.onProgress?.({ stage, message });
  report("reading", "Reading files");
  const { states } = caches;
  const tree = treeOf(listing, settings.exclude);
  const { file, include, exclude, tests, traces, maxFileBytes } = settings;
  const reading: ReadingSettings = { file, include, exclude, tests, traces, maxFileBytes };
  const nameOf = (...parts: string[]): string => digest(JSON.stringify(reading), ...parts);
  const ofFolder = nameOf("folder", root);
  const ofCommit = listing.objectIds && nameOf("commit", listing.commit ?? "", listing.gitPrefix ?? "");
  const analysisOf = (graph: Graph, textOf: (path: string) => string | undefined): Analysis => {
    const stateKey = caches.last?.key;
    return { root, listing, tree, settings, graph, stateKey, textOf: (path) => textOf(path) ?? "" };
  };

  const exact = ofCommit && stateAt(states, states.get(ofCommit));
  if (exact) {
    const files = filesOf(exact);
    if (linesIn(files) > MOST_LINES_AT_EASE) keepHeapSmall();
    caches.last = storeState(states, exact, [ofFolder]);
    return analysisOf(
      graphOf((list) => exact.state.list(list)),
      sourceTexts(listing, () => readPaths(files)),
    );
  }

  const earlier = caches.last ?? stateAt(states, states.get(ofFolder));
  const update = async (known: KnownFile[]) => {
    const sources = gatherSources(listing, tree, settings, known);
    const files = [...sources.known, ...sources.fresh];
    if (linesIn(files) > MOST_LINES_AT_EASE) keepHeapSmall();
    const textOf = sourceTexts(listing, () => readPaths(files), sources.texts);
    const ledger = new Ledger(earlier?.state, () => report("linking", "Linking"));
    const entries = await relink(ledger, {
      sources,
      tree: { ...tree, text: (path) => textOf(path) ?? tree.text(path) },
      layout: digest([...listing.files].sort().join("\0"), JSON.stringify([...listing.links].sort())),
      settings: reading,
      decoded: caches.decoded,
      extraction: {
        cache: caches.facts,
        jobs: options.jobs ?? availableParallelism(),
        onProgress: (done, total) => report("parsing", `Parsing ${done} of ${total} files`),
      },
    });
    return { ledger, entries, textOf };
  };
  let updated = await update(filesOf(earlier));
  // With no file taken as known, all facts are read or made beforehand.
  if (!updated.entries) updated = await update([]);
  const { ledger, textOf } = updated;
  const entries = updated.entries as GraphEntries;
  caches.onLinked?.(ledger);

  caches.last = undefined;
  if (ledger.hasFailed || (states === NO_CACHE && !caches.isShared)) {
    const values = new Map(
      Object.entries(entries).map(([list, each]) => [list, each.map((entry) => ledger.answerOf(entry))]),
    );
    return analysisOf(
      graphOf((list) => values.get(list) ?? []),
      textOf,
    );
  }
  const saved = earlier && !ledger.hasChanged ? earlier : { state: ledger.save(entries) };
  // A failure to read or parse a file may be this machine's, and the next run should try again.
  const isSettled = filesOf(saved).every(({ record }) => record.reason !== "unreadable");
  caches.last = storeState(states, saved, ofCommit && isSettled ? [ofFolder, ofCommit] : [ofFolder]);
  const analysis = analysisOf(
    graphOf((list) => saved.state.list(list)),
    textOf,
  );
  return isSettled ? analysis : { ...analysis, stateKey: undefined };
}

/** snapshot → extract → link. */
export async function analyzeGraph(options: GraphOptions): Promise<Analysis> {
  const root = resolve(options.dir ?? ".");
  const listing = openListing(root, options.commit);
  const settings = readSettings(listing, options.config);
  const analysis = await analyzeListing(root, listing, settings, cachesFor(options), options);
  if (analysis.graph.files.length === 0) refuseEmpty(root, listing, settings);
  return analysis;
}
