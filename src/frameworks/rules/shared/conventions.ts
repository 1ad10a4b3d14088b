import type { Fallback } from "../../../model/grounding.ts";
import type { Code, LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { itemsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { type Emit, namesOf, type Rule } from "../../rule.ts";

// For frameworks whose calls prove nothing by their own path: what counts is the class or block that they stand in.

/** The texts in a list, or the one that stands in its place. */
export const wordsOf = (term: TracedValues): string[] => itemsOf(term).flatMap((each) => stringOf([each]) ?? []);

/** An entry of an array or hash that is written out. */
export const entryOf = (term: TracedValues, key: string): TracedValues =>
  term.flatMap((each) => (each.entries ? each.member(key) : []));

export const callsIn = (program: LinkedProgram, file: SourceFile, names: string): Site[] =>
  program.sitesNamed(file, new Set(namesOf(names)));

/** A file's calls of some names, wherever they come from. `emit` must prove that itself. */
export const eachCall =
  (names: string, emit: Emit<Site>): Emit<SourceFile> =>
  (file, program) =>
    callsIn(program, file, names).flatMap((site) =>
      emit(site, program).map((each) => ({ at: placeOf(site), ...each })),
    );

/** The project has a method that the call means. */
export const isOwnCall = (site: Site): boolean => site.callee.some((each) => each.code && !each.guessed);

/** A call that a convention passes on to a method. It takes the place of what the linker could only guess there. */
export const passedOn = (site: Site, target: Code | undefined, fallbacks?: Fallback[]): Detection[] =>
  target ? [{ is: "link", kind: "call", by: site, to: { target }, name: site.name, at: placeOf(site), fallbacks }] : [];

/** For languages in which the file itself is what runs. */
export const runnableFile: Rule = {
  id: "main",
  file: /./,
  emit(file) {
    const { mainLine: line } = file;
    return line === undefined ? [] : [{ is: "role", role: "entry", target: file, at: placeOf({ file, line }) }];
  },
};

/** The calls whose inline functions or blocks a call stands in, innermost first. */
export function callsAround(site: Site): Site[] {
  const around: Site[] = [];
  for (let outer = site.within; outer; outer = outer.within) around.push(outer);
  return around;
}

/** Of several files or classes, the one whose path shares the longest start with another path. */
export function nearest<T>(candidates: readonly T[], pathOf: (candidate: T) => string, path: string): T | undefined {
  const shared = (candidate: T): number => {
    const other = pathOf(candidate);
    let length = 0;
    while (length < path.length && other[length] === path[length]) length++;
    return length;
  };
  return candidates.toSorted((a, b) => shared(b) - shared(a))[0];
}
