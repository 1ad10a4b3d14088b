import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { html, joined, quotedHtml } from "../../src/site/text/html.ts";

test("a value is escaped for the place where it stands", () => {
  const value = '<a href="x">&';
  expect(html`<p title="a ${value} b">${value}</p>`.markup).toBe(
    '<p title="a &lt;a href=&quot;x&quot;&gt;&amp; b">&lt;a href="x"&gt;&amp;</p>',
  );
  expect(html`<p${html` title="${'"'}${'"'}"`}>`.markup).toBe('<p title="&quot;&quot;">');
});

test("text cannot stand where no escape would hold it", () => {
  expect(() => html`<p ${"onclick=x"}>`).toThrow("inside a tag");
  expect(() => html`<p title=${"a b"}>`).toThrow("inside a tag");
  expect(() => html`<p title='${"'"}'>`).toThrow("inside a tag");
});

test("templates nest, lists are joined, and a failed condition leaves nothing", () => {
  const items = ["<", ">"].map((item) => html`<li>${item}`);
  expect(html`<ul>${items}${false}${undefined}${0}</ul>`.markup).toBe("<ul><li>&lt;<li>&gt;0</ul>");
  expect(joined(["a", "<"], html`<br>`).markup).toBe("a<br>&lt;");
  expect(quotedHtml("`<a>` and ` <b>").markup).toBe("<code>&lt;a&gt;</code> and ` &lt;b&gt;");
});

test("a line break is a space between words and attributes, and nothing beside a tag or a value", () => {
  const { markup } = html`
    <p class="a"
      title="b">
      One
      two ${"\n"}
      ${3}
    </p>`;
  expect(markup).toBe('<p class="a" title="b">One two \n3</p>');
});

test("no value changes the shape of the markup around it", () => {
  const value = fc.string({ unit: fc.constantFrom("<", ">", '"', "'", "&", "=", " ", "a", "\n", "&lt;", "<!--") });
  const decoded = (text) => text.replace(/&(\w+);/g, (_, name) => ({ lt: "<", gt: ">", quot: '"', amp: "&" })[name]);
  fc.assert(
    fc.property(value, value, (title, text) => {
      const parts = /^<p title="([^"<>]*)">([^<>]*)<\/p>$/.exec(html`<p title="${title}">${text}</p>`.markup);
      expect(parts.slice(1).map(decoded)).toEqual([title, text]);
    }),
    { seed: 7 },
  );
});

test("the site puts in no markup but what a template wrote", () => {
  const root = new URL("../../src/site/", import.meta.url);
  const uses = readdirSync(root, { recursive: true })
    .filter((name) => name.endsWith(".astro"))
    .flatMap((name) => readFileSync(new URL(name, root), "utf8").match(/(?<!is:inline )set:html=.*/g) ?? []);
  expect(uses.length).toBeGreaterThan(20);
  expect(uses.filter((use) => !use.includes(".markup}"))).toEqual([]);
});
