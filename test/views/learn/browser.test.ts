import path from "node:path";
import { text as textOf } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { readBundle } from "../../../src/bundle/read.ts";
import { slugOf } from "../../../src/model/ids.ts";
import type { Lesson } from "../../../src/views/learn/schema.ts";
import { accessibilityFaults, hasChromium } from "../../site/chromium.ts";
import { buildFixture, SHOP } from "../../site/fixture.ts";
import { servedSite } from "../../site/served.ts";
import { graphOf } from "../../support/repository.ts";
import { NOTES_APP } from "./notes-app.ts";

const BASE_PATH = "/team/atlas/";
const CART = "web/cart.ts";
const ODD = "web/a b?&'é日本.js";
const FILES = {
  ...SHOP,
  [ODD]: 'import "./tax.ts";\nexport const odd = (a) => a?.["</pre><script>window.hacked = true</script>"];\n',
  "shop/stock.py": "@cache\ndef count():\n    return 1\n",
};

describe.runIf(hasChromium())("learning, in a browser", () => {
  let lessons: Map<string, Lesson>;
  const site = servedSite(BASE_PATH, async (scratch) => {
    const siteDir = await buildFixture(scratch, FILES, BASE_PATH);
    lessons = new Map(readBundle(path.join(siteDir, "../content")).learn.lessons.map((each) => [each.file, each]));
    return siteDir;
  });
  const reader = site.newPage;

  const option = (page, question, position) =>
    page.locator(".checks fieldset").nth(question).getByRole("button").nth(position);

  async function pass(page, file, from = 0) {
    if (from === 0) await page.goto(`modules/${slugOf(file)}/`);
    const { checks } = lessons.get(file);
    expect(checks.length).toBeGreaterThan(from);
    for (let question = from; question < checks.length; question++)
      await option(page, question, checks[question].answer).press("Enter");
  }

  const expectTotals = (page, explored, understood, changed) =>
    expect
      .poll(() => page.locator(".progress dd").allTextContents(), { timeout: 15_000 })
      .toEqual([explored, understood, changed].map(String));

  /** Serves the site with one text changed, as another build would. */
  const rewrite = (page, from, to) =>
    page.route(/\/$|modules\.json\.gz$/, async (route) => {
      const response = await route.fetch();
      await route.fulfill({
        contentType: response.headers()["content-type"],
        // The details stay those of this build, so the page's check of their hash is left as it was.
        body: (await response.text())
          .replaceAll(from, to)
          .replace(new RegExp(`(class="symbols"[^>]*)${to}`), `$1${from}`),
      });
    });

  const upload = (page, text) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name: "p.json", mimeType: "application/json", buffer: Buffer.from(text) });

  test("passing every check makes a module understood, and a change to its file dims it", async () => {
    const page = await reader();
    await page.goto(`modules/${CART}/`);
    const [{ answer }] = lessons.get(CART).checks;
    await option(page, 0, answer === 0 ? 1 : 0).click();
    await page.getByText(/^Not .*no import of it/).waitFor();
    await option(page, 0, answer).click();
    await page.getByText("Right:").waitFor();
    expect(await page.locator(".checks").getAttribute("data-standing")).toBe("explored");
    await pass(page, CART, 1);
    await page.getByText("Understood. The mark stays").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByRole("link", { name: "Your progress" }).click();
    await expectTotals(page, 1, 1, 0);

    const [edited] = (await graphOf({ [CART]: FILES[CART].replace("100", "200") })).files;
    await rewrite(page, lessons.get(CART).hash.slice(0, 12), edited.hash.slice(0, 12));
    await page.reload();
    await expectTotals(page, 1, 0, 1);
    expect(await page.locator(`[data-stop="${CART}"]:visible`).getAttribute("data-standing")).toBe("changed");
    await page.locator("[data-again]").getByRole("link", { name: CART }).click();
    await page.getByText("The file has changed since you understood it").waitFor();
    await pass(page, CART);
    await page.getByText("Understood. The mark stays").waitFor();
  });

  test("progress is exported, added to another browser's, and kept from other repositories", async () => {
    const first = await reader();
    await pass(first, ODD);
    await first.goto("learn/");
    const [download] = await Promise.all([
      first.waitForEvent("download"),
      first.getByText("Export", { exact: true }).click(),
    ]);
    const exported = await textOf(await download.createReadStream());

    const second = await reader();
    await second.goto(`modules/${CART}/`);
    await second.goto("learn/");
    const changed = (fields) => JSON.stringify({ ...JSON.parse(exported), ...fields });
    // No two refusals in a row have the same words, or the last one's message could pass for the next.
    for (const [text, refusal] of [
      ["{", "not an export"],
      [changed({ version: 2 }), "newer archatlas"],
      ['{ "name": "shop", "version": "2.1", "repository": "shop" }', "not an export"],
      [changed({ version: 3 }), "newer archatlas"],
      ['{ "version": 3, "sources": [] }', "not an export"],
      [changed({ version: 4 }), "newer archatlas"],
      [changed({ understood: [1] }), "not an export"],
      [changed({ repository: "<b>mill</b>" }), "another repository: <b>mill</b>"],
    ]) {
      await upload(second, text);
      await second.getByText(refusal).waitFor();
    }
    await expectTotals(second, 1, 0, 0);
    await upload(second, exported);
    await expectTotals(second, 2, 1, 0);
    second.on("dialog", (dialog) => dialog.accept());
    await second.getByRole("button", { name: "Clear" }).click();
    await expectTotals(second, 0, 0, 0);

    await rewrite(first, 'data-repository="shop"', 'data-repository="mill"');
    await first.goto(`modules/${slugOf(ODD)}/`);
    await expect
      .poll(() => first.locator(".checks").getAttribute("data-standing"), { timeout: 15_000 })
      .toBe("explored");
  });

  test("with storage blocked, checks and imports work and the page says what is lost", async () => {
    const page = await reader();
    await page.addInitScript(() =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      }),
    );
    await pass(page, CART);
    await page.getByText("blocks storage and will forget it").waitFor();
    await page.goto("learn/");
    await page.getByText("This browser blocks storage").waitFor();
    await upload(page, JSON.stringify({ version: 1, repository: "shop", explored: [CART], understood: [] }));
    await expectTotals(page, 1, 0, 0);
  });

  test("the guided tour follows the chosen Home and wording, and opens a declaration", async () => {
    const page = await reader();
    await page.goto("learn/");
    await page.getByRole("button", { name: "Expert" }).click();
    await page.getByRole("radio", { name: /web\/sell\.ts/ }).check();
    expect(await page.getByRole("link", { name: "Take it in the galaxy" }).getAttribute("href")).toBe(
      `${BASE_PATH}galaxy/#tour=1&home=web%2Fsell.ts`,
    );
    await page.getByRole("link", { name: "plain pages" }).click();
    await page.getByRole("heading", { level: 1, name: "sell.ts" }).waitFor();
    // A stop counts as explored once its script has run.
    await page.waitForLoadState();
    await page.getByRole("link", { name: "Next: cart.ts" }).click();
    await page.getByText(/by centrality/).waitFor();
    await page.waitForLoadState();
    await page.getByText("Learn this").click();
    await expect
      .poll(() => page.locator(".learn-this pre").innerText())
      .toMatch(/^export class Cart \{[\s\S]*\n\}\s*$/);
    await page.goto("learn/");
    await expectTotals(page, 2, 0, 0);
  });

  test("a module's idioms show real code as text", async () => {
    const page = await reader();
    await page.goto(`modules/${slugOf(ODD)}/`);
    const chaining = page.locator(".idioms li", { hasText: "Optional chaining" });
    expect(await chaining.locator("pre").innerText()).toBe(FILES[ODD].split("\n")[1]);
    expect(await page.evaluate("window.hacked")).toBeUndefined();
  });

  test("without a script, a question at a stop of the tour gives up its answer", async () => {
    const page = await reader({ javaScriptEnabled: false });
    await page.goto("learn/flight/web/buy.ts/2/");
    await page.getByText("Answer", { exact: true }).first().click();
    expect(await page.locator(".checks details[open] p").innerText()).toMatch(/^web\/tax\.ts\. See .*:\d\.$/);
  });

  test.each(["learn/", "learn/flight/web/buy.ts/2/", "learn/idioms/python/"])(
    "%s passes axe in the dark, and fits a phone",
    async (route) => {
      const page = await reader({ viewport: { width: 360, height: 700 }, colorScheme: "dark" });
      expect((await page.goto(route)).status()).toBe(200);
      expect(await accessibilityFaults(page)).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    },
  );
});

describe.runIf(hasChromium())("an application's tours, in a browser", () => {
  const site = servedSite(BASE_PATH, (scratch) => buildFixture(scratch, NOTES_APP, BASE_PATH));

  test("each program has one, which leads along a request to its endpoint, also on a phone", async () => {
    const page = await site.visit("learn/", { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
    const expectSound = async () => {
      expect(await accessibilityFaults(page)).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    };
    expect((await page.locator(".program-flight summary b").allInnerTexts()).sort()).toEqual(["server", "web"]);
    const second = page.locator(".program-flight").last();
    await second.locator("summary").press("Enter");
    expect((await second.locator(".itinerary .tag").allInnerTexts()).slice(0, 5).join()).toBe(
      "Home,screen,request,handler,table",
    );
    await expectSound();

    await second.getByRole("link", { name: "note-routes.ts" }).click();
    await page.getByText("createNote receives POST /api/notes, and answers it.").waitFor();
    await expectSound();
    await page.locator(".flight-route").getByRole("link", { name: "POST /api/notes" }).click();
    await page.getByRole("heading", { level: 1, name: "POST /api/notes" }).waitFor();
  });
});
