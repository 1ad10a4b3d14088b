import { isAbsolute, relative } from "node:path";
import { type BuildResult, describeSite, sizeWarning } from "../index.ts";
import { printLines, warn } from "./terminal.ts";

/** From the current folder, if it lies inside. */
export function shown(path: string): string {
  const short = relative(".", path);
  return short.startsWith("..") || isAbsolute(short) ? path : short;
}

export async function printSite(
  site: Pick<BuildResult, "siteDir" | "pages" | "bytes">,
  embedsSource: boolean,
): Promise<void> {
  await printLines([`Site: ${shown(site.siteDir)} (${describeSite(site)})`]);
  const warning = sizeWarning(site.bytes, embedsSource);
  if (warning) warn(`warning: ${warning.text}`);
}
