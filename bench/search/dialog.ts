import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { chromiumPath, NO_CHROMIUM } from "../speed/chromium.ts";
import type { Shown } from "./queries.ts";

/** Types each text into a built site's search, in Chromium, and gives its first three results. */
export async function firstThreeFor(siteDir: string, texts: string[]): Promise<Shown[][]> {
  if (!chromiumPath) throw new Error(NO_CHROMIUM);
  const browser = await chromium.launch({ executablePath: chromiumPath });
  const server = createServer(sirv(siteDir, { dev: true })).listen(0, "127.0.0.1");
  try {
    await once(server, "listening");
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/404.html`);
    await page.keyboard.press("Control+k");
    const answers: Shown[][] = [];
    for (const text of texts) {
      // Emptied first, so that the last answer cannot be taken for this one.
      await page.fill("#search input", "");
      await page.waitForSelector('#search [role="status"]:empty', { state: "attached" });
      await page.waitForSelector(".search-hits:empty", { state: "attached" });
      await page.fill("#search input", text);
      await page.waitForFunction(
        `/result|Nothing|could not/.test(document.querySelector("#search [role=status]").textContent)`,
      );
      answers.push(
        await page.evaluate(`[...document.querySelectorAll(".search-hits a")].slice(0, 3).map((link) => {
          const [title, kind, detail] = ["code", ".tag", "small"].map((part) => link.querySelector(part).textContent);
          return { title, kind, detail };
        })`),
      );
    }
    return answers;
  } finally {
    await browser.close();
    server.close();
  }
}
