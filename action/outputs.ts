import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setOutput } from "@actions/core";
import {
  type BuildResult,
  type DiffFormat,
  type DiffReport,
  type Finding,
  formatDiff,
  type JoinResult,
  type SystemResult,
  verdictOf,
  withoutWorkflowCommands,
} from "archatlas";

function setOutputs(outputs: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(outputs)) setOutput(name, value);
}

export function outputSite(site: BuildResult | JoinResult | SystemResult): void {
  setOutputs({ site: site.siteDir, "base-path": site.basePath });
  if ("contentDir" in site) setOutput("bundle", site.contentDir);
}

export function outputReport(report: DiffReport, out: string): void {
  mkdirSync(out, { recursive: true });
  const written = (name: string, text: string): string => {
    writeFileSync(join(out, name), text);
    return join(out, name);
  };
  // A later step may well print a report, or the list of tests.
  const formatted = (format: DiffFormat): string => withoutWorkflowCommands(formatDiff(report, format));
  const count = (level: Finding["level"]): number => report.findings.filter((each) => each.level === level).length;
  setOutputs({
    report: written("archatlas-report.md", formatted("markdown")),
    "report-json": written("archatlas-report.json", formatted("json")),
    "report-sarif": written("archatlas-report.sarif", formatted("sarif")),
    verdict: verdictOf(report),
    changes: report.changes.length,
    impacted: report.impact.length,
    errors: count("error"),
    warnings: count("warning"),
    notes: count("note"),
    tests: withoutWorkflowCommands(JSON.stringify(report.tests)),
    "tests-file": written("archatlas-tests.txt", report.tests.map((path) => `${path}\0`).join("")),
  });
}
