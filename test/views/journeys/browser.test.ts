import { describe, expect, test } from "vitest";
import { accessibilityFaults, hasChromium } from "../../site/chromium.ts";
import { buildFixture, ODD_FILES } from "../../site/fixture.ts";
import { servedSite } from "../../site/served.ts";
import { filesOf } from "../../support/repository.ts";

const BASE_PATH = "/team/atlas/";

/** Two commands that tie for Home, a server with routes, a cycle between components, some Python, and a second program. */
const SHOP = {
  ...Object.fromEntries(ODD_FILES.map((file) => [file, ""])),
  ...filesOf(`
    === package.json
    { "name": "shop", "bin": { "buy": "cli/buy.ts", "sell": "cli/sell.ts" } }
    === archatlas.yml
    components:
      - { name: cli, paths: [cli] }
      - { name: core, paths: [core] }
      - { name: store, paths: [store] }
      - { name: shop, paths: [shop] }
    === cli/buy.ts
    import { checkout } from "../core/cart.ts";
    checkout("<img src=x onerror='window.hacked=true'>");
    === cli/sell.ts
    import { restock } from "../core/stock.ts";
    restock();
    === core/cart.ts
    import { rate } from "./tax.ts";
    import type { Store } from "../store/store.ts";
    export function checkout(note: string, store?: Store) {
      store?.put();
      return rate();
    }
    === core/stock.ts
    import { rate } from "./tax.ts";
    import type { Store } from "../store/store.ts";
    export function restock(store?: Store) { return rate(); }
    === core/tax.ts
    export function rate() { return 1; }
    === core/tax.test.ts
    import { rate } from "./tax.ts";
    rate();
    === store/store.ts
    export class Store { put() {} }
    === store/disk.ts
    import { rate } from "../core/tax.ts";
    import { Store } from "./store.ts";
    export class Disk extends Store { put() { rate(); } }
    === examples/server.js
    import express from "express";
    const app = express();
    function askStock() { return fetch("/stock"); }
    app.get("/orders", () => askStock());
    app.get("/stock", () => process.env.WAREHOUSE);
    === admin/package.json
    { "name": "admin", "main": "index.ts" }
    === admin/index.ts
    import { listUsers } from "./users.ts";
    listUsers();
    === admin/users.ts
    import { rate } from "../core/tax.ts";
    export function listUsers() { return rate(); }
    === shop/report.py
    def report(): pass
  `),
};

const PAGES = [
  "map/home/2/#module=core/tax.ts",
  "map/#language=python",
  "map/workflow/",
  "map/matrix/#cell=core+store",
  "map/#arrow=1+cli+core",
  "map/home/3/#module=gone.ts",
  "journeys/#to=store/disk.ts",
  "journeys/#to=old/store.ts",
  "journeys/from/examples/server.js/GET-orders/",
];

