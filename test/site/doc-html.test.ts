import fc from "fast-check";
import { expect, test } from "vitest";
import { docHtml, parsedDocHtml, sentenceHtml } from "../../src/site/text/doc-html.ts";

function render(language: string, ...lines: string[]): string {
  const { lead, rest } = docHtml(lines.join("\n"), language);
  return (lead.markup + (rest?.markup ?? "")).replace(/(?<=>)\n|\n(?=<)/g, "");
}

test("JSDoc tags become a list, and an example becomes code", () => {
  expect(
    render(
      "typescript",
      "Adds, like {@link Cart.total}.",
      "@param {number} price - before tax,",
      "  in cents",
      "@returns the sum",
      "@example",
      "add(1) < 2",
    ),
  ).toBe(
    "<p>Adds, like <code>Cart.total</code>.</p>" +
      "<ul><li><code>price</code> (<code>number</code>): before tax,\nin cents</li><li><strong>Returns</strong> the sum</li></ul>" +
      "<p><strong>Example</strong></p><pre>add(1) &lt; 2</pre>",
  );
});

test("a decorator inside fenced code is no tag", () => {
  expect(render("typescript", "```ts", "@sealed", "class A {}", "```")).toBe("<pre>@sealed\nclass A {}</pre>");
});

test("reStructuredText roles, literal blocks, fields and directives are readable", () => {
  expect(
    render(
      "python",
      "Calls :meth:`~flask.Flask.run` from __main__::",
      "",
      "    app.run()",
      "",
      ":param port: where to",
      "    listen",
      "",
      ".. versionadded:: 2.0",
      "   Takes ``port``.",
    ),
  ).toBe(
    "<p>Calls <code>run</code> from <code>__main__</code>:</p><pre>app.run()</pre>" +
      "<ul><li><code>port</code>: where to\nlisten</li></ul>" +
      "<p><strong>Added in version 2.0:</strong>Takes <code>port</code>.</p>",
  );
});

test("doctests and Google's sections are readable", () => {
  expect(render("python", "Args:", "    n (int): how many", "", ">>> twice(2)", "4")).toBe(
    "<p><strong>Args:</strong></p><ul><li><code>n</code> (int): how many</li></ul><pre>&gt;&gt;&gt; twice(2)\n4</pre>",
  );
});

test("only links to the web stay links, and images leave their words", () => {
  expect(
    render("typescript", "[a](https://a.example/) [b](guide/b) [c](//c.example) ![d](https://d.example/d.png)"),
  ).toBe('<p><a href="https://a.example/" rel="nofollow noreferrer">a</a> b c d</p>');
});

test("formatting tags are dropped, unless they are the subject", () => {
  expect(render("typescript", '<span class="informal">Makes a <p> element.</span>')).toBe(
    "<p>Makes a &lt;p&gt; element.</p>",
  );
});

test("a long comment folds after its first block", () => {
  expect(docHtml(`First.\n\n${"word ".repeat(100)}`, "python")).toEqual({
    lead: { markup: "<p>First.</p>" },
    rest: { markup: expect.stringMatching(/^<p>word /) },
  });
});

test("a sentence takes code marks and nothing else", () => {
  expect(sentenceHtml("Wraps `<b>` in *<i>*").markup).toBe("Wraps <code>&lt;b&gt;</code> in *&lt;i&gt;*");
});

test("no comment yields a tag or an attribute beyond the harmless few", () => {
  const pieces = [
    ...["<script>", "<img src=x onerror=y>", '<span class="a" onclick="b">', "[x](javascript:y)", "<javascript:y>"],
    ...["![x](https://a.example/)", "[x](data:text/html,y)", '[x](https://a.example/"onclick=y)', "{@link <b> <i>}"],
    ...[":class:`<u>`", "@param {<u>} <u>", ".. raw:: html", "```", "`", "::", "# ", "\n", "\n\n", "    ", "[", "]"],
  ];
  const harmless = /<\/?(p|pre|code|ul|li|strong|em|br|a)>|<a href="https:[^"<>]*" rel="nofollow noreferrer">/g;
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces)), fc.constantFrom("python", "typescript"), (parts, language) => {
      expect(render(language, parts.join("")).replace(harmless, "")).not.toMatch(/[<>]/);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a comment of plain words comes out the same without being parsed", () => {
  const pieces = fc.array(
    fc.constantFrom("a", "Note", " ", "\n", "1", ".", ")", "(", "-", "'", ";", ",", "www.x.com"),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(pieces, fc.constantFrom("python", "java"), (parts, language) => {
      const doc = `It${parts.join("")}`;
      expect(docHtml(doc, language)).toEqual(parsedDocHtml(doc, language));
    }),
    { seed: 5, numRuns: 300 },
  );
});
