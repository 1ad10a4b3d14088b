import { isDocument } from "../frameworks/infer.ts";
import { adapterFor, LANGUAGES, unreadLanguageOf } from "../languages/registry.ts";
import type { Language, Tree } from "../model/adapter.ts";
import { by, compareText, groupBy } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { foldedName, WINDOWS_RESERVED } from "../model/file-names.ts";
import { globMatcher } from "../model/globs.ts";
import type { FileRecord, Graph, SkipReason } from "../model/graph.ts";
import { baseNameOf, extensionOf } from "../model/paths.ts";
import type { Settings } from "../model/settings.ts";
import { readContents } from "../snapshot/contents.ts";
import type { Listing } from "../snapshot/listing.ts";
import { LARGEST_TEXT } from "../snapshot/snapshot.ts";
import { digest } from "../store/cache.ts";
import { passedOver } from "./config-file.ts";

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
  const paths = [...listing.files];
  return (["include", "tests"] as const).flatMap((key) =>
    settings[key]
      .filter((pattern) => !paths.some(globMatcher([pattern])))
      .map((pattern) => ({ file: settings.file, message: `The ${key} pattern "${pattern}" matches no file.` })),
  );
}

/** Git's words name folders of this machine, and a warning is published, so they are cut off at the first path. */
function withoutGit({ workingTree }: Listing): Graph["warnings"] {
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

/** A page's address is its file's path, so a site cannot avoid these. */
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

/** Fetches the files that will be read, and returns the source among them. */
function prefetch(
  listing: Listing,
  source: string[],
  documents: string[],
  settings: Settings,
  isKnown: (path: string) => boolean,
): string[] {
  if (source.length > MOST_FILES) refuseExcess(`${source.length} source files`, settings);
  // Asked together, so that a partial clone fetches once.
  const wanted = [...documents, ...source];
  const sizes = new Map(listing.sizesOf(wanted).map((size, at) => [wanted[at], size]));
  const within = (paths: string[], bytes: number): string[] => paths.filter((path) => (sizes.get(path) ?? 0) <= bytes);
  const code = within(source, settings.maxFileBytes);
  const bytes = code.reduce((sum, path) => sum + (sizes.get(path) ?? 0), 0);
  if (bytes > MOST_BYTES) refuseExcess(`${code.length} source files of ${Math.ceil(bytes / 1e6)} MB in all`, settings);
  listing.prefetch?.([...within(documents, LARGEST_TEXT), ...code.filter((path) => !isKnown(path))]);
  return code;
}

/** Files that have been read with the same settings, by path and git's id. Two commits have most of theirs in common. */
export type ReadFiles = Map<string, SourceFile>;

export function gatherSources(listing: Listing, tree: Tree, settings: Settings, known: ReadFiles = new Map()): Sources {
  const keyOf = (path: string): string => `${listing.objectIds?.get(path)} ${path}`;
  const isIncluded = settings.include.length > 0 ? globMatcher(settings.include) : (): boolean => true;
  const [isExcluded, isConfiguredTest] = [globMatcher(settings.exclude), globMatcher(settings.tests)];
  const isChosen = (path: string): boolean => isIncluded(path) && !isExcluded(path);
  const chosen = tree.paths.filter((path) => isIncluded(path));
  const manifests = tree.paths.filter((path) =>
    LANGUAGES.some((language) => language.manifests.test(baseNameOf(path))),
  );
  const documents = [...manifests, ...chosen.filter(isDocument)];
  const code = prefetch(listing, chosen.filter(adapterFor), documents, settings, (path) => known.has(keyOf(path)));

  const readable: SourceFile[] = [];
  const skipped: FileRecord[] = [];
  for (const path of chosen) {
    const adapter = adapterFor(path);
    if (!adapter) {
      const unread = unreadLanguageOf(path);
      if (unread) skipped.push(skippedRecord(path, unread, "unsupported-language", "No adapter reads this language."));
      continue;
    }
    const same = known.get(keyOf(path));
    if (same) {
      readable.push(same);
      continue;
    }
    const { language, dialect } = adapter;
    const test = language.isTest(path) || isConfiguredTest(path);
    const contents = readContents(listing, path, settings.maxFileBytes);
    if ("skipped" in contents) skipped.push(skippedRecord(path, dialect.id, contents.skipped, contents.why, test));
    else {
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
      const file = { language, text, record };
      readable.push(file);
      if (listing.objectIds) known.set(keyOf(path), file);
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
    warnings: [
      ...withoutGit(listing),
      ...passedOver(listing, settings),
      ...unmatchedPatterns(listing, settings),
      ...strayLinks([...listing.links.keys()].filter(isChosen).sort(compareText), tree),
      ...unportablePaths(code),
    ],
  };
}
