import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { buildPart, buildSystem, join, loadSurface } from "../../src/index.ts";
import { accessibilityFaults, hasChromium } from "../site/chromium.ts";
import { servedSite } from "../site/served.ts";
import { write } from "../support/repository.ts";
import { SHOP } from "./shop.ts";

const MARKUP = '</title><img src="x">';
const QUICK = { cache: false, jobs: 1 };

describe.runIf(hasChromium())("the atlas of a system", () => {
  const site = servedSite("/all/", async (out) => {
    const repositories = Object.entries(SHOP).map(([name, files]) => write(files, path.join(out, name)));
    const odd = { ...(await loadSurface({ dir: repositories[0], ...QUICK })), name: MARKUP, atlasUrl: "javascript:1" };
    write({ "odd.json": JSON.stringify(odd) }, out);
    repositories.push(path.join(out, "odd.json"), path.join(out, "lost"));
    return (await buildSystem({ repositories, out: path.join(out, "out"), basePath: "/all/", ...QUICK })).siteDir;
  });

  test("leads from its diagram to a contract's users and flow, without JavaScript", async () => {
    const page = await site.visit("", { javaScriptEnabled: false });
    expect(await page.locator("main").innerText()).toMatch(
      /1 repository could not be read.*lost.*orders, stock request each other/s,
    );
    await page.locator(".node", { hasText: "orders" }).click();
    const contract = page.locator(".contract", { has: page.getByRole("heading", { name: "POST /orders" }) });
    await contract.getByText("Follow the request").click();
    expect(await contract.innerText()).toMatch(
      /web requests it at api.js:1.*stock serves GET \/stock.*mail hears placed/s,
    );
    expect(await contract.innerText()).toContain(MARKUP);
    expect(await page.locator('main img, a:not([href^="/all/"])').count()).toBe(0);
  });

  test("searches all the repositories", async () => {
    const page = await site.visit("");
    await page.keyboard.press("Control+k");
    await page.keyboard.type("get stock");
    await page.locator("search li").first().waitFor();
    await page.keyboard.press("Enter");
    expect(await page.locator(":target h3").innerText()).toBe("GET /stock");
    for (const typed of ["/orders/42", "stokc"]) {
      await page.locator("search input").fill(typed);
      await page
        .locator("search li", { hasText: typed === "stokc" ? "stock" : "/orders/{id}" })
        .first()
        .waitFor();
    }
  });

  test("passes axe in light and dark, and fits a phone", async () => {
    const page = await site.visit("", { viewport: { width: 360, height: 700 } });
    for (const _ of ["front", "repository"]) {
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        expect(await accessibilityFaults(page), colorScheme).toEqual([]);
      }
      await page.locator("td a", { hasText: "orders" }).or(page.locator(".brand")).last().click();
    }
  });
});

describe.runIf(hasChromium())("a split build", () => {
  const site = servedSite("/shop/", async (out) => {
    const root = path.join(out, "emporium");
    const partOf = (part: string, peers?: string[]) =>
      buildPart({
        part,
        dir: write(SHOP[part], path.join(root, part)),
        out: path.join(out, "parts", part),
        basePath: "/shop/",
        peers,
        ...QUICK,
      });
    const { siteDir } = await partOf("web");
    const surface = JSON.parse(readFileSync(path.join(siteDir, "surface.json"), "utf8"));
    write({ "web.json": JSON.stringify({ ...surface, atlasUrl: "/shop/web/" }) }, out);
    await partOf("orders", [path.join(out, "web.json"), path.join(out, "lost")]);
    return (await join({ dir: path.join(out, "parts"), parts: 2, out })).siteDir;
  });

  test("has its arrows on the front page, which goes by the repository's folder", async () => {
    const page = await site.visit("");
    expect(await page.locator("h1").innerText()).toBe("emporium");
    expect(await page.locator(".edge title").allTextContents()).toEqual(["web → orders: requests 1 endpoint"]);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.locator(".node", { hasText: "orders" }).click();
    await page.getByRole("link", { name: "api.js:1" }).click();
    expect(page.url()).toBe(`${site.url}web/modules/api.js/#s-call0`);
  });

  test("links a part's pages into its peer's atlas, and names the peer that it could not read", async () => {
    const page = await site.visit("orders/peers/");
    expect(await page.locator("main").innerText()).toMatch(/The peer lost was not read.*web requests POST \/orders/s);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.goto(`${site.url}orders/services/`);
    await page.getByRole("link", { name: "POST /orders" }).first().click();
    await page.getByRole("link", { name: "api.js:1" }).click();
    expect(await page.locator("h1").innerText()).toBe("api.js");
  });

  test("names the part in the command on its review page", () => {
    expect(readFileSync(path.join(site.dir, "orders/review/index.html"), "utf8")).toMatch(
      /review approve \S+ --repo orders --why/,
    );
  });
});
