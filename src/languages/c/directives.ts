import { append } from "../../model/collections.ts";
import type { Binding, Parameter } from "../contract/facts.ts";
import { macroKey } from "../contract/linkage.ts";
import { firstEndingAfter } from "../shared/source-code.ts";
import { readSkipped } from "./skipped-tokens.ts";
import type { Directive, Token } from "./source/tokens.ts";
import { textValue } from "./types.ts";
import type { Walker } from "./walker.ts";

function include(w: Walker, { tokens, start, end, name }: Directive): void {
  const [first] = tokens;
  if (!first) return;
  const conditional = w.tokens.isConditional(start) || undefined;
  const [, open, specifier] = /^(["<])([^">\n]+)[">]/.exec(w.file.source.slice(first.start, first.start + 1000)) ?? [];
  w.listed.push({ start, end });
  if (!specifier) {
    w.out.import(
      { specifier: w.text({ start: first.start, end }), timing: "load", computed: true, conditional },
      start,
    );
    return;
  }
  const form = name === "include_next" ? "next" : open === "<" ? "angled" : undefined;
  const span = { start: first.start + 1, end: first.start + 1 + specifier.length };
  w.out.import({ specifier, timing: "load", form, conditional }, start, span);
}

function parametersOf(list: Token[]): Parameter[] {
  const parameters = list.flatMap(({ kind, text }, at): Parameter[] => {
    if (kind === "word") return [{ name: text, rest: list[at + 1]?.text === "..." ? "positional" : undefined }];
    return text === "..." && list[at - 1]?.kind !== "word" ? [{ name: "...", rest: "positional" }] : [];
  });
  // An argument may be empty.
  return parameters.length === 1 ? parameters.map((each) => ({ ...each, optional: true })) : parameters;
}

/** A macro with parameters is a function, and any other a constant. */
function define(w: Walker, directive: Directive): Binding | undefined {
  const { tokens, start, end } = directive;
  const [id, open] = tokens;
  if (id?.kind !== "word") return undefined;
  const close = open?.text === "(" && open.start === id.end ? tokens.findIndex(({ text }) => text === ")") : 0;
  const [head, body] = [tokens.slice(1, close + 1), tokens.slice(Math.max(close, 0) + 1)];
  const parameters = close > 0 ? parametersOf(head) : undefined;
  const written = { start, end: (head.at(-1) ?? id).end };
  const value = body[0] && !parameters ? { start: body[0].start, end } : undefined;
  const shown = w.signature((text) => text(written).replaceAll("\\\n", "\n"), value);
  const asWritten = (signature: string): string => signature.replace(/^#\s*/, "#").replace(" = ", " ");
  const listing = w.listing(
    id,
    directive,
    { signature: asWritten(shown.signature), bareSignature: shown.bareSignature && asWritten(shown.bareSignature) },
    { signatureHash: w.tokens.hash(head), bodyHash: w.tokens.hash(body) },
  );
  const kind = parameters ? "function" : "constant";
  const declaration = w.out.declare({
    name: id.text,
    kind,
    parameters,
    traits: ["macro"],
    listing: Object.assign(listing, { tag: "macro" }),
  });
  const [only] = body;
  const text = body.length === 1 && only?.kind === "text" ? /^"([^\\]*)"$/.exec(only.text)?.[1] : undefined;
  const binding: Binding = { name: macroKey(id.text), declaration, at: end, private: !w.file.isHeader || undefined };
  if (text !== undefined && !parameters) binding.value = textValue(text);
  w.out.bind(0, binding);
  const names = { own: id.text, parameters: new Set(parameters?.map(({ name }) => name)) };
  w.within({ owner: declaration }, () => readSkipped(w, { tokens: body, role: "code" }, names));
  return binding;
}

/** Reads a file's includes and macros, in every branch that some build may have. */
export function readDirectives(w: Walker): void {
  const { directives, conditions } = w.file;
  const { dead, runs, guards } = conditions;
  const termsAt = (offset: number): string =>
    w.tokens.isConditional(offset) ? `${runs[firstEndingAfter(runs, offset)]?.terms}` : "";
  const defined = new Map<string, Binding[]>();
  for (const directive of directives) {
    const { name, start, tokens } = directive;
    if ((dead[firstEndingAfter(dead, start)]?.start ?? Infinity) <= start) continue;
    if (/^(include(_next)?|import)$/.test(name)) include(w, directive);
    else if (name === "define" && !guards.has(directive)) {
      const binding = define(w, directive);
      if (binding) append(defined, `${tokens[0]?.text} ${termsAt(start)}`, binding);
    } else if (name === "undef") {
      // Under another condition than the definition's, it may not happen.
      const key = `${tokens[0]?.text} ${termsAt(start)}`;
      for (const binding of defined.get(key) ?? []) binding.until = start;
      defined.delete(key);
    }
  }
}
