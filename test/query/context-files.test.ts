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
  expect((await text("context", { task: "fix: honey leaks (#1234)" })).slice(0, 2)).toEqual(["files:", "  comb.py"]);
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
  expect(files).toEqual([{ file: "keeper.py", reasons: ["similar commits", "recent commits", "language"] }]);
});
