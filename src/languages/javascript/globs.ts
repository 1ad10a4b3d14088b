import picomatch from "picomatch";
import { compareText, unique } from "../../model/collections.ts";
import { isInside, relativeTo } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import type { Import } from "../contract/facts.ts";
import { PATTERN_SEPARATOR } from "./forms.ts";

/** The paths are sorted, so those of one folder stand together. */
export function filesUnder({ paths }: Tree, folder: string): string[] {
  const firstFrom = (start: string): number => {
    let [low, high] = [0, paths.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compareText(paths[middle] as string, start) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  // `0` is the character after `/`.
  return folder === "" ? [...paths] : paths.slice(firstFrom(`${folder}/`), firstFrom(`${folder}0`));
}

/** The analysed code's own regular expression, unless it could take very long to match. */
function filterOf(written: string): RegExp | undefined {
  const [, source = "", flags = ""] = /^\/(.*)\/(\w*)$/s.exec(written) ?? [];
  const structure = source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, "x").replace(/\((?:\?:)?\(\?![^()*+]*\)x?\.?\)/g, "x");
  if (/\)[*+{]/.test(structure) || structure.split(/[*+{]/).length > 5 || structure.split(/[?|]/).length > 16)
    return undefined;
  try {
    return new RegExp(source, flags.replace(/[gy]/g, ""));
  } catch {
    // The flags or the syntax are newer than this runtime.
    return undefined;
  }
}

/** The files that a glob import takes. `place` gives the folder that a pattern's plain start names. */
export function globbed(
  tree: Tree,
  { specifier, member }: Import,
  place: (start: string) => string | undefined,
): string[] {
  const filter = member === undefined ? /(?:)/ : filterOf(member);
  const patterns = specifier.split(PATTERN_SEPARATOR).map((written) => {
    const pattern = written.replace(/^!/, "").replace(/\?(raw|url)$/, "");
    const [, start = "", glob = ""] = /^((?:[^*?{([]*\/)?)(.*)$/s.exec(pattern) ?? [];
    const folder = start === "" && glob.startsWith("**") ? "" : place(start);
    const fits = picomatch(glob || "*", { windows: false });
    const takes = (path: string): boolean =>
      folder !== undefined && isInside(path, folder) && fits(relativeTo(path, folder));
    return { isNegated: written.startsWith("!"), folder, takes };
  });
  const found = patterns.flatMap(({ isNegated, folder, takes }) =>
    isNegated || folder === undefined
      ? []
      : filesUnder(tree, folder).filter((path) => takes(path) && filter?.test(`./${relativeTo(path, folder)}`)),
  );
  return unique(found).filter((path) => !patterns.some(({ isNegated, takes }) => isNegated && takes(path)));
}
