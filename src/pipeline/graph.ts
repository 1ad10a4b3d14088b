import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import type { ReadingSettings } from "../frameworks/infer.ts";
import type { Facts } from "../languages/contract/facts.ts";
import { FAMILIES } from "../languages/registry.ts";
import { UserError } from "../model/errors.ts";
import type { Graph } from "../model/graph.ts";
import type { Progress } from "../model/progress.ts";
import type { Settings } from "../model/settings.ts";
import type { Tree } from "../model/tree.ts";
import type { FileListing } from "../snapshot/listing.ts";
import { openListing, treeOf } from "../snapshot/snapshot.ts";
import { type Cache, type DiskCache, NO_CACHE, openCache } from "../store/cache.ts";
import { digest } from "../store/digest.ts";
import { Ledger } from "../store/ledger.ts";
import { type GraphEntries, type KnownFile, liveGraph, type SavedSources, savedGraph } from "../store/saved-graph.ts";
import type { State } from "../store/state.ts";
import { keyOfState, nameState, stateAt, storeState } from "../store/stored-states.ts";
import { keepHeapSmall, LARGE_RUN_LINES } from "../system/memory.ts";
import { readSettings } from "./config-file.ts";
import { relink } from "./relink.ts";
import { sourceTexts } from "./source-texts.ts";
import { gatherSources } from "./sources.ts";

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
  /** Other repositories, besides the config's: each an address, a folder or a surface file, after `NAME=` if wanted. */
  peers?: string[];
  /** Lines of `HOST=TOKEN`. By default `ARCHATLAS_PEER_TOKENS`. */
  peerTokens?: string;
  /** How long a published peer may take. By default `ARCHATLAS_PEER_SECONDS`, or 10. */
  peerSeconds?: number;
  onProgress?(progress: Progress): void;
}

/** A graph, with its settings and the text of its files. */
export interface GraphWithSources {
  graph: Graph;
  settings: Settings;
  textOf(path: string): string;
}

/** A graph, with what it was made from. */
export interface Analysis extends GraphWithSources {
  root: string;
  listing: FileListing;
  tree: Tree;
  /** Where the cache has the graph. */
  stateKey?: string;
}

export const graphWithSourcesOf = ({ graph, settings, textOf }: Analysis): GraphWithSources => ({
  graph,
  settings,
  textOf,
});

function refuseEmpty(root: string, listing: FileListing, settings: Settings): never {
  const narrowed = settings.include.length + settings.exclude.length > 0;
  const labels = FAMILIES.flatMap((family) => family.dialects.map((dialect) => dialect.label)).join(", ");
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
  last?: State;
  /** Called with each ledger once it is up to date. */
  onLinked?(ledger: Ledger): void;
}

/** Even with the cache off, two states that are read in one run share the work on the files that they share. */
export function cachesFor({ cache }: GraphOptions, isShared = false): Caches {
  const states = cache === false ? NO_CACHE : openCache(typeof cache === "string" ? cache : undefined);
  return { states, facts: cache === false ? new Map<string, string>() : states, decoded: new Map(), isShared };
}

const filesOf = (state: State | undefined): KnownFile[] => state?.list<SavedSources>("sources")[0]?.files ?? [];

function limitHeapIfLarge(files: KnownFile[]): void {
  if (files.reduce((sum, { record }) => sum + record.lines, 0) > LARGE_RUN_LINES) keepHeapSmall();
}

const readingSettingsOf = ({
  file,
  include,
  exclude,
  tests,
  languages,
  traces,
  maxFileBytes,
}: Settings): ReadingSettings => ({
  file,
  include,
  exclude,
  tests,
  languages,
  traces,
  maxFileBytes,
});

/** How many files will be linked is not known beforehand, so this counts those that have been. */
function linkingProgress(answers: Ledger["computed"]): Progress {
  const [scanned, linked] = [answers.get("scan")?.length, answers.get("linked file")?.length ?? 0];
  const done = linked > 1 ? `, ${linked} files done` : scanned ? `, ${scanned} files searched for frameworks` : "";
  return { stage: "linking", message: `Linking${done}` };
}

interface Updated {
  ledger: Ledger;
  entries: GraphEntries;
  textOf(path: string): string | undefined;
}

