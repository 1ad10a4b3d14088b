import { lstatSync, readdirSync, rmdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { by } from "../model/collections.ts";

const DEFAULT_MEGABYTES = 1000;

/**
 * The subfolder for a model's answers. They cost money to get again, so they outlive a version and are trimmed last.
 */
export const ANSWERS_FOLDER = "answers";

// The folder is the user's choice and may hold other things, so only what has these names is ever touched.
const SUBFOLDER = new RegExp(`^([\\da-f]{12}|${ANSWERS_FOLDER})$`);
const BUCKET = /^[\da-f]{2}$/;
const ENTRY = /^[\da-f]{32}(\.[\da-f-]{36})?$/;

/**
 * A file with one byte for each block that was written since the last trim. Appending to it is safe between processes.
 */
const TALLY = ".archatlas-tally";
const BLOCK_BYTES = 4096;

/** The cache is measured each time that this share of its limit has been written, and leaves room for as much. */
const SLACK = 0.1;

const HOUR_MS = 3_600_000;

const blocksOf = (bytes: number): number => Math.ceil(bytes / BLOCK_BYTES);

export function cacheLimit(): number {
  const megabytes = Number(process.env.ARCHATLAS_CACHE_MB);
  return (megabytes > 0 ? megabytes : DEFAULT_MEGABYTES) * 1e6;
}

function pathsIn(folder: string, name: RegExp): string[] {
  try {
    return readdirSync(folder)
      .filter((each) => name.test(each))
      .map((each) => join(folder, each));
  } catch {
    return [];
  }
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It still holds something.
  }
}

/** Removes the entries that were used longest ago, answers last, until the rest fit. */
function trim(folder: string, mostBytes: number): void {
  const subfolders = pathsIn(folder, SUBFOLDER);
  const buckets = subfolders.flatMap((subfolder) =>
    pathsIn(subfolder, BUCKET).map((path) => ({ path, rank: subfolder.endsWith(ANSWERS_FOLDER) ? 0 : 1 })),
  );
  const entries = buckets.flatMap((bucket) =>
    pathsIn(bucket.path, ENTRY).flatMap((path) => {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      return stats?.isFile() ? { path, rank: bucket.rank, blocks: blocksOf(stats.size), used: stats.mtimeMs } : [];
    }),
  );
  entries.sort(
    by(
      (entry) => entry.rank,
      (entry) => -entry.used,
    ),
  );
  let room = blocksOf(mostBytes);
  for (const { path, blocks } of entries) {
    room -= blocks;
    if (room < 0) rmSync(path, { force: true });
  }
  if (room < 0) for (const path of [...buckets.map((bucket) => bucket.path), ...subfolders]) removeIfEmpty(path);
}

/** Counts a new entry, and trims the cache when that is due. */
export function noteWritten(folder: string, bytes: number, mostBytes: number): void {
  const tally = join(folder, TALLY);
  const counted = lstatSync(tally, { throwIfNoEntry: false });
  if (counted && !counted.isFile()) rmSync(tally);
  // With no tally, nobody knows how much the folder holds.
  const isDue = !counted || counted.size + blocksOf(bytes) > blocksOf(mostBytes * SLACK);
  writeFileSync(tally, isDue ? "" : ".".repeat(blocksOf(bytes)), { flag: isDue ? "w" : "a" });
  if (isDue) trim(folder, mostBytes * (1 - SLACK));
}

/** Keeps an entry that is in use from looking old. */
export function noteUsed(path: string, lastUsedMs: number): void {
  const now = new Date();
  if (now.getTime() - lastUsedMs < HOUR_MS) return;
  try {
    utimesSync(path, now, now);
  } catch {
    // A read-only cache is still good to read.
  }
}
