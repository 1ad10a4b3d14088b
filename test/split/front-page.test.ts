import { readFileSync } from "node:fs";
import path from "node:path";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { join } from "../../src/index.ts";
import { THEME_KEY } from "../../src/site/browser/storage.ts";
import { accessibilityFaults, hasChromium } from "../site/chromium.ts";
import { servedSite } from "../site/served.ts";
import { fakeParts } from "./parts.ts";

const MARKUP = '</title><img src="https://images.example/x">\n# [a](https://links.example/) &amp;';

describe.runIf(hasChromium())("the front page of a joined site", () => {
  const site = servedSite("/shop/", async (scratch) => {
    const dir = fakeParts(path.join(scratch, "parts"), {
      "apps/web": { title: "Storefront", description: "Sells things." },
      '.<b>"odd"': { title: MARKUP, description: MARKUP, url: "javascript:alert(1)" },
      ["long".repeat(40)]: {},
    });
    return (await join({ dir, parts: 3, out: scratch, title: MARKUP })).siteDir;
  });

  test("lists the parts without JavaScript, says what it cannot see, and leads to each", async () => {
    const page = await site.visit("", { javaScriptEnabled: false });
    expect(await page.locator("main").innerText()).toMatch(/3 parts. 6 modules.*Arrows between parts are not shown/s);
    expect(await page.locator(".parts > li").nth(1).innerText()).toMatch(
      /^Storefront\s+apps\/web\/\s+2 modules, 30 symbols, 1,200 lines\s+Go 1,000 lines\s+C# 200 lines\s+Sells things.$/,
    );
    for (const at of [0, 1, 2]) {
      await page.goto(site.url);
      await page.locator(".parts a").nth(at).click();
      expect(await page.title()).toBe("part");
    }
  });

  test("keeps the repository's text as text, there and in llms.txt", async () => {
    const page = await site.visit("");
    expect(await page.locator("h1, .parts > li:first-child :is(h2, code)").allTextContents()).toEqual([
      MARKUP,
      MARKUP,
      '.<b>"odd"/',
    ]);
    expect(await page.locator('main img, a:not([href^="/shop/"])').count()).toBe(0);

    const html = new MarkdownIt({ html: true }).render(readFileSync(path.join(site.dir, "llms.txt"), "utf8"));
    const links = [...html.matchAll(/(?:href|src)="([^"]*)"/g)].map(([, href]) => href);
    const texts = await Promise.all(links.map(async (href) => (await fetch(new URL(href, site.url))).text()));
    expect(texts).toEqual(['.<b>"odd"', "apps/web", "long".repeat(40)]);
  });

  test.each(["", "404.html"])("/%s passes axe in light and dark, and fits a phone", async (route) => {
    const page = await site.visit(route, { viewport: { width: 360, height: 700 } });
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      expect(await accessibilityFaults(page), colorScheme).toEqual([]);
    }
  });

  test("follows the theme that was chosen in a part", async () => {
    const page = await site.visit("", { colorScheme: "light" });
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    const light = await background();
    await page.evaluate((key) => localStorage.setItem(key, "dark"), THEME_KEY);
    await page.reload();
    expect(await background()).not.toBe(light);
  });
});
