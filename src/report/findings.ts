import { plural } from "../insights/wording.ts";
import type { CheckResult } from "../model/diff.ts";
import { countsByLevel } from "../model/diff-wording.ts";
import { printable } from "./escape.ts";
import { sarifOf } from "./sarif.ts";

/** The result of `check`, for a terminal. Editors and CI logs make links of `file:line`. */
function checkText({ rules, findings, unread }: CheckResult): string[] {
  const lines = findings.flatMap(({ file, line, level, message, rule, reason, evidence = [] }) => [
    // A path of the repository's choosing must not start a line, where CI reads commands.
    `${level}: ${file}:${line}: ${message} [${rule}]`,
    ...evidence.map((hop) => `    at ${hop.file}:${hop.line} → ${hop.to}`),
    ...(reason ? [`    why: ${reason.trim().replace(/\s+/g, " ")}`] : []),
  ]);
  const result =
    rules === 0
      ? 'There are no "rules" in the config, so nothing was checked.'
      : `${plural(rules, "rule")}: ${countsByLevel(findings).join(", ") || "no violations"}.`;
  const gap =
    rules > 0 && unread.length > 0
      ? [`Not read in full, so not fully checked: ${plural(unread.length, "file")}, such as ${unread[0]}.`]
      : [];
  return [...lines, result, ...gap].map(printable);
}

export function formatCheck(result: CheckResult, format: "text" | "json" | "sarif" = "text"): string {
  if (format === "text") return checkText(result).join("\n");
  const blindSpots = result.unread.map((file) => ({ file, reason: "It was not read in full." }));
  return format === "sarif"
    ? sarifOf(result.findings, result.folder, blindSpots)
    : JSON.stringify({ schema: 1, ...result }, null, 2);
}
