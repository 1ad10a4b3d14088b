// Repository paths are relative, use `/` on every system, and the root folder is "".

export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

export const baseNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** With its dot; empty for `Makefile` and `.gitignore`. */
export function extensionOf(path: string): string {
  const name = baseNameOf(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(dot) : "";
}

export const withoutExtension = (path: string): string => path.slice(0, path.length - extensionOf(path).length);

/** A file's name without its last extension. */
export const stemOf = (path: string): string => withoutExtension(baseNameOf(path));

/** Whether a path fits any of some regular expressions. With none, nothing does. */
export function pathTest(patterns: readonly string[], flags?: string): (path: string) => boolean {
  const compiled = patterns.map((pattern) => new RegExp(pattern, flags));
  return (path) => compiled.some((pattern) => pattern.test(path));
}

const NOT_NORMAL = /(^|\/)\.{0,2}(\/|$)/;

/** Joins and normalises. A path that leaves the repository keeps its leading `..`, and so names no file. */
export function joinPath(...parts: string[]): string {
  const joined = parts.join("/");
  if (!NOT_NORMAL.test(joined)) return joined;
  const segments: string[] = [];
  for (const segment of joined.split("/")) {
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return segments.join("/");
}

export const isInside = (path: string, folder: string): boolean =>
  folder === "" || path === folder || path.startsWith(`${folder}/`);

export const relativeTo = (path: string, folder: string): string => (folder ? path.slice(folder.length + 1) : path);

/** The folders that hold a path, nearest first, ending with the root. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let folder = path; folder !== ""; ) {
    folder = folderOf(folder);
    folders.push(folder);
  }
  return folders;
}

/** For an address. Half of a surrogate pair cannot be encoded, and is dropped. */
export const encodePath = (path: string): string =>
  path
    .replace(/\p{Surrogate}/gu, "")
    .split("/")
    .map(encodeURIComponent)
    .join("/");
