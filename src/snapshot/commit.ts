import { memoize } from "../model/collections.ts";
import { OUTPUT_MARKER } from "../model/output.ts";
import { baseNameOf, folderOf } from "../model/paths.ts";
import { gitEntries, gitLine, readBlobs } from "./git.ts";
import { requireCommit } from "./history.ts";
import { ENVIRONMENT_MARKER, type Listing, NEVER_SOURCE } from "./listing.ts";

const [LINK_MODE, SUBMODULE_MODE] = ["120000", "160000"];

/** Lists a folder as it is in a commit, from git's objects and with no checkout. */
export function listCommit(root: string, revision: string): Listing {
  const commit = requireCommit(root, revision);
  const gitPrefix = gitLine(root, ["rev-parse", "--show-prefix"])?.replace(/\/$/, "");
  const all = (gitEntries(root, ["ls-tree", "-r", "-l", "-z", commit]) ?? []).map((entry) => {
    const tab = entry.indexOf("\t");
    const [mode = "", , id = "", size] = entry.slice(0, tab).split(/ +/);
    return { path: entry.slice(tab + 1), mode, id, size: Number(size) };
  });
  const marked = new Set(
    all
      .filter(({ path }) => [OUTPUT_MARKER, ENVIRONMENT_MARKER].includes(baseNameOf(path)))
      .map(({ path }) => folderOf(path)),
  );
  const isLeftOut: (folder: string) => boolean = memoize(
    (folder: string) =>
      folder !== "" && (marked.has(folder) || NEVER_SOURCE.has(baseNameOf(folder)) || isLeftOut(folderOf(folder))),
  );
  const entries = all.filter(({ path }) => !isLeftOut(folderOf(path)));

  const ids = new Map(entries.map(({ path, id }) => [path, id]));
  const blobs = new Map<string, Buffer>();
  const prefetch = (paths: string[]): void => {
    const missing = paths.flatMap((path) => ids.get(path) ?? []).filter((id) => !blobs.has(id));
    for (const [id, blob] of readBlobs(root, missing)) blobs.set(id, blob);
  };
  const read = (path: string): Buffer => {
    prefetch([path]);
    const blob = blobs.get(ids.get(path) ?? "");
    if (!blob) throw new Error("git does not have its contents");
    return blob;
  };
  const withMode = (mode: string): string[] => entries.filter((each) => each.mode === mode).map((each) => each.path);
  prefetch(withMode(LINK_MODE));
  return {
    files: new Map(
      entries.filter(({ mode }) => mode !== LINK_MODE && mode !== SUBMODULE_MODE).map(({ path, size }) => [path, size]),
    ),
    links: new Map(withMode(LINK_MODE).map((path) => [path, read(path).toString()])),
    submodules: withMode(SUBMODULE_MODE),
    unreadable: new Map(),
    read,
    prefetch,
    objectIds: ids,
    commit,
    gitPrefix,
  };
}