/** Brings a ledger from an earlier state up to date with a listing. `known` files that are unchanged are not read. */
async function update(
  from: Pick<Analysis, "listing" | "tree" | "settings"> & { earlier?: State; known: KnownFile[] },
  caches: Caches,
  options: GraphOptions,
): Promise<Updated> {
  const { listing, tree, settings, earlier, known } = from;
  const sources = gatherSources(listing, tree, settings, known);
  const files = [...sources.known, ...sources.fresh];
  limitHeapIfLarge(files);
  const textOf = sourceTexts(listing, files, sources.texts);
  const ledger = new Ledger(earlier, (answers) => options.onProgress?.(linkingProgress(answers)));
  const entries = await relink(ledger, {
    sources,
    tree: { ...tree, text: (path) => textOf(path) ?? tree.text(path) },
    layout: digest([...listing.files].sort().join("\0"), JSON.stringify([...listing.links].sort())),
    settings: readingSettingsOf(settings),
    decoded: caches.decoded,
    extraction: {
      cache: caches.facts,
      jobs: options.jobs ?? availableParallelism(),
      onProgress: (done, total) =>
        options.onProgress?.({ stage: "parsing", message: `Parsing ${done} of ${total} files` }),
    },
  });
  // With no file taken as known, all facts are read or made beforehand, so none can be missing.
  return entries ? { ledger, entries, textOf } : update({ ...from, known: [] }, caches, options);
}

/** This is a function of its own so that its closure does not keep the linker's memory alive. */
const orEmpty =
  (textOf: Updated["textOf"]): GraphWithSources["textOf"] =>
  (path) =>
    textOf(path) ?? "";

/**
 * Extracts and links a listing. It starts from the stored state of this very commit, or else from the last one of this
 * run or this folder. Any state with the same settings gives the same graph, and a nearer one only leaves less to do.
 */
export async function analyzeListing(
  root: string,
  listing: FileListing,
  settings: Settings,
  caches: Caches,
  options: GraphOptions,
): Promise<Analysis> {
  options.onProgress?.({ stage: "reading", message: "Reading files" });
  const { states } = caches;
  const subject = { root, listing, settings, tree: treeOf(listing, settings.exclude) };
  const reading = JSON.stringify(readingSettingsOf(settings));
  const ofFolder = digest(reading, "folder", root);
  const ofCommit = listing.objectIds && digest(reading, "commit", listing.commit ?? "", listing.gitPrefix ?? "");

  const exact = ofCommit && stateAt(states, states.get(ofCommit));
  if (exact) {
    limitHeapIfLarge(filesOf(exact));
    caches.last = exact;
    nameState(states, exact, [ofFolder]);
    const textOf = orEmpty(sourceTexts(listing, filesOf(exact)));
    return { ...subject, graph: savedGraph(exact), textOf, stateKey: keyOfState(exact) };
  }

  const earlier = caches.last ?? stateAt(states, states.get(ofFolder));
  const { ledger, entries, textOf } = await update({ ...subject, earlier, known: filesOf(earlier) }, caches, options);
  caches.onLinked?.(ledger);
  caches.last = undefined;
  if (!caches.isShared) caches.decoded = new Map();
  if (ledger.hasFailed || (states === NO_CACHE && !caches.isShared))
    return { ...subject, graph: liveGraph(ledger, entries), textOf: orEmpty(textOf) };

  const saved = earlier && !ledger.hasChanged ? earlier : ledger.save(entries);
  caches.last = saved === earlier ? saved : storeState(states, saved);
  // A failure to read or parse a file may be this machine's, and the next run should try again.
  const isSettled = filesOf(saved).every(({ record }) => record.reason !== "unreadable");
  nameState(states, caches.last, ofCommit && isSettled ? [ofFolder, ofCommit] : [ofFolder]);
  const graph = earlier ? savedGraph(saved) : liveGraph(ledger, entries);
  return { ...subject, graph, textOf: orEmpty(textOf), stateKey: isSettled ? keyOfState(caches.last) : undefined };
}

/** Lists a folder or a commit, reads its settings, and builds its graph. */
export async function analyzeGraph(options: GraphOptions): Promise<Analysis> {
  const root = resolve(options.dir ?? ".");
  const listing = openListing(root, options.commit);
  const settings = readSettings(listing, options.config);
  const analysis = await analyzeListing(root, listing, settings, cachesFor(options), options);
  if (analysis.graph.files.length === 0) refuseEmpty(root, listing, settings);
  return analysis;
}
