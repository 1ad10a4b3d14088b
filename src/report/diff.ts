import type { DiffReport } from "../model/diff.ts";
import { diffMarkdown } from "./diff-markdown.ts";
import { sarifOf } from "./sarif.ts";

export const DIFF_FORMATS = ["markdown", "json", "sarif"] as const;
export type DiffFormat = (typeof DIFF_FORMATS)[number];

/** `maxBytes` shortens the Markdown. The other formats are always whole. */
export function formatDiff(
  report: DiffReport,
  format: DiffFormat = "markdown",
  options: { maxBytes?: number } = {},
): string {
  if (format === "markdown") return diffMarkdown(report, options.maxBytes);
  return format === "sarif"
    ? sarifOf(report.findings, report.folder, report.blindSpots)
    : JSON.stringify(report, null, 2);
}
