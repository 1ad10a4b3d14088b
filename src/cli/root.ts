import { createRequire } from "node:module";
import { Command } from "commander";
import { warn } from "./terminal.ts";

/** The program, before it has any command. */
export function rootCommand(): Command {
  const { version, description } = createRequire(import.meta.url)("../../package.json");
  return new Command("archatlas")
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (message) => warn(message.trimEnd()) })
    .showHelpAfterError("Add --help for the usage.");
}
