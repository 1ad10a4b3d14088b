import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { parseSettings } from "../../src/config/settings.ts";
import { mayNestDeeply } from "../../src/pipeline/extraction/depth.ts";
import { extractIsolated } from "../../src/pipeline/extraction/isolated.ts";
import { extract, TOO_DEEP, TOO_SLOW } from "../../src/pipeline/extraction/worker.ts";
import { gatherSources } from "../../src/pipeline/sources.ts";
import { treeOf } from "../../src/snapshot/snapshot.ts";
import { runCli } from "../support/package.ts";
import { graphAt, graphOf, scratch, write } from "../support/repository.ts";

const statesOf = ({ files }) => files.map(({ path, status, problems }) => `${path} ${problems?.[0].message ?? status}`);
const warningsOf = ({ warnings }) => warnings.map(({ file, message }) => `${file}: ${message}`);

test("brackets that overflow a parser's stack cost only their file, and are not tried again", async () => {
  const nested = `${"(".repeat(30_000)}1${")".repeat(30_000)}`;
  const [dir, cache] = [write({ "a.js": `x = ${nested}`, "b.py": `x = ${nested}`, "c.js": "", "d.py": "" }), scratch()];
  const expected = [`a.js ${TOO_DEEP}`, `b.py ${TOO_DEEP}`, "c.js parsed", "d.py parsed"];
  expect(statesOf(await graphAt(dir, { cache }))).toEqual(expected);
  const stages = [];
  expect(statesOf(await graphAt(dir, { cache, onProgress: ({ stage }) => stages.push(stage) }))).toEqual(expected);
  expect(stages).not.toContain("parsing");
});

test("a file that is deep but readable is read in full", async () => {
  const text = `function f() {}\nx = ${"[".repeat(120)}f()${"]".repeat(120)}`;
  expect(mayNestDeeply(text)).toBe(true);
  expect((await graphOf({ "a.js": text })).edges.map(({ to }) => to)).toEqual(["a.js#f"]);
});

test.each([
  ["a chain of calls", `a${"\n.b(1, 2) // c, d".repeat(2000)}`, true],
  ["joined strings", `""${' + "a, b;"'.repeat(2000)}`, true],
  ["else-ifs", "if (a) b; else ".repeat(2000), true],
  ["statements", "f(a.b, [c]);\n".repeat(2000), false],
  ["statements without semicolons", "const a = f(b)\n".repeat(2000), false],
  ["a long list", `[${"{ a: '(' },".repeat(2000)}]`, false],
])("%s: may they nest deeply?", (_, text, expected) => {
  expect(mayNestDeeply(text)).toBe(expected);
});

test("a file that damages the WebAssembly parser's memory leaves the next ones readable", async () => {
  const unclosed = "([{".repeat(10_000);
  const graph = await graphOf({
    "a.cs": `class A { void f() { var x = ${unclosed}; } }`,
    "a.go": `package a\nfunc f() { x := ${unclosed} }`,
    "a.java": `class A { void f() { var x = ${unclosed}; } }`,
    "b.py": "def near(): pass",
  });
  expect(graph.files.filter(({ status }) => status === "parsed").map(({ path }) => path)).toEqual(["b.py"]);
  expect(graph.symbols.map(({ id }) => id)).toContain("b.py#near");
});

test("a parse that runs past its time is given up, and the next one starts afresh", async () => {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 15_000));
  const outcome = await extract({ path: "a.py", language: "python", text: "x = f(1)\n".repeat(1000) }).finally(() =>
    clock.mockRestore(),
  );
  expect(outcome).toEqual({ failure: TOO_SLOW });
  expect((await graphOf({ "b.py": "def near(): pass" })).symbols.map(({ id }) => id)).toEqual(["b.py#near"]);
});

