import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { analyze } from "../../src/index.ts";
import { FAMILIES } from "../../src/languages/registry.ts";
import { type Effort, withSiteBuilder } from "../../src/publish/build-site.ts";
import { GRAMMARS } from "../../src/site/colour/shipped.ts";
import { buildFixture, SHOP } from "../site/fixture.ts";
import { scratch, textsUnder, write } from "../support/repository.ts";

/** Builds the shop, and gives the text of all its pages and of what its search index holds. */
async function publishedText(source: string): Promise<string> {
  const settings = `source: ${source}\nsource_url: "https://code.example/shop/{path}?line={line}"\n`;
  const siteDir = await buildFixture(scratch(), { ...SHOP, "archatlas.yml": settings });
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
  const options = { bundleDir: scratch(), basePath: "/" };
  await expect(withSiteBuilder(options, () => Promise.reject(new Error("no analysis")))).rejects.toThrow("no analysis");
});

test("a step that fails says why", async () => {
  const folder = scratch();
  await expect(
    withSiteBuilder({ bundleDir: path.join(folder, "gone"), basePath: "/" }, (finish) => finish(folder)),
  ).rejects.toThrow(/manifest\.yaml.*is missing/);
});

test("any number of threads gives the same pages, and no file assumes that the site is at the root", async () => {
  const { contentDir: bundleDir } = await analyze({ dir: write(SHOP), out: scratch(), cache: false, jobs: 1 });
  async function filesOf(effort: Effort) {
    const siteDir = scratch();
    await withSiteBuilder({ bundleDir, basePath: "/x/" }, (finish) => finish(siteDir, effort));
    return Object.fromEntries(textsUnder(siteDir, "latin1"));
  }
  const site = await filesOf({ threads: 1, frugal: true });
  expect(await filesOf({ threads: 3 })).toEqual(site);
  expect(site["index.html"]).toMatch(/href="\/x\/assets\/[^"]+\.css"/);
  const rooted = Object.keys(site).filter((name) => /["'`(]\/(assets\/|favicon)/.test(site[name] ?? ""));
  expect(rooted).toEqual([]);
});

test("each language that is read has its colours compiled in", () => {
  const languages = FAMILIES.flatMap(({ dialects }) => dialects.map(({ id }) => id));
  expect(Object.keys(GRAMMARS)).toEqual(expect.arrayContaining(languages));
});
