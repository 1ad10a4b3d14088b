// Says what a typed text can mean. The site's search and the `search` command share it, and so find the same names.

import { memoize } from "../collections.ts";
import { indexStems } from "../conventions.generated.ts";
import { isParameter, segmentsOf } from "../http.ts";
import { withoutExtension } from "../paths.ts";
import { GRADES, type SpellingMatch, spellingMatcher } from "./spelling.ts";

/** Each gives nothing for what does not fit. */
export interface Matcher {
  /** The line of `app.py:12`. */
  line?: number;
  /** The best that a symbol of this name can score, wherever it is declared. */
  name(name: string): SpellingMatch | undefined;
  symbol(name: string, qualifiedName: string, file: string): SpellingMatch | undefined;
  module(path: string): SpellingMatch | undefined;
  /** An entity or a screen: `orders`, `GET /orders/{id}`, `RPC shop.Orders/Place`, `/settings`. */
  label(label: string): SpellingMatch | undefined;
}

/** Gained by naming where a thing is, and again by naming that from the repository's root. */
const QUALIFIED = 10;
const FROM_THE_ROOT = 24;
/** Lost for an owner or folder that is left out, for one that is not spelt exactly, and for one that isn't there. */
const SKIPPED = 3;
const MOST_FOR_SKIPPED = 9;
const INEXACT = 8;
const UNKNOWN = 30;
/** Lost where only the folder is named. A folder's index file loses nothing. */
const BY_FOLDER = 45;
/** Lost by a file whose name is typed with no extension and no folder, since a symbol of that name says more. */
const BY_STEM = 3;
const BY_OTHER_NAME = 4;
const FITS_A_ROUTE = 78;

const SHORTEST_QUALIFIED_PART = 6;
const MOST_SPACED_SEGMENTS = 3;
const PATH_SEPARATORS = /[\\/]/;
// A `#` that follows a dot or starts the text belongs to a private name.
const NAME_SEPARATORS = /::|->|[\\/.]|(?<=[^.])#/;

const split = (text: string, separators: RegExp): string[] =>
  text.split(separators).filter((segment) => segment && !/^\.+$/.test(segment));

const less = (match: SpellingMatch | undefined, loss: number): SpellingMatch | undefined =>
  match && { ...match, score: match.score - loss };

function best(...matches: (SpellingMatch | undefined)[]): SpellingMatch | undefined {
  let found: SpellingMatch | undefined;
  for (const match of matches) if (match && match.score > (found?.score ?? 0)) found = match;
  return found;
}

/** One way to read the text: as a name, after the folders and owners that it is in. */
interface Reading {
  /** The best that `fit` can give for this name, away from the root. */
  name(name: string): SpellingMatch | undefined;
  fit(name: string, within: string[]): SpellingMatch | undefined;
}

/** With `allowsUnknown`, an exact name is found after anything, as in `self.save`. */
function readingOf(segments: string[], allowsUnknown: boolean): Reading {
  const typedName = segments.at(-1) ?? "";
  const qualifiers = segments
    .slice(0, -1)
    .map((segment) => memoize(spellingMatcher(segment)))
    .reverse();
  const bonus = qualifiers.length > 0 ? QUALIFIED : 0;
  const matchName = spellingMatcher(typedName);
  const name = memoize((text: string): SpellingMatch | undefined => {
    const match = typedName ? matchName(text) : undefined;
    if (!match || bonus === 0) return match;
    // What follows a dot is often short, such as `py`, and is then a part of very many names.
    const isLoose = match.score < GRADES.respelt && !match.mistyped && !text.startsWith(typedName);
    return isLoose && typedName.length < SHORTEST_QUALIFIED_PART ? undefined : less(match, -bonus);
  });

  function fit(text: string, within: string[]): SpellingMatch | undefined {
    const match = name(text);
    if (!match) return undefined;
    let { score, mistyped } = match;
    let [end, skipped] = [within.length, 0];
    for (const qualifier of qualifiers) {
      // An absolute path, or a package's address, starts above the repository.
      if (end === 0 && within.length > 0) break;
      const nearest = (least: number): number =>
        within.findLastIndex((each, at) => at < end && (qualifier(each)?.score ?? 0) >= least);
      const exact = nearest(GRADES.respelt);
      const at = exact >= 0 ? exact : nearest(GRADES.words);
      if (at < 0) {
        if (!allowsUnknown || match.score < GRADES.respelt + bonus) return undefined;
        score -= UNKNOWN;
        continue;
      }
      if (exact < 0) score -= INEXACT;
      mistyped ||= qualifier(within[at] ?? "")?.mistyped;
      skipped += end - at - 1;
      end = at;
    }
    return best({ score: score - Math.min(MOST_FOR_SKIPPED, skipped * SKIPPED), mistyped });
  }
  return { name, fit };
}

