import type { Expr } from "../contract/facts.ts";
import { sample, stringLiteral, UNKNOWN } from "../shared/facts-builder.ts";

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", "\n": "", "\\": "\\", "'": "'", '"': '"' };

/** What a run of a string's characters means, given the prefix and quote that open the string. */
export function contentOf(written: string, opening: string): string {
  const text = /f/i.test(opening) ? written.replace(/\{\{|\}\}/g, (pair) => pair.slice(1)) : written;
  return /r/i.test(opening) ? text : text.replace(/\\([\s\S])/g, (whole, char: string) => ESCAPES[char] ?? whole);
}

/** `"/users/%s" % id`, where the format is written out. */
export function percentFormat(format: Expr, given: Expr): Expr | undefined {
  if (format.is !== "literal" || typeof format.value !== "string") return undefined;
  const values = given.is === "tuple" ? [...given.items] : [given];
  const parts = format.value.split(/(%(?:\(\w+\))?[-+ #\d.]*[a-zA-Z%])/).map((piece, at): Expr => {
    if (at % 2 === 0 || piece === "%%") return stringLiteral(at % 2 === 0 ? piece : "%");
    return piece.startsWith("%(") ? UNKNOWN : (values.shift() ?? UNKNOWN);
  });
  return { is: "template", parts: sample(parts) };
}
