import { expect, test } from "vitest";
import { phraseMatches, wordsMatch } from "../../src/site/search/passages.ts";

const LINES = [
  "",
  "// Never cache it: the",
  "// token expires.",
  "retoken expires",
  "token, expires; token expires",
].map((text, at) => ({ anchor: `L${at + 1}`, text }));

test("a phrase that wraps is found at its first line, and shown whole", () => {
  expect(phraseMatches(LINES, "it, the TOKEN exp", 3)).toEqual([
    { anchor: "L2", excerpt: ["// Never cache ", "it: the // token exp", "ires."] },
  ]);
});

test("a phrase starts at a word, keeps its order, and counts once a line", () => {
  const anchors = (typed, most = 9) => phraseMatches(LINES, typed, most).map(({ anchor }) => anchor);
  expect(anchors("token expires")).toEqual(["L3", "L5"]);
  expect(anchors("token expires", 1)).toEqual(["L3"]);
  expect(anchors("cache never")).toEqual([]);
  expect(anchors(".* (")).toEqual([]);
});

test("loose words must share a line", () => {
  expect(wordsMatch(LINES, "cache never")).toEqual({ anchor: "L2", excerpt: ["// ", "Never", " cache it: the"] });
  expect(wordsMatch(LINES, "cache token")).toBeUndefined();
});
