import { collectCuts, type Limit, limitsSince, markLimits, RoutineLimit } from "../../model/limits.ts";
import { noteRead, type Tracked, track } from "../../store/reads.ts";

// A memoised value must equal the one that computing it afresh would give. Otherwise results would depend on which file
// was linked first, and on which files a warm run links at all. Three rules ensure that:
//
// - Each cell is computed in a frame of its own, with fresh guards and limits, so its caller cannot cut it short.
// - In a dependency cycle, what each cell sees depends on where the cycle was entered. So those cells are kept only
//   while the cycle is being evaluated. The cell at which it was entered, and all that reads it, last for one task.
// - A long chain is never cut. Once the stack is deep, it is unwound, and the chain's far end is computed first.

/** Past this many nested steps the stack is unwound. A frame may add its own limit of steps on top. */
const MOST_NESTED_CELLS = 120;

/** A dependency cycle is evaluated again for each question that enters it, so a large one would take quadratic time. */
const STEPS_IN_LOOPS = new RoutineLimit(5000, "steps to trace one value through recursive code");

interface Result<T> extends Tracked<T> {
  /** The limits that were exceeded while it was computed. They are reported again to everyone who reads the value. */
  limits: Limit[] | undefined;
}

/** A memoised value, which is computed when it is first asked for. */
export class MemoCell<T> implements Result<T> {
  /** The result is held in the cell itself, since there are millions of them. */
  isFinal = false;
  value = undefined as T;
  source: Result<T>["source"] = undefined;
  limits: Limit[] | undefined = undefined;
  frame: MemoFrame | undefined = undefined;
}

interface Job<T = unknown> {
  cell: MemoCell<T>;
  compute(): T;
  frame: MemoFrame;
}

/** One piece of work that reads cells in a fixed order, such as linking one file. */
export class MemoTask {
  /** The provisional results that depend on a cycle, each with the earliest open frame that it read. */
  readonly results = new Map<MemoCell<unknown>, Result<unknown> & { earliest: number }>();
  /** The cells among those whose cycle is still being evaluated. */
  readonly open: MemoCell<unknown>[] = [];
  /**
   * The steps that provisional results have cost the current question. The count is the same whatever other tasks ran.
   */
  stepsInLoops = 0;
}

let frames = 0;

/** The state of computing one cell, or of a task's own steps outside any cell. */
export class MemoFrame {
  readonly number = ++frames;
  /** The lowest number of an open frame whose cell it asked for, however indirectly. */
  earliest = Number.POSITIVE_INFINITY;
  sawLoop = false;
  /** How deep its own steps are nested, and how deep the stack was when it began. */
  depth = 0;
  height = 0;
  steps = 0;
  /** Memos that last only as long as this frame, by the tracer that keeps them. */
  scratch: Map<object, Map<object, Map<string, unknown>>> | undefined = undefined;
  readonly openBefore: number;

  /** `generation` is the length of the chain of lazy values, each created by the one before, that led to this frame. */
  constructor(
    readonly task: MemoTask,
    readonly generation = 0,
    readonly isOutermost = false,
  ) {
    this.openBefore = task.open.length;
  }
}

let current = new MemoFrame(new MemoTask(), 0, true);

export const currentFrame = (): MemoFrame => current;

/** Runs work as a task of its own, which sees nothing of the loops, guards and limits of the work around it. */
export function asTask<T>(work: () => T): T {
  const outer = current;
  current = new MemoFrame(new MemoTask(), 0, true);
  try {
    return work();
  } finally {
    current = outer;
  }
}

/** As `asTask`, but drops the warnings of any limits that it exceeds, since another task reports them. */
export const asQuietTask = <T>(work: () => T): T => collectCuts(() => asTask(work))[0];

/** Unwinds the stack, and takes along the jobs that were under way, innermost first. */
class Unwinding {
  constructor(readonly jobs: Job[]) {}
}

