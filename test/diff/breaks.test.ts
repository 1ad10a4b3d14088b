import { expect, test } from "vitest";
import { diffOf } from "../support/repository.ts";

/** The errors and warnings after some edits, each of which is a file, a piece of its text and what takes its place. */
async function findingsAfter(files, ...edits) {
  const after = {};
  for (const [path, piece, next] of edits) {
    const text = after[path] ?? files[path] ?? "";
    expect(text).toContain(piece);
    after[path] = text.replace(piece, next);
  }
  const { findings } = await diffOf(files, after);
  return findings.flatMap(({ level, rule, file, line }) =>
    level === "note" ? [] : `${level} ${rule} ${file}:${line}`,
  );
}

const JAVA = {
  "Oven.java": "class Oven {\n  void warmUp() {}\n  public String toString() { return null; }\n}",
  "Cook.java": "class Cook {\n  void work(Oven oven) {\n    oven.warmUp();\n    oven.toString();\n  }\n}",
};
const PYTHON = {
  "oven.py":
    "import kit\nclass Oven(kit.Device):\n  def warm_up(self): 1\n  def save(self): super().save()\n  def close(self): 1\n",
  "cook.py": "from oven import Oven\ndef work(oven: Oven):\n  oven.warm_up()\n  oven.save()\n",
  "guess.py": "def work(thing):\n  thing.warm_up()\n  thing.close()\n",
};
const SHAPES = {
  "shape.ts": "export interface Shape {\n  area(unit: string): number;\n}",
  "disc.ts":
    'import type { Shape } from "./shape";\nexport class Disc implements Shape {\n  area(unit: string) { return 1; }\n}',
};
const SUM = {
  "sum.ts": 'import type { Shape } from "./shape";\nexport const sum = (shape: Shape) => shape.area("m");',
};

test.each([
  ["a method of a declared type", JAVA, [["Oven.java", "warmUp", "heat"]], ["error dangling-reference Cook.java:3"]],
  [
    "a caller that moved down",
    JAVA,
    [
      ["Oven.java", "warmUp", "heat"],
      ["Cook.java", "    oven.warmUp", "    int n;\n    oven.warmUp"],
    ],
    ["error dangling-reference Cook.java:4"],
  ],
  [
    "a caller that follows",
    JAVA,
    [
      ["Oven.java", "warmUp", "heat"],
      ["Cook.java", "warmUp", "heat"],
    ],
    [],
  ],
  ["a method of every object", JAVA, [["Oven.java", "public String toString() { return null; }", ""]], []],
  [
    "a method that may have moved to an unread language",
    JAVA,
    [
      ["Oven.java", "void warmUp() {}", ""],
      ["Heat.swift", "", "class Heat"],
    ],
    ["warning dangling-reference Cook.java:3"],
  ],
  [
    "an outside base, and a guess by name",
    PYTHON,
    [["oven.py", "warm_up", "heat"]],
    ["warning dangling-reference cook.py:3", "warning dangling-reference guess.py:2"],
  ],
  [
    "a member that a generator may write",
    { "a.cs": "partial class Form { public int Width; }", "b.cs": "class Page { int Of(Form form) => form.Width; }" },
    [["a.cs", "public int Width;", "[Observable] int width;"]],
    ["warning dangling-reference b.cs:1"],
  ],
  ["an override of an outside method", PYTHON, [["oven.py", "  def save(self): super().save()\n", ""]], []],
  ["a guess by an everyday word", PYTHON, [["oven.py", "  def close(self): 1\n", ""]], []],
  [
    "an interface's method that its classes keep",
    { ...SHAPES, ...SUM },
    [["shape.ts", "area(unit: string): number;", ""]],
    ["error dangling-reference sum.ts:2"],
  ],
  [
    "a module that puts another in its place",
    { "old.py": "def grind(): 1", "run.py": "from old import grind\ngrind()" },
    [
      ["old.py", "def grind(): 1", "import sys, new\nsys.modules[__name__] = new"],
      ["new.py", "", "def grind(): 1"],
    ],
    [],
  ],
])("lost uses: %s", async (_, files, edits, expected) => {
  expect(await findingsAfter(files, ...edits)).toEqual(expected);
});