test("a process that crashes or stalls is replaced for the next file", async () => {
  const dir = write({
    "parser.cjs": `process.on("message", ({ path }) => {
      if (path === "crashes") process.exit(3);
      if (path !== "stalls") process.send({ packed: path });
    });`,
  });
  const read = (paths, seconds) =>
    extractIsolated(
      paths.map((path) => ({ path, text: "" })),
      { script: join(dir, "parser.cjs"), seconds },
    );
  expect(await read(["a", "crashes", "b"], 50)).toEqual([
    { packed: "a" },
    { failure: "Its parser ended with status 3." },
    { packed: "b" },
  ]);
  expect(await read(["stalls"], 0.05)).toEqual([{ failure: TOO_SLOW }]);
});

test.each(["process.exit(1)", 'process.nextTick(() => { throw new Error("fault"); })'])(
  "the files of a worker thread that dies by %s are still read",
  (death) => {
    const filler = `# ${"x ".repeat(200_000)}\n`;
    const dir = write(Object.fromEntries([..."abcdef"].map((name) => [`${name}.py`, `${filler}def ${name}(): pass`])));
    const fault = write({
      "die.cjs": `const { stringify } = JSON;
      if (!require("node:worker_threads").isMainThread)
        JSON.stringify = (value) => {
          if (!value?.[0]?.includes?.("def c()")) return stringify(value);
          require("node:fs").writeSync(2, "died");
          ${death};
          return stringify(value);
        };`,
    });
    const { stdout, stderr } = runCli(dir, ["export", "--jobs", "2", "--no-cache"], {
      NODE_OPTIONS: `--require ${JSON.stringify(join(fault, "die.cjs"))}`,
    });
    expect(stderr).toContain("died");
    expect(stdout.match(/(?<=\.py#)\w/g)).toEqual([..."abcdef"]);
  },
);

const listingOf = (paths, size) => ({
  files: new Set(paths),
  links: new Map(),
  submodules: [],
  unreadable: new Map(),
  sizesOf: (asked) => asked.map(() => size),
  read: vi.fn(() => new Uint8Array()),
  commit: null,
});

test.each([
  [100_001, 1],
  [300, 2e6],
])("%i files of %i bytes are refused before any is read", (count, size) => {
  const listing = listingOf(
    Array.from({ length: count }, (_, n) => `${n}.py`),
    size,
  );
  expect(() => gatherSources(listing, treeOf(listing, []), parseSettings("", "archatlas.yml"), [])).toThrow(
    `there are ${count} source files`,
  );
  expect(listing.read).not.toHaveBeenCalled();
});

test("links that lead outside are named, and a linked .gitignore is not read", async () => {
  const dir = write({
    ignores: "a.py",
    "secret.py": "def secret(): pass",
    "repo/.gitignore -> ../ignores": "",
    "repo/leak.py -> ../secret.py": "",
    "repo/alias.py -> a.py": "",
    "repo/a.py": "",
  });
  const graph = await graphAt(join(dir, "repo"));
  expect(statesOf(graph)).toEqual(["a.py parsed"]);
  expect(warningsOf(graph)).toEqual(["leak.py: It links to no file that is analysed, so it is not read."]);
});

test("paths that a site cannot keep on every system are named", () => {
  const listing = listingOf(["A.py", "a.py", "aux/b.py", "auxiliary.py", "Lib/c.py", "lib/d.py"], 0);
  expect(warningsOf(gatherSources(listing, treeOf(listing, []), parseSettings("", "archatlas.yml"), []))).toEqual([
    expect.stringMatching(/^a\.py: macOS and Windows take it for A\.py/),
    expect.stringMatching(/^aux\/b\.py: Windows reserves/),
  ]);
});

test("a manifest that is too deep or too large is named", async () => {
  const graph = await graphOf({
    "package.json": "[".repeat(100_000),
    "tsconfig.json": " ".repeat(9e6),
    "a.ts": 'import "b"',
  });
  expect(warningsOf(graph)).toEqual([
    expect.stringMatching(/^package\.json: .*nested too deeply, so/),
    expect.stringMatching(/^tsconfig\.json: .*over 8 MB, so/),
  ]);
});