function keep<T>({ cell, frame }: Job<T>, result: Result<T>): void {
  const { results, open } = frame.task;
  if (!frame.sawLoop) {
    cell.isFinal = true;
    cell.value = result.value;
    cell.source = result.source;
    cell.limits = result.limits;
    return;
  }
  frame.task.stepsInLoops += frame.steps;
  if (frame.earliest < frame.number) {
    results.set(cell, { ...result, earliest: frame.earliest });
    open.push(cell);
  } else {
    for (const member of open.splice(frame.openBefore)) results.delete(member);
    results.set(cell, { ...result, earliest: Number.POSITIVE_INFINITY });
  }
}

/** A job that was unwound runs again from its start, and then finds the cells that it needs already computed. */
function run<T>(job: Job<T>, height: number): void {
  const { cell, frame } = job;
  const [outer, mark] = [current, markLimits()];
  frame.height = height;
  frame.steps = 0;
  current = cell.frame = frame;
  try {
    const { value, source } = track(job.compute);
    keep(job, { value, source, limits: limitsSince(mark) });
    cell.frame = undefined;
  } catch (error) {
    if (error instanceof Unwinding) error.jobs.push(job as Job);
    else cell.frame = undefined;
    limitsSince(mark);
    throw error;
  } finally {
    frame.scratch = undefined;
    current = outer;
  }
}

function runFromBottom(first: Job): void {
  const waiting = [first];
  for (let job = waiting.pop(); job; job = waiting.pop()) {
    try {
      run(job, 0);
    } catch (error) {
      if (error instanceof Unwinding) waiting.push(...error.jobs.reverse());
      else {
        // A framework rule may fail in here, and the task then goes on.
        for (const { cell } of waiting) cell.frame = undefined;
        for (const member of current.task.open.splice(0)) current.task.results.delete(member);
        current.task.stepsInLoops = 0;
        throw error;
      }
    }
  }
  current.task.stepsInLoops = 0;
}

function use<T>({ value, source, limits }: Result<T>): T {
  noteRead(source);
  if (limits) for (const limit of limits) limit.report();
  return value;
}

/**
 * A cell's value. `compute` must depend on nothing but the cell. A recursive request for the same cell gets `inLoop`.
 */
export function valueIn<T>(cell: MemoCell<T>, compute: () => T, inLoop: T, generation = 0): T {
  const asker = current;
  const { task } = asker;
  // Even a remembered value is refused, as whether it is remembered depends on other tasks.
  if (STEPS_IN_LOOPS.isPassedBy(task.stepsInLoops)) {
    asker.sawLoop = true;
    return inLoop;
  }
  if (cell.isFinal) return use(cell);
  if (cell.frame?.task === task) {
    asker.sawLoop = true;
    asker.earliest = Math.min(asker.earliest, cell.frame.number);
    return inLoop;
  }
  if (!task.results.has(cell)) {
    if (cell.frame) throw new Error("a task asks for what the task around it is working out");
    const job = { cell, compute, frame: new MemoFrame(task, generation) };
    const height = asker.height + asker.depth + 1;
    if (asker.isOutermost) runFromBottom(job);
    else if (height > MOST_NESTED_CELLS) throw new Unwinding([job]);
    else run(job, height);
    if (cell.isFinal) return use(cell);
  }
  const result = task.results.get(cell) as Result<T> & { earliest: number };
  asker.sawLoop = true;
  asker.earliest = Math.min(asker.earliest, result.earliest);
  return use(result);
}

/** A cell for each key. */
export class MemoCells<K, T> {
  private readonly cells = new Map<K, MemoCell<T>>();

  constructor(private readonly inLoop: T) {}

  get(key: K, compute: () => T): T {
    let cell = this.cells.get(key);
    if (!cell) {
      cell = new MemoCell();
      this.cells.set(key, cell);
    }
    return valueIn(cell, compute, this.inLoop);
  }
}

/** A cell for each pair of a key and a name. */
export class NamedMemoCells<K, T> {
  private readonly byKey = new Map<K, MemoCells<string, T>>();

  constructor(private readonly inLoop: T) {}

  get(key: K, name: string, compute: () => T): T {
    let cells = this.byKey.get(key);
    if (!cells) {
      cells = new MemoCells(this.inLoop);
      this.byKey.set(key, cells);
    }
    return cells.get(name, compute);
  }
}
