import { expect, test } from "vitest";
import { diffOf } from "../support/repository.ts";

const findingsOf = async (before, after) =>
  (await diffOf(before, after)).findings.map(({ level, rule, file, line }) => `${level} ${rule} ${file}:${line}`);

const RING = { "a.py": "import b\nA = 1\n", "b.py": "import a\nB = 1\n", "c.py": "import a\nC = 1\n" };

test("a cycle that grows is found at the import that widens it, with its loop", async () => {
  const { findings } = await diffOf(RING, { "b.py": "import a\nimport c\nB = 1\n" });
  expect(findings).toMatchObject([
    {
      rule: "new-cycle",
      file: "b.py",
      line: 2,
      message: "Importing `c.py` grows a load-time cycle from 2 to 3 files.",
    },
  ]);
  expect(findings[0].evidence.map(({ file, line }) => `${file}:${line}`)).toEqual(["b.py:2", "c.py:1", "a.py:1"]);
});

test.each([
  ["a deferred import", { "b.py": "import a\nB = 1\ndef f():\n  import c\n" }, []],
  ["another import within the old cycle", { "a.py": "import b\nfrom b import B\nA = 1\n" }, []],
  ["a cycle that is resolved", { "b.py": "B = 1\n" }, ["note resolved-cycle a.py:1"]],
])("%s is no new cycle", async (_, after, expected) => {
  expect(await findingsOf(RING, after)).toEqual(expected);
});

const CART = "export class Cart { total() {} }\n";

test.each([
  ["a deleted file", { "a.js": 'import "./b.js";', "b.js": "b();" }, { "b.js": "DELETE" }, "a.js:1"],
  ["a deleted top-level module", { "a.py": "import b", "b.py": "b()" }, { "b.py": "DELETE" }, "a.py:1"],
  [
    "a moved file's own import",
    { "a.js": 'import "./b.js";\na();', "b.js": "" },
    { "a.js": "DELETE", "x/a.js": 'import "./b.js";\na();' },
    "x/a.js:1",
  ],
  ["a renamed function", { "a.py": "import b\nb.old()", "b.py": "def old(): 1" }, { "b.py": "def new(): 1" }, "a.py:2"],
  ["a module's constant", { "a.py": "import b\nx = b.N", "b.py": "N = 1" }, { "b.py": "" }, "a.py:2"],
  ["a function of the same file", { "a.py": "def f(): 1\ndef g(): f()" }, { "a.py": "def g(): f()" }, "a.py:1"],
  [
    "a type",
    { "a.ts": 'import type { T } from "./b";', "b.ts": "export type T = 1; export {};" },
    { "b.ts": "export {};" },
    "a.ts:1",
  ],
  [
    "a name dropped from a barrel",
    { "a.ts": 'import { Cart } from "./i";', "i.ts": 'export { Cart } from "./c";', "c.ts": CART },
    { "i.ts": "export {};" },
    "a.ts:1",
  ],
  [
    "a default export",
    { "a.js": 'import f from "./b";', "b.js": "export default function f() {}" },
    { "b.js": "export function f() {}" },
    "a.js:1",
  ],
  [
    "a method",
    { "a.ts": 'import { Cart } from "./c";\nnew Cart().total();', "c.ts": CART },
    { "c.ts": "export class Cart {}" },
    "a.ts:2",
  ],
  [
    "a CommonJS export",
    { "a.js": 'const b = require("./b");\nb.f();', "b.js": "function f() {}\nmodule.exports = { f };" },
    { "b.js": "module.exports = {};" },
    "a.js:2",
  ],
  [
    "new code that uses what is removed",
    { "b.py": "def f(): 1\nX = 1" },
    { "b.py": "X = 1", "a.py": "from b import f" },
    "a.py:1",
  ],
])("a dangling reference: %s", async (_, before, after, place) => {
  expect((await findingsOf(before, after)).filter((each) => !each.startsWith("note"))).toEqual([
    `error dangling-reference ${place}`,
  ]);
});

const USER = { "a.py": "from b import f\nf()", "b.py": "def f(): 1" };

test.each([
  ["it is imported back from its new home", USER, { "b.py": "from c import f", "c.py": "def f(): 1" }],
  ["its users are updated", USER, { "a.py": "", "b.py": "" }],
  ["the module answers to that name", USER, { "b.py": "def __getattr__(name): return {'f': len}[name]" }],
  ["a star import may bring it", USER, { "b.py": "from os import *" }],
  [
    "the importer is ready for it to fail",
    { ...USER, "a.py": "try:\n  from b import f\nexcept ImportError: ..." },
    { "b.py": "" },
  ],
  [
    "a base still has the method",
    { "a.py": "class A:\n  def m(self): 1\nclass B(A):\n  def m(self): 2\nB().m()" },
    { "a.py": "class A:\n  def m(self): 1\nclass B(A): ...\nB().m()" },
  ],
  [
    "an outside base may have it",
    { "a.py": "class B(dict):\n  def get(self): 2\nB().get()" },
    { "a.py": "class B(dict): ...\nB().get()" },
  ],
  ["it dangled before", { "a.py": "from b import f", "b.py": "X = 1" }, { "b.py": "X = 2" }],
])("no reference dangles when %s", async (_, before, after) => {
  expect(await findingsOf(before, after)).toEqual([]);
});

