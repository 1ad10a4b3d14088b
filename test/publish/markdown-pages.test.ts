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
