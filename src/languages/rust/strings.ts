import type { Expr } from "../contract/facts.ts";
import { LITERAL, sample, stringLiteral, UNKNOWN } from "../shared/facts-builder.ts";

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", "0": "" };
const ESCAPE = /\\(?:\r?\n\s*|x([0-7][\da-fA-F])|u\{([\da-fA-F]{1,5})\}|(.))/g;

/** The value of a string as it is written, raw or not. */
export function stringOf(written: string): Expr {
  const body = written.slice(written.indexOf('"') + 1, written.lastIndexOf('"'));
  if (/^[bc]?r/.test(written)) return stringLiteral(body);
  return stringLiteral(
    body.replace(ESCAPE, (_, byte?: string, point?: string, char?: string) => {
      const code = byte ?? point;
      return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (ESCAPES[char ?? ""] ?? char ?? "");
    }),
  );
}

/** What `format!` makes of its arguments, and of the variables that its text names. */
export function formatOf([format, ...rest]: Expr[], scope: number): Expr {
  if (format?.is !== "literal" || typeof format.value !== "string") return LITERAL;
  const pieces = format.value.split(/(\{\{|\}\}|\{[^{}]*\})/);
  // Arguments that no `{}` takes are given by name, and such a name hides a variable.
  const hasNamed = rest.length > pieces.filter((piece) => /^\{(:.*)?\}$/.test(piece)).length;
  let next = 0;
  const parts = pieces.map((piece, at): Expr => {
    if (at % 2 === 0) return stringLiteral(piece);
    if (piece === "{{" || piece === "}}") return stringLiteral(piece.slice(1));
    const [name = "", layout] = piece.slice(1, -1).split(":");
    const given = /^\d*$/.test(name) ? rest[name ? Number(name) : next++] : undefined;
    if (layout) return UNKNOWN;
    return given ?? (name && !hasNamed ? { is: "name", name, scope } : UNKNOWN);
  });
  return { is: "template", parts: sample(parts) };
}
