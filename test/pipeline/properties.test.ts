import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { adapterFor, FAMILIES } from "../../src/languages/registry.ts";
import { extensionOf } from "../../src/model/paths.ts";
import { CASES } from "../support/cases.ts";
import { commitAll, graphAt, graphOf, scratch, write } from "../support/repository.ts";

const PIECES = [
  "",
  "(",
  ")",
  "{",
  "}",
  "<",
  "[",
  '"',
  "'",
  "`",
  "\n",
  "\\",
  "/*",
  "#",
  "@",
  ".",
  "::",
  "=>",
  "é",
  "😀",
];

const mutation = fc.record({
  at: fc.nat(),
  length: fc.oneof(fc.nat(30), fc.constant(Infinity)),
  insert: fc.constantFrom(...PIECES),
});

function mutated(text, { at, length, insert }) {
  const start = at % (text.length + 1);
  return text.slice(0, start) + insert + text.slice(start + length);
}

const WAYS_TO_SAVE = {
  "CRLF and a byte order mark": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "big-endian UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "no last line end": (text) => text.trimEnd(),
};

/** A header's name alone does not tell its language. */
const isCode = (path) => adapterFor(path) !== undefined || path.endsWith(".h");

describe.each(FAMILIES)("$id", (family) => {
  const isOwn = (path) => adapterFor(path)?.family === family;
  const repositories = CASES.filter(({ name, isChange }) => !isChange && !name.startsWith("files"))
    .map(({ files }) => files)
    .filter((files) => Object.keys(files).some(isOwn));

  /** A repository, and edits to it: a file is mutated, put back, removed, or given another's text. */
  const editing = fc.constantFrom(...repositories).chain((files) => {
    const path = fc.constantFrom(...Object.keys(files).filter((each) => each !== "archatlas.yml"));
    const edit = fc.oneof(
      fc.tuple(path, mutation).map(([each, change]) => [each, mutated(files[each], change)]),
      fc.tuple(path, path).map(([each, other]) => [each, files[other]]),
      path.map((each) => [each, files[each]]),
      path.map((each) => [each, undefined]),
    );
    return fc.tuple(fc.constant({ ...files, "kept.py": "" }), fc.array(edit, { minLength: 3, maxLength: 4 }));
  });

  const apply = (dir, [path, text]) =>
    text === undefined ? rmSync(join(dir, path), { force: true }) : write({ [path]: text }, dir);

  test("any edits give the same graph warm as cold, and from a commit as from its checkout", async () => {
    await fc.assert(
      fc.asyncProperty(editing, async ([files, edits]) => {
        const [dir, cache] = [write(files), scratch()];
        await graphAt(dir, { cache });
        for (const edit of edits) {
          apply(dir, edit);
          expect(await graphAt(dir, { cache })).toEqual(await graphAt(dir));
        }
        const commit = commitAll(dir);
        expect(await graphAt(dir, { commit })).toEqual(await graphAt(dir));
      }),
      { seed: 11, numRuns: 3 },
    );
  });

  test("cut and mutated source never makes the adapter throw", async () => {
    const sources = repositories.flatMap(Object.entries).filter(([path]) => isOwn(path));
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...sources),
        fc.array(mutation, { maxLength: 4 }),
        async ([path, text], changes) => {
          expect(
            await adapterFor(path).dialect.extract(changes.reduce(mutated, text), extensionOf(path)),
          ).toHaveProperty("uses");
        },
      ),
      { seed: 12, numRuns: 200 },
    );
  });

  test("manifests and the config read the same however they are saved", async () => {
    const withManifest = repositories.findLast((each) => !Object.keys(each).every(isCode)) ?? repositories[0];
    const files = { ...withManifest, "archatlas.yml": "exclude: [left.py]\n", "left.py": "" };
    const expected = await graphOf(files);
    for (const [name, save] of Object.entries(WAYS_TO_SAVE)) {
      const saved = Object.entries(files).map(([path, text]) => [path, isCode(path) ? text : save(text)]);
      expect(await graphOf(Object.fromEntries(saved)), name).toEqual(expected);
    }
  });
});
