import { append } from "../../../model/collections.ts";
import { Limit } from "../../../model/limits.ts";
import type { Control } from "../syntax/tree.ts";

// A paragraph runs on into the next unless a `PERFORM` ends with it. So whether it does depends on how it was reached,
// and the program is followed from its start, once for each place at which a `PERFORM` would return.

/** Procedures go by their positions in the program. */
export interface Range {
  first: number;
  last: number;
}

export type FlowStep = Control | ({ is: "perform" } & Range) | { is: "jump"; to: number };

export interface FlowBlock {
  steps: FlowStep[];
  /** The last procedure of its section. */
  sectionEnd: number;
}

const STEPS = new Limit(5_000_000, "steps in following a program's control flow", "some falling through is missing");

/** No `PERFORM` is active. */
const NO_EXIT = -1;

interface Outcome {
  completes: boolean;
  leavesSection: boolean;
  jumps: number[];
}

/** Where control can leave a block. `returns` says whether a `PERFORM` that ends with some procedure comes back. */
function run(steps: FlowStep[], returns: (last: number) => boolean): Outcome {
  const outcome: Outcome = { completes: false, leavesSection: false, jumps: [] };
  const open: { before: boolean; after: boolean }[] = [];
  let [alive, skipping] = [true, false];
  for (const step of steps) {
    const scope = open.at(-1);
    if (step.is === "open") open.push({ before: alive, after: false });
    else if (step.is === "branch" && scope) [scope.after, alive] = [scope.after || alive, scope.before];
    else if (step.is === "close" && scope) {
      alive ||= scope.after || (scope.before && !step.exhaustive);
      open.pop();
    } else if (step.is === "period") [alive, skipping] = [alive || skipping, false];
    else if (step.is === "entry") alive = true;
    else if (!alive) continue;
    else if (step.is === "perform") alive = returns(step.last);
    else if (step.is === "jump") outcome.jumps.push(step.to);
    else {
      skipping ||= step.is === "next sentence";
      outcome.completes ||= step.is === "exit paragraph";
      outcome.leavesSection ||= step.is === "exit section";
      alive = false;
    }
  }
  outcome.completes ||= alive;
  return outcome;
}

/** The positions of the procedures that run on into the next. `starts` are where the program can be entered. */
export function fallingThrough(blocks: FlowBlock[], starts: Range[]): Set<number> {
  type State = [at: number, exit: number];
  const performs = blocks.map(({ steps }) => steps.filter((step) => step.is === "perform"));
  /** For each end of a range, the earliest start. */
  const ranges = new Map<number, number>();
  for (const { first, last } of performs.flat()) ranges.set(last, Math.min(first, last, ranges.get(last) ?? last));

  const [falling, returning, seen] = [new Set<number>(), new Set<number>(), new Set<string>()];
  const requested = [...starts];
  const waitingFor = new Map<number, State[]>();
  let [fresh, woken]: [State[], Set<State>] = [[], new Set()];
  const reach = (at: number, exit: number): void => {
    if (at >= blocks.length || seen.has(`${at} ${exit}`)) return;
    seen.add(`${at} ${exit}`);
    fresh.push([at, exit]);
    for (const range of performs[at]?.splice(0) ?? []) requested.push(range);
  };
  const complete = (at: number, exit: number): void => {
    // After a jump out of its range, the end of another range is most likely that of an outer `PERFORM`.
    const hasStrayed = exit !== NO_EXIT && (at > exit || at < (ranges.get(exit) ?? 0));
    if (at === exit || (hasStrayed && ranges.has(at))) {
      returning.add(at);
      for (const state of waitingFor.get(at) ?? []) woken.add(state);
      waitingFor.delete(at);
    } else if (at + 1 < blocks.length) {
      falling.add(at);
      reach(at + 1, exit);
    }
  };

  // Those that wait are tried again only when nothing new is left, or a long paragraph would run once for each `PERFORM`.
  for (let spent = 0; requested.length + fresh.length + woken.size > 0; ) {
    for (let range = requested.pop(); range; range = requested.pop()) reach(range.first, range.last);
    if (fresh.length === 0) [fresh, woken] = [[...woken], new Set()];
    const state = fresh.pop();
    if (!state) continue;
    const [at, exit] = state;
    const { steps, sectionEnd } = blocks[at] as FlowBlock;
    spent += steps.length + 10;
    if (STEPS.isPassedBy(spent)) break;
    const { completes, leavesSection, jumps } = run(steps, (last) => {
      if (!returning.has(last)) append(waitingFor, last, state);
      return returning.has(last);
    });
    for (const to of jumps) reach(to, exit);
    if (completes) complete(at, exit);
    if (leavesSection) complete(sectionEnd, exit);
  }
  return falling;
}

export const fromTheTop = (first: number): Range => ({ first, last: NO_EXIT });
