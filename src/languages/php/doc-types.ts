import type { TypeExpr } from "../contract/facts.ts";
import { UNKNOWN_TYPE } from "../shared/static-types.ts";
import type { Walker } from "./walker.ts";

const LONGEST_TYPE = 500;
const SCALAR = /^(int|integer|float|double|string|bool|boolean|resource|scalar|numeric)$/;
const LIST = /^((non-empty-)?(array|list)|iterable|\\(traversable|iterator|generator))$/;

export const listOf = (element: TypeExpr): TypeExpr => ({ is: "container", shape: "list", args: [element] });

/** The type that one word stands for, in code or in a doc block. */
export function typeNamed(w: Walker, written: string, at: number): TypeExpr {
  const word = written.toLowerCase();
  if (/^(null|void|never|false|true)$/.test(word)) return { is: "nothing" };
  if (SCALAR.test(word)) return { is: "builtin" };
  if (word === "static" || word === "$this" || (word === "self" && w.context.type?.isTrait)) return { is: "self" };
  const isClass =
    /^[\\\p{L}_][\\\p{L}\d_]*$/u.test(word) && !/^(array|list|iterable|mixed|object|callable)$/.test(word);
  return isClass && !w.docNames.has(written) ? { is: "named", name: w.classNamed(written, at) } : UNKNOWN_TYPE;
}

/** Splits at the separators that stand outside all brackets. */
function split(text: string, separator: RegExp): string[] {
  const parts = [""];
  let depth = 0;
  for (const char of text) {
    if ("<({[".includes(char)) depth++;
    else if (">)}]".includes(char)) depth--;
    if (depth === 0 && separator.test(char)) parts.push("");
    else parts[parts.length - 1] += char;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

function parse(w: Walker, text: string, at: number): TypeExpr {
  for (const [is, separator] of [
    ["union", /\|/],
    ["intersection", /&/],
  ] as const) {
    const parts = split(text, separator);
    if (parts.length > 1) return { is, of: parts.map((part) => parse(w, part, at)) };
  }
  if (text.startsWith("?")) return parse(w, text.slice(1), at);
  if (text.endsWith("[]")) return listOf(parse(w, text.slice(0, -2), at));
  if (text.startsWith("(") && text.endsWith(")")) return parse(w, text.slice(1, -1), at);
  const [, name = text, args] = /^([^<]+)<(.*)>$/s.exec(text) ?? [];
  if (args === undefined || !LIST.test(name.toLowerCase())) return typeNamed(w, name, at);
  // A key's type comes before the value's.
  const [first = "", second = first] = split(args, /,/);
  return listOf(parse(w, second, at));
}

/** The type that the doc block before `at` gives with a tag. It names classes without using them, and may be wrong. */
export function docType(
  w: Walker,
  at: number,
  tag: "var" | "param" | "return",
  variable?: string,
): TypeExpr | undefined {
  for (const [, rest = ""] of w.docs.get(at)?.matchAll(new RegExp(`@(?:psalm-|phpstan-)?${tag}[ \\t]+(.+)`, "g")) ??
    []) {
    const [type, next = ""] = split(rest.slice(0, LONGEST_TYPE).replace(/\s*\|\s*/g, "|"), /\s/);
    const named = /^&?(?:\.\.\.)?(\$[\p{L}\d_]+)/u.exec(next)?.[1];
    if (type && (tag === "return" || named === variable || (tag === "var" && !named)))
      return { is: "hinted", of: parse(w, type, at) };
  }
  return undefined;
}

export const docNamesIn = (docs: Iterable<string | undefined>): Set<string> =>
  new Set(
    [...docs].flatMap((doc = "") =>
      [...doc.matchAll(/@(?:psalm-|phpstan-)?(?:template(?:-co\w+)?|(?:import-)?type)\s+(\w+)/g)].map(
        ([, name = ""]) => name,
      ),
    ),
  );
