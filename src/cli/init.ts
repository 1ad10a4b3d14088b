import { relative } from "node:path";
import { type Command, Option } from "commander";
import { INIT_MODES, type InitOptions, init } from "../index.ts";
import { printLines, warn } from "./terminal.ts";

const MODE_HELP =
  "make the atlas the repository's Pages site (the default), a subfolder of its existing one, or only a download";

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("write a GitHub workflow and a commented config, overwriting nothing")
    .option("--repo <dir>", "the folder to analyse", ".")
    .option("--action <owner/repo@ref>", "the address of archatlas's Action")
    .addOption(new Option("--mode <mode>", MODE_HELP).choices(INIT_MODES))
    .option("--site-dir <dir>", "the folder that holds the existing site once it is built")
    .option("--subfolder <path>", "where the atlas goes in that site (default: atlas)")
    .option("--branch <name>", "the default branch (default: that of origin)")
    .option("--private-site", "publish on Pages even if the repository is private")
    // Every command takes these, so that a script can pass them to all.
    .addOption(new Option("--jobs <n>").hideHelp())
    .addOption(new Option("--no-cache").hideHelp())
    .action(async ({ repo, ...flags }: InitOptions & { repo: string }) => {
      const { files, warnings, nextSteps } = init({ ...flags, dir: repo });
      await printLines(
        files.map(({ path, written }) =>
          written ? `Wrote ${relative(".", path)}` : `Kept ${relative(".", path)}, which was there already`,
        ),
      );
      for (const warning of warnings) warn(`warning: ${warning}`);
      if (nextSteps.length > 0) await printLines(["Next:", ...nextSteps.map((step, at) => `  ${at + 1}. ${step}`)]);
    });
}