/** `/orders/42`, `/orders/:id` and `/orders/<int:id>` all fit `/orders/{id}`. */
function routeMatcher(text: string): (label: string) => SpellingMatch | undefined {
  const parse = (route: string) => /^(?:([a-z]+) +)?(?:https?:\/\/[^/]+)?(\/[^?#\s]*)/i.exec(route) ?? [];
  const [, typedMethod, typedPath] = parse(text);
  const typed = segmentsOf(typedPath ?? "");
  return (label) => {
    const [, method, path] = typedPath ? parse(label) : [];
    if (!path || (typedMethod && method !== "ANY" && typedMethod.toUpperCase() !== method)) return undefined;
    const served = segmentsOf(path);
    const fixed = served.filter((segment) => !isParameter(segment)).length;
    const fits = served.length === typed.length && served.every((each, at) => isParameter(each) || each === typed[at]);
    return fits && fixed > 0 ? { score: FITS_A_ROUTE + fixed } : undefined;
  };
}

export function matcherFor(typed: string): Matcher {
  const [, place, line] = /^(\S+\.\w+)(?::|#L)(\d+)(?::\d+)?$/.exec(typed.trim()) ?? [];
  const text = place ?? typed.trim().replace(/(?<=\w)\(\);?$/, "");
  const isSpaced = /\s/.test(text);
  const dotted = split(text, NAME_SEPARATORS).flatMap((segment) => split(segment, /\s+/));
  const slashed = split(text, PATH_SEPARATORS);

  const whole = readingOf([text], false);
  const isQualified = dotted.length > 1 && (!isSpaced || dotted.length <= MOST_SPACED_SEGMENTS);
  const asNames = isQualified ? readingOf(dotted, !isSpaced) : undefined;
  const asPath = readingOf(slashed, false);
  const asRoute = routeMatcher(text);
  const placeOf = memoize((file: string): string[] => {
    const segments = split(withoutExtension(file), /[/.]/);
    return indexStems.includes(segments.at(-1) ?? "") ? segments.slice(0, -1) : segments;
  });

  function symbol(name: string, qualifiedName: string, file: string): SpellingMatch | undefined {
    if (!asNames?.name(name)) return whole.name(name);
    const owners = split(qualifiedName.replace(/\(.*\)$/, ""), /\./).slice(0, -1);
    // An id or a stack trace has the file's extension too.
    const spellings = [placeOf(file), split(file, /[/.]/)];
    return best(whole.name(name), ...spellings.map((within) => asNames.fit(name, [...within, ...owners])));
  }

  function module(path: string): SpellingMatch | undefined {
    const folders = path.split("/");
    const fileName = folders.pop() ?? "";
    const stem = withoutExtension(fileName);
    const readings = asNames ? [asPath, asNames] : [asPath];
    const byFolder = best(...readings.map((reading) => reading.fit(folders.at(-1) ?? "", folders.slice(0, -1))));
    const byStem = best(...readings.map((reading) => reading.fit(stem, folders)));
    const match = best(
      text.includes(".") ? asPath.fit(fileName, folders) : undefined,
      less(byStem, isQualified ? 0 : BY_STEM),
      less(byFolder, indexStems.includes(stem) ? (isQualified ? 0 : BY_STEM) : BY_FOLDER),
    );
    const isWhole = slashed.join("/") === path || (isQualified && dotted.join("/") === placeOf(path).join("/"));
    return less(match, isWhole ? -FROM_THE_ROOT : 0);
  }

  function label(name: string): SpellingMatch | undefined {
    const target = name.replace(/^[A-Z]+ /, "");
    const lastName = target.startsWith("/") ? target : (split(target, NAME_SEPARATORS).at(-1) ?? target);
    return best(whole.name(name), less(best(whole.name(target), whole.name(lastName)), BY_OTHER_NAME), asRoute(name));
  }

  return {
    line: line ? Number(line) : undefined,
    name: (name) => best(whole.name(name), asNames?.name(name)),
    symbol,
    module,
    label,
  };
}
