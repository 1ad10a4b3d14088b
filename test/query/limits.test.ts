import { expect, test } from "vitest";
import { commitAll, write } from "../support/repository.ts";
import { repeat } from "../support/sketch.ts";
import { asker } from "./support.ts";

test("impact counts what lies past its depth, and each list that its limit cuts", async () => {
  const test = (at) => [`test_${at}.py`, "from a import low\ndef test_low(): low()\n"];
  const { json } = asker({
    "a.py": "def low(): ...\ndef mid(): low()\ndef top(): mid()\n",
    ...Object.fromEntries([1, 2].map(test)),
  });
  expect((await json("impact", { target: "low", depth: 1, limit: 1 })).notes).toEqual([
    "2 dependents left out; raise --limit.",
    "1 more left out; raise --limit.",
    "1 more at distance 2; raise --depth.",
  ]);
  expect((await json("impact", { target: "low", depth: 2 })).notes).toEqual([]);
});

test("an answer names the manifests and documents that could not be read", async () => {
  const { json } = asker({ "a.ts": "export function run() {}\n", "package.json": "{ nonsense" });
  expect((await json("services")).notes).toEqual(["1 gap in the analysis (package.json); see warnings."]);
  expect((await json("callers", { target: "run" })).notes.join()).toContain("(package.json)");
});

test("context says what it did not look for, which names fit many, and how many matches it left out", async () => {
  const { json } = asker({ "a.py": repeat(100, (at) => `class Shape${at}:\n    def draw_it(self): ...`) });
  const words = repeat(33, (at) => `word${at}`);
  expect((await json("context", { task: words })).notes.join()).toContain("task: word30, word31 and word32.");
  expect((await json("context", { task: "mend draw_it" })).notes.join()).toContain("Many things are called draw_it");
  const { symbols, notes } = await json("context", { task: "shape" });
  expect(symbols.length + Number(/symbols (\d+)/.exec(notes[0])[1])).toBeGreaterThanOrEqual(100);
});

test("services counts the relations that it leaves out", async () => {
  const { json } = asker({ "a.py": `import os\n${repeat(3, (at) => `def f${at}(): return os.environ["MODE"]`)}` });
  expect((await json("services", { name: "MODE", limit: 1 })).notes).toContain("2 relations left out; raise --limit.");
});

test("the diff tool says that its lists are cut", async () => {
  const { json, dir } = asker({ "a.py": "def one(): ...\n" });
  commitAll(dir);
  write({ "a.py": "def one(): ...\ndef two(): ...\ndef three(): ...\n" }, dir);
  expect((await json("diff", { limit: 1 })).notes.join()).toMatch(/^In the JSON, \d more left out/);
});

test("trace counts the calls that it could not follow, however far out", async () => {
  const calls = repeat(210, (at) => `        self.hook${at}()`);
  const { json } = asker({ "a.py": `class Job:\n    def run(self):\n${calls}\ndef apart(): ...\n` });
  expect((await json("trace", { from: "Job.run", to: "apart" })).notes.join()).toContain("and 207 more");
});
