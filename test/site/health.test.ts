import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { build } from "../../src/index.ts";
import { commitAll, write } from "../support/repository.ts";
import { accessibilityFaults, hasChromium } from "./chromium.ts";
import { servedSite } from "./served.ts";

const BASE_PATH = "/mill/";

const MILL = `
  === CODEOWNERS
  /stores/ @millers
  /<b>gone</b>/ @nobody
  === main.py
  from stores import mysql, sqlite
  def run(): return mysql.save(), sqlite.save()
  def _forgotten(): return 1
  if __name__ == "__main__": run()
  `;

async function buildMill(scratch) {
  const dir = write(MILL, join(scratch, "mill"));
  for (let edit = 0; edit < 6; edit++) {
    const save = `def save(): return ${edit}\n`;
    commitAll(write({ "stores/mysql.py": save + "save()\n".repeat(300), "stores/sqlite.py": save }, dir));
  }
  return (await build({ dir, cache: false, jobs: 1, out: join(scratch, "out"), basePath: BASE_PATH })).siteDir;
}

describe.runIf(hasChromium())("the health page, in a browser", () => {
  const { visit } = servedSite(BASE_PATH, buildMill);

  test("the start page leads to it, and it names the trouble but no author", async () => {
    const page = await visit("", { javaScriptEnabled: false });
    const main = page.getByRole("main");
    await main.getByRole("link", { name: "The health page" }).click();
    const text = await main.innerText();
    expect(text).toMatch(/stores\/mysql\.py\s+large\s+6 commits[\s\S]*Owned by @millers\./);
    expect(text).toMatch(/stores\/mysql\.py\s+stores\/sqlite\.py\s+6 commits together/);
    expect(text).toMatch(/no owner\s+1 module[\s\S]*\/<b>gone<\/b>\//);
    expect(text).not.toContain("Most commits");
    await main.getByRole("link", { name: "_forgotten" }).click();
    expect(page.url()).toMatch(/\/mill\/modules\/main\.py\/#s-_forgotten$/);
  });

  test.each(["light", "dark"])("it passes axe in %s, and fits a phone", async (colorScheme) => {
    const page = await visit("health/", { colorScheme, viewport: { width: 360, height: 700 } });
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(360);
  });
});
