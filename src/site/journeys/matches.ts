import { by } from "../../model/collections.ts";
import { baseNameOf } from "../../model/paths.ts";

/** The paths that hold every word of the text: the path itself first, then whole names, then the shortest. */
export function pathsMatching(paths: string[], text: string): string[] {
  const wanted = text.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  return paths
    .filter((path) => words.every((word) => path.toLowerCase().includes(word)))
    .sort(
      by(
        (path) => Number(path !== text),
        (path) => Number(!`${baseNameOf(path).toLowerCase()}.`.startsWith(`${wanted}.`)),
        (path) => path.length,
      ),
    );
}

/** The one path that typed text can only mean. Among several, the choice is the reader's. */
export const onlyMeaning = (matches: string[], text: string): string | undefined =>
  matches.find((path) => path === text || path === text.trim()) ?? (matches.length === 1 ? matches[0] : undefined);
