import { readdirSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { slugOf } from "../../src/model/ids.ts";
import { accessibilityFaults, hasChromium } from "./chromium.ts";
import { buildFixture, ODD_FILES, SHOP } from "./fixture.ts";
import { servedSite } from "./served.ts";

const BASE_PATH = "/team/atlas.v2/";
const PHONE = { width: 360, height: 700 };
const EARLIER = {
  "web/tax.ts": "export function rate(region = 1): number {\n  return region;\n}\nexport function gone() {}\n",
};

const ONE_PAGE_OF_EACH_KIND = [
  "",
  "components/web/",
  "files/",
  "files/web/",
  "modules/web/cart.ts/#L11",
  "modules/web/hostile.ts/",
  "entries/",
  "cycles/",
  "changes/",
  "packages/",
  "unreached/",
  "reports/coverage/",
  "reports/resolution/",
  "reports/validation/",
  "guide/",
  "404.html",
];

describe.runIf(hasChromium())("the site, in a browser", () => {
  const site = servedSite(BASE_PATH, (scratch) => buildFixture(scratch, SHOP, BASE_PATH, EARLIER));
  const { visit } = site;

  const heading = (page: Page) => page.getByRole("heading", { level: 1 }).textContent();

  async function hitsOn(page: Page): Promise<string[]> {
    await page
      .getByRole("status")
      .getByText(/result|Nothing/)
      .waitFor();
    const links = await page.getByRole("list", { name: "Results" }).getByRole("link").all();
    const hrefs = await Promise.all(links.map((link) => link.getAttribute("href")));
    return hrefs.map((href) => href?.split("/modules/")[1] ?? "");
  }

  async function search(text: string): Promise<Page> {
    const page = await visit("");
    await page.keyboard.press("Control+k");
    await page.keyboard.type(text);
    await page.waitForSelector('[aria-label="Results"][aria-busy="false"]', { state: "attached" });
    return page;
  }

  test("links lead from the diagram to a module, a callee and the line of its caller", async () => {
    const page = await visit("");
    await page.getByRole("figure").getByRole("link", { name: /^web/ }).click();
    await page.getByRole("link", { name: "web/cart.ts", exact: true }).first().click();
    await page.locator('[id="s-Cart.total"]').getByRole("link", { name: "rate", exact: true }).click();
    await page.waitForURL(/tax\.ts\/#s-rate$/);
    await page.locator("#s-rate").getByRole("link", { name: "cart.ts:11" }).click();
    expect(await page.locator("#L11:target").textContent()).toBe("    return 100 * rate();\n");
  });

  test("without JavaScript they lead there too, by the module's imports, and back to the whole menu", async () => {
    const page = await visit("", { javaScriptEnabled: false });
    await page.getByRole("figure").getByRole("link", { name: /^web/ }).click();
    await page.getByRole("link", { name: "web/cart.ts", exact: true }).first().click();
    await page.locator("#imports + ul").getByRole("link", { name: "web/tax.ts" }).click();
    await page.locator("#s-rate").getByRole("link", { name: /^line/ }).click();
    expect(await page.locator(".source :target").textContent()).toMatch(/^export .*rate/);
    await page.locator(".brand").click();
    await page.locator("#menu").getByRole("link", { name: "Health" }).waitFor();
  });

  test("source is coloured once in view, and keeps its text and links", async () => {
    const page = await visit("modules/web/cart.ts/", { viewport: { width: 1200, height: 400 } });
    expect(await page.locator(".source i").count()).toBe(0);
    await page.locator(".source").scrollIntoViewIfNeeded();
    expect(await page.locator("#L11 .k").first().textContent()).toContain("return");
    expect(await page.locator(".source").textContent()).toBe(SHOP["web/cart.ts"]);

    await page.locator("#L4").click({ position: { x: 30, y: 8 } });
    await page.waitForURL(/#L4$/);
    await page.locator("#L11").getByRole("link", { name: "rate" }).click();
    await page.waitForURL(/tax\.ts\/#s-rate$/);
  });

  test("each contents list is in the order of its page", async () => {
    const page = await visit("");
    for (const route of ONE_PAGE_OF_EACH_KIND) {
      await page.goto(site.url + route);
      const listed = await page.locator(".contents a").evaluateAll((links) => links.map((link) => link.hash.slice(1)));
      const ids = await page.locator("main [id]").evaluateAll((all) => all.map(({ id }) => id));
      expect(
        ids.filter((id) => listed.includes(id)),
        route,
      ).toEqual(listed);
    }
  });

  test("the footer says that the atlas is not of a commit alone", async () => {
    expect(await (await visit("")).locator(".colophon").innerText()).toMatch(
      /with uncommitted changes since commit \w/,
    );
  });

  test("only the grammars of the atlas's languages are shipped", () => {
    expect(readdirSync(path.join(site.dir, "grammars")).sort()).toEqual([
      "javascript.json.gz",
      "python.json.gz",
      "tsx.json.gz",
      "typescript.json.gz",
    ]);
  });

  test("a module page loads under 30 KB of gzipped script", async () => {
    const page = await visit("modules/web/cart.ts/", { viewport: { width: 1200, height: 400 } });
    await page.waitForLoadState("networkidle");
    const loaded = await page.evaluate<string[]>("performance.getEntriesByType('resource').map(({ name }) => name)");
    let bytes = 0;
    for (const url of loaded.filter((name) => name.endsWith(".js"))) {
      bytes += gzipSync(await (await fetch(url)).text()).length;
    }
    expect(bytes).toBeGreaterThan(0);
    expect(bytes).toBeLessThan(30_000);
  });

  test.each([
    ["rate", "web/tax.ts/#s-rate"],
    ["Cart.total", "web/cart.ts/#s-Cart.total"],
    ["dispatch request", "shop/app.py/#s-App.full_dispatch_request"],
    ["web/tax.ts", "web/tax.ts/"],
    ["shop.app.rate", "shop/app.py/#s-rate"],
    ["CURENCY", "web/cart.ts/#s-CURRENCY"],
    ["tax.ts:4", "web/tax.ts/#L4"],
    ["marmalade", "web/cart.ts/#L10"],
    ["buy customer", "web/cart.ts/#L6"],
    ["customer marmalade", "web/cart.ts/"],
  ])("searching for %s finds %s first", async (text, first) => {
    expect((await hitsOn(await search(text)))[0]).toBe(first);
  });

  test("a word that is nowhere finds nothing, even if it starts like one that is", async () => {
    expect(await hitsOn(await search("cartwheeling"))).toEqual([]);
  });

  test("a phrase is shown in its line, which is lit and in view on arrival", async () => {
    const page = await search("the price with ta");
    await page.setViewportSize({ width: 360, height: 400 });
    const hit = page.getByRole("list", { name: "Results" }).getByRole("link").first();
    expect(await hit.textContent()).toMatch(/^web\/cart.ts:8 line +\/\*\* The price with tax. \*\/$/);
    expect(await hit.locator("mark").textContent()).toBe("The price with ta");
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      expect(await accessibilityFaults(page)).toEqual([]);
    }
    await page.keyboard.press("Enter");
    await page.locator('.symbols[aria-busy="false"]').waitFor();
    const { y } = await page.locator("#L8:target").boundingBox();
    expect(y).toBeGreaterThan(0);
    expect(y).toBeLessThan(400);
  });

  test("a line that holds markup stays text in a result", async () => {
    const page = await search("hacked true script");
    expect(await page.locator(".search-hits .excerpt").first().textContent()).toContain("hacked = true</script>");
    expect(await page.locator(".search-hits :is(img, script)").count()).toBe(0);
  });

  test("typing goes on after an arrow key", async () => {
    const page = await search("rat");
    await hitsOn(page);
    for (const key of ["ArrowDown", "e", "ArrowDown", "x", "ArrowDown", "Backspace"]) await page.keyboard.press(key);
    expect(await page.getByRole("textbox", { name: "Search" }).inputValue()).toBe("rate");
  });

  test("where a name fits, the text is searched on request, and the earlier results stay", async () => {
    const page = await search("CURRENCY");
    expect(await hitsOn(page)).toEqual(["web/cart.ts/#s-CURRENCY"]);
    await page.getByRole("button", { name: "Search the text too" }).click();
    await page.getByRole("status").getByText("3 results").waitFor();
    const [first, ...lines] = await hitsOn(page);
    expect([first, ...lines.sort()]).toEqual(["web/cart.ts/#s-CURRENCY", "web/cart.ts/#L4", "web/tax.ts/#L1"]);
  });

  test("an index that cannot be loaded is not taken for no match, and is asked for again", async () => {
    const page = await visit("");
    await page.route("**/search/index.json.gz", (request) => request.abort());
    await page.keyboard.press("Control+k");
    await page.keyboard.type("rat");
    await page.getByRole("status").getByText("could not be loaded").waitFor();
    await page.unroute("**/search/index.json.gz");
    await page.keyboard.type("e");
    expect(await hitsOn(page)).toContain("web/tax.ts/#s-rate");
  });

  test("search filters by language and by component", async () => {
    const page = await search("rate");
    const folders = async () => [...new Set((await hitsOn(page)).map((hit) => hit.split("/")[0]))];
    expect(await folders()).toEqual(["web", "shop"]);
    await page.getByLabel("Language").selectOption("Python");
    expect(await folders()).toEqual(["shop"]);
    await page.getByLabel("Language").selectOption("");
    await page.getByRole("combobox", { name: "Component" }).selectOption("web");
    expect(await folders()).toEqual(["web"]);
  });

  test("search works by keyboard alone", async () => {
    const page = await search("rate");
    const [, second] = await hitsOn(page);
    expect(await accessibilityFaults(page)).toEqual([]);
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await page.waitForURL(`${site.url}modules/${second}`);

    await page.keyboard.press("Control+k");
    await page.keyboard.type("Cart");
    await page.getByRole("dialog").getByRole("status").waitFor({ state: "attached" });
    await page.keyboard.press("Enter");
    await page.waitForURL(/cart\.ts\/#s-Cart$/);
  });

  test("files with odd names have pages, which their folders and search lead to", async () => {
    const page = await visit("");
    for (const file of ODD_FILES) {
      await page.goto(`${site.url}modules/${slugOf(file)}/`);
      await page.getByLabel("Breadcrumbs").getByRole("link").last().click();
      await page
        .getByRole("main")
        .getByRole("link", { name: path.basename(file), exact: true })
        .last()
        .click();
      await page.waitForURL(/\/modules\//);
      expect(await heading(page)).toBe(path.basename(file));
    }
    const hits = await hitsOn(await search("odd one"));
    expect(hits).toEqual(expect.arrayContaining(["shop/a~23b.py/#s-odd_one", "web/100~25.js/#s-oddOne"]));
  });

  test("a hostile doc comment stays text", async () => {
    const page = await visit("modules/web/hostile.ts/");
    expect(await page.locator("#s-hostile .doc").textContent()).toContain("<script>window.hacked = true</script>");
    expect(await page.locator("#s-hostile .doc a").allTextContents()).toEqual(["docs"]);
    expect(await page.locator("main img, main script:not([src])").count()).toBe(0);
    expect(await page.evaluate("window.hacked")).toBeUndefined();
  });

  test("a cycle shows its loop and a cut that leads to the import", async () => {
    const page = await visit("modules/web/tax.ts/");
    await page.getByRole("link", { name: "load-time cycle of 2 files" }).click();
    await page.waitForURL(/cycles/);
    expect(await page.locator(".loop .path").allTextContents()).toEqual(["web/cart.ts", "web/tax.ts", "web/cart.ts"]);
    await page.locator(".cuts").getByRole("link", { name: "web/tax.ts:1" }).click();
    expect(await page.locator("#L1:target").textContent()).toContain('from "./cart.ts"');
  });

  test("the changes page shows the finding and the change, and leads to what that reaches", async () => {
    const page = await visit("changes/");
    expect(await page.getByRole("main").textContent()).toMatch(
      /closes a load-time cycle of 2 files[\s\S]*removed gone/,
    );
    await page.getByRole("link", { name: "Cart.total" }).click();
    expect(page.url()).toMatch(/modules\/web\/cart.ts\/#s-Cart.total$/);
  });

  test("an outside import leads to all who use the package", async () => {
    const page = await visit("modules/web/cart.ts/");
    await page.getByRole("link", { name: "chalk", exact: true }).click();
    expect(await page.locator("details:target[open] .path").textContent()).toBe("web/cart.ts");
  });

  test("the reader's Home and theme are remembered", async () => {
    const page = await visit("entries/", { colorScheme: "light" });
    await page.getByRole("radio", { name: /sell\.ts/ }).check();
    await page.getByRole("button", { name: /light and dark/ }).click();

    await page.goto(`${site.url}modules/web/sell.ts/`);
    expect(await page.locator("[data-home]:visible").allTextContents()).toEqual(["Home"]);
    expect(await page.evaluate("getComputedStyle(document.body).backgroundColor")).toBe("rgb(15, 18, 25)");
    await page.goto(`${site.url}modules/web/buy.ts/`);
    expect(await page.locator("[data-home]:visible").count()).toBe(0);
    expect(await page.evaluate("localStorage.getItem('archatlas:v1:shop:home')")).toBe("web/sell.ts");
  });

  test("Home can be chosen with storage blocked", async () => {
    const page = await visit("entries/");
    await page.addInitScript(
      "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })",
    );
    await page.reload();
    expect(await page.locator("[data-home]:visible").allTextContents()).toEqual(["Home?", "Home?"]);
    await page.getByRole("radio", { name: /buy\.ts/ }).check();
    expect(await page.locator("[data-home]:visible").allTextContents()).toEqual(["Home"]);
  });

  test.each(ONE_PAGE_OF_EACH_KIND)("/%s passes axe in light and dark", async (route) => {
    const page = await visit(route);
    if (route.startsWith("modules/")) await page.locator('.symbols[aria-busy="false"]').waitFor();
    await page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true");
    if (route.endsWith("#L11")) await page.locator("#L11 .k").first().waitFor();
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      expect(await accessibilityFaults(page), colorScheme).toEqual([]);
    }
  });

  test("on a phone no page is wider than the screen, and the menu opens without JavaScript", async () => {
    const page = await visit("", { viewport: PHONE, javaScriptEnabled: false });
    for (const route of ONE_PAGE_OF_EACH_KIND) {
      await page.goto(site.url + route);
      expect(await page.evaluate("document.documentElement.scrollWidth"), route).toBeLessThanOrEqual(PHONE.width);
    }
    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByRole("link", { name: /^Cycles/ }).click();
    await page.waitForURL(/cycles/);
    expect(await heading(page)).toBe("Cycles");
  });
});
