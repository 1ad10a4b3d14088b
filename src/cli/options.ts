import { type Command, InvalidArgumentError, Option } from "commander";
import { GROUNDING_SOURCES, QUALITIES } from "../questions.ts";

export const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most)
      throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
    return Number(text);
  };

export const outOption = (): Option => new Option("--out <dir>", "where to write (default: .archatlas)");

function peerOption(): Option {
  const option = new Option(
    "--peer <bundle>",
    "another repository: its published atlas, or the folder of its bundle or checkout; may be repeated",
  ).argParser((peer, earlier: string[] = []) => [...earlier, peer]);
  // The flag is `--peer`, but the library's option that collects them is `peers`.
  return Object.assign(option, { attributeName: () => "peers" });
}

/** The flags of every command that analyses. */
export const withAnalysisFlags = (command: Command): Command =>
  command
    .option("--config <file>", "the config file, relative to the analysed folder (default: archatlas.yml)")
    .option("--jobs <n>", "the most threads to parse on (default: one for each core)", wholeNumber(1, 1024))
    .addOption(peerOption())
    .option("--no-cache", "neither read nor write the cache");

/** As `withAnalysisFlags`, and `--repo`, for a command that takes no folder as an argument. */
export const withRepoFlags = (command: Command): Command =>
  withAnalysisFlags(command).option("--repo <dir>", "the folder to analyse", ".");

export const withGroundingFlags = (command: Command): Command =>
  command
    .addOption(new Option("--quality-at-least <quality>", "only facts this sure").choices(QUALITIES))
    .addOption(new Option("--source <source>", "only facts from this source").choices(GROUNDING_SOURCES))
    .option("--extractor <id>", "only facts that this framework or rule found, such as express or express/route");
