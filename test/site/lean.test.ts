import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { slugOf } from "../../src/model/ids.ts";
import { accessibilityFaults, hasChromium } from "./chromium.ts";
import { buildFixture, SHOP } from "./fixture.ts";
import { servedSite } from "./served.ts";

const LOOKALIKE = "web/marks.ts";
const MARKS = '<!--"part"--> <!--"end"--> <!--+--> </body>';
const FILES = {
  ...SHOP,
  "shop/long.py": `${"\n".repeat(1_000_000)}LAST = 1\n`,
  [LOOKALIKE]: `import { rate } from "./tax.ts";\n/** ${MARKS} */\nexport const marks = () => rate();\n`,
};

describe.runIf(hasChromium())("an atlas of more than a million lines", () => {
  const site = servedSite("/big/", (scratch) => buildFixture(scratch, FILES, "/big/"));
  const { visit } = site;

  test("without JavaScript a page keeps its imports, symbols and lines, and says what it lacks", async () => {
    const page = await visit("modules/web/cart.ts/#L11", { javaScriptEnabled: false });
    expect(await page.locator("#L11:target").textContent()).toBe("    return 100 * rate();\n");
    expect(await page.locator('[id="s-Cart.total"]').innerText()).toMatch(/total\(\): number\s+The price with tax/);
    expect(await page.locator(".rows").first().innerText()).toContain("web/tax.ts");
    expect(await page.locator(".near, .source a").count()).toBe(0);
    expect(await page.getByRole("main").innerText()).toContain("some parts of a page need JavaScript");

    const markdown = await page.getByRole("link", { name: "the Markdown page" }).getAttribute("href");
    expect(readFileSync(path.join(site.dir, markdown.replace("/big/", "")), "utf8")).toContain(
      "**Calls:** [rate](tax.ts.md#s-rate)",
    );
  });

  test("with JavaScript the neighbours, impact, journey and contents are back", async () => {
    const page = await visit("modules/web/cart.ts/");
    await page.locator('[id="s-Cart.total"] .near').getByRole("link", { name: "rate", exact: true }).click();
    await page.waitForURL(/tax\.ts\/#s-rate$/);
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

  test("a check can be answered", async () => {
    const page = await visit("modules/web/cart.ts/");
    const question = page.locator(".checks fieldset").first();
    await question
      .getByRole("button")
      .nth(Number(await question.getAttribute("data-answer")))
      .click();
    expect(await question.getByRole("status").textContent()).toMatch(/^Right/);
  });

  test("the finder borrows a packed journey", async () => {
    const page = await visit("journeys/#to=web/tax.ts");
    await page.locator("#found .trail").first().getByRole("link", { name: "rate", exact: true }).click();
    await page.waitForURL(/modules\/web\/tax\.ts\/#s-rate$/);
  });

  test("text that looks like the marks of a packed part stays text", async () => {
    const page = await visit(`modules/${slugOf(LOOKALIKE)}/`);
    await page.locator("#s-marks .near").waitFor();
    expect(await page.locator(".source").textContent()).toBe(FILES[LOOKALIKE]);
  });
});
