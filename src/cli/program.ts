import { relative, sep } from "node:path";
import { type Command, Option } from "commander";
import {
  type AnalyzeResult,
  analyze,
  type BuildOptions,
  type BuildResult,
  build,
  buildPart,
  EXPORT_FORMATS,
  type ExportFormat,
  estimateModelUse,
  exportGraph,
  type GroundingFilter,
  loadGraph,
  loadSurface,
  type Progress,
  serve,
  summarize,
} from "../index.ts";
import { addGateCommands } from "./gates.ts";
import { addInitCommand } from "./init.ts";
import { outOption, wholeNumber, withAnalysisFlags, withGroundingFlags } from "./options.ts";
import { addQueryCommands } from "./queries.ts";
import { addReviewCommands } from "./review.ts";
import { rootCommand } from "./root.ts";
import { addJoinCommand, addSystemCommand, displayPath, printSite } from "./sites.ts";
import { printLines, showProgress, warn } from "./terminal.ts";
import { Timings } from "./timings.ts";

type Flags = BuildOptions &
  GroundingFilter & { port?: number; format?: ExportFormat; timings?: boolean; dryRun?: boolean; part?: boolean };

async function printResult(result: AnalyzeResult | BuildResult): Promise<void> {
  const { model, atlas } = result;
  const narrated = model && atlas.run?.stages.find(({ stage }) => stage === "narrate");
  const asked = narrated ? [`Model: ${narrated.detail}. Calls in this run: ${model.calls}.`] : [];
  await printLines([summarize(atlas), ...asked, `Bundle: ${displayPath(result.contentDir)}`]);
  if ("siteDir" in result) await printSite(result, atlas.manifest.source === "embed");
}

async function dryRun(options: Flags): Promise<string[]> {
  const estimate = await estimateModelUse(options);
  if (!estimate) return ['No model would be asked: the config has neither "narration" nor "mining.mode: hybrid".'];
  const { questions, cached, calls, inputTokens, mostOutputTokens } = estimate;
  return [
    `Questions: ${questions}, of which the cache answers ${cached}`,
    `Calls: ${calls}${cached + calls < questions ? ', which is all that "max_calls" allows' : ""}`,
    `Tokens: about ${inputTokens} in, at four characters each, and at most ${mostOutputTokens} out`,
  ];
}

/** Makes the action of `build` or `analyze`, which writes nothing with `--dry-run`. */
const writing =
  (write: (options: Flags) => Promise<AnalyzeResult>) =>
  async (options: Flags): Promise<void> => {
    if (options.dryRun) return printLines(await dryRun(options));
    await printResult(await write(options));
  };

const buildWholeOrPart = (options: Flags): Promise<BuildResult> =>
  options.part
    ? buildPart({ ...options, part: relative(".", options.dir ?? ".").replaceAll(sep, "/") })
    : build(options);

export function createProgram(): Command {
  const program = rootCommand();

  const command = (name: string, summary: string, run: (options: Flags) => Promise<void>): Command =>
    withAnalysisFlags(program.command(name).description(summary))
      .argument("[dir]", "the folder to analyse", ".")
      .option("--commit <rev>", "analyse this commit in place of the working tree")
      .option("--timings", "say how long each stage took")
      .action(async (dir: string, flags: Flags) => {
        const timings = new Timings();
        const onProgress = (progress: Progress): void => {
          timings.note(progress);
          showProgress(progress);
        };
        await run({ ...flags, dir, onProgress });
        if (flags.timings) warn(timings.finish());
      });
  const dry = (): Option => new Option("--dry-run", "only estimate the calls and tokens that a model would be sent");
  const since = (): Option => new Option("--since <rev>", "also report what changed since this commit");
  const basePath = (): Option =>
    new Option("--base-path <path>", "the path that the site is served under, such as /my-repo/");

  command("build", "write the bundle to OUT/content and the site to OUT/site", writing(buildWholeOrPart))
    .addOption(dry())
    .addOption(outOption())
    .addOption(since())
    .addOption(basePath())
    .option("--part", "build DIR as one part of a site, for join; --base-path is then that of the whole site");

  command("analyze", "write the bundle alone", writing(analyze))
    .addOption(dry())
    .addOption(outOption())
    .addOption(since());

  command("serve", "build, then serve the site on this machine", async (options) => {
    const served = await serve(options);
    await printResult(served);
    if (served.takenPort)
      warn(
        `warning: port ${served.takenPort}, where this folder is usually served, is taken. ` +
          "Reading progress that the browser keeps for that port will not show on this one.",
      );
    await printLines([`Serving at ${served.url}`]);
  })
    .addOption(outOption())
    .addOption(since())
    .addOption(basePath())
    .option(
      "--port <n>",
      "the port to listen on (default: the same one for this folder each time)",
      wholeNumber(0, 65_535),
    );

  withGroundingFlags(
    command("export", "print the graph", async (options) => {
      const graph = await loadGraph(options);
      for (const { file, line, message } of graph.warnings)
        warn(`warning: ${file}${line ? `:${line}` : ""}: ${message}`);
      await printLines(exportGraph(graph, options.format, options));
    }),
  ).addOption(new Option("--format <format>", "the output format").choices(EXPORT_FORMATS).default("jsonl"));

  command("surface", "print what other repositories need to know of this one, as JSON", async (options) =>
    printLines([JSON.stringify(await loadSurface(options))]),
  );

  addJoinCommand(program);
  addSystemCommand(program);
  addGateCommands(program);
  addQueryCommands(program);
  addReviewCommands(program);
  addInitCommand(program);
  return program;
}
