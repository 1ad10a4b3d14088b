import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Past this many lines, a run trades time for memory, or it would not fit a small CI runner. */
export const LARGE_RUN_LINES = 500_000;

/** V8 would let its garbage grow to several times the live data. */
export const keepHeapSmall = (): void => setFlagsFromString("--heap-growing-percent=20");

/** A process that only waits for others makes no garbage, and so V8 never collects what it made before. */
export async function collectGarbage(): Promise<void> {
  setFlagsFromString("--expose-gc");
  const collect: (how: object) => void = runInNewContext("gc");
  // The first pass frees the objects, and the second gives their pages back.
  for (const pause of [0, 200])
    await sleep(pause).then(() => collect({ type: "major", execution: "sync", flavor: "last-resort" }));
}
