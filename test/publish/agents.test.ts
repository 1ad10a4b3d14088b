import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { ask, readBundle } from "../../src/index.ts";
import { slugOf } from "../../src/model/ids.ts";
import { serveSite } from "../../src/publish/serve.ts";
import { accessibilityFaults, connectToChromium, hasChromium } from "../site/chromium.ts";
import { buildFixture, ODD_FILES, SHOP } from "../site/fixture.ts";

const BASE = "/team/atlas/";
const FILES = {
  ...SHOP,
  "archatlas.yml": "source: none\n",
  "shop/auth/tokens.py": "import sqlite3\n\ndef rate():\n    pass\n",
};

let scratch: string;
let siteDir: string;
const read = (name: string): string => readFileSync(path.join(siteDir, name), "utf8");

beforeAll(async () => {
  scratch = mkdtempSync(path.join(os.tmpdir(), "archatlas-agents-"));
  siteDir = await buildFixture(scratch, FILES, BASE, {});
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("llms.txt leads to texts that exist, under the base path", () => {
  const text = read("llms.txt");
  expect(text).toMatch(/^# shop\n\n> Sells \\<b\\>things/);
  const links = [...text.matchAll(/\]\((.*?)\)/g)].map(([, href]) => href);
  expect(links).toEqual(expect.arrayContaining([`${BASE}llms/index.txt`, `${BASE}llms/bearings/auth.txt`]));
  expect(links.filter((href) => !existsSync(path.join(siteDir, href.slice(BASE.length))))).toEqual([]);
});

test("each module has its Markdown, whose links hold, and no source is published", () => {
  for (const file of [...ODD_FILES, "web/cart.ts"])
    expect(read(`llms/code/${slugOf(file)}.md`)).toMatch(/^---\npath: /);
  const links = [...read("llms/code/web/cart.ts.md").matchAll(/\]\(([^#)]+)/g)].map(([, href]) => href);
  expect(links.length).toBeGreaterThan(3);
  expect(links.filter((href) => !existsSync(path.join(siteDir, "llms/code/web", href)))).toEqual([]);
  const texts = readdirSync(path.join(siteDir, "llms"), { recursive: true }).filter((name) => /\.(md|txt)$/.test(name));
  expect(texts.filter((name) => read(`llms/${name}`).includes("marmalade"))).toEqual([]);
});

test("the site's texts are the commands' own, and only the site adds churn", async () => {
  const options = { dir: path.join(scratch, "repository"), cache: false, jobs: 1 };
  expect(read("llms/index.txt")).toBe(`${(await ask("index", {}, options)).text}\n`);
  expect(read("llms/bearings.txt")).toBe(`${(await ask("bearings", {}, options)).text}\n`);
  expect(read("llms/bearings/auth.txt")).toMatch(/shop\/auth\/tokens.py auth n=1 churn=1\n/);
  expect(JSON.stringify(readBundle(path.join(scratch, "out/content")).agents)).not.toContain("churn");
});

test.runIf(hasChromium())("a module shows its category and tags, and they filter the search", async () => {
  const [server, browser] = await Promise.all([serveSite({ siteDir, basePath: BASE, port: 0 }), connectToChromium()]);
  onTestFinished(async () => void (await Promise.all([browser.close(), server.close()])));
  const page = await browser.newPage();
  await page.goto(`${server.url}modules/shop/auth/tokens.py/`);
  const tags = (await page.locator(".heading .tag").allTextContents()).map((text) => text.trim());
  expect(tags).toEqual(expect.arrayContaining(["auth", "#DB", "#AUTH"]));

  await page.keyboard.press("Control+k");
  const dialog = page.getByRole("dialog");
  const filter = (name: string) => dialog.getByRole("combobox", { name });
  const modules = async () => {
    const hrefs = await dialog.getByRole("link").evaluateAll((links) => links.map((link) => link.pathname));
    return [...new Set(hrefs.map((href) => href.slice(`${BASE}modules/`.length, -1)))];
  };
  const poll = () => expect.poll(modules, { timeout: 30_000 });
  await filter("Tag").selectOption("#DB");
  await poll().toEqual(["shop/auth/tokens.py"]);
  await filter("Tag").selectOption("");
  await dialog.locator("input").fill("rate");
  await poll().toContain("shop/app.py");
  await filter("Category").selectOption("auth");
  await poll().toEqual(["shop/auth/tokens.py"]);
  expect(await accessibilityFaults(page)).toEqual([]);
});
