import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { slugOf } from "../../src/model/ids.ts";
import { accessibilityFaults, hasChromium } from "./chromium.ts";
import { buildFixture, SHOP } from "./fixture.ts";
import { servedSite } from "./served.ts";

const LOOKALIKE = "web/marks.ts";
const MARKS = '<!--"part"--> <!--"end"--> <!--+--> </body> <p data-later>';
const numbers = (length) => Array.from({ length }, (_, at) => at);
const FILES = {
  ...SHOP,
  "shop/long.py": `${"\n".repeat(1_000_000)}LAST = 1\n`,
  [LOOKALIKE]: `import { rate } from "./tax.ts";\n/** ${MARKS} */\nexport const marks = () => rate();\n`,
  "shop/guess.py": "def guess(thing):\n    thing.handle()\n",
  "shop/mixed.py": "import importlib\nfrom shop import dish\nimportlib.import_module('shop.guess')\n",
  "shop/dish.py":
    "class Dish:\n    slug = ''\n\ndef known(dish: Dish): return dish.slug\ndef other(row): return row.slug\n",
  "shop/hub.py": numbers(30)
    .map((at) => `def step${at}():\n    return 1\n\n\n`)
    .join(""),
  ...Object.fromEntries(
    numbers(12).map((user) => [
      `shop/user${user}.py`,
      `from shop import hub\n\n\ndef use${user}():\n${numbers(30)
        .map((at) => `    hub.step${at}()\n`)
        .join("")}`,
    ]),
  ),
};
const DETAILS = /details\.bin/;

