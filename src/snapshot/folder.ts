import { type Dirent, lstatSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { OUTPUT_MARKER } from "../model/output.ts";
import { folderOf, foldersAbove, joinPath, relativeTo } from "../model/paths.ts";
import { commitOf, git, gitEntries, gitLine } from "./git.ts";
import { ENVIRONMENT_MARKER, type Listing, NEVER_SOURCE } from "./listing.ts";

/** One `.gitignore`, with the folder that it stands in, relative to the repository's root. */
interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

const MATCHING = { ignorecase: false, allowRelativePaths: true };

function ignoreFile(onDisk: string, folder: string): IgnoreFile[] {
  const path = join(onDisk, ".gitignore");
  // Git follows no link here either, and one could lead outside.
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return [];
  return [
    {
      folder,
      rules: ignore(MATCHING).add(new TextDecoder().decode(readFileSync(path))),
    },
  ];
}

/** The nearest file that has a rule for the path decides. */
function isIgnored(files: IgnoreFile[], path: string): boolean {
  for (const { folder, rules } of files) {
    const { ignored, unignored } = rules.test(relativeTo(path, folder));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** `ignore` holds a folder's rule against all that is in it, even when a nearer file has taken the folder back. */
function entering(files: IgnoreFile[], path: string): IgnoreFile[] {
  return files.map(({ folder, rules }) => {
    const inner = `${relativeTo(path, folder)}/`;
    if (!rules.ignores(inner)) return { folder, rules };
    return {
      folder,
      rules: ignore(MATCHING)
        .add(rules)
        .add(`!/${inner.replace(/[\\*?[]/g, "\\$&")}`),
    };
  });
}

interface GitView {
  prefix: string;
  /** Tracked files and the folders above them. Git ignores nothing that it tracks. */
  tracked: Set<string>;
  submodules: Set<string>;
}

/** Nothing outside a repository, and nothing in a folder that the enclosing repository ignores. */
function gitView(root: string): GitView | undefined {
  const prefix = gitLine(root, ["rev-parse", "--show-prefix"])?.replace(/\/$/, "");
  if (prefix === undefined) return undefined;
  const entries = gitEntries(root, ["ls-files", "--stage", "-z"]) ?? [];
  if (entries.length === 0 && prefix && git(root, ["check-ignore", "--quiet", "."])) return undefined;
  const view: GitView = { prefix, tracked: new Set(), submodules: new Set() };
  for (const entry of entries) {
    const path = entry.slice(entry.indexOf("\t") + 1);
    if (entry.startsWith("160000")) view.submodules.add(path);
    view.tracked.add(path);
    if (!view.tracked.has(folderOf(path))) for (const folder of foldersAbove(path)) view.tracked.add(folder);
  }
  return view;
}

const causeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? String(error);

/** Lists a working tree as a commit of it would be: `.gitignore` counts, a user's own global ignores don't. */
export function listFolder(root: string): Listing {
  const view = gitView(root);
  const prefix = view?.prefix ?? "";
  const isTracked = view !== undefined && view.tracked.size > 0;
  const listing: Listing = {
    files: new Map(),
    links: new Map(),
    submodules: [],
    unreadable: new Map(),
    read: (path) => readFileSync(join(root, path)),
    commit: isTracked ? (commitOf(root, "HEAD") ?? null) : null,
    gitPrefix: isTracked || prefix === "" ? view?.prefix : undefined,
  };

  const visit = (entry: Dirent, path: string, ignores: IgnoreFile[], inIgnored: boolean): void => {
    const ignored = inIgnored || isIgnored(ignores, joinPath(prefix, path) + (entry.isDirectory() ? "/" : ""));
    if (NEVER_SOURCE.has(entry.name) || (ignored && !view?.tracked.has(path))) return;
    if (view?.submodules.has(path)) listing.submodules.push(path);
    else if (entry.isDirectory()) walk(path, entering(ignores, joinPath(prefix, path)), ignored);
    else if (entry.isSymbolicLink()) listing.links.set(path, readlinkSync(join(root, path)));
    else if (entry.isFile()) listing.files.set(path, statSync(join(root, path)).size);
    else listing.unreadable.set(path, "not a regular file");
  };

  const walk = (folder: string, outer: IgnoreFile[], ignored: boolean): void => {
    const entries = readdirSync(join(root, folder), { withFileTypes: true });
    const holds = (name: string): boolean => folder !== "" && entries.some((entry) => entry.name === name);
    if (holds(OUTPUT_MARKER) || holds(ENVIRONMENT_MARKER)) return;
    if (holds(".git") && !view?.tracked.has(folder)) {
      listing.submodules.push(folder);
      return;
    }
    const hasRules = entries.some((entry) => entry.name === ".gitignore");
    const ignores = hasRules ? [...ignoreFile(join(root, folder), joinPath(prefix, folder)), ...outer] : outer;
    for (const entry of entries) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      try {
        visit(entry, path, ignores, ignored);
      } catch (error) {
        listing.unreadable.set(path, causeOf(error));
      }
    }
  };

  const above = foldersAbove(prefix).flatMap((folder, index) =>
    ignoreFile(join(root, "../".repeat(index + 1)), folder),
  );
  walk("", above, false);
  return listing;
}
