import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import envPaths from "env-paths";
import { codeVersion } from "../system/code-version.ts";
import { type ANSWERS_FOLDER, cacheLimit, noteUsed, noteWritten } from "./cache-trim.ts";
import { digest } from "./digest.ts";

/** Text by key. It only ever saves time: whatever goes wrong with it reads as a miss. */
export interface Cache {
  get(key: string): string | undefined;
  set(key: string, text: string): void;
}

export interface DiskCache extends Cache {
  getBytes(key: string): Buffer | undefined;
  setBytes(key: string, bytes: Buffer): void;
}

export const NO_CACHE: DiskCache = {
  get: () => undefined,
  set: () => {},
  getBytes: () => undefined,
  setBytes: () => {},
};

/** Each entry starts with a hash of the rest. */
const HASH_BYTES = 32;

/**
 * Writes a new entry in place. Until it is complete, its hash does not match and it reads as a miss. A link at its path
 * is never followed.
 */
function createEntry(path: string, bytes: Buffer): void {
  const file = openSync(path, "wx");
  try {
    // Two writes, since joining the hash to a large state would copy all of it.
    writeFileSync(file, digest(bytes));
    writeFileSync(file, bytes);
  } finally {
    closeSync(file);
  }
}

function replaceEntry(path: string, bytes: Buffer): void {
  const staging = `${path}.${randomUUID()}`;
  try {
    createEntry(staging, bytes);
    renameSync(staging, path);
  } finally {
    rmSync(staging, { force: true });
  }
}

/** Entries lie in a subfolder for this version of the code, unless `subfolder` names one that outlives it. */
export function openCache(
  folder = process.env.ARCHATLAS_CACHE_DIR || envPaths("archatlas", { suffix: "" }).cache,
  subfolder?: typeof ANSWERS_FOLDER,
  mostBytes = cacheLimit(),
): DiskCache {
  const pathOf = (key: string): string => join(folder, subfolder ?? codeVersion().slice(0, 12), key.slice(0, 2), key);
  const cache: DiskCache = {
    get: (key) => cache.getBytes(key)?.toString(),
    set: (key, text) => cache.setBytes(key, Buffer.from(text)),
    getBytes(key) {
      try {
        const path = pathOf(key);
        const stats = statSync(path, { throwIfNoEntry: false });
        if (!stats?.isFile()) return undefined;
        noteUsed(path, stats.mtimeMs);
        const stored = readFileSync(path);
        const bytes = stored.subarray(HASH_BYTES);
        return stored.toString("latin1", 0, HASH_BYTES) === digest(bytes) ? bytes : undefined;
      } catch {
        return undefined;
      }
    },
    setBytes(key, bytes) {
      try {
        const path = pathOf(key);
        if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true });
        if (lstatSync(path, { throwIfNoEntry: false })) replaceEntry(path, bytes);
        else createEntry(path, bytes);
        noteWritten(folder, bytes.length + HASH_BYTES, mostBytes);
      } catch {
        // The entry is a miss for the next run.
      }
    },
  };
  return cache;
}
