import { type ChildProcess, fork } from "node:child_process";
import { PARSE_SECONDS } from "../../languages/shared/limits.ts";
import { killOnExit } from "../../system/leftovers.ts";
import { programFile } from "../../system/package-files.ts";
import { type ExtractionJob, type ExtractionResult, TOO_DEEP, TOO_SLOW } from "./worker.ts";

const SCRIPT = programFile("isolated-process");

/** How Windows reports a stack overflow. Elsewhere it is a signal. */
const STACK_OVERFLOW_STATUS = 0xc00000fd;

function ask(child: ChildProcess, job: ExtractionJob, seconds: number): Promise<ExtractionResult> {
  return new Promise((resolve) => {
    const settle = (outcome: ExtractionResult): void => {
      clearTimeout(timer);
      child.off("message", settle).off("exit", onExit).off("error", onError);
      resolve(outcome);
    };
    const onExit = (status: number | null, signal: string | null): void => {
      const overflowed = signal === "SIGSEGV" || signal === "SIGBUS" || status === STACK_OVERFLOW_STATUS;
      settle({ failure: overflowed ? TOO_DEEP : `Its parser ended with ${signal ?? `status ${status}`}.` });
    };
    const onError = ({ message }: Error): void => settle({ failure: `Its parser could not be run: ${message}` });
    const timer = setTimeout(() => settle({ failure: TOO_SLOW }), seconds * 1000);
    child.on("message", settle).on("exit", onExit).on("error", onError);
    // A process that cannot take the job has ended, or never began, and says so itself.
    child.send?.(job, () => {});
  });
}

/** Reads files in another process, one at a time, so that a crash or a stall costs only the file that caused it. */
export async function extractIsolated(
  jobs: ExtractionJob[],
  { script = SCRIPT, seconds = PARSE_SECONDS } = {},
): Promise<ExtractionResult[]> {
  const outcomes: ExtractionResult[] = [];
  let child: ChildProcess | undefined;
  const stop = (): void => {
    child?.kill("SIGKILL");
    child = undefined;
  };
  try {
    for (const job of jobs) {
      child ??= killOnExit(fork(script, { execArgv: [], stdio: ["ignore", "ignore", "ignore", "ipc"] }));
      const outcome = await ask(child, job, seconds);
      outcomes.push(outcome);
      if ("failure" in outcome) stop();
    }
  } finally {
    stop();
  }
  return outcomes;
}
