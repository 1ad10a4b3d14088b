import { expect, test } from "vitest";
import { hopHtml, neighboursHtml } from "../../src/site/details/lists-html.ts";

const details = (lineTargets) => ({ path: "a/b.py", lineTargets, badges: ["", "<i>Weak</i>"] });
const caller = ["go", "a/c d.py", null, 7, 2, 1];

test("a hop keeps its order, marks what is uncertain, and counts what is cut", () => {
  expect(hopHtml([1, 3, ["z.py", "a/c.py"], [0]], "a/b.py").markup).toBe(
    '<ul><li><a href="../../z.py/">z.py</a><em>uncertain</em><li><a href="../c.py/">a/c.py</a></ul>' +
      '<p class="quiet">1 of them are not listed here.</p>',
  );
});

test.each([
  [{ embedded: true }, '<a href="../c~20d.py/#L7">c d.py:7</a>'],
  [{ host: "https://code.example/{path}#L{line}" }, '<a href="https://code.example/a/c%20d.py#L7">c d.py:7</a>'],
  [{}, "c d.py:7"],
])("a neighbour's line leads to where the source is: %o", (lineTargets, place) => {
  expect(neighboursHtml([["Called by", 1, [caller]]], details(lineTargets)).markup).toBe(
    `<dt>Called by<dd><ul><li><a href="../c~20d.py/#s-go">go</a> <i>Weak</i> <small>${place} +2</small></ul>`,
  );
});

test("names from the repository stay text, with or without a page", () => {
  const rows = [["Calls", 3, [["<img>", "", "", 1, 0, 0], ["<img>", null, "", 1, 0, 0], "<img>"]]];
  const { markup } = neighboursHtml(rows, details({}));
  expect([markup.includes("<img"), markup.split("&lt;img&gt;").length - 1]).toEqual([false, 3]);
});