test("a file that is now built, and no longer committed, is only a warning", async () => {
  expect(
    await findingsOf({ "a.js": 'import "./b.js";', "b.js": "b();" }, { "b.js": "DELETE", ".gitignore": "b.js" }),
  ).toEqual(["warning dangling-reference a.js:1"]);
});

test.each([
  ["a.py", "def f(a): ...", "def f(b): ...", "f(a=1)", true],
  ["a.py", "def f(a): ...", "def f(*, a): ...", "f(1)", true],
  ["a.py", "def f(a): ...", "def f(a, b=1): ...", "f(1)", false],
  ["a.py", "def f(a): ...", "def f(a, b): ...", "f(*x)", false],
  ["a.py", "def f(a): ...", "@inject\ndef f(a, db): ...", "f(1)", false],
  [
    "a.py",
    "class K:\n def __init__(self): ...\nclass L(K): ...",
    "class K:\n def __init__(self, a): ...\nclass L(K): ...",
    "L()",
    true,
  ],
  ["a.py", "class K:\n def m(self, a=1): ...", "class K:\n def m(self): ...", "K.m(x)", false],
  ["a.ts", "function f(a: 1, b: 2) {}", "function f(a: 1) {}", "f(1, 2)", true],
  ["a.ts", "function f(a: 1) {}", "function f(a: 1, b?: 2) {}", "f(1)", false],
  ["a.js", "function f(a) {}", "function f(a, b) {}", "f(1)", false],
])("in %s, from %j to %j, %s is a stale caller: %s", async (file, before, after, call, stale) => {
  const found = await findingsOf({ [file]: `${before}\n${call}\n` }, { [file]: `${after}\n${call}\n` });
  expect(found.map((each) => each.split(" ", 2).join(" "))).toEqual(stale ? ["warning stale-caller"] : []);
});

test("new dependencies between components, and packages gained and lost", async () => {
  const { findings } = await diffOf(
    {
      "archatlas.yml": "components: [{ name: Data, paths: db }, { name: Web, paths: web }]",
      "db/a.py": "import psycopg\n",
      "web/a.py": "",
    },
    { "db/a.py": "import json\nimport redis\n", "web/a.py": "import db.a\n" },
  );
  expect(findings.map(({ rule, message }) => `${rule}: ${message}`)).toEqual([
    "removed-dependency: The outside package `psycopg` is no longer used.",
    "new-dependency: The outside package `redis` is new.",
    "new-dependency: The component `Web` now depends on `Data`.",
  ]);
});

test("each rule's level can be set, and a fingerprint outlives a moved line", async () => {
  const run = (level, margin) =>
    diffOf(
      { "archatlas.yml": `levels: { new-cycle: ${level} }`, "a.py": "import b", "b.py": "" },
      { "b.py": `${margin}import a` },
    );
  const [first, moved] = [await run("warning", ""), await run("note", "\n\n")];
  expect([...first.findings, ...moved.findings]).toMatchObject([
    { level: "warning", line: 1 },
    { level: "note", line: 3, fingerprint: first.findings[0].fingerprint },
  ]);
  expect((await run("off", "")).findings).toEqual([]);
});

test("another folder of a Go module is no new package, and a new module is reported once", async () => {
  const state = (modules, imports) => ({
    "go.mod": `module a.org/app\n${modules.map((name) => `require ${name} v1.0.0\n`).join("")}`,
    "main.go": `package main\n${imports.map((path) => `import _ "${path}"\n`).join("")}`,
  });
  const { findings } = await diffOf(
    state(["b.org/kit"], ["b.org/kit/log"]),
    state(["b.org/kit", "c.org/db"], ["b.org/kit/http", "c.org/db/pool", "c.org/db/sql"]),
  );
  expect(findings.map(({ message }) => message)).toEqual(["The outside package `c.org/db` is new."]);
});

test("a standard module of one language hides no outside package of another", async () => {
  const web = { "a.ts": 'import "uuid";', "package.json": '{"dependencies":{"uuid":"1"}}' };
  expect(await findingsOf({ ...web, "z.py": "" }, { "z.py": "import uuid" })).toEqual([]);
});
