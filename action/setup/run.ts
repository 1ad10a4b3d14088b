import { type ExecFileOptions, execFile } from "node:child_process";
import { promisify } from "node:util";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/**
 * Runs a program to its end. The runner cancels a step by signalling this process alone, so the signal is passed on.
 * The handlers stand only while this process waits: one that computes could not run them.
 */
export async function run(program: string, args: string[], options: ExecFileOptions): Promise<{ stdout: string }> {
  const running = promisify(execFile)(program, args, { ...options, encoding: "utf8" });
  const stopListening = (): void => {
    for (const signal of SIGNALS) process.off(signal, passOn);
  };
  const passOn = (signal: NodeJS.Signals): void => {
    // Given the gentler signals, npm would first undo its work.
    running.child.kill("SIGKILL");
    stopListening();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, passOn);
  return running.finally(stopListening);
}
