import { infer, type ReadingSettings } from "../frameworks/infer.ts";
import { loadFrameworks } from "../frameworks/rules/registry.ts";
import type { Language } from "../languages/contract/adapter.ts";
import type { Facts } from "../languages/contract/facts.ts";
import { adapterNamed, FAMILIES, loadBinders } from "../languages/registry.ts";
import { link } from "../link/link.ts";
import type { ExtractedFile } from "../link/program/inputs.ts";
import { by, once } from "../model/collections.ts";
import type { FileRecord, Graph } from "../model/graph.ts";
import type { Tree } from "../model/tree.ts";
import type { Ledger } from "../store/ledger.ts";
import type { GraphEntries, KnownFile, SavedSources } from "../store/saved-graph.ts";
import { type ExtractOptions, extractAll, storedFacts } from "./extraction/extract.ts";
import { isPermanent } from "./extraction/worker.ts";
import { type FreshFile, type Sources, skippedRecord } from "./sources.ts";

const NOT_UTF8 = { message: "It holds bytes that are not UTF-8, which may be the cause." };

function recordWith({ record, text }: FreshFile, facts: Facts | string): FileRecord {
  const { path, language, test } = record;
  if (typeof facts === "string")
    return skippedRecord(path, language, isPermanent(facts) ? "oversized" : "unreadable", facts, test);
  const partial = facts.problems.length > 0;
  return {
    ...record,
    status: partial ? "partial" : "parsed",
    problems: partial ? [...facts.problems, ...(text.includes("\ufffd") ? [NOT_UTF8] : [])] : undefined,
    doc: facts.doc,
    guarded: facts.guarded,
    codeHash: facts.codeHash,
    wholeHash: facts.wholeHash,
    importsHash: facts.importsHash,
    suite: (test && adapterNamed(language)?.family.isSuite(path, facts)) || undefined,
  };
}

function languagesOf(files: KnownFile[]): Graph["languages"] {
  const present = new Set(files.map(({ record }) => record.language));
  return FAMILIES.flatMap(
    ({ dialects, id: family, harmlessCycles, folderInitialiser, testsShareFolder, loadsByCalling, usage }) =>
      dialects
        .filter(({ id }) => present.has(id))
        .map(({ id, label, parser, isTemplate }) => ({
          id,
          label,
          family,
          parser,
          harmlessCycles,
          folderInitialiser,
          testsShareFolder,
          loadsByCalling,
          isTemplate,
          usage,
        })),
  );
}

const keyOf = ({ hash, language, path }: FileRecord): string => `${hash} ${language} ${path}`;

export interface RelinkInput {
  sources: Sources;
  tree: Tree;
  layout: string;
  settings: ReadingSettings;
  extraction: ExtractOptions;
  /** The facts that this process has decoded, by hash, language and path. */
  decoded: Map<string, Facts>;
}

/**
 * Parses the files that are new, and brings the ledger up to date. Nothing if the facts of a known file turned out to
 * be gone from the cache.
 */
export async function relink(ledger: Ledger, job: RelinkInput): Promise<GraphEntries | undefined> {
  const { sources, tree, layout, settings, extraction, decoded } = job;
  const found = await extractAll(
    sources.fresh.map(({ record, text }) => ({ ...record, text })),
    extraction,
  );
  const parsed = sources.fresh.map((file): KnownFile => {
    const { record, version, bytes } = file;
    const facts = found.get(record.path) ?? "It was not read.";
    if (typeof facts !== "string") decoded.set(keyOf(record), facts);
    return { record: recordWith(file, facts), version, bytes };
  });
  const files = [...sources.known, ...parsed].sort(by(({ record }) => record.path));

  let lacksFacts = false;
  const factsOf = (record: FileRecord): Facts => {
    const facts = decoded.get(keyOf(record)) ?? storedFacts(extraction.cache, record);
    lacksFacts ||= !facts;
    if (!facts) throw new Error(`the facts of ${record.path} are gone`);
    decoded.set(keyOf(record), facts);
    return facts;
  };
  const extracted = files.flatMap(({ record }): ExtractedFile | [] => {
    const { path, hash, test, suite = false, status } = record;
    const language = adapterNamed(record.language) as Language;
    const facts = once(() => language.dialect.named?.(factsOf(record), path) ?? factsOf(record));
    return status === "skipped" ? [] : { path, language, hash, test, suite, facts };
  });
  const families = new Set(extracted.map(({ language }) => language.family.id));
  const [frameworks, binders] = [await loadFrameworks(families, tree.paths), await loadBinders(families)];
  const { otherFiles, warnings } = sources;
  const saved = ledger.define(
    "input",
    "sources",
    (): SavedSources => ({ files, languages: languagesOf(files), otherFiles, warnings }),
  );
  try {
    const entries = link({ files: extracted, tree, layout, binders }, ledger, (program, questions) =>
      infer(program, questions, settings, frameworks),
    );
    // A framework rule's failure is only a warning, so the error may have been caught.
    return lacksFacts ? undefined : { ...entries, sources: [saved.entry()] };
  } catch (error) {
    if (lacksFacts) return undefined;
    throw error;
  }
}
