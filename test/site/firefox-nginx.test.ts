import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Browser, Page } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { slugOf } from "../../src/model/ids.ts";
import type { SiteServer } from "../../src/publish/serve.ts";
import { SHOP_SYSTEM } from "../frameworks/shop.ts";
import { filesOf } from "../support/repository.ts";
import { firefoxPath, launchFirefox } from "./firefox.ts";
import { buildFixture, ODD_FILES, SHOP } from "./fixture.ts";
import { nginxPath, serveWithNginx } from "./nginx.ts";
import { isInstalled } from "./required-programs.ts";

const BASE_PATH = "/team/atlas.v2/";
const FILES = { ...filesOf(SHOP_SYSTEM), ...SHOP, "web/orders.ts": filesOf(SHOP_SYSTEM)["web/cart.ts"] };

const canRun =
  isInstalled(firefoxPath, "No Firefox was found. Put it on PATH, or name it in FIREFOX_PATH.") &&
  isInstalled(nginxPath, "No nginx was found. Put it on PATH, or name it in NGINX_PATH.");

describe.runIf(canRun)("the main paths, in Firefox and from nginx under a base path", () => {
  let scratch: string;
  let server: SiteServer;
  let browser: Browser;

  beforeAll(async () => {
    scratch = mkdtempSync(path.join(os.tmpdir(), "archatlas-firefox-"));
    const siteDir = await buildFixture(scratch, FILES, BASE_PATH);
    server = await serveWithNginx(siteDir, BASE_PATH, path.join(scratch, "nginx"));
    browser = await launchFirefox();
  });

  afterAll(async () => {
    await Promise.all([browser?.close(), server?.close()]);
    rmSync(scratch, { recursive: true, force: true });
  });

  /** The test fails on any script error, failed download or request outside the site. */
  async function visit(route: string): Promise<Page> {
    const page = await browser.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("response", (answer) => answer.status() >= 400 && faults.push(`${answer.status()} ${answer.url()}`));
    page.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(server.url)) faults.push(`asked for ${url}`);
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(server.url + route);
    return page;
  }

  const follow = (page: Page, selector: string) =>
    Promise.all([page.waitForNavigation(), page.locator(selector).click()]);
  const textAt = (page: Page, selector: string) =>
    page
      .locator(selector)
      .map((element) => element.textContent.trim())
      .wait();

  test("the start page leads to a module, whose source is coloured and whose calls load", async () => {
    const page = await visit("");
    expect(await textAt(page, "h1")).toBe("shop");
    await follow(page, 'main a[href$="/modules/web/cart.ts/"]');
    await page.locator("#L11").hover();
    expect(await textAt(page, "#L11 .k")).toContain("return");
    await follow(page, '[id="s-Cart.total"] a[href$="#s-rate"]');
    expect(await textAt(page, "h1")).toBe("tax.ts");
  });

  test("search finds a symbol and a word of the source, and opens the first result", async () => {
    const page = await visit("");
    await page.locator("#search-button").click();
    await page.locator("dialog input").fill("marmalade");
    await page.waitForSelector('dialog a[href*="/modules/web/cart.ts/"]');
    await page.locator("dialog input").fill("full_dispatch_request");
    await page.waitForSelector('dialog a[href$="#s-App.full_dispatch_request"]');
    await Promise.all([page.waitForNavigation(), page.keyboard.press("Enter")]);
    expect(await textAt(page, "h1")).toBe("app.py");
  });

  test("the map opens at the module in its address", async () => {
    const page = await visit("map/#module=web/tax.ts");
    expect(await textAt(page, "#selection .path")).toBe("web/tax.ts");
    expect(await textAt(page, "#selection .importer a")).toBe("cart.ts");
  });

  test("the services' diagram leads to a service and its endpoint", async () => {
    const page = await visit("services/");
    await follow(page, 'main svg a[href*="orders"]');
    await follow(page, "main a::-p-text(POST /api/orders)");
    expect(await textAt(page, "h1")).toBe("POST /api/orders");
  });

  test("passing the checks of a stop counts toward progress", async () => {
    const page = await visit("learn/");
    await follow(page, '.itinerary [data-stop="web/cart.ts"] a');
    for (const question of await page.$$(".checks fieldset")) {
      const answer = await question.evaluate(({ dataset }) => Number(dataset.answer));
      await (await question.$$("button"))[answer].click();
    }
    await follow(page, '.checks[data-standing="understood"] .standing a');
    await expect.poll(() => textAt(page, "[data-understood]"), { timeout: 15_000 }).toBe("1");
  });

  test("nginx finds the pages of files with odd names, with or without the closing slash", async () => {
    for (const route of ODD_FILES.flatMap((file) => [`modules/${slugOf(file)}/`, `modules/${slugOf(file)}`])) {
      const { status, url } = await fetch(server.url + route);
      expect([status, url.at(-1)], route).toEqual([200, "/"]);
    }
  });
});