describe.runIf(hasChromium())("the map and journeys, in a browser", () => {
  const site = servedSite(BASE_PATH, (scratch) => buildFixture(scratch, SHOP, BASE_PATH));

  async function visit(route, options = {}) {
    const page = await site.newPage(options);
    await page.goto(site.url + route, { waitUntil: "networkidle" });
    return page;
  }

  const shown = (within, selector) => within.locator(`${selector}:visible`).allInnerTexts();
  const eventually = (read) => expect.poll(read, { timeout: 15_000 });
  const click = (page, role, name) => page.getByRole(role, { name, exact: true }).first().click();

  test("a reader follows a journey to its line, and Expert words the same steps", async () => {
    const page = await visit("journeys/");
    await page.getByLabel("How do we get to").fill("tax");
    await page.keyboard.press("Enter");
    const found = page.locator("#found");
    await eventually(() => shown(found, "[data-step] p")).toEqual([
      "Top-level code in cli/buy.ts calls checkout.",
      "checkout calls rate.",
    ]);
    expect(await shown(found, "pre")).toEqual([
      `checkout("<img src=x onerror='window.hacked=true'>");`,
      "return rate();",
    ]);
    expect(await page.evaluate("window.hacked")).toBeUndefined();
    expect(await found.locator(".candidates").innerText()).toContain("core/tax.test.ts:2");

    await click(page, "button", "Expert");
    await found.getByRole("link", { name: "core/cart.ts:5" }).click();
    await page.waitForURL(`${site.url}modules/core/cart.ts/#L5`);
    await page.goto(`${site.url}modules/core/tax.ts/`);
    await eventually(() => shown(page, "[data-step] p")).toEqual([
      "cli/buy.ts → checkout (call, import)",
      "checkout → rate (call, import)",
    ]);
  });

  test("the finder takes odd names, and says when nothing fits", async () => {
    const page = await visit(`journeys/#${new URLSearchParams({ to: "web/a b?&'é日本.js" })}`);
    await eventually(() => shown(page, "#found h2")).toEqual(["To web/a b?&'é日本.js"]);
    await page.getByLabel("How do we get to").fill("nowhere");
    await click(page, "button", "Follow");
    await page.getByText("No module outside the tests has “nowhere”").waitFor();
  });

  test("the finder offers several matches, and follows the one that is chosen", async () => {
    const page = await visit("journeys/");
    await page.getByLabel("How do we get to").fill("sto");
    await page.keyboard.press("Enter");
    await eventually(() => shown(page, "#found a")).toEqual(["core/stock.ts", "store/disk.ts", "store/store.ts"]);
    await page.locator("#found").getByRole("link", { name: "store/disk.ts" }).press("Enter");
    await eventually(() => shown(page, "#found h2:focus")).toEqual(["To store/disk.ts"]);
  });

  test("on a tie, a shared address shows the sender's Home, and leaves the reader's choice alone", async () => {
    const sender = await visit("journeys/#to=core/tax.ts");
    await sender.getByRole("radio", { name: /sell\.ts/ }).check();
    const page = await visit(sender.url().slice(site.url.length));
    await eventually(() => shown(page, "#found [data-step] p")).toContain("restock calls rate.");

    await sender.goto(`${site.url}map/workflow/`, { waitUntil: "networkidle" });
    await page.goto(sender.url());
    await eventually(() => shown(page, ".call > .path")).toContain("restock");

    await page.goto(`${site.url}map/`, { waitUntil: "networkidle" });
    await sender.goto(page.url(), { waitUntil: "networkidle" });
    for (const each of [page, sender]) expect(await shown(each, ".layer [data-node]")).toContain("buy.ts");
  });

  test("Tab reaches the choice of Home before it has been scrolled to", async () => {
    const page = await visit("", { viewport: { width: 900, height: 200 } });
    expect(await page.getByRole("radio").first().isEnabled()).toBe(true);
    await page.getByRole("link", { name: "Open cli/buy.ts" }).focus();
    await page.keyboard.press("Shift+Tab");
    expect(await page.locator(":focus").getAttribute("value")).toBe("cli/buy.ts");
  });

  test.each([
    ["map/#module=gone.ts", "no module “gone.ts”"],
    ["map/#home=gone.ts", "“gone.ts”, which is no longer a Home"],
    ["map/#arrow=1+cli+gone", "no longer on this map"],
    ["map/#language=cobol", "no code in “cobol”"],
    ["map/workflow/#from=gone.ts", "no entry point “gone.ts”"],
    ["map/matrix/#cell=core+gone", "no cell “core gone”"],
    ["journeys/#to=old/tax.ts", "no journey to “old/tax.ts”"],
    ["journeys/#to=core/tax.ts&home=gone.ts", "“gone.ts”, which is no longer a Home"],
  ])("%s says that its target is gone", async (route, note) => {
    const page = await visit(route);
    await eventually(() => shown(page, "#gone")).toEqual([expect.stringContaining(note)]);
  });

  test("another program has its own map and journeys, and a module's address leads there", async () => {
    const page = await visit("map/#module=admin/users.ts");
    await eventually(() => shown(page, "#selection .on-way a")).toEqual(["admin/index.ts", "users.ts"]);
    expect(await shown(page, "[aria-label=Programs] [aria-current]")).toEqual(["admin"]);
    expect(await shown(page, ".card [data-node]")).toEqual(["admin/index.ts", "users.ts"]);
    await page.locator("#selection").getByRole("link", { name: "tax.ts" }).click();
    await eventually(() => shown(page, "#selection .on-way a")).toEqual(["buy.ts", "cart.ts", "tax.ts"]);
    await page.getByRole("navigation", { name: "Programs" }).getByText("admin").click();
    await page.waitForURL("**/map/home/3/*");
    await page.waitForLoadState();
    await page.getByLabel("Language").selectOption("python");
    await page.getByText("This program has no Python. Choose a program that has: shop.").waitFor();
    await page.goto(`${site.url}modules/admin/users.ts/`);
    await eventually(() => shown(page, "[data-step] p")).toEqual(["Top-level code in admin/index.ts calls listUsers."]);
  });

  test("an arrow opens the imports behind it, by keyboard too", async () => {
    const page = await visit("map/");
    await page.getByRole("link", { name: "cli → core: 1 import" }).press("Enter");
    await eventually(() => shown(page, "#selection li a")).toEqual(["cli/buy.ts:1", "core/cart.ts"]);
    await page.keyboard.press("Escape");
    expect(await page.locator(":focus").getAttribute("aria-label")).toBe("cli → core: 1 import");
    // A level line has no height, so Playwright would not click it.
    const { x, y, width, height } = await page.evaluate("document.activeElement.getBoundingClientRect().toJSON()");
    await page.mouse.click(x + width / 2, y + height / 2 + 3);
    await click(page, "link", "cli/buy.ts:1");
    await page.waitForURL(`${site.url}modules/cli/buy.ts/#L1`);
  });

  test("a broken journey keeps its frontier apart from its steps", async () => {
    const page = await visit("modules/store/disk.ts/");
    await eventually(() => shown(page, ".journey > .trail p")).toEqual([
      "Top-level code in cli/buy.ts calls checkout.",
    ]);
    expect(await shown(page, ".frontier li p")).toEqual([
      "checkout calls a method that Disk.put overrides, so it may end up there. Probable",
    ]);
  });

  test("a route's page follows it down to its request, and on into the route that answers", async () => {
    const page = await visit("journeys/");
    await click(page, "link", "GET /orders");
    await eventually(() => shown(page, ".touches > li")).toEqual([
      expect.stringMatching(/requests\s+GET \/stock.*askStock/s),
    ]);
    await click(page, "link", "Follow the request");
    await eventually(() => shown(page, ".touches > li")).toEqual([expect.stringMatching(/reads\s+WAREHOUSE/)]);
  });

  test("the choice of Home holds for the layers, the workflow and every journey", async () => {
    const page = await visit("map/");
    await page.getByRole("navigation", { name: "Candidates for Home" }).getByText("cli/sell.ts").click();
    await page.waitForURL("**/map/home/2/#home=cli%2Fsell.ts");
    await page.goto(`${site.url}map/workflow/`);
    await eventually(() => shown(page, ".call > .path")).toEqual(["sell.ts, top level", "restock", "rate"]);
    await click(page, "link", "Architecture");
    await page.waitForURL("**/map/home/2/#home=cli%2Fsell.ts");
    expect(await shown(page, ".layer [data-node]")).toEqual(["sell.ts", "stock.ts", "tax.ts", "store.ts"]);
    await page.goto(`${site.url}modules/core/tax.ts/`);
    await eventually(() => shown(page, "[data-step] p")).toContain("restock calls rate.");
  });

  test("components fold in every layer, and a chosen module shows its way from Home", async () => {
    const page = await visit("map/");
    await page.locator(".layer summary", { hasText: "core" }).first().click();
    expect(await shown(page, ".layer [data-node]")).toEqual(["buy.ts", "store.ts"]);
    await click(page, "button", "Unfold all");
    await page.locator(".layer").getByRole("link", { name: "tax.ts" }).press("Enter");
    await eventually(() => shown(page, "#selection .on-way a")).toEqual(["buy.ts", "cart.ts", "tax.ts"]);
    expect(await page.locator(".edge.lit").count()).toBe(2);
    await page.keyboard.press("Escape");
    expect([await page.locator("#selection").isVisible(), await shown(page, ":focus")]).toEqual([false, ["tax.ts"]]);
  });

  test("language focus moves nothing, and says why nothing is left", async () => {
    const page = await visit("map/");
    const boxes = () =>
      page.locator(".card").evaluateAll((cards) => cards.map((card) => JSON.stringify(card.getBoundingClientRect())));
    const before = await boxes();
    await page.getByLabel("Language").selectOption("python");
    await page.getByText("Home is in TypeScript").waitFor();
    expect(await boxes()).toEqual(before);
    expect((await shown(page, "[data-node]:not(.faded)")).sort()).toEqual(["a#b.py", "report.py"]);
    await click(page, "link", "Workflow");
    await click(page, "button", "Show all languages");
    expect(await page.locator(".faded").count()).toBe(0);
  });

  test("a cell of the matrix opens the imports behind it", async () => {
    const page = await visit("map/matrix/");
    await click(page, "link", "store → core: 1 import, closing a cycle");
    await eventually(() => shown(page, "#cell a")).toEqual(["store/disk.ts:1", "core/tax.ts"]);

    const plain = await visit("map/matrix/", { javaScriptEnabled: false });
    await click(plain, "link", "core → store: 2 imports");
    await eventually(() => shown(plain, ":target li > a:first-child")).toEqual(["core/cart.ts:2", "core/stock.ts:2"]);
  });

  test.each(PAGES)("%s passes axe and fits the window, in light and on a dark phone", async (route) => {
    const page = await visit(route);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 360, height: 700 });
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  });
});
