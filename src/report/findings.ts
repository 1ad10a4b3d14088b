import { plural } from "../analysis/wording.ts";
import type { CheckResult, Finding } from "../model/diff.ts";
import { countOfGaps } from "../model/warnings.ts";
import { codeQualityOf } from "./code-quality.ts";
import { printable } from "./escape.ts";
import { listGaps, unseenBy } from "./gaps.ts";
import { sarifOf } from "./sarif.ts";
import { countsByLevel } from "./wording/diff.ts";

/** The result of `check`, for a terminal. Editors and CI logs make links of `file:line`. */
function checkText({ rules, findings: all, unread, warnings = [] }: CheckResult): string[] {
  // These are no violations, and there can be hundreds.
  const isUnchecked = ({ rule, level }: Finding): boolean => rule === "unchecked-use" && level === "note";
  const [findings, unchecked] = [all.filter((each) => !isUnchecked(each)), all.filter(isUnchecked)];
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
  const unreadFiles =
    rules > 0 && unread.length > 0
      ? [`Not read in full, so not fully checked: ${plural(unread.length, "file")}, such as ${unread[0]}.`]
      : [];
  const listed = listGaps(warnings, '"archatlas warnings"').map((line) => `  - ${line}`);
  const gaps = warnings.length > 0 ? [`${countOfGaps(warnings)}, where a violation could hide:`, ...listed] : [];
  const unseen = listGaps(unchecked, "--format json").map((line) => `  - ${line}`);
  if (unseen.length > 0) unseen.unshift(`${plural(unchecked.length, "place")} where a rule could not see:`);
  return [...lines, result, ...unseen, ...unreadFiles, ...gaps].map(printable);
}

export const CHECK_FORMATS = ["text", "json", "sarif", "gitlab"] as const;
export type CheckFormat = (typeof CHECK_FORMATS)[number];

export function formatCheck(result: CheckResult, format: CheckFormat = "text"): string {
  if (format === "text") return checkText(result).join("\n");
  if (format === "json") return JSON.stringify({ schema: 1, ...result }, null, 2);
  return (format === "sarif" ? sarifOf : codeQualityOf)(result.findings, result.folder, unseenBy(result));
}
