import axe from "axe-core";
import { type Browser, chromium, type Page } from "playwright-core";
import { inject } from "vitest";
import { chromiumPath, NO_CHROMIUM } from "../../bench/speed/chromium.ts";
import { isInstalled } from "./required-programs.ts";

export const hasChromium = (): boolean => isInstalled(chromiumPath, NO_CHROMIUM);

/** A connection to the run's one browser. Closing it closes only the pages that it opened. */
export function connectToChromium(): Promise<Browser> {
  const address = inject("browser");
  if (!address) throw new Error("List this file under END_TO_END in vitest.config.ts: only those get a browser.");
  return chromium.connect(address);
}

/** What axe finds wrong with the page as it now stands, one line for each element. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}
