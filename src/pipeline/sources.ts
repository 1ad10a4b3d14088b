import { isDocument } from "../frameworks/infer.ts";
import { adapterFor, LANGUAGES, unreadLanguageOf } from "../languages/registry.ts";
import type { Language, Tree } from "../model/adapter.ts";
import { by, groupBy } from "../model/collections.ts";
import { globMatcher } from "../model/globs.ts";
import type { FileRecord, Graph, SkipReason } from "../model/graph.ts";
import { baseNameOf, extensionOf } from "../model/paths.ts";
import type { Settings } from "../model/settings.ts";
import { readContents } from "../snapshot/contents.ts";
import type { Listing } from "../snapshot/listing.ts";
import { digest } from "./cache.ts";

export interface SourceFile {
  record: FileRecord;
  text: string;
  language: Language;
}

/** A snapshot's files, sorted into those to read, those that cannot be, and those that are not code. */
export interface Sources {
  readable: SourceFile[];
  skipped: FileRecord[];
  otherFiles: Graph["otherFiles"];
  warnings: Graph["warnings"];
}

export const skippedRecord = (
  path: string,
  language: string,
  reason: SkipReason,
  message: string,
  test = false,
): FileRecord => ({
  path,
  language,
  status: "skipped",
  reason,
  problems: [{ message }],
  lines: 0,
  hash: "",
  test,
  generated: false,
});

const languageOf = (path: string): string | undefined => adapterFor(path)?.dialect.id ?? unreadLanguageOf(path);

function unmatchedPatterns(listing: Listing, settings: Settings): Graph["warnings"] {
  const paths = [...listing.files.keys()];
  return (["include", "tests"] as const).flatMap((key) =>
    settings[key]
      .filter((pattern) => !paths.some(globMatcher([pattern])))
      .map((pattern) => ({ file: settings.file, message: `The ${key} pattern "${pattern}" matches no file.` })),
  );
}

export function gatherSources(listing: Listing, tree: Tree, settings: Settings): Sources {
  const isIncluded = settings.include.length > 0 ? globMatcher(settings.include) : (): boolean => true;
  const [isExcluded, isConfiguredTest] = [globMatcher(settings.exclude), globMatcher(settings.tests)];
  const isChosen = (path: string): boolean => isIncluded(path) && !isExcluded(path);
  const chosen = tree.paths.filter((path) => isIncluded(path));
  const manifests = tree.paths.filter((path) =>
    LANGUAGES.some((language) => language.manifests.test(baseNameOf(path))),
  );
  listing.prefetch?.([
    ...manifests,
    ...chosen.filter(isDocument),
    ...chosen.filter((path) => adapterFor(path) && (listing.files.get(path) ?? 0) <= settings.maxFileBytes),
  ]);

  const readable: SourceFile[] = [];
  const skipped: FileRecord[] = [];
  for (const path of chosen) {
    const adapter = adapterFor(path);
    if (!adapter) {
      const unread = unreadLanguageOf(path);
      if (unread) skipped.push(skippedRecord(path, unread, "unsupported-language", "No adapter reads this language."));
      continue;
    }
    const { language, dialect } = adapter;
    const test = language.isTest(path) || isConfiguredTest(path);
    const contents = readContents(listing, path, settings.maxFileBytes);
    if ("skipped" in contents) skipped.push(skippedRecord(path, dialect.id, contents.skipped, contents.why, test));
    else {
      const { text, lines, generated } = contents;
      readable.push({
        language,
        text,
        record: { path, language: dialect.id, status: "parsed", lines, hash: digest(text), test, generated },
      });
    }
  }
  for (const path of listing.submodules.filter(isChosen))
    skipped.push(skippedRecord(path, "unknown", "submodule", "It is a repository of its own."));
  for (const [path, cause] of listing.unreadable) {
    if (isChosen(path))
      skipped.push(skippedRecord(path, languageOf(path) ?? "unknown", "unreadable", `It could not be read: ${cause}.`));
  }

  const others = groupBy(
    chosen.filter((path) => !languageOf(path)),
    (path) => extensionOf(path).toLowerCase(),
  );
  const otherFiles = [...others]
    .map(([extension, paths]) => ({ extension, count: paths.length }))
    .sort(
      by(
        (each) => -each.count,
        (each) => each.extension,
      ),
    );
  return {
    readable,
    skipped: skipped.sort(by((each) => each.path)),
    otherFiles,
    warnings: unmatchedPatterns(listing, settings),
  };
}
