import { relative } from "node:path";
import { type Command, Option } from "commander";
import { INIT_MODES, type InitOptions, initAgents, initWithLayers, type SessionOptions } from "../index.ts";
import { withRepoFlags } from "./options.ts";
import { printLines, showProgress, warn } from "./terminal.ts";

const MODE_HELP =
  "make the atlas the repository's Pages site (the default), a subfolder of its existing one, or only a download";

const WORKFLOW_FLAGS = ["action", "mode", "siteDir", "subfolder", "branch", "privateSite", "split", "system"];
const VERBS = { created: "Wrote", updated: "Updated", unchanged: "Kept" };

export function addInitCommand(program: Command): void {
  withRepoFlags(program.command("init"))
    .description("write a GitHub workflow and a commented config, overwriting nothing")
    .option("--action <owner/repo@ref>", "the address of archatlas's Action, which the workflow needs")
    .addOption(new Option("--mode <mode>", MODE_HELP).choices(INIT_MODES))
    .option("--site-dir <dir>", "the folder that holds the existing site once it is built")
    .option("--subfolder <path>", "where the atlas goes in that site (default: atlas)")
    .option("--branch <name>", "the default branch (default: that of origin)")
    .option("--private-site", "publish on Pages even if the repository is private")
    .option("--split <folders...>", "build each folder in a job of its own, and join them into one site")
    .option("--system <repositories...>", "instead, write a workflow that makes one atlas of these, each as OWNER/NAME")
    .addOption(
      new Option("--agents", "instead, set up coding agents: Claude Code, Codex, Cursor and VS Code").conflicts(
        WORKFLOW_FLAGS,
      ),
    )
    .action(async ({ repo, agents, ...flags }: InitOptions & SessionOptions & { repo: string; agents?: boolean }) => {
      if (agents) {
        const files = await initAgents({ ...flags, dir: repo, onProgress: showProgress });
        return printLines(files.map(({ path, outcome }) => `${VERBS[outcome]} ${relative(".", path)}`));
      }
      const { files, warnings, nextSteps } = await initWithLayers({ ...flags, dir: repo, onProgress: showProgress });
      await printLines(
        files.map(({ path, written }) =>
          written ? `Wrote ${relative(".", path)}` : `Kept ${relative(".", path)}, which was there already`,
        ),
      );
      for (const warning of warnings) warn(`warning: ${warning}`);
      if (nextSteps.length > 0) await printLines(["Next:", ...nextSteps.map((step, at) => `  ${at + 1}. ${step}`)]);
    });
}