describe.runIf(hasChromium())("a module's details, in an atlas of more than a million lines", () => {
  const site = servedSite("/big/", (scratch) => buildFixture(scratch, FILES, "/big/"));
  const { visit } = site;

  const detailsOf = (file) => readFileSync(path.join(site.dir, "modules", file, "details.bin"));
  const detailsLoaded = (page) => page.locator('.symbols[aria-busy="false"]').waitFor();
  const heightOf = async (locator) => Math.round((await locator.boundingBox()).y);

  /** A visitor to whom the details come only when `arrive` is called. */
  async function onSlowLine(route) {
    const page = await site.newPage();
    const held = [];
    await page.route(DETAILS, (request) => held.push(request));
    await page.goto(route);
    await expect.poll(() => held.length).toBe(1);
    return { page, arrive: () => held[0].continue().then(() => detailsLoaded(page)) };
  }

  test("fields are folded under their owner, and a link to one shows its users and where more may hide", async () => {
    const page = await visit("modules/shop/dish.py/");
    await detailsLoaded(page);
    const field = page.locator('[id="s-Dish.slug"]');
    expect(await field.isVisible()).toBe(false);
    await page.evaluate("location.hash = 's-Dish.slug'");
    await field.waitFor();
    expect(await field.innerText()).toMatch(
      /Used by\s+known.*May be used in\s+1 line with an unbound member dish.py:5/s,
    );
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("without JavaScript a page keeps its summary, imports, symbols and lines, and says what it lacks", async () => {
    const page = await visit("modules/web/cart.ts/", { javaScriptEnabled: false });
    expect(await page.locator(".source").textContent()).toBe(SHOP["web/cart.ts"].replaceAll("    ", "\t"));
    await page.locator('[id="s-Cart.total"]').getByRole("link", { name: /^line/ }).click();
    expect(await page.locator(".source :target").textContent()).toMatch(/^ +total\(\): number/);
    expect(await page.locator('[id="s-Cart.total"]').innerText()).toMatch(/total\(\): number\s+The price with tax/);
    expect(await page.locator(".rows").first().innerText()).toContain("web/tax.ts");
    expect(await page.locator(".lead").innerText()).toBe("What a customer is about to buy.");
    expect(await page.locator(".near, .source a").count()).toBe(0);
    expect(await page.getByRole("main").ariaSnapshot()).toContain("This part needs JavaScript");

    const markdown = await page.getByRole("link", { name: "Callers and calls, as Markdown" }).getAttribute("href");
    expect(readFileSync(path.join(site.dir, markdown.replace("/big/", "")), "utf8")).toContain(
      "Calls: [rate](tax.ts.md)",
    );
  });

  test("with JavaScript the neighbours, impact, journey and contents are there", async () => {
    const page = await visit("modules/web/cart.ts/");
    await page.locator('[id="s-Cart.total"] .near').getByRole("link", { name: "rate", exact: true }).click();
    await page.waitForURL(/tax\.ts\/#s-rate$/);
    await detailsLoaded(page);
    await page.locator("#journey .trail").first().waitFor();
    expect(await page.locator("#s-rate h3 a").getAttribute("href")).toBe("#s-rate");
    expect(await page.locator(".hop a").allTextContents()).toContain("web/cart.ts");
    expect(await page.locator(".contents .in").allTextContents()).toContain("rate");
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("a line is still in view once the page has grown, and is coloured and linked", async () => {
    const page = await visit("modules/web/cart.ts/#L11", { viewport: { width: 1200, height: 300 } });
    await page.locator("#L11 .k").first().waitFor();
    const { y } = await page.locator("#L11:target").boundingBox();
    expect(y).toBeGreaterThan(0);
    expect(y).toBeLessThan(300);
    expect(await page.locator(".source").textContent()).toBe(SHOP["web/cart.ts"]);
    await page.locator("#L11").getByRole("link", { name: "rate" }).click();
    await page.waitForURL(/tax\.ts\/#s-rate$/);
  });

  test("the menu lists the components and marks the page's own, or else links to them all", async () => {
    const page = await visit("modules/web/cart.ts/");
    expect(await page.locator("#menu [aria-current]").textContent()).toBe("web");
    expect(await page.locator('[id="s-Cart.total"] h4').textContent()).toBe("Cart.total");
    expect(await page.locator(".crumbs a").allTextContents()).toEqual(["shop", "Files", "web"]);
    await page.route(/common\.json/, (request) => request.abort());
    await page.reload();
    await page.locator('[id="s-Cart.total"] .near').waitFor();
    await page.getByRole("link", { name: "All components" }).click();
    expect(await page.locator(":target").textContent()).toBe("Components");
  });

  test("the filter applies to the badges that came with the details", async () => {
    const page = await visit("modules/shop/guess.py/");
    const callee = page.locator("#s-guess .near").getByRole("link", { name: "App.handle" });
    await callee.waitFor();
    await page.getByLabel("Quality").selectOption("exact");
    expect(await callee.isVisible()).toBe(false);
    expect(await page.locator("#symbols small").textContent()).toBe("1");
  });

  test("a filtered list counts its certain rows, which have no badge", async () => {
    const page = await visit("modules/shop/mixed.py/");
    await page.getByLabel("Quality").selectOption("exact");
    expect(await page.locator("#imports small").textContent()).toBe("2 of 3");
  });

  test("a check can be answered", async () => {
    const page = await visit("modules/web/cart.ts/");
    const question = page.locator(".checks fieldset").first();
    await question
      .getByRole("button")
      .nth(Number(await question.getAttribute("data-answer")))
      .click();
    expect(await question.getByRole("status").textContent()).toMatch(/^Right/);
  });

  test("the journey finder shows a journey from a module's details", async () => {
    const page = await visit("journeys/#to=web/tax.ts");
    await page.locator("#found .trail").first().getByRole("link", { name: "rate", exact: true }).click();
    await page.waitForURL(/modules\/web\/tax\.ts\/#s-rate$/);
  });

  test("text that looks like the page's own markup stays text", async () => {
    const page = await visit(`modules/${slugOf(LOOKALIKE)}/`);
    await page.locator("#s-marks .near").waitFor();
    expect(await page.locator(".source").textContent()).toBe(FILES[LOOKALIKE]);
    await page.locator("#L3").scrollIntoViewIfNeeded();
    expect(await page.locator("#L3 .k").first().textContent()).toMatch(/^export/);
  });

  test("signatures and a journey's lines are coloured once in view, in the journey finder too", async () => {
    const page = await visit("modules/web/tax.ts/#s-rate");
    expect(await page.locator("#s-rate pre .f").textContent()).toBe("rate");
    await page.goto("journeys/#to=web/tax.ts");
    expect(await page.locator("#found .trail pre .k").first().textContent()).toBe("new");
  });

  test("long lists of callers and importers fold, and hold them all", async () => {
    const page = await visit("modules/shop/hub.py/");
    await detailsLoaded(page);
    const callers = page.locator("#s-step3 .near li > a");
    expect([await callers.filter({ visible: true }).count(), await callers.count()]).toEqual([6, 12]);
    await page.locator("#importers ~ details").getByText("4 more").click();
    expect(await page.locator("#importers ~ * .path:visible").count()).toBe(12);
  });

  test("Back and a reload return the reader to the same place, with the same folds open", async () => {
    const page = await visit("modules/shop/hub.py/#s-step2");
    await detailsLoaded(page);
    await page.locator("#s-step20").getByText("6 more").click();
    const link = page.locator("#s-step20 details").getByRole("link", { name: "use9" });
    await page.evaluate("scrollBy(0, 57)");
    await link.hover();
    const height = await heightOf(link);
    await link.click();
    await page.waitForURL(/user9/);
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack();
      await detailsLoaded(page);
      expect(await heightOf(link)).toBe(height);
    }
  });

  test("Back returns to a place in the source, and Forward to the line that it led to", async () => {
    const page = await visit("modules/shop/user1.py/#L2");
    const link = page.locator("#L30").getByRole("link", { name: "step25" });
    await link.hover();
    const height = await heightOf(link);
    await link.click();
    await page.waitForURL(/hub/);
    await detailsLoaded(page);
    const there = await heightOf(page.locator("#s-step25"));
    expect(there).toBeLessThan(100);
    await page.goBack();
    await detailsLoaded(page);
    expect(await heightOf(link)).toBe(height);
    await page.goForward();
    await detailsLoaded(page);
    expect(await heightOf(page.locator("#s-step25:target"))).toBe(there);
  });

  test("a reader who scrolls before the details come is not moved, even where the browser would let them be", async () => {
    const { page, arrive } = await onSlowLine("modules/shop/hub.py/#s-step2");
    await page.addStyleTag({ content: "* { overflow-anchor: none }" });
    await page.locator('.symbols[aria-busy="true"]').waitFor();
    await page.keyboard.press("Shift");
    await page.locator("#s-step20").evaluate((section) => section.scrollIntoView());
    await page.evaluate("scrollBy(0, 30)");
    const height = await heightOf(page.locator("#s-step20"));
    await arrive();
    expect(Math.abs((await heightOf(page.locator("#s-step20"))) - height)).toBeLessThanOrEqual(1);
  });

  test.each([
    ["are out of reach", (request) => request.abort()],
    ["are cut short", (request) => request.fulfill({ body: detailsOf("web/cart.ts").subarray(0, 40) })],
    ["are a host's page of its own", (request) => request.fulfill({ body: "<!doctype html>Sign in" })],
    ["are of another build", (request) => request.fulfill({ body: detailsOf("web/tax.ts") })],
  ])("when the details %s, each place says so, and the reader can try again", async (_, answer) => {
    const page = await site.newPage();
    await page.route(DETAILS, answer);
    await page.goto("modules/web/cart.ts/");
    await detailsLoaded(page);
    await page.unroute(DETAILS);
    const total = page.locator('[id="s-Cart.total"]');
    expect(await total.innerText()).toContain("Its callers and calls could not be loaded");
    expect(await page.locator("#impact + p").textContent()).toContain("This part could not be loaded");
    expect(await page.locator("#source + p").innerText()).toContain("The links in the source could not be loaded");
    expect(await accessibilityFaults(page)).toEqual([]);
    await total.getByRole("button", { name: "Try again" }).click();
    await total.getByRole("link", { name: "rate", exact: true }).waitFor();
    expect(await page.locator(".unloaded").count()).toBe(0);
  });
});
