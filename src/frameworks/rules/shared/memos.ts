import { unique } from "../../../model/collections.ts";
import type { DocumentProblem } from "../../../model/documents.ts";
import { type Cut, collectCuts, noteCut } from "../../../model/limits.ts";
import type { LinkedProgram } from "../../../model/linked.ts";
import { pairKey, pairOf, type Questions } from "../../../model/questions.ts";
import { documentsOf } from "../../readers/document.ts";

// A rule runs again on a file only if something that it read there has changed. A memo that outlives one file's rules
// would hide such reads, so rules remember things through the functions of this file alone.

type OfProgram<T> = (program: LinkedProgram) => T;

/**
 * Works something out once for all files. What it gives must be complete, and keep no memo of its own. Every file whose
 * rules ask for it is scanned again when anything that it read changes, so have it read through `saved` where it can.
 */
export function perProgram<T>(compute: OfProgram<T>): OfProgram<T> {
  const work = (program: LinkedProgram) => ({ value: compute(program), complaints: documentsOf(program).complaints });
  return (program) => {
    const { value, complaints } = program.shared(work);
    if (complaints.length > 0) documentsOf(program).repeat(complaints);
    return value;
  };
}

/** Makes something once for each file that the rules run on. It may keep memos. */
export const perFile =
  <T>(compute: OfProgram<T>): OfProgram<T> =>
  (program) =>
    program.local(compute);

type ByKey<T> = (program: LinkedProgram, key: string) => T;

interface SavedResult {
  value: unknown;
  complaints: DocumentProblem[];
  cuts: Cut[];
}

const savedComputations = new Map<string, ByKey<unknown>>();
const savedResults = new WeakMap<LinkedProgram, (nameAndKey: string) => SavedResult>();

/**
 * Works out plain data for a key, and keeps it between runs under a name. Those who ask for it run again only if it
 * comes out different.
 */
export function saved<T>(name: string, compute: ByKey<T>): (program: LinkedProgram, key?: string) => T {
  if (savedComputations.has(name)) throw new Error(`two saved results are named "${name}"`);
  savedComputations.set(name, compute);
  return (program, key = "") => {
    const resultOf = savedResults.get(program);
    if (!resultOf) throw new Error("saved results are not defined for this program");
    const { value, complaints, cuts } = resultOf(pairKey(name, key));
    if (complaints.length > 0) documentsOf(program).repeat(complaints);
    for (const cut of cuts) noteCut(cut);
    return value as T;
  };
}

/** Must be called before any rule runs on the program. */
export function defineSavedResults(program: LinkedProgram, questions: Questions): void {
  const resultOf = (nameAndKey: string): SavedResult => {
    const [name, key] = pairOf(nameAndKey);
    // An earlier run may have asked for a result whose rules are not loaded in this one.
    const compute = savedComputations.get(name);
    const [value, cuts] = collectCuts(() => compute?.(program, key));
    return { value, complaints: documentsOf(program).complaints, cuts };
  };
  savedResults.set(program, questions.saved("rule data", resultOf));
}

/** A set of names for all files, such as of the methods that a rule looks for. */
export function savedNames(name: string, compute: OfProgram<string[]>): OfProgram<ReadonlySet<string>> {
  const names = saved(name, (program) => unique(compute(program)));
  return perProgram((program) => new Set(names(program)));
}

/** The repository's paths that pass a test. Adding any other file disturbs nobody who asks for them. */
export const savedPaths = (name: string, isWanted: (path: string) => boolean): OfProgram<string[]> =>
  saved(name, ({ tree }) => tree.paths.filter(isWanted));
