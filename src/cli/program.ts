import { isAbsolute, relative } from "node:path";
import { type Command, Option } from "commander";
import {
  type AnalyzeResult,
  analyze,
  type BuildOptions,
  type BuildResult,
  build,
  EXPORT_FORMATS,
  type ExportFormat,
  exportGraph,
  type GroundingFilter,
  loadGraph,
  serve,
  summarize,
} from "../index.ts";
import { addGateCommands } from "./gates.ts";
import { addInitCommand } from "./init.ts";
import { wholeNumber, withAnalysisFlags, withGroundingFlags } from "./options.ts";
import { addQueryCommands } from "./queries.ts";
import { addReviewCommands } from "./review.ts";
import { rootCommand } from "./root.ts";
import { printLines, showProgress, warn } from "./terminal.ts";

type Flags = BuildOptions & GroundingFilter & { port?: number; format?: ExportFormat };

function shown(path: string): string {
  const short = relative(".", path);
  return short.startsWith("..") || isAbsolute(short) ? path : short;
}

function closingLines(result: AnalyzeResult | BuildResult): string[] {
  const site =
    "siteDir" in result
      ? [`Site: ${shown(result.siteDir)} (${result.pages} pages, ${(result.bytes / 1e6).toFixed(1)} MB)`]
      : [];
  return [summarize(result.atlas), `Bundle: ${shown(result.contentDir)}`, ...site];
}

export function createProgram(): Command {
  const program = rootCommand();

  const command = (name: string, summary: string, run: (options: Flags) => Promise<void>): Command =>
    withAnalysisFlags(program.command(name).description(summary))
      .argument("[dir]", "the folder to analyse", ".")
      .option("--commit <rev>", "analyse this commit in place of the working tree")

      .action((dir: string, flags: Flags) => run({ ...flags, dir, onProgress: showProgress }));
  const out = (): Option => new Option("--out <dir>", "where to write (default: .archatlas)");
  const since = (): Option => new Option("--since <rev>", "also report what changed since this commit");
  const basePath = (): Option =>
    new Option("--base-path <path>", "the path that the site is served under, such as /my-repo/");

  command("build", "write the bundle to OUT/content and the site to OUT/site", async (options) =>
    printLines(closingLines(await build(options))),
  )
    .addOption(out())
    .addOption(since())
    .addOption(basePath());

  command("analyze", "write the bundle alone", async (options) => printLines(closingLines(await analyze(options))))
    .addOption(out())
    .addOption(since());

  command("serve", "build, then serve the site on this machine", async (options) => {
    const served = await serve(options);
    await printLines([...closingLines(served), `Serving at ${served.url}`]);
  })
    .addOption(out())
    .addOption(since())
    .addOption(basePath())
    .option("--port <n>", "the port to listen on (default: any that is free)", wholeNumber(0, 65_535));

  withGroundingFlags(
    command("export", "print the graph", async (options) => {
      const graph = await loadGraph(options);
      for (const { file, line, message } of graph.warnings)
        warn(`warning: ${file}${line ? `:${line}` : ""}: ${message}`);
      await printLines(exportGraph(graph, options.format, options));
    }),
  ).addOption(new Option("--format <format>", "the output format").choices(EXPORT_FORMATS).default("jsonl"));

  addGateCommands(program);
  addQueryCommands(program);
  addReviewCommands(program);
  addInitCommand(program);
  return program;
}
