import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { withSiteBuilder } from "../../src/publish/build-site.ts";
import { buildFixture, SHOP } from "../site/fixture.ts";

function scratchFolder(): string {
  const folder = mkdtempSync(path.join(os.tmpdir(), "archatlas-publish-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Builds the shop, and gives the text of all its pages and of what its search index holds. */
async function publishedText(source: string): Promise<string> {
  const settings = `source: ${source}\nsource_url: "https://code.example/shop/{path}?line={line}"\n`;
  const siteDir = await buildFixture(scratchFolder(), { ...SHOP, "archatlas.yml": settings });
  return readdirSync(siteDir, { recursive: true, encoding: "utf8" })
    .map((name) => path.join(siteDir, name))
    .filter((file) => /\.(html|json|gz|pf_fragment)$/.test(file) && statSync(file).isFile())
    .map((file) => (/\.(gz|pf_fragment)$/.test(file) ? gunzipSync(readFileSync(file)) : readFileSync(file)))
    .join("\n");
}

test("with `source: link`, lines lead to the host and no source is published", async () => {
  const text = await publishedText("link");
  expect(text).toContain('href="https://code.example/shop/web/cart.ts?line=11"');
  expect(text).toContain('href="https://code.example/shop/shop/a%23b.py?line=1"');
  expect(text).not.toMatch(/marmalade|#L\d/);
});

test("with `source: none`, there is neither source nor a link to it", async () => {
  const text = await publishedText("none");
  expect(text).toContain("This atlas was built without source.");
  expect(text).not.toMatch(/marmalade|#L\d|code\.example/);
});

test("a failed analysis stops the waiting steps, and its own error comes through", async () => {
  const options = { bundleDir: scratchFolder(), basePath: "/" };
  await expect(withSiteBuilder(options, () => Promise.reject(new Error("no analysis")))).rejects.toThrow("no analysis");
});

test("a step that fails says why", async () => {
  const folder = scratchFolder();
  await expect(
    withSiteBuilder({ bundleDir: path.join(folder, "gone"), basePath: "/" }, (finish) => finish(folder)),
  ).rejects.toThrow(/manifest\.yaml.*is missing/);
});
