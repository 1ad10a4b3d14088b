import type { ComponentMap } from "../../analysis/components/component-map.ts";
import { memoize } from "../../model/collections.ts";
import { globMatcher, matchedRoot } from "../../model/globs.ts";

export const PACKAGE_PREFIX = "package:";

/** What a list of patterns selects. Each file, or `package:` and a name, belongs to a unit, or to none. */
export type PathSelection = (path: string) => string | undefined;

/** Joins the readings of several patterns. One that starts with `!` takes out what the others select. */
export function selectionOf<T>(
  patterns: string[],
  read: (pattern: string) => (item: T) => string | undefined,
): (item: T) => string | undefined {
  const taken = patterns.filter((pattern) => !pattern.startsWith("!")).map(read);
  const dropped = takenOutBy(patterns).map(read);
  return (item) =>
    dropped.some((each) => each(item) !== undefined)
      ? undefined
      : taken.map((each) => each(item)).find((unit) => unit !== undefined);
}

export const takenOutBy = (patterns: string[]): string[] =>
  patterns.flatMap((pattern) => (pattern.startsWith("!") ? pattern.slice(1) : []));

/** Reads the patterns of rules against one repository, and remembers those that match nothing. */
export class PathSelector {
  readonly unmatched = new Set<string>();

  readonly one = memoize((pattern: string): PathSelection => {
    if (pattern.startsWith(PACKAGE_PREFIX)) {
      // Forbidding a package that nothing uses is the point, so this never counts as unmatched.
      const matches = globMatcher([pattern.slice(PACKAGE_PREFIX.length).replace(/^\*$/, "**")]);
      return (path) =>
        path.startsWith(PACKAGE_PREFIX) && matches(path.slice(PACKAGE_PREFIX.length)) ? path : undefined;
    }
    const rootOf = matchedRoot(pattern);
    const byPath: PathSelection = (path) => (path.startsWith(PACKAGE_PREFIX) ? undefined : rootOf(path));
    const isDeclared = this.declared.includes(pattern);
    // A part of another component may have a declared one's name.
    const holds = (path: string): boolean =>
      isDeclared ? this.components.topOf(path) === pattern : this.components.namesOf(path).includes(pattern);
    const byComponent: PathSelection = (path) =>
      !path.startsWith(PACKAGE_PREFIX) && holds(path) ? pattern : undefined;
    const readings = isDeclared ? [byComponent] : [byPath, byComponent];
    const reading = readings.find((each) => this.paths.some(each));
    if (!reading) this.unmatched.add(pattern);
    return reading ?? byPath;
  });

  constructor(
    private readonly paths: string[],
    private readonly components: ComponentMap,
    /** The names of the components that the config declares, which win over folders of the same name. */
    private readonly declared: string[],
  ) {}

  readonly select = memoize((patterns: string[]): PathSelection => memoize(selectionOf(patterns, this.one)));

  /** Only a pattern that has been read is known to be unmatched. */
  isUnmatched(pattern: string): boolean {
    return this.unmatched.has(pattern.replace(/^!/, ""));
  }

  holds(patterns: string[], path: string): boolean {
    return this.select(patterns)(path) !== undefined;
  }
}
