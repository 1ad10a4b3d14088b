import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "playwright-core";
import sirv from "sirv";
import { chromiumPath, NO_CHROMIUM } from "./chromium.ts";

/** In KB of 1,000 bytes, gzipped. */
export interface PageWeight {
  /** What a module's page runs before the reader acts or scrolls. */
  script: number;
  /** All that the first search then fetches, up to its results. */
  firstSearch: number;
}

/** Opens the largest module's page in Chromium, and searches from it. The site's base path must be `/`. */
export async function pageWeightOf(siteDir: string, query = "model"): Promise<PageWeight> {
  if (!chromiumPath) throw new Error(NO_CHROMIUM);
  // Counted at the server, which also sees what workers ask for.
  const asked = new Set<string>();
  const serveFile = sirv(siteDir, { dev: true });
  const server = createServer((request, response) => {
    asked.add(decodeURIComponent((request.url ?? "").split("?")[0] ?? ""));
    serveFile(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const take = (): Buffer[] => {
    const routes = [...asked];
    asked.clear();
    return routes.map((route) => readFileSync(join(siteDir, route)));
  };

  const browser = await chromium.launch({ executablePath: chromiumPath }).catch((error: unknown) => {
    server.close();
    throw error;
  });
  try {
    const page = await browser.newPage();
    const { port } = server.address() as AddressInfo;
    await page.goto(`http://127.0.0.1:${port}/${largestModulePage(siteDir)}`, { waitUntil: "networkidle" });
    for (const route of asked) if (!route.endsWith(".js")) asked.delete(route);
    const script = kilobytesOf([...take(), ...(await page.locator("script:not([src])").allTextContents())]);
    await search(page, query);
    return { script, firstSearch: kilobytesOf(take()) };
  } finally {
    await browser.close();
    server.close();
  }
}

const kilobytesOf = (bodies: (Buffer | string)[]): number =>
  bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;

function largestModulePage(siteDir: string): string {
  const pages = readdirSync(join(siteDir, "modules"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith("index.html"))
    .map((name) => ({ name, size: statSync(join(siteDir, "modules", name)).size }));
  const { name } = pages.reduce((largest, each) => (each.size > largest.size ? each : largest));
  return `modules/${name.replaceAll("\\", "/")}`;
}

async function search(page: Page, query: string): Promise<void> {
  await page.keyboard.press("Control+k");
  await page.keyboard.insertText(query);
  await page.locator('[aria-label="Results"][aria-busy="false"] a').first().waitFor();
}
