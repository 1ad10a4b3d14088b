import { appendFileSync } from "node:fs";
import { posix } from "node:path";
import { type AnnotationProperties, error, notice, warning } from "@actions/core";
import { type DiffReport, type Finding, formatDiff, listGaps, unseenBy, verdictOf } from "archatlas";
import { failureSummary, inert, log, shorten, verbatim } from "./text.ts";

const ANNOTATORS = { error, warning, notice };
type Severity = keyof typeof ANNOTATORS;

const SEVERITIES = { error: "error", warning: "warning", note: "notice" } satisfies Record<Finding["level"], Severity>;

/** GitHub drops a step's further annotations, cuts longer messages, and rejects a larger summary whole. */
const LIMITS = { annotationsOfOneSeverity: 10, message: 4096, title: 255, summaryBytes: 1024 * 1024 };

/** What people see of the step: its annotations and its job summary. */
export class Feedback {
  readonly #annotated: Record<Severity, number> = { error: 0, warning: 0, notice: 0 };
  readonly #remarks: string[] = [];
  #report: DiffReport | undefined;

  /** For the log and the summary. Only the detail may hold someone else's text, such as a name from the repository. */
  remark(sentence: string, detail?: string): void {
    log(detail ? `${sentence}\n${detail}` : sentence);
    this.#remarks.push(`${sentence}\n\n`);
    if (detail) this.#remarks.push(verbatim(detail));
  }

  /** The same, as an annotation. */
  tell(severity: "warning" | "notice", sentence: string, detail?: string): void {
    this.#annotate(severity, detail ? `${sentence}\n${detail}` : sentence, { title: "archatlas" });
    this.#remarks.push(`> [!${severity === "notice" ? "NOTE" : "WARNING"}]\n> ${sentence}\n\n`);
    if (detail) this.#remarks.push(verbatim(detail));
  }

  fail(message: string): void {
    process.exitCode = 1;
    this.#annotate("error", message, { title: "archatlas" });
    this.#remarks.push(failureSummary(message));
  }

  show(report: DiffReport): void {
    this.#report = report;
    log(verdictOf(report));
    // The summary has them within the report. This shows them on the run's page too, where there may be no comment.
    const unseen = listGaps(unseenBy(report), "the job summary");
    if (unseen.length > 0)
      this.#annotate("warning", ["The report could not see everything:", ...unseen].join("\n"), { title: "archatlas" });
  }

  /** Findings are annotated last, so that they cannot crowd out what the step has to say of itself. */
  finish(): void {
    const report = this.#report;
    if (report) this.#annotateFindings(report);
    const remarks = this.#remarks.join("");
    const maxBytes = LIMITS.summaryBytes - Buffer.byteLength(remarks) - 2;
    const summary = report ? `${formatDiff(report, "markdown", { maxBytes })}\n\n${remarks}` : remarks;
    if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, summary);
  }

  #annotateFindings({ findings, folder }: DiffReport): void {
    for (const { level, rule, message, reason, file: inFolder, line } of findings) {
      const file = posix.join(folder, inFolder);
      const title = shorten(inert(`archatlas: ${rule}`), LIMITS.title);
      const text = reason ? `${message}\n${reason}` : message;
      // A path that holds a command cannot be a property: made harmless, it would name no file.
      const annotated = file.includes("##[")
        ? this.#annotate(SEVERITIES[level], `${file}:${line}: ${text}`, { title })
        : this.#annotate(SEVERITIES[level], text, { title, file, startLine: line });
      if (!annotated) log(`${level}: ${file}:${line}: ${message}`);
    }
  }

  #annotate(severity: Severity, message: string, properties: AnnotationProperties): boolean {
    if (this.#annotated[severity]++ >= LIMITS.annotationsOfOneSeverity) return false;
    ANNOTATORS[severity](shorten(inert(message), LIMITS.message), properties);
    return true;
  }
}
