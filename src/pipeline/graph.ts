import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { infer } from "../frameworks/infer.ts";
import { loadFrameworks } from "../frameworks/rules/registry.ts";
import { LANGUAGES } from "../languages/registry.ts";
import { type ExtractedFile, link } from "../link/link.ts";
import type { Tree } from "../model/adapter.ts";
import { by } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { FileRecord, Graph } from "../model/graph.ts";
import type { Settings } from "../model/settings.ts";
import { keepHeapSmall, MOST_LINES_AT_EASE } from "../runtime/memory.ts";
import type { Listing } from "../snapshot/listing.ts";
import { openListing, treeOf } from "../snapshot/snapshot.ts";
import { type Cache, digest, NO_CACHE, openCache } from "../store/cache.ts";
import { readSettings } from "./config-file.ts";
import { type ExtractOptions, extractAll } from "./extract.ts";
import { cachedGraph } from "./graph-cache.ts";
import { gatherSources, type ReadFiles, type Sources, skippedRecord } from "./sources.ts";
import { isLasting } from "./worker.ts";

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
export interface Analysis {
  root: string;
  listing: Listing;
  tree: Tree;
  settings: Settings;
  graph: Graph;
  texts: ReadonlyMap<string, string>;
}

export const subjectOf = ({ graph, settings, texts }: Analysis): Subject => ({
  graph,
  settings,
  textOf: (path) => texts.get(path) ?? "",
});

const NOT_UTF8 = { message: "It holds bytes that are not UTF-8, which may be the cause." };

async function extractAndLink(
  sources: Sources,
  tree: Tree,
  settings: Settings,
  options: ExtractOptions,
  onLink: () => void,
): Promise<Graph> {
  const facts = await extractAll(
    sources.readable.map(({ record, text }) => ({ path: record.path, hash: record.hash, text })),
    options,
  );
  const files: FileRecord[] = [...sources.skipped];
  const extracted: ExtractedFile[] = [];
  for (const { record, language, text } of sources.readable) {
    const found = facts.get(record.path) ?? "It was not read.";
    if (typeof found === "string")
      files.push(
        skippedRecord(record.path, record.language, isLasting(found) ? "oversized" : "unreadable", found, record.test),
      );
    else {
      const suite = record.test && language.isSuite(record.path, found);
      const partial = found.problems.length > 0;
      files.push({
        ...record,
        status: partial ? "partial" : "parsed",
        problems: partial ? [...found.problems, ...(text.includes("\ufffd") ? [NOT_UTF8] : [])] : undefined,
        doc: found.doc,
        codeHash: found.codeHash,
        importsHash: found.importsHash,
        suite: suite || undefined,
      });
      extracted.push({ path: record.path, language, facts: found, test: record.test, suite });
    }
  }
  onLink();
  const frameworks = await loadFrameworks(new Set(extracted.map(({ language }) => language.family)));
  const linked = link(extracted, tree, (program) => infer(program, settings, frameworks));
  const present = new Set(files.map((file) => file.language));
  const languages = LANGUAGES.flatMap(({ dialects, family, parser, harmlessCycles, folderInitialiser }) =>
    dialects
      .filter(({ id }) => present.has(id))
      .map(({ id, label }) => ({ id, label, family, parser, harmlessCycles, folderInitialiser })),
  );
  return {
    ...linked,

    files: files.sort(by((file) => file.path)),
    languages,
    otherFiles: sources.otherFiles,
    warnings: [...sources.warnings, ...linked.warnings],
  };
}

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
  graphs: Cache;
  facts: Cache;
  files: ReadFiles;
}

/** Even with the cache off, two states that are read in one run share the facts of the files that they share. */
export function cachesFor({ cache }: GraphOptions): Caches {
  if (cache === false) return { graphs: NO_CACHE, facts: new Map<string, string>(), files: new Map() };
  const stored = openCache(typeof cache === "string" ? cache : undefined);
  return { graphs: stored, facts: stored, files: new Map() };
}

/** extract → link. */
export async function analyzeListing(
  root: string,
  listing: Listing,
  settings: Settings,
  caches: Caches,
  options: GraphOptions,
): Promise<Analysis> {
  const report = (stage: Progress["stage"], message: string): void => options.onProgress?.({ stage, message });
  report("reading", "Reading files");
  const tree = treeOf(listing, settings.exclude);
  const sources = gatherSources(listing, tree, settings, caches.files);
  const records = [...sources.readable.map((each) => each.record), ...sources.skipped];
  if (records.reduce((sum, { lines }) => sum + lines, 0) > MOST_LINES_AT_EASE) keepHeapSmall();
  const { file, include, exclude, tests, traces } = settings;
  const key = digest(
    "graph",
    JSON.stringify([
      file,
      include,
      exclude,
      tests,
      traces,
      [...listing.files].sort(),
      [...listing.links].sort(),
      sources.warnings,
    ]),
    JSON.stringify(records),
  );
  const extraction: ExtractOptions = {
    cache: caches.facts,
    jobs: options.jobs ?? availableParallelism(),
    onProgress: (done, total) => report("parsing", `Parsing ${done} of ${total} files`),
  };
  const graph = await cachedGraph(caches.graphs, key, tree, (watched) =>
    extractAndLink(sources, watched, settings, extraction, () => report("linking", "Linking")),
  );
  return {
    root,
    listing,
    tree,
    settings,
    graph,
    texts: new Map(sources.readable.map(({ record, text }) => [record.path, text])),
  };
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
