import picomatch from "picomatch";
import { foldersAbove } from "./paths.ts";

/** Tests a repository path against the user's globs. A pattern that names a folder covers all that is in it. */
export function globMatcher(patterns: readonly string[]): (path: string) => boolean {
  const trimmed = patterns.map((pattern) => pattern.replace(/^\.?\/+|\/+$/g, "")).filter(Boolean);
  const wholeTree = trimmed.length < patterns.length || trimmed.includes(".");
  if (wholeTree) return () => true;
  const matches = picomatch(
    trimmed.flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true, windows: false },
  );
  // As plain text too, since `app/[id]` and `app/(shop)` are real folders.
  return (path) => matches(path) || trimmed.some((pattern) => path === pattern || path.startsWith(`${pattern}/`));
}

/** For a path that a pattern covers, the folder or file that the pattern itself matches: `src/*` gives `src/cart` for `src/cart/a.ts`. */
export function matchedRoot(pattern: string): (path: string) => string | undefined {
  const trimmed = pattern.replace(/^\.?\/+|(\/\*\*)?\/*$/g, "");
  if (trimmed === "" || trimmed === ".") return () => ".";
  const matches = picomatch(trimmed, { dot: true, windows: false });
  return (path) => [path, ...foldersAbove(path)].findLast((each) => each === trimmed || (each !== "" && matches(each)));
}