test.each([
  ["Box(1, lid=2)", ["warning bad-call use.py:2"]],
  ["Box()", ["warning bad-call use.py:2"]],
  ["Box(1, size=2)", []],
])("the change writes %s", async (call, expected) => {
  const files = {
    "box.py": "class Box:\n  def __init__(self, a, *, size=0): ...",
    "use.py": "from box import Box\ndef f(): Box(1)",
  };
  expect(await findingsAfter(files, ["use.py", "Box(1)", call])).toEqual(expected);
});

test.each([
  ["Box(1, lid=2)", "there is no parameter `lid`"],
  ["Box(size=2)", "it gives no `a`"],
  ["Box(1, 2)", "it passes too many arguments"],
])("the finding says why %s does not fit", async (call, reason) => {
  const use = (text) => ({ "use.py": `from box import Box\ndef f(): ${text}` });
  const box = { "box.py": "class Box:\n  def __init__(self, a, *, size=0): ..." };
  const { findings } = await diffOf({ ...box, ...use("Box(1)") }, use(call));
  expect(findings.map(({ message }) => message.split("`: ").at(-1))).toEqual([`${reason}.`]);
});

test.each([
  ["a star import", "use std::io::prelude::*;", "fn heat() {}", ["warning dangling-reference src/lib.rs:2"]],
  ["a macro", "kit::make! { a }", "fn heat() {}", ["warning dangling-reference src/lib.rs:2"]],
  ["a macro that now makes it", "kit::make! { a }", "kit::make! { warm }", []],
  ["a new star import", "", "pub use kit::*;", []],
])("a function leaves a module with %s", async (_, top, next, expected) => {
  const files = {
    "Cargo.toml": '[package]\nname = "a"\nedition = "2021"\n[dependencies]\nkit = "1"',
    "src/lib.rs": "mod oven;\nfn run() { oven::warm(); }",
    "src/oven.rs": `${top}\npub fn warm() {}`,
  };
  expect(await findingsAfter(files, ["src/oven.rs", "pub fn warm() {}", next])).toEqual(expected);
});

test("a call whose overload is removed is stale", async () => {
  const files = {
    "A.java": "class A { static void go() {} static void go(int n) {} }",
    "B.java": "class B { void f() { A.go(); } }",
  };
  expect(await findingsAfter(files, ["A.java", "static void go() {}", ""])).toEqual(["warning stale-caller B.java:1"]);
});

test("arguments go to the required parameters first", async () => {
  const files = { "a.rb": "class A\n  def go(a = 1, b); end\n  def run; go(1, 2); end\nend" };
  expect(await findingsAfter(files, ["a.rb", "go(1, 2)", "go(2)"])).toEqual([]);
  expect(await findingsAfter(files, ["a.rb", "go(1, 2)", "go()"])).toEqual(["warning bad-call a.rb:3"]);
});

const JOBS = {
  "Job.java": "interface Job {\n  void run(int times);\n}",
  "Wash.java": "class Wash implements Job {\n  @Override public void run(int times) {}\n}",
  "Half.java": "abstract class Half implements Job {}",
};
const STORES = {
  "base.py": "import abc\nclass Store(abc.ABC):\n  @abc.abstractmethod\n  def get(self, key): ...\n",
  "disk.py": "from base import Store\nclass Disk(Store):\n  def get(self, key): 1\nDisk()",
};
const GO = {
  "go.mod": "module x\n",
  "a.go": "package x\ntype Store interface {\n\tGet() int\n}\n",
  "b.go": "package x\ntype Disk struct{}\nfunc (Disk) Get() int { return 1 }\nfunc New() Store { return Disk{} }\n",
  "c.go": "package x\ntype Dice struct{}\nfunc (Dice) Get() int { return 4 }\n",
};
const RUST = {
  "Cargo.toml": '[package]\nname = "x"\n',
  "src/lib.rs": "pub trait Job {\n  fn run(&self);\n}\npub struct Wash;\nimpl Job for Wash {\n  fn run(&self) {}\n}",
};
const PHP = {
  "a.php": "<?php\ninterface Job { function run($n); }\nclass Wash implements Job { function run($n) {} }",
};
const CSHARP = { "a.cs": "interface IJob { void Run(); }\nclass Wash : IJob { void IJob.Run() {} }" };

