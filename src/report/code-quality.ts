import { createHash } from "node:crypto";
import type { Finding, Level } from "../model/diff.ts";
import { joinPath } from "../model/paths.ts";
import type { Gap } from "../model/warnings.ts";

const SEVERITIES: Record<Level, string> = { error: "major", warning: "minor", note: "info" };

const GAP_RULE = "analysis-gap";

/** The format has no place for what was not seen, and an empty list would read as "all clear". */
const asFinding = ({ file, line = 1, message }: Gap): Finding => ({
  rule: GAP_RULE,
  level: "note",
  file,
  line,
  message: `archatlas could not see everything here. ${message}`,
  // A parser's message may name a line, which moves.
  fingerprint: `${GAP_RULE}\0${file}\0${message.replace(/\d+/g, "")}`,
});

/** Findings as a GitLab Code Quality report. `folder` is where the analysed folder lies in its repository. */
export function codeQualityOf(findings: Finding[], folder: string, gaps: Gap[]): string {
  const times = new Map<string, number>();
  // GitLab shows one entry for each fingerprint, over the reports of all a pipeline's jobs.
  const distinct = (fingerprint: string): string => {
    const nth = (times.get(fingerprint) ?? 0) + 1;
    times.set(fingerprint, nth);
    return createHash("sha256").update(`${folder}\0${fingerprint}\0${nth}`).digest("hex").slice(0, 32);
  };
  const entries = [...findings, ...gaps.map(asFinding)].map((finding) => ({
    description: finding.reason ? `${finding.message} ${finding.reason.trim()}` : finding.message,
    check_name: finding.rule,
    fingerprint: distinct(finding.fingerprint),
    severity: SEVERITIES[finding.level],
    location: { path: joinPath(folder, finding.file), lines: { begin: finding.line } },
  }));
  return JSON.stringify(entries, null, 2);
}
