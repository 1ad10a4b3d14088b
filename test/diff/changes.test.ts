import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diff, verdictOf } from "../../src/index.ts";
import { diffSchema } from "../../src/model/diff.ts";
import { CASES } from "../support/cases.ts";
import { commitAll, diffOf, git, history, write } from "../support/repository.ts";

const changesOf = async (before, after) =>
  (await diffOf(before, after)).changes.map(({ id, change, from }) => `${change} ${id}${from ? ` from ${from}` : ""}`);

test("each kind of change, and nothing for its untouched neighbours", async () => {
  expect(
    await changesOf(
      {
        "a.ts":
          "const LIMIT = 1; function gone() { x(); } function body() { a(); } function head(a: 1) {} export function hidden() {} const api = { get() {}, put() {} }; class K { size = 1; m() {} }",
      },
      {
        "a.ts":
          "const LIMIT = 2;\nfunction come() { y(); }\nfunction body() { b(); }\nfunction head(a: 2) {}\nfunction hidden() {}\nconst api = { get() { z(); }, put() {} };\nclass K { size = 1; m() { z(); } }",
      },
    ),
  ).toEqual([
    "modified a.ts#LIMIT",
    "removed a.ts#gone",
    "added a.ts#come",
    "modified a.ts#body",
    "signature a.ts#head",
    "signature a.ts#hidden",
    "modified a.ts#api.get",
    "modified a.ts#K.m",
  ]);
});

test("a symbol is followed into another file, and to another name, with its members", async () => {
  const cart = (name) => `class ${name}:\n  def total(self):\n    return 1\n`;
  const tax = "def tax(a):\n  b = a\n  return b\n";
  const rest = "def one(): 1\ndef two(): 2\ndef three(): 3\n";
  expect(
    await changesOf(
      { "a.py": cart("Cart") + tax + rest, "b.py": "X = 1\n" },
      { "a.py": cart("Basket") + rest, "b.py": `X = 1\n${tax}` },
    ),
  ).toEqual([
    "moved a.py#Basket from a.py#Cart",
    "moved a.py#Basket.total from a.py#Cart.total",
    "moved b.py#tax from a.py#tax",
  ]);
});

test("a namesake put in front does not change the one that was there", async () => {
  const twin = (value) => `if x:\n  def f(): return ${value}\n`;
  expect(await changesOf({ "a.py": twin(1) }, { "a.py": twin(2) + twin(1) })).toEqual([
    "modified a.py",
    "added a.py#f",
  ]);
});

test("top-level code, an import's target, an asset and a manifest count; their layout does not", async () => {
  const before = `
    === package.json
    {"name":"a","dependencies":{"x":"1"}}
    === tsconfig.json
    { "compilerOptions": { "paths": { "lib": ["./one"] } } }
    === main.ts
    import { f } from "lib";
    import "./a.css";
    export function g() { f(); }
    === start.py
    run(1)
    === one.ts
    export function f() {}
    === two.ts
    export function f() {}
    === a.css
  `;
  expect(
    await changesOf(before, {
      "package.json": '\ufeff{\r\n  "dependencies": { "x": "1" },\r\n  "name": "a"\r\n}',
      "tsconfig.json": '{ "compilerOptions": { "paths": { "lib": ["./two"] } } }',
      "start.py": "run(2)",
      "a.css": "p {}",
      "notes.md": "",
    }),
  ).toEqual([
    "modified a.css",
    "modified main.ts",
    "modified main.ts#g",
    "modified start.py",
    "modified tsconfig.json",
  ]);
});

test("comments, blank lines and line ends change nothing in any case", async () => {
  const repositories = CASES.filter(({ name, isChange }) => !isChange && /^(python|typescript|go)/.test(name));
  const files = Object.fromEntries(
    repositories.flatMap(({ files }, index) =>
      Object.entries(files).map(([path, text]) => [`r${index}/${path}`, text]),
    ),
  );
  const dir = write(files);
  const base = commitAll(dir);
  await fc.assert(
    fc.asyncProperty(fc.nat(3), fc.boolean(), async (blanks, crlf) => {
      const code = Object.entries(files).filter(([path]) => /\.(py|[cm]?[jt]sx?|go)$/.test(path));
      const restyle = (path, text) =>
        `${path.endsWith(".py") ? "#" : "//"} a note\n${"\n".repeat(blanks + 1)}${text}`.replaceAll(
          "\n",
          crlf ? "\r\n" : "\n",
        );
      write(Object.fromEntries(code.map(([path, text]) => [path, restyle(path, text)])), dir);
      expect(await diff({ dir, base, cache: false })).toMatchObject({
        changes: [],
        findings: [],
        impact: [],
        tests: [],
      });
    }),
    { seed: 7, numRuns: 3 },
  );
});

test("the working tree counts, with its untracked files, and a subfolder may be new", async () => {
  const { dir, base, head } = history({ "a.py": "" }, { "app/a.py": "def f(): 1\n" });
  write({ "app/a.py": "def f(): 2\n", "app/b.py": "X = 1" }, dir);
  const report = diffSchema.parse(await diff({ dir: join(dir, "app"), base: head, cache: false }));
  expect(report).toMatchObject({ base: head, head: null, folder: "app" });
  expect(report.changes.map(({ id }) => id)).toEqual(["a.py#f", "b.py", "b.py#X"]);
  expect((await diff({ dir: join(dir, "app"), base, head, cache: false })).changes.map(({ change }) => change)).toEqual(
    ["added", "added"],
  );
});

test("only the blobs that differ are parsed", async () => {
  const parsed = [];
  const onProgress = ({ stage, message }) => stage === "parsing" && parsed.push(message);
  await diffOf({ "a.py": "A = 1", "b.py": "B = 1" }, { "c.md": "" }, { onProgress });
  expect(parsed).toEqual(["Parsing 2 of 2 files"]);
});

test("what could not be read is named, and nothing in it is called removed or unchanged", async () => {
  const report = await diffOf(
    { "a.ts": "export function f() {}", "b.ts": 'import { f } from "./a"; f();', "main.swift": "", "old.swift": "" },
    { "a.ts": "export function f( {", "main.swift": "fn main() {}" },
  );
  expect(report.blindSpots.map(({ file }) => file)).toEqual(["a.ts", "main.swift"]);
  expect(report.changes).toMatchObject([{ id: "a.ts#f", change: "modified", note: "it can no longer be read" }]);
  expect(report.findings).toEqual([]);
  expect(verdictOf(await diffOf({ "a.py": "", "main.swift": "" }, { "main.swift": "fn main() {}" }))).toBe(
    "No verdict: 1 changed file could not be read in full.",
  );
});

test("histories that never met need --no-merge-base", async () => {
  const { dir, head: base } = history({ "a.py": "" }, { "a.py": "A = 1" });
  git(dir, "checkout", "-q", "--orphan", "other");
  const head = commitAll(write({ "a.py": "A = 2" }, dir));
  await expect(diff({ dir, base, head, cache: false })).rejects.toThrow("--no-merge-base");
  expect((await diff({ dir, base, head, cache: false, mergeBase: false })).changes).toMatchObject([{ id: "a.py#A" }]);
});
