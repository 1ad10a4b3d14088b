import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setOutput } from "@actions/core";
import { type BuildResult, type DiffReport, type Finding, formatDiff, type JoinResult, verdictOf } from "archatlas";

function setOutputs(outputs: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(outputs)) setOutput(name, value);
}

export function outputSite(site: BuildResult | JoinResult): void {
  setOutputs({ site: site.siteDir, "base-path": site.basePath });
  if ("contentDir" in site) setOutput("bundle", site.contentDir);
}

export function outputReport(report: DiffReport, out: string): void {
  mkdirSync(out, { recursive: true });
  const written = (name: string, text: string): string => {
    writeFileSync(join(out, name), text);
    return join(out, name);
  };
  const count = (level: Finding["level"]): number => report.findings.filter((each) => each.level === level).length;
  setOutputs({
    report: written("archatlas-report.md", formatDiff(report, "markdown")),
    "report-json": written("archatlas-report.json", formatDiff(report, "json")),
    "report-sarif": written("archatlas-report.sarif", formatDiff(report, "sarif")),
    verdict: verdictOf(report),
    changes: report.changes.length,
    impacted: report.impact.length,
    errors: count("error"),
    warnings: count("warning"),
    notes: count("note"),
    tests: JSON.stringify(report.tests),
    "tests-file": written("archatlas-tests.txt", report.tests.map((path) => `${path}\0`).join("")),
  });
}
