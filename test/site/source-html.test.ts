import { expect, test } from "vitest";
import { sourceHtml } from "../../src/site/text/source-html.ts";

const link = (line: number, column: number, length: number, to: string, certain = true) =>
  ({ line, column, length, to, toFile: "a.ts", certain }) as const;

test("each line has an anchor, whatever its line end, and is escaped", () => {
  expect(sourceHtml({ path: "a.ts", text: "a < b\r\n\r\n</pre>\n", links: [] }, () => undefined)).toBe(
    '<span id="L1">a &lt; b\n</span><span id="L2">\n</span><span id="L3">&lt;/pre&gt;\n</span>',
  );
});

test("of links on one name the certain one wins, and a possible one says so", () => {
  const links = [link(1, 6, 1, "g", false), link(1, 4, 1, "guess", false), link(1, 4, 1, "f")];
  expect(sourceHtml({ path: "a.ts", text: "😀; f(g)", links }, ({ to }) => `#${to}`)).toBe(
    '<span id="L1">😀; <a href="#f">f</a>(<a href="#g" class="maybe" title="Possible target">g</a>)\n</span>',
  );
});
