import { type ChildProcess, spawn } from "node:child_process";
import { programFile } from "./package-files.ts";

// A signal's handler cannot run while JavaScript computes, so archatlas has none, and a signal ends it at once.
// What it would leave behind is cleared away by a small process that waits for its end, however that comes.

export type Leftover = { folder: string } | { pid: number };

const leftovers = new Set<Leftover>();
let sweeper: ChildProcess | undefined;

function startSweeper(): ChildProcess {
  // Detached, so that Ctrl-C does not reach it. It shares standard error, so whoever reads that to its end waits for it.
  const child = spawn(process.execPath, [programFile("sweeper")], {
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "ignore", "inherit"],
  });
  // The run itself does not need it, and the next run removes any folder that is left.
  for (const emitter of [child, child.stdin]) emitter.on("error", () => {});
  return child;
}

function tellSweeper(): void {
  if (leftovers.size === 0) {
    sweeper?.kill("SIGKILL");
    sweeper = undefined;
    return;
  }
  sweeper ??= startSweeper();
  sweeper.stdin?.write(`${JSON.stringify([...leftovers])}\n`);
}

function sweepOnExit(leftover: Leftover): () => void {
  leftovers.add(leftover);
  tellSweeper();
  return () => {
    if (leftovers.delete(leftover)) tellSweeper();
  };
}

/** Has the folder removed if this process ends before the returned function is called. */
export const removeOnExit = (folder: string): (() => void) => sweepOnExit({ folder });

/** Keeps a child from outliving this process. */
export function killOnExit<Child extends ChildProcess>(child: Child): Child {
  if (child.pid !== undefined) child.once("exit", sweepOnExit({ pid: child.pid }));
  return child;
}
