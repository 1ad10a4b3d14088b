import { type Command, Option } from "commander";
import {
  CHECK_FORMATS,
  type CheckFormat,
  type CheckResult,
  check,
  DIFF_FORMATS,
  type DiffFormat,
  type DiffOptions,
  type DiffReport,
  diff,
  FAIL_LEVELS,
  type FailLevel,
  type Finding,
  failsGate,
  formatCheck,
  formatDiff,
  listGaps,
  unseenBy,
} from "../index.ts";
import { wholeNumber, withRepoFlags } from "./options.ts";
import { printLines, showProgress, warn } from "./terminal.ts";

const GATE_FAILED = 1;

type Flags = Omit<DiffOptions, "base"> & {
  repo: string;
  format: DiffFormat;
  failOn: FailLevel;
  testsOnly?: boolean;
  full?: boolean;
};

function gateCommand(program: Command, name: string, summary: string, formats: readonly string[]): Command {
  return withRepoFlags(program.command(name).description(summary))
    .addOption(new Option("--format <format>", "the output format").choices(formats).default(formats[0]))
    .addOption(
      new Option("--fail-on <level>", "the lowest level of finding that ends with status 1")
        .choices(FAIL_LEVELS)
        .default("error"),
    );
}

/** Prints the gaps on standard error, for the formats whose output is read by a program and not by a person. */
function warnOfGaps(report: DiffReport | CheckResult): void {
  for (const line of listGaps(unseenBy(report), "the JSON report")) warn(`warning: ${line}`);
}

function setExitStatus(findings: Finding[], failOn: FailLevel): void {
  if (failsGate(findings, failOn)) process.exitCode = GATE_FAILED;
}

/** `diff` and `check`: the commands whose findings can fail a build. */
export function addGateCommands(program: Command): void {
  gateCommand(program, "diff", "tell what a change does, and what it can break", DIFF_FORMATS)
    .argument("<base>", "the branch or commit that the change is to go into")
    .argument("[head]", "the change (default: the working tree)")
    .option("--depth <n>", "how many steps impact follows (default: 3)", wholeNumber(1, 100))
    .option("--full", "print the whole report, and not the short comment")
    .option("--no-merge-base", "compare with BASE itself, and not with where the two diverged")
    .addOption(
      new Option("--rules-from <side>", "whose config judges the change").choices(["head", "base"]).default("head"),
    )
    .addOption(
      new Option("--tests-only", "print the test files to run, one a line, and end with status 0").conflicts("format"),
    )
    .action(async (base: string, head: string | undefined, flags: Flags) => {
      const report = await diff({ ...flags, dir: flags.repo, base, head, onProgress: showProgress });
      if (flags.testsOnly || flags.format !== "markdown") warnOfGaps(report);
      if (flags.testsOnly) {
        if (unseenBy({ ...report, peers: [] }).length > 0) warn("warning: The list of tests may be short.");
        // A runner would take a leading dash for an option.
        return printLines(report.tests.map((path) => path.replace(/^(?=[-:])/, "./")));
      }
      await printLines([formatDiff(report, flags.format, { short: !flags.full })]);
      setExitStatus(report.findings, flags.failOn);
    });

  gateCommand(program, "check", "hold the architecture rules against the graph", CHECK_FORMATS).action(
    async (flags: Omit<Flags, "format"> & { format: CheckFormat }) => {
      const result = await check({ ...flags, dir: flags.repo, onProgress: showProgress });
      if (flags.format !== "text") warnOfGaps(result);
      await printLines([formatCheck(result, flags.format)]);
      setExitStatus(result.findings, flags.failOn);
    },
  );
}
