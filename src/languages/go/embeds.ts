import picomatch from "picomatch";
import { joinPath, relativeTo } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";

/** The patterns of a `//go:embed` comment, which may be quoted. Nothing for any other comment. */
export function embedPatterns(comment: string): string[] {
  const listed = /^go:embed\s(.*)/.exec(comment)?.[1] ?? "";
  return [...listed.matchAll(/"((?:[^"\\]|\\.)*)"|`([^`]*)`|\S+/g)].map(
    ([plain, quoted, raw]) => quoted?.replace(/\\(.)/g, "$1") ?? raw ?? plain,
  );
}

/** The files that a pattern embeds from a package's folder, by https://pkg.go.dev/embed. */
export function embeddedFiles(tree: Tree, folder: string, written: string): string[] {
  const pattern = written.replace(/^all:/, "");
  const segments = pattern.split("/");
  if (segments.some((each) => /^\.{0,2}$/.test(each))) return [];
  const single = tree.file(joinPath(folder, pattern));
  if (single) return [single];
  // Go's patterns have `*`, `?` and classes alone.
  const options = { dot: true, nobrace: true, noextglob: true, noglobstar: true, nonegate: true, windows: false };
  const matches = picomatch(pattern.replace(/[()|+]/g, "\\$&"), options);
  const start = (folder && `${folder}/`) + pattern.replace(/[*?[\\].*/, "");
  return tree.paths.filter((path) => {
    if (!path.startsWith(start)) return false;
    const parts = relativeTo(path, folder).split("/");
    if (parts.length < segments.length || !matches(parts.slice(0, segments.length).join("/"))) return false;
    const isHidden = parts.slice(segments.length).some((each) => /^[._]/.test(each));
    const isInOtherModule = parts
      .slice(0, -1)
      .some((_, last) => tree.file(joinPath(folder, [...parts.slice(0, last + 1), "go.mod"].join("/"))));
    return (pattern !== written || !isHidden) && !isInOtherModule;
  });
}
