import { isDocument } from "../frameworks/infer.ts";
import { adapterFor, adaptersIn, manifestsOf, unreadLanguageOf } from "../languages/registry.ts";
import { by, compareText, groupBy } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { foldedName, WINDOWS_RESERVED } from "../model/file-names.ts";
import { globMatcher } from "../model/globs.ts";
import type { FileRecord, Graph, SkipReason } from "../model/graph.ts";
import { extensionOf } from "../model/paths.ts";
import type { Settings } from "../model/settings.ts";
import type { Tree } from "../model/tree.ts";
import { readContents } from "../snapshot/contents.ts";
import type { FileListing } from "../snapshot/listing.ts";
import { LARGEST_TEXT } from "../snapshot/snapshot.ts";
import { digest } from "../store/digest.ts";
import type { KnownFile } from "../store/saved-graph.ts";
import { ignoredConfigWarnings } from "./config-file.ts";
import { trustedTime } from "./stamp.ts";

/** A file that is yet to be parsed. */
export interface FreshFile extends KnownFile {
  text: string;
}

/** A snapshot's files, sorted into those to parse, those whose records are complete, and those that are not code. */
export interface Sources {
  fresh: FreshFile[];
  known: KnownFile[];
  /** Of the files that were read. */
  texts: Map<string, string>;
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

function unmatchedPatterns(listing: FileListing, settings: Settings): Graph["warnings"] {
  const paths = [...listing.files];
  const { include, tests, languages } = settings;
  return Object.entries({ include, tests, ...languages }).flatMap(([key, patterns]) =>
    patterns
      .filter((pattern) => !paths.some(globMatcher([pattern])))
      .map((pattern) => ({ file: settings.file, message: `The ${key} pattern "${pattern}" matches no file.` })),
  );
}

/** Git's words name folders of this machine, and a warning is published, so they are cut off at the first path. */
function withoutGit({ workingTree }: FileListing): Graph["warnings"] {
  const refusal = workingTree?.gitRefusal?.replace(/(?: at|:)? ['"]?(?:\w:)?[/\\][\s\S]*|\n[\s\S]*/, "");
  if (!refusal) return [];
  const message = `Git refused it (${refusal}), so there is no history, and only .gitignore files say what is left out. "git status" tells more.`;
  return [{ file: ".git", message }];
}

/** Links that stand for source which is not in the listing. */
const strayLinks = (links: string[], tree: Tree): Graph["warnings"] =>
  links
    .filter((path) => adapterFor(path) && !tree.file(path) && !tree.isFolder(path))
    .map((file) => ({ file, message: "It links to no file that is analysed, so it is not read." }));

/**
 * Warns of paths that some file systems cannot hold. A page's address is its file's path, so the site cannot avoid
 * them.
 */
function unportablePaths(paths: string[]): Graph["warnings"] {
  const twins = [...groupBy(paths, foldedName).values()].flatMap(([first, ...others]) =>
    others.map((file) => ({
      file,
      message: `macOS and Windows take it for ${first}, so a site that is kept there has one page for both.`,
    })),
  );
  const reserved = paths
    .filter((path) => path.search(WINDOWS_RESERVED) >= 0)
    .map((file) => ({
      file,
      message: "Windows reserves a name in its path, so a site that is kept there may lack its page.",
    }));
  return [...twins, ...reserved].map((warning) => ({ ...warning, siteOnly: true }));
}

/** Past these a run would use up Node's memory, after a long wait. */
const MOST_FILES = 100_000;
const MOST_BYTES = 500e6;

function refuseExcess(found: string, settings: Settings): never {
  throw new UserError({
    cause: `there are ${found}, and one run reads at most ${MOST_FILES} files and ${MOST_BYTES / 1e6} MB`,
    fix: `Analyse one folder at a time, or set "include" or "exclude" in ${settings.file}.`,
  });
}

/** Fetches the files that will be read, and returns the size of each source file that is not too large. */
function prefetch(
  listing: FileListing,
  source: string[],
  documents: string[],
  settings: Settings,
  unchanged: ReadonlyMap<string, KnownFile>,
): Map<string, number> {
  if (source.length > MOST_FILES) refuseExcess(`${source.length} source files`, settings);
  // Asked together, so that a partial clone fetches once.
  const wanted = [...documents, ...source.filter((path) => !unchanged.has(path))];
  const sizes = new Map(listing.sizesOf(wanted).map((size, at) => [wanted[at], size]));
  const sizeOf = (path: string): number => unchanged.get(path)?.bytes ?? sizes.get(path) ?? 0;
  const code = source.filter((path) => sizeOf(path) <= settings.maxFileBytes);
  const bytes = code.reduce((sum, path) => sum + sizeOf(path), 0);
  if (bytes > MOST_BYTES) refuseExcess(`${code.length} source files of ${Math.ceil(bytes / 1e6)} MB in all`, settings);
  listing.prefetch?.([
    ...documents.filter((path) => sizeOf(path) <= LARGEST_TEXT),
    ...code.filter((path) => !unchanged.has(path)),
  ]);
  return new Map(code.map((path) => [path, sizeOf(path)]));
}

/** `earlier` are the files of a run with the same settings. One that is still the same is not read. */
export function gatherSources(listing: FileListing, tree: Tree, settings: Settings, earlier: KnownFile[]): Sources {
  const isIncluded = settings.include.length > 0 ? globMatcher(settings.include) : (): boolean => true;
  const [isExcluded, isConfiguredTest] = [globMatcher(settings.exclude), globMatcher(settings.tests)];
  const isChosen = (path: string): boolean => isIncluded(path) && !isExcluded(path);
  const chosen = tree.paths.filter((path) => isIncluded(path));
  const adapterOf = adaptersIn(tree, settings.languages);
  const languageOf = (path: string): string | undefined => adapterOf(path)?.dialect.id ?? unreadLanguageOf(path);
  const source = chosen.filter(adapterOf);
  const manifests = tree.paths.filter(manifestsOf(new Set(source.map((path) => adapterOf(path)?.family.id))));
  const documents = [...manifests, ...chosen.filter(isDocument)];
  // Taken before anything is read, so that an edit during the run makes the next version differ.
  const since = trustedTime();
  const versions = new Map(
    source.map((path) => [path, listing.objectIds?.get(path) ?? listing.workingTree?.versionOf(path, since)]),
  );
  // A failure to read a file may be this machine's, so that is tried again.
  const before = new Map(
    earlier
      .filter(({ record }) => record.reason !== "unreadable" && record.language === languageOf(record.path))
      .map((file) => [file.record.path, file]),
  );
  const unchanged = new Map([...before].filter(([path, { version }]) => version && version === versions.get(path)));
  const code = prefetch(listing, source, documents, settings, unchanged);

  const [fresh, known, texts] = [[] as FreshFile[], [] as KnownFile[], new Map<string, string>()];
  const skipped: FileRecord[] = [];
  for (const path of chosen) {
    const adapter = adapterOf(path);
    if (!adapter) {
      const unread = unreadLanguageOf(path);
      if (unread) skipped.push(skippedRecord(path, unread, "unsupported-language", "No adapter reads this language."));
      continue;
    }
    const same = unchanged.get(path);
    if (same) {
      known.push(same);
      continue;
    }
    const { family, dialect } = adapter;
    const test = family.isTest(path) || isConfiguredTest(path);
    const contents = readContents(listing, path, settings.maxFileBytes, family);
    const [version, bytes = settings.maxFileBytes + 1] = [versions.get(path), code.get(path)];
    if ("skipped" in contents) {
      known.push({ record: skippedRecord(path, dialect.id, contents.skipped, contents.why, test), version, bytes });
      continue;
    }
    const { text, lines, generated } = contents;
    const record: FileRecord = {
      path,
      language: dialect.id,
      status: "parsed",
      lines,
      hash: digest(text),
      test,
      generated,
    };
    const former = before.get(path)?.record;
    texts.set(path, text);
    if (former?.hash === record.hash) known.push({ record: former, version, bytes });
    else fresh.push({ record, version, bytes, text });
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
    fresh,
    known: [...known, ...skipped.map((record) => ({ record }))],
    texts,
    otherFiles,
    warnings: [
      ...withoutGit(listing),
      ...ignoredConfigWarnings(listing, settings),
      ...unmatchedPatterns(listing, settings),
      ...strayLinks([...listing.links.keys()].filter(isChosen).sort(compareText), tree),
      ...unportablePaths([...code.keys()]),
    ],
  };
}
