import type { Node } from "oxc-parser";
import type { Expr, Facts } from "../../contract/facts.ts";
import { NOTHING, type Span, UNKNOWN } from "../../shared/facts-builder.ts";
import { callAt } from "../calls.ts";
import { destructure } from "../patterns.ts";
import type { Walker } from "../walker.ts";
import { isComponent, type MarkupReader, type MarkupRules } from "./reader.ts";
import type { Attribute, EmbeddedCode, MarkupBranch } from "./tree.ts";

// See https://svelte.dev/docs/svelte/basic-markup.

/** The keyword that a tag starts with, such as `#each` or `@html`, and the rest of it. */
function keywordOf(reader: MarkupReader, code: EmbeddedCode): [keyword: string, rest: Span] {
  const [whole = "", keyword = ""] = /^\s*(:else\s+if|[#:@][a-z]+)/.exec(reader.source(code)) ?? [];
  reader.hash.add(keyword.replace(/\s+/, " "));
  return [keyword, { start: code.start + whole.length, end: code.end }];
}

/** `items as item, index (key)`, of which all but the list may be left out. */
function eachBlock(reader: MarkupReader, code: Span): void {
  const isPatterns = (span: Span): boolean => reader.parse(span, "parameters") !== undefined;
  const keyed = (span: Span): [Span, Span?] | undefined =>
    isPatterns(span) ? [span] : reader.splits(span, /(?=\()/g).find(([patterns]) => isPatterns(patterns));
  const withItem = reader.splits(code, /\sas\s/g).findLast(([, rest]) => keyed(rest));
  const [list, rest] = withItem ?? reader.splits(code, /,(?=\s*[\w$]+\s*(\(|$))/g).at(-1) ?? [code];
  const item: Expr = { is: "element", of: reader.value(list) };
  const [patterns, key] = (rest && keyed(rest)) ?? [];
  reader.w.context.scope = reader.w.out.scope("block", reader.w.context.scope);
  if (patterns) reader.declare(patterns, withItem ? item : UNKNOWN);
  if (key) reader.value(key);
}

/** Gives what the promise holds. */
function awaitBlock(reader: MarkupReader, code: Span): Expr {
  const short = reader
    .splits(code, /\s(?:then|catch)(?![\w$])/g)
    .find(([promise]) => reader.parse(promise, "expression"));
  const [promise, result] = short ?? [code];
  const value: Expr = { is: "awaited", of: reader.value(promise) };
  reader.w.context.scope = reader.w.out.scope("block", reader.w.context.scope);
  if (result) reader.declare(result, reader.text.endsWith("then", result.start) ? value : UNKNOWN);
  return value;
}

/** `awaited` holds the value of the last `{#await}` of each scope, for the `{:then}` beside it. */
function branch(reader: MarkupReader, { code, children }: MarkupBranch, awaited: Map<number, Expr>): void {
  const { w } = reader;
  const [keyword, rest] = keywordOf(reader, code);
  const outer = w.context.scope;
  w.inBlock(() => {
    if (keyword === "#each") eachBlock(reader, rest);
    else if (keyword === "#await") awaited.set(outer, awaitBlock(reader, rest));
    else if (keyword === ":then") reader.declare(rest, awaited.get(outer));
    else if (keyword === ":catch") reader.declare(rest);
    else if (keyword === "#snippet") {
      const source = reader.source(rest);
      const name = /[\p{L}\p{N}_$]+/u.exec(source)?.[0] ?? "";
      reader.hash.add(name);
      w.out.bind(outer, { name, space: "value", value: UNKNOWN });
      reader.declare({ start: rest.start + source.indexOf("(") + 1, end: rest.start + source.lastIndexOf(")") });
    } else reader.value(rest);
    reader.walk(children);
  });
}

function tag(reader: MarkupReader, code: EmbeddedCode): void {
  const [keyword, rest] = keywordOf(reader, code);
  const declaration =
    keyword === "@const"
      ? { ...rest, start: rest.start - "const".length }
      : /^\s*(const|let)\s/.test(reader.source(code)) && code;
  if (declaration) for (const node of reader.read(declaration, "statements")) reader.w.visit(node);
  else if (keyword === "@attach") reader.handler(rest);
  else reader.value(rest);
}

function attribute(reader: MarkupReader, each: Attribute, element: string): void {
  const { name, at, value, codes } = each;
  const [, directive = "", subject = ""] = /^(\w+):([^|]+)/.exec(name) ?? [];
  const start = at + directive.length + 1;
  const shorthand = { start, end: start + subject.length };
  if (directive === "let") {
    reader.declare(codes[0] ?? shorthand);
    return;
  }
  if (/^(use|transition|in|out|animate)$/.test(directive)) reader.callNamed(subject, start);
  else if (!value && /^(bind|class|style)$/.test(directive) && !subject.includes("-")) reader.value(shorthand);
  const isCalled = /^on:?[a-z]/.test(name) || (name === "this" && element === "svelte:component");
  reader.attribute(each, (code) => (isCalled ? reader.handler(code) : tag(reader, code)));
}

export const svelteRules = (awaited = new Map<number, Expr>()): MarkupRules => ({
  branch: (reader, node) => branch(reader, node, awaited),
  code: tag,
  element(reader, { name, at, attributes, children }) {
    const { w } = reader;
    if (isComponent(name)) reader.callNamed(name, at);
    else if (name === "svelte:self")
      callAt(w, { target: { is: "declaration", declaration: w.context.owner ?? 0 }, name, at });
    const isLet = (each: Attribute): boolean => each.name.startsWith("let:");
    for (const each of attributes) if (!isLet(each)) attribute(reader, each, name);
    const declares = attributes.some(isLet) || (isComponent(name) && children.length > 0);
    const inside = (): void => {
      for (const each of attributes.filter(isLet)) attribute(reader, each, name);
      reader.walk(children);
    };
    if (declares) w.inBlock(inside);
    else inside();
  },
});

/** `$: total = …` declares its name. */
export function declareReactiveNames(w: Walker, statements: Node[]): void {
  for (const statement of statements) {
    const body = statement.type === "LabeledStatement" && statement.label.name === "$" ? statement.body : undefined;
    if (body?.type !== "ExpressionStatement" || body.expression.type !== "AssignmentExpression") continue;
    destructure(w, body.expression.left, UNKNOWN, (target) => {
      if (target.type === "Identifier" && !target.name.startsWith("$") && !w.out.find(0, target.name))
        w.out.bind(0, { name: target.name, space: "value", value: NOTHING });
    });
  }
}

/** `$cart` subscribes to the store `cart`. */
export function nameStores(w: Walker, { uses }: Facts): void {
  for (const use of uses) {
    const { target } = use;
    if (target.is !== "name" || !target.name.startsWith("$") || w.out.find(target.scope, target.name)) continue;
    const name = target.name.slice(1);
    // A call of a rune such as `$state` is no use of a variable that happens to have its name.
    if (!w.out.find(0, name) || (use.kind === "call" && /^(state|derived|props|effect)$/.test(name))) continue;
    Object.assign(use, { target: { is: "name", name, scope: 0 }, name, column: use.column + 1 });
  }
}
