import type { Expr, Use } from "../contract/facts.ts";
import { forTracing, LITERAL, NOTHING, sample, UNKNOWN } from "../shared/facts-builder.ts";
import { blank } from "../shared/lines.ts";
import { child, childOfType, hashNodes, type SyntaxNode } from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { INCLUDING, include } from "./includes.ts";
import { defineMacro, macroNamed, writtenMacro } from "./macro-scope.ts";
import { pathOf, segmentsOf } from "./paths.ts";
import { STANDARD_MACROS } from "./standard.ts";
import { formatOf } from "./strings.ts";
import { scanTokens } from "./token-scan.ts";
import type { Handlers, Walker } from "./walker.ts";

const DEEPEST = 12;

/** Their arguments look like code, but are not run where they stand. */
const QUOTING = new Set(words("stringify cfg quote quote_spanned parse_quote parse_quote_spanned"));
const FORMATTING = /^(e?print(ln)?|write(ln)?|format(_args)?|panic|bail|anyhow|error|warn|info|debug|trace)$/;
const DIVERGING = new Set(words("panic unreachable todo unimplemented bail"));

/** Parses a piece of the file between some other text, so that its nodes keep their offsets. */
function reparse(w: Walker, before: string, piece: string, after: string, start: number): SyntaxNode | undefined {
  const tree = w.parse?.(before + piece + after, start - before.length);
  return tree?.errors.length === 0 ? tree.root : undefined;
}

function asExpressions(w: Walker, piece: string, start: number): readonly SyntaxNode[] | undefined {
  const root = reparse(w, "const A:A=[", piece, "];", start);
  return child(root?.children[0], "value")?.children;
}

/** The text inside a token tree, with the brackets and strings within it blanked. */
function topLevel(w: Walker, tokens: SyntaxNode): string {
  let text = "";
  for (const each of tokens.children) {
    if (!/token_tree|literal$/.test(each.type)) continue;
    text += w.text({ start: tokens.start + 1 + text.length, end: each.start }) + blank(w.text(each));
  }
  return text + w.text({ start: tokens.start + 1 + text.length, end: tokens.end - 1 });
}

const insideOf = (w: Walker, { start, end }: SyntaxNode): string => w.text({ start: start + 1, end: end - 1 });

/** Items and statements land where the macro stands. */
function readStatements(w: Walker, tokens: SyntaxNode): boolean {
  // `lazy_static!` writes `static ref`.
  const piece = insideOf(w, tokens).replace(/(?<=\bstatic\s+)ref\b/g, "   ");
  const body = child(reparse(w, "fn f(){", piece, "}", tokens.start + 1)?.children[0], "body");
  // A last declaration needs no `;` in `thread_local!`.
  const found = body ?? child(reparse(w, "fn f(){", piece, ";}", tokens.start + 1)?.children[0], "body");
  if (found) w.within({ isWrapped: true }, () => w.each(found.children));
  return found !== undefined;
}

function readMatch(w: Walker, tokens: SyntaxNode): boolean {
  const comma = topLevel(w, tokens).indexOf(",");
  const text = insideOf(w, tokens);
  const piece = `${text.slice(0, comma)}{${text.slice(comma + 1).replace(/,\s*$/, "")}`;
  const found = child(reparse(w, "const A:A=match ", piece, "=>0};", tokens.start + 1)?.children[0], "value");
  w.visit(found);
  return found !== undefined;
}

/** A macro with a syntax of its own: reads those of its comma-separated parts that are expressions, and scans the rest. */
function readParts(w: Walker, tokens: SyntaxNode): void {
  let start = tokens.start + 1;
  let next = 0;
  for (const part of topLevel(w, tokens).split(",")) {
    const end = start + part.length;
    const label = /^[\s\w]*(:(?!:)|=>)/.exec(part)?.[0].length ?? 0;
    const found = asExpressions(w, w.text({ start: start + label, end }), start + label);
    for (const each of found ?? []) w.visit(each);
    const inside: SyntaxNode[] = [];
    for (let each = tokens.children[next]; each && each.start < end; each = tokens.children[++next]) inside.push(each);
    if (!found) {
      scanTokens(w, inside, { start, end }, "outermost");
      for (const each of inside) if (each.type === "token_tree") readArguments(w, each);
    }
    start = end + 1;
  }
}

function isTooDeep(w: Walker, tokens: SyntaxNode): boolean {
  if (w.context.macroDepth <= DEEPEST) return false;
  w.out.cutAt(tokens.start, `Macros nested over ${DEEPEST} deep are not read.`);
  return true;
}

function readArguments(w: Walker, tokens: SyntaxNode): Expr[] {
  if (isTooDeep(w, tokens)) return [];
  if (tokens.children.every((each) => each.type.endsWith("literal")))
    return tokens.children.map((each) => w.visit(each));
  return w.within({ macroDepth: w.context.macroDepth + 1 }, () => {
    const found = asExpressions(w, insideOf(w, tokens), tokens.start + 1);
    if (found) return found.map((each) => w.visit(each.type === "assignment_expression" ? child(each, "right") : each));
    if (!readStatements(w, tokens)) readParts(w, tokens);
    return [];
  });
}

const isItem = ({ type, children }: SyntaxNode): boolean =>
  /_item$|^(use|extern_crate)_declaration$|^macro_/.test(
    type === "expression_statement" ? (children[0]?.type ?? "") : type,
  );

