import { by, groupBy, unique } from "./collections.ts";
import type { Graph } from "./graph.ts";

/** A limit that was passed in a file, at the first such place. Plain data, so that it can be saved. */
export interface Cut extends Pick<Limit, "most" | "what" | "loss"> {
  routine: boolean;
  file: string;
  line?: number;
}

interface Watch {
  file: string;
  line?: number;
  cuts?: Map<string, Cut>;
  /** The limits that the work under way has passed. */
  passed: Limit[];
}

// Limits lie deep in pure functions that know neither the file nor the run. The stages that call them are synchronous,
// so one record at a time is enough, and no function in between has to hand it on.
let watch: Watch | undefined;

const NOWHERE = ".";

/** Counts a cut for the work under way. One that names no place is blamed on the current one. */
export function noteCut(cut: Cut): void {
  if (!watch) return;
  const { file, line } = cut.file === NOWHERE ? watch : cut;
  const key = `${cut.what}\0${file}`;
  watch.cuts ??= new Map();
  if (!watch.cuts.has(key)) watch.cuts.set(key, { ...cut, file, line });
}

/** A bound on work. Passing it under `collectCuts` gives a warning. */
export class Limit {
  /** `what` is counted, in the plural. `loss` ends the sentence "The limit was reached, so …". */
  constructor(
    readonly most: number,
    readonly what: string,
    readonly loss: string = "the service map may lack something",
  ) {}

  /** Ask this last in a condition, once it is clear that something would be left out. */
  isPassedBy(count: number): boolean {
    if (count <= this.most) return false;
    this.report();
    return true;
  }

  cut<T>(items: T[]): T[] {
    return this.isPassedBy(items.length) ? items.slice(0, this.most) : items;
  }

  /** What lies at a depth, or nothing if that is too deep. */
  reach<T>(depth: number, items: readonly T[]): readonly T[] {
    return items.length > 0 && this.isPassedBy(depth) ? [] : items;
  }

  /** For a cut that was made earlier, and only now matters. */
  report(): void {
    if (!watch) return;
    const { most, what, loss } = this;
    watch.passed.push(this);
    noteCut({ most, what, loss, routine: this instanceof RoutineLimit, file: NOWHERE });
  }
}

/**
 * A bound on precision that ordinary code passes, and that the user can do nothing about. A warning on every run would
 * teach people to pass over warnings, so it is listed among the graph's approximations.
 */
export class RoutineLimit extends Limit {}

/** Names the place that is blamed for the limits passed from now on. */
export function workingAt(file: string, line?: number): void {
  if (!watch) return;
  watch.file = file;
  watch.line = line;
}

/** Runs work that visits other places, and then goes back to the current one. */
export function asDetour<T>(work: () => T): T {
  const { file = NOWHERE, line } = watch ?? {};
  try {
    return work();
  } finally {
    workingAt(file, line);
  }
}

/** With `limitsSince`, lets a memo keep the limits that an answer passed, and report them to each who asks for it. */
export const markLimits = (): number => watch?.passed.length ?? 0;

export const limitsSince = (mark: number): Limit[] | undefined =>
  watch && watch.passed.length > mark ? unique(watch.passed.splice(mark)) : undefined;

/** Runs synchronous work, and gives each limit that cut it once for each file. */
export function collectCuts<T>(work: () => T): [T, Cut[]] {
  const [outer, own]: [Watch | undefined, Watch] = [watch, { file: NOWHERE, passed: [] }];
  watch = own;
  try {
    return [work(), own.cuts ? [...own.cuts.values()] : []];
  } finally {
    watch = outer;
  }
}

function noticeOf(cuts: Cut[]): Graph["warnings"][number] {
  const { most, what, loss, file, line } = cuts[0] as Cut;
  const files = unique(cuts.map((each) => each.file));
  const [, second] = files;
  const others = files.length > 2 ? ` and in ${files.length - 1} other files, such as ${second}` : ` and in ${second}`;
  const where = `here${second === undefined ? "" : others}`;
  const message = `The limit of ${most.toLocaleString("en-US")} ${what} was reached ${where}, so ${loss}.`;
  return { file, ...(line !== undefined && { line }), message };
}

/** Reports each limit once, at the first place that passed it. */
export function noticesOf(cuts: Cut[]): Required<Pick<Graph, "warnings" | "approximations">> {
  const inOrder = cuts.toSorted(
    by(
      ({ file }) => file,
      ({ line }) => line ?? Number.POSITIVE_INFINITY,
      ({ what }) => what,
    ),
  );
  const notices = (routine: boolean): Graph["warnings"] =>
    [
      ...groupBy(
        inOrder.filter((cut) => cut.routine === routine),
        ({ what }) => what,
      ).values(),
    ].map(noticeOf);
  return { warnings: notices(false), approximations: notices(true) };
}
