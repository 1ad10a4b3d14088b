import fc from "fast-check";
import { expect, test } from "vitest";
import { bestPassages, bm25 } from "../../src/query/context/bm25.ts";
import { phrasesIn, search } from "../../src/query/context/words.ts";
import { commitAll, git, write } from "../support/repository.ts";
import { SEEDED } from "../support/sketch.ts";
import { asker } from "./support.ts";

const SHAPE = { saturation: 1.2, lengthPenalty: 0.75 };
const matching = (texts, stem) => texts.filter((_, at) => bm25(search(texts, [stem]), SHAPE)[at] > 0);

test("a stem is found where a word or a part of a name starts, and a short one only whole", () => {
  const texts = ["saveMemo", "MEMO_ID", "HTTPMemos", "mnememo", "tags", "TagList", "stage", "tagine"];
  expect(matching(texts, "memo")).toEqual(["saveMemo", "MEMO_ID", "HTTPMemos"]);
  expect(matching(texts, "tag")).toEqual(["tags", "TagList"]);
});

test("of two texts of one length, the one that says a word more often never scores less", () => {
  const textWith = (count) => "wasp ".repeat(count) + "moth ".repeat(20 - count);
  fc.assert(
    fc.property(fc.nat(20), fc.nat(20), (one, other) => {
      const [first, second] = bm25(search([one, other].map(textWith), ["wasp"]), SHAPE);
      expect(Math.sign(first - second)).toBe(Math.sign(one - other));
    }),
    SEEDED,
  );
});

test("words count for more where they stand together, and as a phrase only in the task's order", () => {
  const stems = ["queen", "cell"];
  const texts = search([`queen${" ".repeat(900)}cell`, "queenCells", "cell queen"], stems);
  const [apart, together] = bestPassages(texts);
  expect(together).toBeCloseTo(2 * apart);
  expect(phrasesIn(texts, stems).map(({ hits }) => hits.length)).toEqual([0, 1, 0]);
});

test("a name in camel case is also found as one word", async () => {
  const { json } = asker({ "editor.py": "import codemirror\n", "other.py": "" });
  expect((await json("context", { task: "upgrade CodeMirror" })).files).toMatchObject([{ file: "editor.py" }]);
});

const HIVE = {
  "comb.py": "# Honey is kept here.\nLEVEL = 1\n",
  "keeper.py": "def visit(): ...\n",
  "test_comb.py": "# Honey, honey.\ndef test_it(): ...\n",
};

test("context leads with the files, by words that no symbol bears, and puts tests after them", async () => {
  const { json, text } = asker(HIVE);
  expect((await text("context", { task: "fix: honey leaks (#1234)" })).slice(0, 2)).toEqual([
    "files:",
    "  comb.py (passage, text)",
  ]);
  const { files } = await json("context", { task: "the honey leaks in keeper.py" });
  expect(files[0]).toEqual({ file: "keeper.py", reasons: ["named"] });
  expect((await json("context", { task: "paint the zebra" })).files).toEqual([]);
});

test("a file is found by the title of an earlier commit, in words that its code lacks", async () => {
  const { json, dir } = asker(HIVE);
  commitAll(dir);
  write({ "keeper.py": "def visit(): return 1\n" }, dir);
  git(dir, "commit", "-qam", "Stop the smoker from flickering");
  const { files } = await json("context", { task: "the smoker flickers again" });
  expect(files).toEqual([{ file: "keeper.py", reasons: ["similar commits", "recent commits", "commits nearby"] }]);
});

const filesFor = async ({ json }, task) => (await json("context", { task })).files.map(({ file }) => file);

test("the scope of a conventional title picks the folder of that very name, and its type is no word of the task", async () => {
  const repository = asker({
    "brood-box-lid/a.py": "# honey\n",
    "brood_box/a.py": "# honey\n",
    "b.py": "# refactor\n",
  });
  expect(await filesFor(repository, "honey in the brood box")).toEqual(["brood-box-lid/a.py", "brood_box/a.py"]);
  expect(await filesFor(repository, "refactor(brood-box): honey")).toEqual(["brood_box/a.py", "brood-box-lid/a.py"]);
});

test("an identifier counts for more where it is spelt whole", async () => {
  const repository = asker({ "a.js": "// local storage\n", "b.js": "// a localStorage\n" });
  expect(await filesFor(repository, "clear localStorage")).toEqual(["b.js", "a.js"]);
});

test("of files with the same words, those that use the best file or are used by it come first", async () => {
  const files = await filesFor(
    asker({
      "a.py": "import os\n# honey\n",
      "b.py": "import zz\n# honey\n",
      "c.py": "import os\n# honey\n",
      "zz.py": "import c\ndef spin_honey(): ...\n",
    }),
    "spin the honey",
  );
  expect([files[0], files.at(-1), files.length]).toEqual(["zz.py", "a.py", 4]);
});

test("a word that many titles use counts for less than one that is as rare in the code", async () => {
  const repository = asker({ "a.py": "# improve\n", "b.py": "# swarms.\n" });
  commitAll(repository.dir);
  for (const page of ["one", "two"]) {
    write({ "notes.txt": page }, repository.dir);
    git(repository.dir, "add", "-A");
    git(repository.dir, "commit", "-qm", `Improve page ${page}`);
  }
  expect(await filesFor(repository, "improve swarms")).toEqual(["b.py", "a.py"]);
});
