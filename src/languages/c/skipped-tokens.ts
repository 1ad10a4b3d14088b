import type { Expr } from "../contract/facts.ts";
import { ARROW } from "../contract/linkage.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { ATTRIBUTES, BUILTIN_TYPES, CLASS_KEYS, IGNORED, KEYWORDS } from "./source/keywords.ts";
import type { SkippedTokens } from "./source/masked-source.ts";
import type { Walker } from "./walker.ts";

/** The names that mean something else in a macro's body. */
export interface MacroNames {
  own: string;
  parameters: ReadonlySet<string>;
}

const isSyntax = (word: string): boolean =>
  KEYWORDS.has(word) ||
  ATTRIBUTES.has(word) ||
  IGNORED.test(word) ||
  /^(defined|__VA_(ARGS|OPT)__|(__)?(asm|typeof)(__)?|__has_\w+)$/.test(word);

/** Finds the calls and names among tokens that were not parsed. Only a macro at their start is sure to be one. */
export function readSkipped(w: Walker, { tokens, role }: SkippedTokens, macro?: MacroNames): void {
  const { owner } = w.context;
  let last: Expr = UNKNOWN;
  for (const [at, { kind, text, start }] of tokens.entries()) {
    const [before, after] = [tokens[at - 1]?.text ?? "", tokens[at + 1]?.text];
    if (kind !== "word" || isSyntax(text) || macro?.parameters.has(text) || /^##?$/.test(before) || after === "##") {
      if (!/^(\.|->|::)$/.test(text)) last = (text === "this" && w.context.self) || UNKNOWN;
      continue;
    }
    const isCalled = after === "(";
    const outermost: Expr = { is: "namespace", prefix: "" };
    if (before === "." || before === "->")
      last = { is: "member", of: before === "." ? last : { is: "pointee", of: last, operator: ARROW }, name: text };
    else if (before === "::")
      last = {
        is: "member",
        of: /^[\w>]/.test(tokens[at - 2]?.text ?? "") ? { is: "in", space: "type", of: last } : outermost,
        name: text,
      };
    // A macro is not expanded within itself.
    else if (text === macro?.own) last = { is: "member", of: outermost, name: text };
    else
      last = macro
        ? { is: "name", name: text, scope: w.context.scope, called: isCalled || undefined }
        : w.name(text, start, isCalled);
    if (after === "::") continue;
    const unparsed = (at > 0 && role !== "condition") || role === "code" || undefined;
    const isDeclared = BUILTIN_TYPES.has(before) || (tokens[at - 1]?.kind === "word" && !isSyntax(before));
    if (isCalled && !isDeclared && (role === "invocation" || role === "code"))
      w.out.call(
        { kind: "call", target: last, name: text, owner, args: [{ value: UNKNOWN, spread: true }], unparsed },
        start,
      );
    else w.out.mention(CLASS_KEYS.has(before) ? "type" : "reference", last, text, start, owner, unparsed);
  }
}
