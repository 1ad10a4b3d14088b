import { once } from "node:events";
import type { Progress } from "../questions.ts";

const CLEAR_LINE = "\r\x1b[2K";

/** One line that is rewritten as the work goes on. In a pipe or a log, nothing. */
export function showProgress({ message }: Progress): void {
  if (process.stderr.isTTY) process.stderr.write(`${CLEAR_LINE}${message}…`);
}

function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

/** Names from a repository could hold escape sequences, or start a line as a CI command does. */
export function warn(message: string): void {
  clearProgress();
  process.stderr.write(`${message.replace(/[^\P{Cc}\n]/gu, "\ufffd").replace(/^(\s*):(?=:)/gm, "$1\u02d0")}\n`);
}

/** Writes many lines at the pace of whoever reads them. */
export async function printLines(lines: Iterable<string>): Promise<void> {
  clearProgress();
  let chunk = "";
  for (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < 65_536) continue;
    if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
    chunk = "";
  }
  process.stdout.write(chunk);
}
