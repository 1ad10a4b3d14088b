import { isAbsolute, relative } from "node:path";
import type { Command } from "commander";
import {
  type BuildResult,
  buildSystem,
  describeSite,
  type JoinOptions,
  join,
  type SystemOptions,
  sizeWarning,
} from "../index.ts";
import { outOption, wholeNumber } from "./options.ts";
import { printLines, warn } from "./terminal.ts";

/** A path relative to the current folder if it lies inside that, or else as it is. */
export function displayPath(path: string): string {
  const short = relative(".", path);
  return short.startsWith("..") || isAbsolute(short) ? path : short;
}

export async function printSite(
  site: Pick<BuildResult, "siteDir" | "pages" | "bytes">,
  embedsSource: boolean,
): Promise<void> {
  await printLines([`Site: ${displayPath(site.siteDir)} (${describeSite(site)})`]);
  const warning = sizeWarning(site.bytes, embedsSource);
  if (warning) warn(`warning: ${warning.text}`);
}

export function addJoinCommand(program: Command): void {
  program
    .command("join")
    .description("join the sites that build --part made into one, at OUT/site")
    .argument("<dir>", "a folder that holds the parts, at any depth")
    .requiredOption("--parts <n>", "how many there must be", wholeNumber(1, 10_000))
    .option("--title <text>", "the front page's title (default: the repository's name)")
    .addOption(outOption())
    .action(async (dir: string, flags: Omit<JoinOptions, "dir">) => {
      const joined = await join({ ...flags, dir });
      await printLines(joined.parts.map((part) => `Part: ${part.folder} (${describeSite(part)})`));
      await printSite(joined, joined.embedsSource);
    });
}

export function addSystemCommand(program: Command): void {
  program
    .command("system")
    .description("make one atlas of several repositories, at OUT/site")
    .argument("<repositories...>", "each one's published atlas, bundle, surface file or checkout; or a folder of those")
    .option("--title <text>", "the front page's title (default: System)")
    .option("--base-path <path>", "the path that the site is served under, such as /system/")
    .option("--no-cache", "neither read nor write the cache, where a checkout is analysed")
    .addOption(outOption())
    .action(async (repositories: string[], flags: Omit<SystemOptions, "repositories">) => {
      const built = await buildSystem({ ...flags, repositories });
      const unread = built.repositories.filter(({ problem }) => problem);
      for (const { name, problem } of unread) warn(`warning: ${name} was not read. ${problem}`);
      const read = built.repositories.length - unread.length;
      await printLines([`Repositories: ${read} of ${built.repositories.length} read`, `Links: ${built.links.length}`]);
      await printSite(built, false);
    });
}
