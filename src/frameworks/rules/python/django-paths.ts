import { HOLE } from "../../text.ts";

/** The end of the group or class of characters that opens at `start`. */
function closing(pattern: string, start: number): number {
  let [depth, inClass] = [0, false];
  for (let at = start; at < pattern.length; at++) {
    const char = pattern[at];
    if (char === "\\") at++;
    else if (inClass) inClass = char !== "]";
    else if (char === "[") inClass = true;
    else if (char === "(") depth++;
    else if (char === ")") depth--;
    if (depth === 0 && !inClass) return at;
  }
  return pattern.length;
}

/** The path that a `re_path` pattern spells. What is optional is left out, and what is no plain path is a hole. */
export function pathOfPattern(written: string): string {
  const pattern = written.replace(/^\^|(\$|\\Z)$/g, "");
  let [path, unnamed] = ["", 0];
  for (let at = 0; at < pattern.length; at++) {
    const end = "([\\".includes(pattern[at] as string) ? closing(pattern, at) : at;
    const piece = pattern.slice(at, end + 1);
    const repeat = /^([?*+]|\{[\d,]+\})\??/.exec(pattern.slice(end + 1))?.[0] ?? "";
    at = end + repeat.length;
    const name = /^\(\?P<(\w+)>/.exec(piece)?.[1];
    if (name) path += `{${name}}`;
    else if (repeat === "?" || /^\(\?[!=<]/.test(piece)) continue;
    else if (piece.startsWith("(?:")) path += pathOfPattern(piece.slice(3, -1));
    else if (piece === "." && repeat) path += "{*}";
    else if (/^([([]|\\\w)/.test(piece)) path += `{arg${++unnamed}}`;
    else path += repeat || piece === "|" ? HOLE : piece.replace(/^\\/, "");
  }
  return path;
}
