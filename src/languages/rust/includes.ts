import type { Expr } from "../contract/facts.ts";
import type { Span } from "../shared/facts-builder.ts";
import type { SyntaxNode } from "../shared/syntax.ts";
import { stringOf } from "./strings.ts";
import type { Walker } from "./walker.ts";

export const INCLUDING = /^include(_str|_bytes)?$/;

const TEXT = /r#*"[^"]*"#*|"(?:[^"\\]|\\.)*"/g;
const PACKAGE_FOLDER = /^\s*concat!\s*\(\s*env!\s*\(\s*"CARGO_MANIFEST_DIR"\s*\)/;

/** The path that a literal spells, or a `concat!` of literals. Nothing if it has any other part. */
function pathIn(written: string): string | undefined {
  if (!/^\s*(concat!)?[\s(),]*$/.test(written.replace(TEXT, ""))) return undefined;
  const parts = [...written.matchAll(TEXT)].map(([text]) => stringOf(text));
  return parts.map((part) => (part.is === "literal" ? part.value : "")).join("");
}

/** Imports the file that `include!`, `include_str!` or `include_bytes!` names. `given` is inside its brackets. */
export function include(w: Walker, macro: string, given: Span): void {
  const written = w.text(given);
  const start = PACKAGE_FOLDER.exec(written)?.[0];
  const path = pathIn(written.slice(start?.length));
  const form = `${macro === "include" ? "include" : "embed"}${start ? "-from-package" : ""}`;
  const specifier = path?.replace(start ? /^\// : /^$/, "") ?? written.replace(/\s+/g, " ").trim();
  const index = w.out.import(
    { specifier, form, timing: "load", direct: true, computed: path === undefined || undefined },
    given.start,
  );
  const of: Expr = { is: "import", import: index };
  if (macro === "include" && w.context.scope === w.context.module.scope) w.out.wildcard(w.context.scope, { of });
}

/** `#[doc = include_str!("…")]` makes a file documentation, whose examples are tests. */
export function includeInAttribute(w: Walker, attribute: SyntaxNode): void {
  const found = /\binclude_str!\s*\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)/d.exec(w.text(attribute));
  const [start, end] = found?.indices?.[1] ?? [];
  if (start !== undefined && end !== undefined)
    include(w, "include_str", { start: attribute.start + start, end: attribute.start + end });
}
