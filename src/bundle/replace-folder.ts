import { createHash, randomBytes } from "node:crypto";
import { existsSync, readdirSync, realpathSync, renameSync } from "node:fs";
import { mkdir, readdir, rm, stat, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { UserError } from "../model/errors.ts";
import { OUTPUT_MARKER } from "../model/file-names.ts";
import { removeOnExit } from "../system/leftovers.ts";

const MARKER_TEXT = "archatlas made this folder, and replaces all of it on each run.\n";
const MAX_SWAP_ATTEMPTS = 50;
const WRITE_FAULTS: Record<string, string> = {
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EBUSY: "it is in use, or is a mount point",
};

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException | undefined)?.code ?? "";
const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true });

/** Throws unless the folder is absent, empty or archatlas's own. */
export function assertReplaceable(target: string): void {
  const fix = "Choose another output folder, or move this one away.";
  let names: string[];
  try {
    names = readdirSync(target);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return;
    if (codeOf(error) !== "ENOTDIR") throw explained(error, target);
    throw new UserError({ at: { file: target }, cause: "a file stands where the output folder should go", fix });
  }
  if (names.length === 0 || names.includes(OUTPUT_MARKER)) return;
  // The listing may be of a folder that another run has since moved away and half deleted.
  if (existsSync(join(target, OUTPUT_MARKER)) || !existsSync(target)) return;
  throw new UserError({
    at: { file: target },
    cause: "archatlas did not make this folder, so will not replace it",
    fix,
  });
}

/**
 * Lets `fill` write a folder beside `target`, then renames it into place. If `fill` fails, `target` is untouched.
 * Of two runs at once, the one that ends last wins.
 */
export async function replaceFolder<T>(target: string, fill: (staging: string) => Promise<T>): Promise<T> {
  assertReplaceable(target);
  const place = followLinks(target);
  const staging = scratchBeside(place);
  const retired: string[] = [];
  const stagingRemoved = removeOnExit(staging);
  try {
    await mkdir(staging, { recursive: true });
    await writeFile(join(staging, OUTPUT_MARKER), MARKER_TEXT);
    await removeAbandoned(dirname(place));
    const result = await fill(staging);
    swap(staging, place, retired);
    return result;
  } catch (error) {
    throw explained(error, target);
  } finally {
    // A failure to tidy must not hide the result; the next run removes what is left.
    await Promise.allSettled(retired.map((folder) => remove(folder).finally(removeOnExit(folder))));
    await remove(staging).catch(() => {});
    stagingRemoved();
  }
}

function followLinks(target: string): string {
  try {
    return realpathSync(target);
  } catch {
    return resolve(target);
  }
}

// Synchronous, to keep the moment without a target as short as two renames.
function swap(staging: string, target: string, retired: string[]): void {
  for (let attempt = 1; ; attempt++) {
    assertReplaceable(target);
    const previous = scratchBeside(target);
    try {
      renameSync(target, previous);
      retired.push(previous);
    } catch (error) {
      if (codeOf(error) !== "ENOENT") throw error;
    }
    try {
      renameSync(staging, target);
      return;
    } catch (error) {
      const overtaken = ["ENOTEMPTY", "EEXIST"].includes(codeOf(error)) || existsSync(target);
      if (overtaken && attempt < MAX_SWAP_ATTEMPTS) continue;
      if (!overtaken && retired.includes(previous)) renameSync(previous, target);
      throw error;
    }
  }
}

// A process id means something only on its own machine, and containers share folders.
const thisMachine = (): string => createHash("sha256").update(hostname()).digest("hex").slice(0, 8);

const SCRATCH_NAME = /^\..+\.archatlas-([0-9a-f]{8})-(\d+)-[0-9a-f]{8}$/;

/** Another machine's run cannot be asked whether it is alive, but none takes this long. */
const LONGEST_RUN_MS = 24 * 60 * 60 * 1000;

function scratchBeside(target: string): string {
  const owner = `${thisMachine()}-${process.pid}`;
  return join(dirname(target), `.${basename(target)}.archatlas-${owner}-${randomBytes(4).toString("hex")}`);
}

/** Removes what killed runs left in a folder, whichever output they were writing. */
async function removeAbandoned(parent: string): Promise<void> {
  const removeIfAbandoned = async (name: string): Promise<void> => {
    const [, machine, pid] = SCRATCH_NAME.exec(name) ?? [];
    if (!machine) return;
    const folder = join(parent, name);
    const isAbandoned =
      machine === thisMachine() ? hasEnded(Number(pid)) : Date.now() - (await stat(folder)).mtimeMs > LONGEST_RUN_MS;
    if (isAbandoned) await remove(folder);
  };
  await Promise.allSettled((await readdir(parent)).map(removeIfAbandoned));
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

function explained(error: unknown, target: string): unknown {
  const fault = WRITE_FAULTS[codeOf(error)];
  if (!fault) return error;
  return new UserError({
    at: { file: target },
    cause: `the output cannot be written: ${fault}`,
    fix: "Mend that, or choose another output folder.",
  });
}
