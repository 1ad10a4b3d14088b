import { memoize, unique } from "../../model/collections.ts";
import { foldersAbove, isInside } from "../../model/paths.ts";
import type { Gem } from "./gems.ts";

/**
 * Gives the folder of the application that a file belongs to, where a repository has several. Each runs in a process of
 * its own, so their constants never meet. Gems, and whatever lies outside all applications, are shared by them.
 */
export function applicationFinder(gems: Gem[], files: string[]): (file: string) => string | undefined {
  const libraries = new Set(gems.flatMap(({ name, folder }) => (name ? folder : [])));
  const started = files.flatMap((file) => /^(?:(.*)\/)?config(?:\/application\.rb|\.ru)$/.exec(file)?.slice(1) ?? []);
  const sure = started.map((folder = "") => folder);
  const bundled = gems.flatMap(({ name, folder }) => (name ? [] : folder));
  // A Gemfile above the applications is only for the repository's tools.
  const innermost = bundled.filter(
    (outer) => ![...sure, ...bundled].some((inner) => inner !== outer && isInside(inner, outer)),
  );
  const folders = new Set(unique([...sure, ...innermost]).filter((folder) => !libraries.has(folder)));
  if (folders.size < 2) return () => undefined;
  return memoize((file: string) => {
    const home = foldersAbove(file).find((folder) => folders.has(folder) || libraries.has(folder));
    return home !== undefined && folders.has(home) ? home : undefined;
  });
}
