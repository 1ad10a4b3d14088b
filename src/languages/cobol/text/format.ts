/** `fixed` has code in columns 8 to 72, `variable` from column 8 on, and `free` anywhere. */
export type Format = "fixed" | "variable" | "free";

export const INDICATOR = 6;
export const RIGHT_MARGIN = 72;
const CARD = 80;

/** The compiler's options, which may start in any column. */
export const OPTIONS = /^(?:\d{6})? *(?:CBL|PROCESS) +[A-Z]/i;

const SOURCE_FORMAT = /^(?:>>\s*SOURCE(?:\s+FORMAT)?(?:\s+IS)?\s+|(?:\$|>>)\s*SET\b.*?\bSOURCE-?FORMAT\W*)(\w+)/i;

/** The format that a directive switches to. */
export function formatSetBy(directive: string): Format | undefined {
  const name = SOURCE_FORMAT.exec(directive.slice(0, 200))?.[1]?.toLowerCase();
  return name === undefined || name === "fixed" || name === "free" ? name : "variable";
}

const onlyFitsFixed = (line: string): boolean => /^\d{6}|^(?! *\*>)[^\t]{6}(?:\*(?!>)|\/|- )/.test(line);

function onlyFitsFree(line: string): boolean {
  if (/^ {0,5}(?:copy|select|move|call|exec|if|go|add|set|read|open|fd) \S/i.test(line)) return true;
  if (/^ {7}|^ {0,6}\t|^\s*(?:$|>>|\$|[<=>|]{7})/.test(line) || OPTIONS.test(line)) return false;
  return /^.{6}[^\s*/Dd$-]|^ {0,5}\*>|^ {0,4}\d\d {1,2}[a-z:]|^ *[a-z][\w-]*\.\s*$/i.test(line);
}

/** Compilers take the format from an option that the source need not show, so the lines vote. */
export function guessFormat(lines: string[]): Format {
  let [fixed, free, wide, cards] = [0, 0, 0, 0];
  for (const line of lines) {
    if (onlyFitsFixed(line)) fixed++;
    else if (onlyFitsFree(line)) free++;
    if (line[INDICATOR] === "-") cards++;
    if (line.length <= RIGHT_MARGIN || line[INDICATOR] !== " " || line.includes("\t")) continue;
    const code = (line.split("*>")[0] ?? "").trimEnd();
    const beyond = code.slice(RIGHT_MARGIN);
    if (code.length === CARD && /^\S+\d$/.test(beyond)) cards++;
    // A remark beyond the margin stands apart from the code.
    else if (
      !code.slice(RIGHT_MARGIN - 2, RIGHT_MARGIN + 2).includes("  ") &&
      (code.length > CARD || beyond.endsWith("."))
    )
      wide++;
  }
  if (free > fixed) return "free";
  return wide > cards ? "variable" : "fixed";
}
