import { type Dirent, lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { join, sep } from "node:path";
import { once } from "../model/collections.ts";
import { joinPath } from "../model/paths.ts";
import { openIndex } from "./git-index.ts";
import { entering, type IgnoreFile, isIgnored, readIgnoreFile } from "./ignores.ts";
import { addFile, type FileListing, failureOf, NEVER_SOURCE, NO_SOURCE_MARKERS } from "./listing.ts";
import { withSparseFiles } from "./sparse.ts";

/** The ignore rules in force in a folder. Git ignores nothing that it tracks, so most folders never need theirs. */
type FolderRules = () => { files: IgnoreFile[]; ignoresAll: boolean };

/** Names as bytes cost much more, so they are only asked for where one is not UTF-8. */
function entriesOf(folder: string | Buffer): Dirent<string | Buffer>[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries.some(({ name }) => name.includes("\ufffd"))
    ? readdirSync(folder, { withFileTypes: true, encoding: "buffer" })
    : entries;
}

/** Lists a working tree as `git add --all` would commit it. */
export function listFolder(root: string): FileListing {
  const { index, refusal } = openIndex(root);
  const prefix = index?.prefix ?? "";
  // A name that is not UTF-8 cannot be turned back into its bytes.
  const rawPaths = new Map<string, Buffer>();
  const rootFolder = join(root, sep);
  const onDisk = (path: string): string | Buffer => rawPaths.get(path) ?? rootFolder + path;
  const statsOf = new Map<string, Stats>();
  const ignoredFiles = new Set<string>();
  const listing: FileListing = {
    files: new Set(),
    links: new Map(),
    submodules: [],
    unreadable: new Map(),
    sizesOf: (paths) => paths.map((path) => statsOf.get(path)?.size ?? 0),
    read(path) {
      // It could lead outside.
      if (ignoredFiles.has(path) && lstatSync(onDisk(path)).isSymbolicLink()) throw new Error("it is an ignored link");
      return readFileSync(onDisk(path));
    },
    workingTree: {
      ignored: ignoredFiles,
      gitRefusal: refusal,
      versionOf(path, since) {
        const stats = statsOf.get(path) ?? lstatSync(onDisk(path), { throwIfNoEntry: false });
        if (!stats || Math.max(stats.mtimeMs, stats.ctimeMs) > since) return undefined;
        return `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.ino}`;
      },
    },
    commit: index?.head ?? null,
    gitPrefix: index?.entries.length || prefix === "" ? index?.prefix : undefined,
  };

  const isIgnoredBy = (rules: FolderRules, path: string, isFolder: boolean): boolean =>
    rules().ignoresAll || isIgnored(rules().files, joinPath(prefix, path) + (isFolder ? "/" : ""));

  const rulesIn = (folder: string, outer: FolderRules): FolderRules =>
    once(() => ({
      files: entering(outer().files, joinPath(prefix, folder)),
      ignoresAll: isIgnoredBy(outer, folder, true),
    }));

  const visit = (entry: Dirent<string | Buffer>, path: string, rules: FolderRules): void => {
    if (!index?.tracked.has(path) && isIgnoredBy(rules, path, entry.isDirectory())) {
      if (entry.isFile() || entry.isSymbolicLink()) ignoredFiles.add(path);
    } else if (index?.submodules.has(path)) listing.submodules.push(path);
    else if (entry.isDirectory()) walk(path, rulesIn(path, rules));
    else if (entry.isSymbolicLink()) listing.links.set(path, readlinkSync(onDisk(path)));
    else if (entry.isFile()) {
      statsOf.set(path, lstatSync(onDisk(path)));
      addFile(listing, path);
    } else listing.unreadable.set(path, "not a regular file");
  };

  const walk = (folder: string, outer: FolderRules): void => {
    const place = onDisk(folder);
    const entries = entriesOf(place);
    const names = entries.map(({ name }) => name.toString());
    const holds = (name: string): boolean => folder !== "" && names.includes(name);
    if (NO_SOURCE_MARKERS.some(holds)) return;
    if (holds(".git") && !index?.tracked.has(folder)) {
      listing.submodules.push(folder);
      return;
    }
    const rawPathOf = ({ name }: Dirent<string | Buffer>): Buffer =>
      Buffer.concat([place, sep, name].map((part) => Buffer.from(part)));
    // Git follows no link to a .gitignore either.
    const own = entries[names.indexOf(".gitignore")];
    const ownFile = own?.isFile() && readIgnoreFile(rawPathOf(own), joinPath(prefix, folder));
    const rules = ownFile ? once(() => ({ ...outer(), files: [ownFile, ...outer().files] })) : outer;
    for (const [at, entry] of entries.entries()) {
      const name = names[at] as string;
      if (NEVER_SOURCE.has(name)) continue;
      const path = folder ? `${folder}/${name}` : name;
      if (path.includes("\ufffd")) rawPaths.set(path, rawPathOf(entry));
      try {
        visit(entry, path, rules);
      } catch (error) {
        listing.unreadable.set(path, failureOf(error));
      }
    }
  };

  walk("", () => ({ files: index?.ignores ?? [], ignoresAll: false }));
  return index ? withSparseFiles(root, listing, index) : listing;
}
