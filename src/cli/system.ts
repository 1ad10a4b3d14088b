import type { Command } from "commander";
import { buildSystem, type SystemOptions } from "../index.ts";
import { outOption } from "./options.ts";
import { printSite } from "./site.ts";
import { printLines, warn } from "./terminal.ts";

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