test.each([
  [
    "TypeScript gains a method",
    SHAPES,
    ["shape.ts", "}", "edge(): number }"],
    ["error missing-implementation disc.ts:2"],
  ],
  ["TypeScript gains optional members", SHAPES, ["shape.ts", "}", "edge?(): number; id?: string }"], []],
  ["TypeScript drops a parameter", SHAPES, ["disc.ts", "unit: string", ""], []],
  [
    "TypeScript demands more",
    SHAPES,
    ["disc.ts", "unit: string", "unit: string, n: 1"],
    ["warning broken-override disc.ts:3"],
  ],
  ["Java gains a method", JOBS, ["Job.java", "}", "void stop(); }"], ["error missing-implementation Wash.java:1"]],
  ["Java gains a default", JOBS, ["Job.java", "}", "default void stop() {} boolean equals(Object o); }"], []],
  [
    "Java changes parameters",
    JOBS,
    ["Job.java", "int times", ""],
    ["error missing-implementation Wash.java:1", "error broken-override Wash.java:2"],
  ],
  ["Python loses a method", STORES, ["disk.py", "def get", "def fetch"], ["error missing-implementation disk.py:2"]],
  ["Python's base passes more", STORES, ["base.py", "key", "key, fresh=False"], ["warning broken-override disk.py:3"]],
  ["Python's override takes more", STORES, ["disk.py", "key", "key, fresh=False"], []],
  ["Go gains a method", GO, ["a.go", "}", "\tPut()\n}"], ["warning missing-implementation b.go:2"]],
  [
    "Rust gains a method",
    RUST,
    ["src/lib.rs", "}", "fn stop(&self); }"],
    ["warning missing-implementation src/lib.rs:5"],
  ],
  ["Rust gains a default", RUST, ["src/lib.rs", "}", "fn stop(&self) {} }"], []],
  ["PHP gains a method", PHP, ["a.php", "; }", "; function stop(); }"], ["error missing-implementation a.php:3"]],
  ["C# gains a method", CSHARP, ["a.cs", "; }", "; void Stop(); }"], ["error missing-implementation a.cs:2"]],
  ["C# gains a default", CSHARP, ["a.cs", "; }", "; void Stop() {} }"], []],
])("inheritance: %s", async (_, files, edit, expected) => {
  expect(await findingsAfter(files, edit)).toEqual(expected);
});

test("a class whose base is out of sight may have the member from there", async () => {
  const files = { ...SHAPES, "disc.ts": SHAPES["disc.ts"].replace("implements", "extends Error implements") };
  expect(await findingsAfter(files, ["shape.ts", "}", "message: string }"])).toEqual([
    "warning missing-implementation disc.ts:2",
  ]);
});

test.each([
  ['"SELECT nick FROM person"', ["error removed-column q.py:3"]],
  ['"SELECT id FROM person WHERE " + "nick = ?"', ["warning removed-column q.py:3"]],
  ['"SELECT id AS nick FROM person WHERE id = :nick"', []],
  ['"SELECT nick FROM pet JOIN person ON owner = person.id"', []],
  ['"SELECT id FROM person", log("no nick here")', []],
])("a dropped column and the query %s", async (query, expected) => {
  const files = {
    "db/1.sql": "CREATE TABLE person (id INT, nick TEXT);\nCREATE TABLE pet (owner INT, nick TEXT);",
    "q.py": `import sqlite3\ndef ask():\n  sqlite3.connect("a").execute(${query})\n`,
  };
  expect(await findingsAfter(files, ["db/2.sql", "", "ALTER TABLE person DROP COLUMN nick;"])).toEqual(expected);
});

