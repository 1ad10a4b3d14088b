import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { graphAt, scratch, write } from "../support/repository.ts";

const VERSIONS = {
  "a.ts": ['import { f } from "lib"; f();', 'import { g } from "./b"; g();'],
  "b.ts": ["export function g() {}", 'export { f as g } from "lib";', "export function ("],
  "one/lib.ts": ["export function f() {}"],
  "two/lib.ts": ["export function f() {}"],
  "tsconfig.json": ['{ "extends": "./base" }'],
  "base.json": ['{ "compilerOptions": { "baseUrl": "one" } }', '{ "compilerOptions": { "baseUrl": "two" } }'],
  "archatlas.yml": ["exclude: [one]", "tests: [two]"],
};
const firstVersions = () => ({
  ...Object.fromEntries(Object.entries(VERSIONS).map(([path, [text]]) => [path, text])),
  "kept.py": "",
});

async function stagesOf(dir, cache) {
  const messages = [];
  await graphAt(dir, { cache, onProgress: ({ stage }) => messages.push(stage) });
  return messages;
}

test("any sequence of edits gives the same graph warm as cold", async () => {
  const edit = fc.constantFrom(
    ...Object.entries(VERSIONS).flatMap(([path, texts]) => [...texts, undefined].map((text) => ({ path, text }))),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 8 }), async (edits) => {
      const [dir, cache] = [write(firstVersions()), scratch()];
      for (const { path, text } of edits) {
        if (text === undefined) rmSync(join(dir, path), { force: true });
        else write({ [path]: text }, dir);
        expect(await graphAt(dir, { cache })).toEqual(await graphAt(dir));
      }
    }),
    { seed: 3, numRuns: 25 },
  );
});

test("a second run neither parses nor links, and a changed manifest only links", async () => {
  const [dir, cache] = [write(firstVersions()), scratch()];
  expect(await stagesOf(dir, cache)).toEqual(["reading", "parsing", "linking"]);
  expect(await stagesOf(dir, cache)).toEqual(["reading"]);
  write({ "base.json": VERSIONS["base.json"][1] }, dir);
  expect(await stagesOf(dir, cache)).toEqual(["reading", "linking"]);
});

test("a damaged or unwritable cache costs only time", async () => {
  const [dir, cache] = [write(firstVersions()), scratch()];
  const expected = await graphAt(dir, { cache });
  const entries = readdirSync(cache, { recursive: true })
    .map((name) => join(cache, name))
    .filter((path) => statSync(path).isFile());
  expect(entries).not.toEqual([]);
  for (const path of entries) truncateSync(path, statSync(path).size - 1);
  expect(await graphAt(dir, { cache })).toEqual(expected);
  expect(await graphAt(dir, { cache: join(dir, "kept.py", "cache") })).toEqual(expected);
});

test("any one entry that is altered or gone reads as a miss", async () => {
  const [dir, cache] = [write(firstVersions()), scratch()];
  await graphAt(dir, { cache });
  write({ "one/lib.ts": "\nexport function f() { f(); }" }, dir);
  const expected = await graphAt(dir);
  const entries = readdirSync(cache, { recursive: true }).filter((name) => /[\da-f]{32}$/.test(name));
  expect(entries.length).toBeGreaterThan(4);
  for (const name of entries) {
    const bytes = readFileSync(join(cache, name));
    bytes[bytes.length >> 1] ^= 1;
    for (const damage of [(path) => writeFileSync(path, bytes), rmSync]) {
      const copy = scratch();
      cpSync(cache, copy, { recursive: true });
      damage(join(copy, name));
      expect(await graphAt(dir, { cache: copy })).toEqual(expected);
    }
  }
});
