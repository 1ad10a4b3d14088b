import type { Progress } from "../model/progress.ts";

const SECONDS_BETWEEN_LINES = 10;

/** Progress for a log, where a line cannot be rewritten. A short run writes none. `now` is in milliseconds. */
export function progressLog(
  write: (line: string) => void,
  now: () => number = () => performance.now(),
): (progress: Progress) => void {
  let started: number | undefined;
  let lastLineAt = 0;
  return ({ message }) => {
    started ??= now();
    const seconds = (now() - started) / 1000;
    if (seconds - lastLineAt < SECONDS_BETWEEN_LINES) return;
    lastLineAt = seconds;
    write(`${message}… (${Math.round(seconds)} s)`);
  };
}