test("a dropped column that a model keeps", async () => {
  const field = "  nick = Column(String)\n";
  const files = {
    "db/1.sql": "CREATE TABLE person (id INT, nick TEXT);",
    "m.py": `from sqlalchemy import Column, Integer, String\nfrom sqlalchemy.orm import declarative_base\nBase = declarative_base()\nclass Person(Base):\n  __tablename__ = "person"\n  id = Column(Integer)\n${field}`,
  };
  const drop = ["db/2.sql", "", "ALTER TABLE person DROP COLUMN nick;"];
  expect(await findingsAfter(files, drop)).toEqual(["error removed-column m.py:7"]);
  expect(await findingsAfter(files, drop, ["m.py", field, ""])).toEqual([]);
});

test("a request that falls to a wider route has lost its endpoint", async () => {
  const route = '@app.get("/v1/feed")\ndef feed(): 1\n';
  const files = {
    "app.py": `from fastapi import FastAPI\napp = FastAPI()\n${route}@app.get("/v1/{rest:path}")\ndef other(rest): 2\n`,
    "web.ts": 'export const load = () => fetch("/v1/feed");',
  };
  const rename = ["app.py", "/v1/feed", "/v1/news"];
  expect(await findingsAfter(files, rename)).toEqual(["error removed-endpoint web.ts:1"]);
  expect(await findingsAfter(files, ["app.py", route, ""])).toEqual(["warning removed-endpoint web.ts:1"]);
  expect(await findingsAfter(files, rename, ["web.ts", "feed", "news"])).toEqual([]);
});

test("a cycle that grows by a split is a note, and by new code an error", async () => {
  const part = "def part():\n  return b.B\n";
  const files = { "a.py": `import b\n${part}`, "b.py": "import a\nB = 1\n" };
  const added = ["c.py", "", `import b\n${part}`];
  const { findings } = await diffOf(files, { "a.py": "import b, c\n", "c.py": added[2] });
  expect(findings).toMatchObject([{ rule: "new-cycle", level: "note" }]);
  expect(await findingsAfter(files, ["a.py", "import b", "import b, c"], added)).toEqual([
    expect.stringMatching(/^error new-cycle/),
  ]);
});

test("a local function that gives way to a local variable leaves nothing dangling", async () => {
  const files = {
    "bar.js":
      'import { useBar } from "kit";\nexport function Bar() {\n  const toggleBar = () => 1;\n  toggleBar();\n  return [toggleBar];\n}',
  };
  expect(await findingsAfter(files, ["bar.js", "toggleBar = () => 1", "{ toggleBar } = useBar()"])).toEqual([]);
  expect(await findingsAfter(files, ["bar.js", "const toggleBar", "const flipBar"])).toEqual([
    expect.stringContaining("dangling-reference"),
  ]);
});

test("a cycle that gains one file and loses two is not said to grow", async () => {
  const files = { "a.py": "import b", "b.py": "import c", "c.py": "import a", "d.py": "import a" };
  const { findings } = await diffOf(files, { "a.py": "import d" });
  expect(findings[0].message).toBe("Importing `d.py` closes a load-time cycle of 2 files.");
});

test.each([
  [9, "error"],
  [10, "warning"],
])("a new file that joins a cycle of %i has the level %s", async (size, level) => {
  const files = Object.fromEntries(
    Array.from({ length: size }, (_, at) => [`m${at}.py`, `import m${(at + 1) % size}\n`]),
  );
  const { findings } = await diffOf(files, { "m0.py": "import m1, extra\n", "extra.py": "import m2\n" });
  expect(findings).toMatchObject([{ rule: "new-cycle", level }]);
});
