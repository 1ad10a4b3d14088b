// Makes the pictures in docs/images again. It needs Node 24, Chromium and a build:
//   node tools/pictures.ts CLONE_OF_USEMEMOS_MEMOS
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import markdownIt from "markdown-it";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { chromiumPath, NO_CHROMIUM } from "../bench/speed/chromium.ts";

const ATLAS_COMMIT = "76a762924";
/** Its title calls it a refactoring, and it removes two public endpoints. */
const COMMENT_COMMIT = "0d2cbd4f5";

/** Near enough to the way that GitHub shows a comment. */
const COMMENT_STYLE = `
  :root { color-scheme: light dark; --line: light-dark(#d1d9e0, #3d444d) }
  body { margin: 0; height: 100vh; box-sizing: border-box; overflow: hidden; border: 1px solid var(--line); border-radius: 6px;
    font: 14px/1.5 Helvetica, Arial, sans-serif; color: light-dark(#1f2328, #f0f6fc); background: light-dark(#fff, #0d1117) }
  header { padding: 8px 16px; border-bottom: 1px solid var(--line); background: light-dark(#f6f8fa, #151b23) }
  main { padding: 0 16px }
  ul { padding-left: 2em }
  li + li { margin-top: 0.25em }
  a { color: light-dark(#0969da, #4493f8) }
  code { padding: 0.2em 0.4em; border-radius: 6px; font: 85% "Liberation Mono", monospace; background: #818b9826 }`;

const [, , clone] = process.argv;
if (!clone) throw new Error("Name a clone of usememos/memos.");
if (!chromiumPath) throw new Error(NO_CHROMIUM);

const archatlas = (...args: string[]): string =>
  execFileSync(process.execPath, ["dist/cli/main.js", ...args], { encoding: "utf8" });

const out = mkdtempSync(join(tmpdir(), "archatlas-pictures-"));
archatlas("build", clone, "--commit", ATLAS_COMMIT, "--out", out);
const comment = markdownIt({ html: true }).render(
  archatlas("diff", `${COMMENT_COMMIT}^`, COMMENT_COMMIT, "--repo", clone),
);

const server = createServer(sirv(join(out, "site"), { dev: true })).listen(0, "127.0.0.1");
// The galaxy needs WebGL, also where there is no graphics card.
const browser = await chromium.launch({ executablePath: chromiumPath, args: ["--enable-unsafe-swiftshader"] });
try {
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const page = await browser.newPage({ reducedMotion: "reduce" });
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 1120, height: 840 });
    await page.goto(site, { waitUntil: "networkidle" });
    await page.screenshot({ path: `docs/images/start-page-${colorScheme}.png` });

    await page.goto("about:blank");
    await page.setViewportSize({ width: 720, height: 540 });
    await page.setContent(
      `<!doctype html><style>${COMMENT_STYLE}</style><header><b>github-actions</b> commented</header><main>${comment}</main>`,
    );
    await page.screenshot({ path: `docs/images/comment-${colorScheme}.png`, omitBackground: true });
  }
  await page.setViewportSize({ width: 1280, height: 760 });
  await page.goto(`${site}galaxy/`, { waitUntil: "networkidle" });
  await page.waitForTimeout(5000);
  await page.screenshot({ path: "docs/images/galaxy.jpg", quality: 85 });
} finally {
  await browser.close();
  server.close();
  rmSync(out, { recursive: true });
}
