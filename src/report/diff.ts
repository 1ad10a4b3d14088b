import type { DiffReport } from "../model/diff.ts";
import { codeQualityOf } from "./code-quality.ts";
import { diffComment } from "./diff-comment.ts";
import { diffMarkdown } from "./diff-markdown.ts";
import { unseenBy } from "./gaps.ts";
import { sarifOf } from "./sarif.ts";

export const DIFF_FORMATS = ["markdown", "json", "sarif", "gitlab"] as const;
export type DiffFormat = (typeof DIFF_FORMATS)[number];

/** `short` gives the Markdown as a comment of one screen, and `maxBytes` shortens it. The other formats are always whole. */
export function formatDiff(
  report: DiffReport,
  format: DiffFormat = "markdown",
  options: { maxBytes?: number; short?: boolean } = {},
): string {
  if (format === "markdown") return (options.short ? diffComment : diffMarkdown)(report, options.maxBytes);
  if (format === "json") return JSON.stringify(report, null, 2);
  return (format === "sarif" ? sarifOf : codeQualityOf)(report.findings, report.folder, unseenBy(report));
}
