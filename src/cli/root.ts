import { createRequire } from "node:module";
import { Command } from "commander";

/** The program, before it has any command. */
export function rootCommand(): Command {
  const { version, description } = createRequire(import.meta.url)("../../package.json");
  return new Command("archatlas")
    .description(description)
    .version(version)
    .exitOverride()
    .showHelpAfterError("Add --help for the usage.");
}
