import { once } from "node:events";
import { type Progress, progressLog, withoutWorkflowCommands } from "../questions.ts";

const CLEAR_LINE = "\r\x1b[2K";

const logProgress = progressLog(warn);

/** In a terminal, one line that is rewritten as the work goes on. In a pipe or a log, a line now and then. */
export function showProgress(progress: Progress): void {
  if (process.stderr.isTTY) process.stderr.write(`${CLEAR_LINE}${progress.message}…`);
  else logProgress(progress);
}

function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

/** Names from a repository could hold escape sequences, or the commands of a CI runner. */
export function warn(message: string): void {
  clearProgress();
  process.stderr.write(`${withoutWorkflowCommands(message.replace(/[^\P{Cc}\n]/gu, "\ufffd"))}\n`);
}

/** Writes many lines at the pace of whoever reads them. */
export async function printLines(lines: Iterable<string>): Promise<void> {
  clearProgress();
  // Anywhere else, source and paths are printed exactly.
  const inWorkflow = process.env.GITHUB_ACTIONS === "true";
  let chunk = "";
  for (const line of lines) {
    chunk += `${inWorkflow ? withoutWorkflowCommands(line) : line}\n`;
    if (chunk.length < 65_536) continue;
    if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
    chunk = "";
  }
  process.stdout.write(chunk);
}
