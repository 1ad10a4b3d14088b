import { existsSync } from "node:fs";
import path from "node:path";
import axe from "axe-core";
import { type Browser, chromium, type Page } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];

const executablePath =
  process.env.CHROMIUM_PATH ||
  (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => NAMES.map((name) => path.join(folder, name)))
    .find((file) => existsSync(file));

/** Whether browser tests can run. Without a browser it says so loudly, and in CI it fails. */
export function hasChromium(): boolean {
  if (executablePath) return true;
  const advice = "No Chromium was found. Put it on PATH, or name it in CHROMIUM_PATH.";
  if (process.env.CI) throw new Error(advice);
  // Vitest hides the console of a file whose tests are all skipped.
  process.stderr.write(
    `\n${"!".repeat(80)}\nTHE BROWSER TESTS OF THE SITE WERE LEFT OUT.\n${advice}\n${"!".repeat(80)}\n\n`,
  );
  return false;
}

export const launchChromium = (): Promise<Browser> => chromium.launch({ executablePath, args: ["--disable-quic"] });

/** What axe finds wrong with the page as it now stands, one line for each element. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}