/** Where items stand, a macro may wrap some, in its own braces or in the branches of a `cfg_if!` or `cfg_select!`. */
function readWrappedItems(w: Walker, tokens: SyntaxNode, name: string, visit?: (node: SyntaxNode) => void): void {
  if (isTooDeep(w, tokens)) return;
  const piece = insideOf(w, tokens).replace(/(?<=\bstatic\s+)ref\b/g, "   ");
  const nodes = reparse(w, "", piece, "\n;", tokens.start + 1)?.children ?? [];
  const hasBranches = /^\s*if\s*#/.test(piece) || name === "cfg_select";
  if (!hasBranches && !nodes.some(isItem)) {
    w.inBlock(() => readArguments(w, tokens));
    return;
  }
  w.within({ macroDepth: w.context.macroDepth + 1, isWrapped: true }, () => {
    if (!hasBranches) w.each(nodes, (each) => (isItem(each) && visit ? visit(each) : w.visit(each)));
    else for (const each of tokens.children) if (w.code[each.start] === "{") readWrappedItems(w, each, "", visit);
  });
}

/** Notes the call of a macro. Gives its arguments if they are code that runs where it stands. */
function noteCall(w: Walker, node: SyntaxNode): { name: string; index: number; use: Use; tokens?: SyntaxNode } {
  const segments = segmentsOf(w, child(node, "macro"));
  const { target: path, id } = pathOf(w, segments);
  const name = w.identifier(id);
  const target: Expr = segments.length === 1 ? macroNamed(w, name) : { is: "in", space: "macro", of: path };
  const { index, use } = w.out.call({ kind: "call", target, name, owner: w.context.owner }, (id ?? node).start);
  const tokens = childOfType(node, "token_tree");
  if (tokens && INCLUDING.test(name) && !writtenMacro(w, name))
    include(w, name, { start: tokens.start + 1, end: tokens.end - 1 });
  return { name, index, use, tokens: QUOTING.has(name) ? undefined : tokens };
}

/** A macro among a module's items, or among the members that `visit` reads. */
export function invokeAmongItems(w: Walker, node: SyntaxNode, visit?: (node: SyntaxNode) => void): void {
  const { name, tokens } = noteCall(w, node);
  if (!tokens) return;
  const { scope } = w.context;
  // What it declares cannot all be seen, so no name counts as missing from this module.
  if (!visit && !w.out.scopeAt(scope).wildcards?.some(({ of }) => of === UNKNOWN))
    w.out.wildcard(scope, { of: UNKNOWN });
  readWrappedItems(w, tokens, name, visit);
}

export function invokeAsPattern(w: Walker, node: SyntaxNode): void {
  noteCall(w, node);
}

/** A format string may name a constant, as in `"{LIMIT:?}"`. */
function mentionCaptured(w: Walker, literal: SyntaxNode): void {
  for (const { 1: name, index } of w.text(literal).matchAll(/\{\{|\{([A-Z][A-Z\d_]*)[:}]/g)) {
    const { scope, owner } = w.context;
    if (name) w.out.mention("reference", { is: "name", name, scope }, name, literal.start + index + 1, owner);
  }
}

function invoke(w: Walker, node: SyntaxNode): Expr {
  const { scope, module } = w.context;
  if (scope === module.scope) {
    invokeAmongItems(w, node);
    return UNKNOWN;
  }
  const { name, index, use, tokens } = noteCall(w, node);
  if (!tokens) return UNKNOWN;
  if (name === "matches" && readMatch(w, tokens)) return LITERAL;
  const items = readArguments(w, tokens);
  const format = tokens.children.find((each) => each.type.endsWith("string_literal"));
  if (format && FORMATTING.test(name)) mentionCaptured(w, format);
  if (name === "vec")
    return { is: "list", items: sample(topLevel(w, tokens).includes(";") ? items.slice(0, 1) : items) };
  if (name === "format") return formatOf(items, scope);
  if (name === "concat") return { is: "template", parts: sample(items) };
  // Printing and asserting are most macro calls, and what they are given names nothing.
  if (!STANDARD_MACROS.has(name) || name.endsWith("env")) use.args = items.map((value) => ({ value }));
  if (DIVERGING.has(name)) return NOTHING;
  return STANDARD_MACROS.has(name) ? UNKNOWN : forTracing({ is: "result", use: index });
}

function define(w: Walker, node: SyntaxNode): void {
  const id = child(node, "name");
  if (!id) return;
  const name = w.identifier(id);
  const exported = w.hasAttribute(/^macro_export\b/);
  const listing = {
    ...w.listing(id, node, { signature: `macro_rules! ${name}` }, node),
    signatureHash: hashNodes(
      w.code,
      node.children.map((each) => child(each, "left")),
    ),
    tag: "macro",
    exported,
  };
  const owner = w.out.declare({ name, kind: "function", listing });
  const binding = { name, space: "macro", declaration: owner } as const;
  defineMacro(w, binding);
  if (exported) w.out.facts.attachments.push({ to: w.outer("root-scope", "crate"), static: true, binding });
  w.within({ owner }, () => {
    for (const body of node.children.flatMap((rule) => child(rule, "right") ?? [])) scanTokens(w, [body], body);
  });
}

export const macroHandlers: Handlers = { macro_invocation: invoke, macro_definition: define };
