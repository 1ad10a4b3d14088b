import type { Command } from "commander";
import { describeSite, type JoinOptions, join } from "../index.ts";
import { outOption, wholeNumber } from "./options.ts";
import { printSite } from "./site.ts";
import { printLines } from "./terminal.ts";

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
