import { existsSync, readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openCache } from "../../src/store/cache.ts";
import { digest } from "../../src/store/digest.ts";
import { scratch, write } from "../support/repository.ts";

const LIMIT = 200_000;
const TEXT = "x".repeat(8000);

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
const sizeOf = (folder) => filesIn(folder).reduce((sum, path) => sum + statSync(path).size, 0);

function age(folder) {
  for (const path of filesIn(folder)) utimesSync(path, 1000, 1000);
}

function fill(folder, shelf, count, name = "entry") {
  // Opened anew each time, as by many short runs.
  for (let n = 0; n < count; n++) openCache(folder, shelf, LIMIT).set(digest(name, String(n)), TEXT);
}

test("the cache stays within its limit, and old answers outlast new facts", () => {
  const folder = scratch();
  fill(folder, "answers", 1);
  age(folder);
  fill(folder, undefined, 80);
  expect(sizeOf(folder)).toBeLessThanOrEqual(LIMIT);
  expect(sizeOf(folder)).toBeGreaterThan(LIMIT / 2);
  expect(openCache(folder, "answers").get(digest("entry", "0"))).toBe(TEXT);
  fill(folder, "answers", 80);
  expect(sizeOf(folder)).toBeLessThanOrEqual(LIMIT);
});

test("what was read lately outlasts what was not", () => {
  const folder = scratch();
  fill(folder, undefined, 10, "old");
  age(folder);
  const cache = openCache(folder, undefined, LIMIT);
  cache.get(digest("old", "1"));
  fill(folder, undefined, 19, "new");
  const kept = Array.from({ length: 10 }, (_, n) => n).filter((n) => cache.get(digest("old", String(n))));
  expect(kept).toContain(1);
  expect(kept.length).toBeLessThan(6);
});

test("another version's entries go, and files that are not the cache's stay", () => {
  const stale = `0123456789ab/aa/${"a".repeat(32)}`;
  const folder = write({ [stale]: TEXT, "notes/aa/thesis.txt": TEXT, "answers/aa/mine.txt": TEXT });
  age(folder);
  fill(folder, undefined, 40);
  const names = ["0123456789ab", "notes/aa/thesis.txt", "answers/aa/mine.txt"];
  expect(names.map((name) => existsSync(join(folder, name)))).toEqual([false, true, true]);
});
