import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { copyMarkdownPages } from "../../src/publish/markdown-pages.ts";
import { write } from "../support/repository.ts";

test("pages keep their places, and their links take the shortest way", () => {
  const targets = ["code/a/b/y.md#s-f", "code/a/b/c/z.md", "code/a/bb/z.md", "code/top.md", "overview.md"];
  const folder = write({
    "content/code/a/b/x.md": targets.map((target) => `[](../../../${target})`).join(" "),
    "content/overview.md": "[](code/top.md)",
    "content/source/notes.md/inner.py.json": "{}",
  });
  const site = path.join(folder, "site");
  copyMarkdownPages(path.join(folder, "content"), site);
  const read = (name: string) => readFileSync(path.join(site, "llms", name), "utf8");
  expect(read("code/a/b/x.md")).toBe(
    "[](y.md#s-f) [](c/z.md) [](../bb/z.md) [](../../top.md) [](../../../overview.md)",
  );
  expect(read("overview.md")).toBe("[](code/top.md)");
  expect(existsSync(path.join(site, "llms/source"))).toBe(false);
});

test("a module's page loses its anchors and short fences, and code in a fence stays as it is", () => {
  const example = ["```text", '### <a id="s-x"></a>x', "- **Calls:** [f](#s-f)", "```"];
  const page = [
    ...[
      '#### <a id="s-Cart.total"></a>Cart.total',
      "",
      "*method, lines 3 to 9*",
      "",
      "```python",
      "def total(self)",
      "```",
    ],
    "- **Calls:** [Cart.\\_sum](#s-Cart._sum), [vat](../code/tax.py.md#s-vat), [rate](../code/tax.py.md#s-rate), `len`",
    "- [tax.py](../code/tax.py.md), line 2",
    'Fields and constants: <a id="s-Cart.a"></a>`a`, <a id="s-Cart.b"></a>`b`',
    ...example,
  ];
  const folder = write({ "content/code/cart.py.md": page.join("\n") });
  copyMarkdownPages(path.join(folder, "content"), folder);
  expect(readFileSync(path.join(folder, "llms/code/cart.py.md"), "utf8").split("\n")).toEqual([
    "#### Cart.total",
    "method, lines 3 to 9: `def total(self)`",
    "- Calls: Cart._sum, [vat, rate](tax.py.md), `len`",
    "- tax.py, line 2",
    "Fields and constants: `a`, `b`",
    ...example,
  ]);
});
