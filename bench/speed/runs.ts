import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Comparison, type Cost, costOf, sideBySide } from "./measure.ts";

export const root = fileURLToPath(new URL("../../../", import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "archatlas-bench-"));
export const out = join(scratch, "out");
export const RUNS = 3;

export const archatlas = (cache: string, ...args: string[]): Promise<Cost> =>
  costOf({ args: [join(root, "dist/cli/main.js"), ...args], env: { ARCHATLAS_CACHE_DIR: cache } });

/** With nothing cached and nothing to replace, as on a first run. */
export function cold(command: string, folder: string): Promise<Cost> {
  const cache = join(scratch, "cold");
  for (const each of [cache, out]) rmSync(each, { recursive: true, force: true });
  return archatlas(cache, command, folder, ...(command === "export" ? [] : ["--out", out]));
}

/**
 * Makes a git repository of a folder, and caches its graph. Returns a function that commits an edit to one function of
 * a file.
 */
export async function editableClone(clone: string, path: string, cache: string): Promise<() => void> {
  const settings = ["gc.auto=0", "user.name=bench", "user.email=bench@example.com"].flatMap((each) => ["-c", each]);
  const git = (...args: string[]): unknown => execFileSync("git", ["-C", clone, ...settings, ...args]);
  git("init", "-q");
  git("add", "-A");
  git("commit", "-qm", "base");
  // A clone's objects are packed.
  git("gc", "-q");
  await archatlas(cache, "export", clone, "--commit", "HEAD");
  const file = join(clone, path);
  return () => {
    writeFileSync(file, readFileSync(file, "utf8").replace("return x[0].upper()", "x = x or x\n    $&"));
    git("commit", "-qam", "edit");
  };
}

export async function warmDiff(clone: string, path: string, cache: string, p: () => number): Promise<Comparison> {
  const edit = await editableClone(clone, path, cache);
  // Each run has a commit of its own, whose parent the run before has cached.
  return sideBySide(RUNS, p, () => {
    edit();
    return archatlas(cache, "diff", "HEAD~", "HEAD", "--repo", clone);
  });
}
