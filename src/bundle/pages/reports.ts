import { formatCount, plural } from "../../analysis/wording.ts";
import { meaningOfRule } from "../../model/rules.ts";
import { markdownText } from "../../report/escape.ts";
import type { CoverageReport, ResolutionReport, Tally, ValidationReport } from "../../views/reports/schema.ts";
import { LAYOUT } from "../layout.ts";
import { bullets, linksFrom, page, section, table } from "./markdown.ts";

const meaningOf = (rule: string): string => markdownText(meaningOfRule(rule));

const notice = ({ file, line, message }: ValidationReport["warnings"][number]): string =>
  markdownText(`${file}${line ? `:${line}` : ""}: ${message}`);

export function validationPage({ checks, warnings, approximations = [] }: ValidationReport): string[] {
  const failed = checks.filter((check) => check.failures.length > 0);
  return page([
    "# Validation",
    linksFrom(LAYOUT.validationPage).to("Overview", LAYOUT.overviewPage),
    `${checks.length - failed.length} of ${plural(checks.length, "check")} passed. ` +
      "They hold the bundle's records against each other, so a failure is a fault in archatlas.",
    table(["Check", "Records", "Result"], checks, ({ name, checked, failures }) => [
      markdownText(name),
      checked,
      failures.length > 0 ? "**failed**" : "passed",
    ]),
    ...failed.flatMap(({ name, failures }) =>
      section(`Failed: ${markdownText(name)}`, bullets(failures, markdownText)),
    ),
    ...section("Warnings", bullets(warnings, notice) || "Every manifest and setting was understood."),
    ...(approximations.length > 0 ? section("Approximations", bullets(approximations, notice)) : []),
  ]);
}

export function coveragePage(report: CoverageReport): string[] {
  const { parsed, partial, skipped, generated, gaps, otherFiles, unreached } = report;
  const links = linksFrom(LAYOUT.coveragePage);
  return page([
    "# Coverage",
    links.to("Overview", LAYOUT.overviewPage),
    `Of ${plural(parsed + partial + skipped, "source file")}: ${formatCount(parsed)} read in full, ` +
      `${formatCount(partial)} in part, ${formatCount(skipped)} skipped. Generated: ${formatCount(generated)}.`,
    ...section(
      "Skipped or partly read",
      table(["File", "Status", "Why"], gaps, ({ path, status, reason, problems }) => [
        status === "skipped" ? markdownText(path) : links.module(path, problems?.[0]?.line),
        status,
        markdownText(problems?.[0]?.message ?? reason ?? ""),
      ]),
    ),
    ...section(
      "Unreached modules",
      unreached.length > 0
        ? "No entry point or test imports these. They may be dead, or be loaded by name when the program runs."
        : "An entry point or a test reaches every module.",
      bullets(unreached, (path) => links.module(path)),
    ),
    ...section(
      "Files that are not source code",
      table(["Extension", "Files"], otherFiles, ({ extension, count }) => [markdownText(extension) || "none", count]),
    ),
  ]);
}

export function resolutionPage(report: ResolutionReport): string[] {
  const links = linksFrom(LAYOUT.resolutionPage);
  const tallies: [string, Tally][] = [
    ["Imports", report.imports],
    ["Calls", report.calls],
    ...(report.byLanguage.length > 1 ? report.byLanguage : []).flatMap(
      ({ language, imports, calls }): [string, Tally][] => [
        [`Imports in ${markdownText(language)}`, imports],
        [`Calls in ${markdownText(language)}`, calls],
      ],
    ),
  ];
  return page([
    "# Resolution",
    links.to("Overview", LAYOUT.overviewPage),
    table(["Sites", "Certain", "Possible", "Outside", "Unresolved"], tallies, ([label, tally]) => [
      label,
      tally.certain,
      tally.possible,
      tally.external,
      tally.unresolved,
    ]),
    `Not counted: ${plural(report.builtinCalls, "call")} of the languages' built-ins.`,
    ...section(
      "Imports that are not certain",
      table(
        ["Where", "Import", "Certainty", "Why"],
        report.doubtfulImports,
        ({ file, line, name, to, certainty, rule }) => [
          links.module(file, line),
          markdownText(name ?? to),
          certainty,
          meaningOf(rule),
        ],
      ) ?? "Every import is certain.",
    ),
    ...section(
      "Commonest unresolved calls",
      table(["Name", "Sites", "Declarations of that name", "First site"], report.unresolvedCalls, (call) => [
        markdownText(call.name),
        call.sites,
        call.candidates,
        links.module(call.file, call.line),
      ]),
      report.omittedNames ? `Not listed: ${plural(report.omittedNames, "rarer name")}.` : undefined,
    ),
    ...section(
      "Edges by rule",
      table(["Kind", "Rule", "Edges", "Meaning"], report.byRule, ({ kind, rule, edges }) => [
        kind,
        markdownText(rule),
        edges,
        meaningOf(rule),
      ]),
    ),
  ]);
}
