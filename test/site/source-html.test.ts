import { expect, test } from "vitest";
import { linesHtml, nameLinksOf, runsHtml } from "../../src/site/text/source-html.ts";

const linesOf = (text, links) => linesHtml(text, links).map(({ markup }) => markup);

const link = (line: number, column: number, length: number, to: string, certain = true) =>
  ({ line, column, length, to, toFile: "a.ts", certain }) as const;

test("each line has an anchor, whatever its line end, and is escaped", () => {
  expect(linesOf("a < b\r\n\r\n</pre>\n", [])).toEqual([
    "<b id=L1>a &lt; b\n</b>",
    "<b id=L2>\n</b>",
    "<b id=L3>&lt;/pre&gt;\n</b>",
  ]);
});

test("of links on one name the certain one wins, and a possible one says so", () => {
  const links = [link(1, 6, 1, "g", false), link(1, 4, 1, "guess", false), link(1, 4, 1, "f")];
  const source = { path: "a.ts", text: "😀; f(g)", links };
  expect(
    linesOf(
      source.text,
      nameLinksOf(source, ({ to }) => `#${to}`),
    ),
  ).toEqual(['<b id=L1>😀; <a href="#f">f</a>(<a href="#g" class="maybe" title="Possible target">g</a>)\n</b>']);
});

test("a file is cut into runs at the lines that are linked to, and a lone carriage return ends no line", () => {
  expect(runsHtml("a\r\nb < c\nd\re\nf", [3, 9, 3]).markup).toBe(
    '<pre class="runs spaces"><b id=L1>a\nb &lt; c\n</b><b id=L3>d&#13;e\nf\n</b></pre>',
  );
});

test("tabs stand for indentation only in a file that has none of its own", () => {
  expect(runsHtml("      a    b", []).markup).toBe('<pre class="runs spaces"><b id=L1>\t  a    b\n</b></pre>');
  expect(runsHtml("    a\tb", []).markup).toBe('<pre class="runs"><b id=L1>    a\tb\n</b></pre>');
});
