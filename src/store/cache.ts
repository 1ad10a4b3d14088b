import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import envPaths from "env-paths";
import { codeVersion } from "../system/code-version.ts";
import { type ANSWERS_SHELF, cacheLimit, noteUsed, noteWritten } from "./cache-trim.ts";

export function digest(...parts: string[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part).update("\0");
  return hash.digest("hex").slice(0, 32);
}

/** Text by key. It only ever saves time: whatever goes wrong with it reads as a miss. */
export interface Cache {
  get(key: string): string | undefined;
  set(key: string, text: string): void;
}

export const NO_CACHE: Cache = { get: () => undefined, set: () => {} };

/** Entries on a named `shelf` outlive this version of the code. */
export function openCache(
  folder = process.env.ARCHATLAS_CACHE_DIR || envPaths("archatlas", { suffix: "" }).cache,
  shelf?: typeof ANSWERS_SHELF,
  mostBytes = cacheLimit(),
): Cache {
  const pathOf = (key: string): string => join(folder, shelf ?? codeVersion().slice(0, 12), key.slice(0, 2), key);
  return {
    get(key) {
      try {
        const path = pathOf(key);
        const stats = statSync(path, { throwIfNoEntry: false });
        if (!stats?.isFile()) return undefined;
        noteUsed(path, stats.mtimeMs);
        const stored = readFileSync(path, "utf8");
        const text = stored.slice(32);
        return stored.startsWith(digest(text)) ? text : undefined;
      } catch {
        return undefined;
      }
    },
    set(key, text) {
      const staging = `${pathOf(key)}.${randomUUID()}`;
      try {
        mkdirSync(dirname(staging), { recursive: true });
        writeFileSync(staging, digest(text) + text);
        renameSync(staging, pathOf(key));
        noteWritten(folder, Buffer.byteLength(text) + 32, mostBytes);
      } catch {
        try {
          rmSync(staging, { force: true });
        } catch {
          // The folder cannot be reached at all, so nothing was left in it.
        }
      }
    },
  };
}
