import type { Graph } from "./graph.ts";

interface Cut {
  /** Where the limit was first passed. */
  file: string;
  line?: number;
  files: Set<string>;
}

// Limits lie deep in pure functions that know neither the file nor the run. The stages that call them are synchronous,
// so one record at a time is enough, and no function in between has to hand it on.
let watch: { file: string; line?: number; cuts: Map<Limit, Cut> } | undefined;

/** A bound on work. Passing it under `watchLimits` gives a warning. */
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
    const { file, line, cuts } = watch;
    const cut = cuts.get(this) ?? { file, line, files: new Set() };
    cut.files.add(file);
    cuts.set(this, cut);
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
  const { file = ".", line } = watch ?? {};
  try {
    return work();
  } finally {
    workingAt(file, line);
  }
}

function noticeOf([{ most, what, loss }, { file, line, files }]: [Limit, Cut]): Graph["warnings"][number] {
  const [, second] = files;
  const others = files.size > 2 ? ` and in ${files.size - 1} other files, such as ${second}` : ` and in ${second}`;
  const where = `here${second === undefined ? "" : others}`;
  const message = `The limit of ${most.toLocaleString("en-US")} ${what} was reached ${where}, so ${loss}.`;
  return { file, ...(line !== undefined && { line }), message };
}

/** Runs synchronous work, and tells once of each limit that cut it. */
export function watchLimits<T>(work: () => T): [T, Required<Pick<Graph, "warnings" | "approximations">>] {
  const [outer, cuts] = [watch, new Map<Limit, Cut>()];
  watch = { file: ".", cuts };
  try {
    const result = work();
    const notices = (routine: boolean): Graph["warnings"] =>
      [...cuts].filter(([limit]) => limit instanceof RoutineLimit === routine).map(noticeOf);
    return [result, { warnings: notices(false), approximations: notices(true) }];
  } finally {
    watch = outer;
  }
}
