import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { build, decide, reviewQueue } from "../../src/index.ts";
import { entityRoute } from "../../src/model/ids.ts";
import { SHOP_SYSTEM } from "../frameworks/shop.ts";
import { startProvider } from "../narrate/provider.ts";
import { filesOf, write } from "../support/repository.ts";
import { accessibilityFaults, hasChromium } from "./chromium.ts";
import { servedSite } from "./served.ts";

const BASE_PATH = "/shop/";
const ORDER = entityRoute("endpoint:orders:GET /api/orders/{id}");

async function buildShop(scratch) {
  const config = "narration: { enabled: true }\nmodel: { provider: openai, name: tiny }\n";
  const guess = "def run(x):\n    x.only()\nclass B:\n    def only(self): ...\n";
  const dir = write(
    { ...filesOf(SHOP_SYSTEM), "archatlas.yml": config, "mailer/guess.py": guess },
    join(scratch, "shop"),
  );
  const options = { dir, cache: false, jobs: 1 };
  const [claim] = await reviewQueue({ ...options, kind: "settings", status: ["usable"] });
  await decide({ ...options, action: "reject", ids: [claim.id], why: "<img src=x onerror=alert(1)>" });
  const { model, close } = await startProvider("openai");
  return (await build({ ...options, out: join(scratch, "out"), basePath: BASE_PATH, model }).finally(close)).siteDir;
}

describe.runIf(hasChromium())("services, review and narration, in a browser", () => {
  const { visit } = servedSite(BASE_PATH, buildShop);
  const heading = (page) => page.getByRole("heading", { level: 1 }).textContent();
  const follow = (page, name) => page.getByRole("main").getByRole("link", { name }).first().click();

  test("links lead from the diagram to a service, an endpoint and the code that requests it, without JavaScript", async () => {
    const page = await visit("services/", { javaScriptEnabled: false });
    await follow(page, "orders 4 endpoints");
    await follow(page, "GET /api/orders/{id}");
    expect(await page.locator(".lead").textContent()).toMatch(/^One <b>order<\/b>\./);
    await follow(page, "load");
    expect(await heading(page)).toBe("cart.ts");
    expect(await page.locator("#s-load .near").innerText()).toMatch(/Requests\s+GET \/api\/orders\/\{id\}\s+Verified/);
  });

  test("the start page draws the programs and what passes between them, and one click opens a program", async () => {
    const page = await visit("", { javaScriptEnabled: false });
    const system = page.getByRole("region", { name: /^The programs/ });
    expect(await system.locator(".caption").allTextContents()).toContainEqual(expect.stringMatching(/^requests \d/));
    await system.getByRole("link", { name: "orders TypeScript server" }).click();
    expect([await heading(page), new URL(page.url()).pathname]).toEqual(["orders", "/shop/programs/orders/"]);
    expect(await page.locator("#used-by + *").innerText()).toMatch(/web\s[\s\S]*requests \d/);
    await follow(page, /^Home/);
    expect(await heading(page)).toBe("app.ts");
  });

  test("the menu marks a module's program, and unfolds the reports on their own pages", async () => {
    const page = await visit("modules/orders/app.ts/");
    expect(await page.locator("#menu [aria-current]").textContent()).toBe("orders");
    const coverage = page.locator("#menu").getByText("Coverage");
    expect(await coverage.isVisible()).toBe(false);
    await page.goto("reports/grounding/");
    expect(await coverage.isVisible()).toBe(true);
  });

  test("a service depends on what it declares, and on those that it requests", async () => {
    const page = await visit("services/");
    const rowOf = (folder) => page.getByRole("row").filter({ has: page.getByText(folder, { exact: true }) });
    expect(await rowOf("web/").innerText()).toContain("orders");
    expect(await rowOf("orders/").innerText()).toMatch(/broker, db|db, broker/);
  });

  test("a badge opens to its reasons and its line, and a certain edge has none", async () => {
    const page = await visit("modules/web/cart.ts/");
    await page.locator('.symbols[aria-busy="false"]').waitFor();
    await page.locator("#s-place").getByRole("link", { name: "Strong" }).click();
    const note = page.getByRole("dialog", { name: "Why it has this level" });
    expect(await note.innerText()).toMatch(/start of the address is only known[\s\S]*fetch\/request@v1 at line 2/);
    await note.getByRole("link", { name: "line 2" }).click();
    expect(page.url()).toMatch(/#L2$/);
    expect(await page.locator("#s-page .near .badge").count()).toBe(0);
    const guess = await visit("modules/mailer/guess.py/");
    await guess.locator("#s-run").getByRole("link", { name: "Weak" }).click();
    expect(await guess.getByRole("dialog", { name: "Why it has this level" }).innerText()).toContain(
      "Only the member's name is known",
    );
  });

  test("facts are filtered by quality and source", async () => {
    const page = await visit("services/endpoint/");
    const shown = () => page.locator("tbody tr:visible td:first-child a").allTextContents();
    await page.getByLabel("Source").selectOption("composite");
    expect(await shown()).toEqual(["GET /api/orders/{id}"]);
    await page.getByLabel("Quality").selectOption("exact");
    expect(await shown()).toEqual([]);
  });

  test("search finds an entity", async () => {
    const page = await visit("");
    await page.keyboard.press("Control+k");
    await page.keyboard.type("orders placed");
    await page
      .getByRole("list", { name: "Results" })
      .getByRole("link", { name: /orders\.placed.*channel/ })
      .click();
    expect(await heading(page)).toBe("orders.placed");
  });

  test("the queue is filtered, gives its commands, and shows reasons as text", async () => {
    const page = await visit("review/", { permissions: ["clipboard-read", "clipboard-write"] });
    await page.getByLabel("Status").selectOption("rejected");
    const item = page.locator(".queue > li:visible");
    expect(await item.innerText()).toContain("<img src=x onerror=alert(1)>");
    await item.getByRole("button", { name: "Copy defer" }).click();
    const id = await item.getAttribute("id");
    expect(await page.evaluate("navigator.clipboard.readText()")).toBe(`archatlas review defer ${id} --why ""`);
    await page.goto("modules/mailer/worker.py/");
    expect(await page.locator(".claims li", { hasText: id }).innerText()).toMatch(/Reads the setting OUTBOX.*rejected/);
  });

  test("a model's prose is marked, stays text, and links to a real line", async () => {
    const page = await visit("modules/orders/app.ts/");
    const passage = page.locator("#s-show .narration");
    expect(await passage.innerText()).toMatch(/^Written by a model \(tiny\)[\s\S]*This is the symbol, <b>plainly<\/b>/);
    expect(await passage.getByRole("link", { name: "line 5" }).first().getAttribute("href")).toBe("#L5");
  });

  test.each(["light", "dark"])("the pages pass axe in %s, and fit a phone", async (colorScheme) => {
    const page = await visit("", { colorScheme, viewport: { width: 360, height: 700 } });
    for (const route of [
      "./",
      "programs/orders/",
      "components/orders/",
      "services/",
      ORDER,
      "review/",
      "reports/grounding/",
      "modules/mailer/worker.py/",
    ]) {
      await page.goto(route);
      expect(await accessibilityFaults(page), route).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth"), route).toBeLessThanOrEqual(360);
    }
  });
});
