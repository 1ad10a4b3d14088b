import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { serveSite } from "../../src/publish/serve.ts";
import { connectToChromium } from "./chromium.ts";

/** Builds one site for all the tests around it, serves it, and opens a browser. `build` gives the site's folder. */
export function servedSite(basePath: string, build: (scratch: string) => Promise<string>) {
  let [scratch, server, browser] = [];
  const site = {
    dir: "",
    url: "",

    /** A fresh visitor. The test fails on any script error, failed download or request outside the site. */
    async newPage(options = {}) {
      const page = await browser.newPage({ baseURL: site.url, ...options });
      page.setDefaultTimeout(30_000);
      const faults = [];
      page.on("pageerror", ({ message }) => faults.push(message));
      page.on(
        "response",
        (response) => response.status() >= 400 && faults.push(`${response.status()} ${response.url()}`),
      );
      await page.route(
        (url) => !url.href.startsWith(site.url),
        (request) => {
          faults.push(`asked for ${request.request().url()}`);
          return request.abort();
        },
      );
      onTestFinished(async () => {
        await page.close();
        expect(faults).toEqual([]);
      });
      return page;
    },

    async visit(route: string, options = {}) {
      const page = await site.newPage(options);
      await page.goto(site.url + route);
      return page;
    },
  };

  beforeAll(async () => {
    scratch = mkdtempSync(path.join(os.tmpdir(), "archatlas-browser-"));
    [site.dir, browser] = await Promise.all([build(scratch), connectToChromium()]);
    server = await serveSite({ siteDir: site.dir, basePath, port: 0 });
    site.url = server.url;
  });

  afterAll(async () => {
    await Promise.all([browser?.close(), server?.close()]);
    rmSync(scratch, { recursive: true, force: true });
  });
  return site;
}
