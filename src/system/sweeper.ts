// The process that leftovers.ts starts. Each line of input lists all that there is to clear, and the input ends when
// the parent does.
import { rmSync } from "node:fs";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Leftover } from "./leftovers.ts";

/** A child's own children end a moment after it, and may make a folder again until then. */
const LAST_WRITES_MS = 100;

const leftovers: Leftover[] = JSON.parse((await text(process.stdin)).split("\n").at(-2) ?? "[]");
const pids = leftovers.flatMap((each) => ("pid" in each ? each.pid : []));
const folders = leftovers.flatMap((each) => ("folder" in each ? each.folder : []));

/** One that has already gone, or cannot be removed, must not hold up the others. */
function forEach<T>(items: T[], clear: (item: T) => void): void {
  for (const item of items) {
    try {
      clear(item);
    } catch {}
  }
}

const removeFolders = (): void => forEach(folders, (folder) => rmSync(folder, { recursive: true, force: true }));

forEach(pids, (pid) => process.kill(pid, "SIGKILL"));
removeFolders();
if (pids.length > 0 && folders.length > 0) await sleep(LAST_WRITES_MS).then(removeFolders);
