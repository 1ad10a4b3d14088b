import type { Expr } from "../contract/facts.ts";
import { forTracing, LITERAL, sample, stringLiteral, UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { addOperator, readWord } from "./targets.ts";
import type { Handlers, Walker } from "./walker.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", s: " ", "\n": "" };

function pieceOf(w: Walker, node: SyntaxNode): Expr {
  const text = w.text(node);
  if (node.type === "interpolation") return node.children.map((each) => w.visit(each)).at(-1) ?? UNKNOWN;
  if (node.type !== "escape_sequence") return node.type.endsWith("_content") ? stringLiteral(text) : w.visit(node);
  const letter = text.slice(1);
  return /^\W$/.test(letter) || letter in ESCAPES ? stringLiteral(ESCAPES[letter] ?? letter) : LITERAL;
}

const piecesOf = (w: Walker, node: SyntaxNode): Expr[] =>
  node.children.flatMap((each) => (each.type === "heredoc_end" ? [] : pieceOf(w, each)));

function string(w: Walker, node: SyntaxNode): Expr {
  const parts = piecesOf(w, node);
  const texts = parts.flatMap((part) => (part.is === "literal" && part.value !== undefined ? [part.value] : []));
  return texts.length === parts.length ? stringLiteral(texts.join("")) : { is: "template", parts: sample(parts) };
}

/** A symbol is stored as a template with one part, so that rules can tell `:new` from `"new"`. */
const symbol = (name: Expr): Expr => ({ is: "template", parts: [name] });

export const isSymbolKey = (pair: SyntaxNode): boolean =>
  /_symbol$/.test(child(pair, "key")?.type ?? "") || !pair.tokens.includes("=>");

/** A pair's key and value. `:name` and `"name"` are one key here. */
export function readPair(w: Walker, pair: SyntaxNode): [key: Expr, value: Expr] {
  const [key, value] = [child(pair, "key"), child(pair, "value")];
  const name = w.literal(key);
  const read = name === undefined ? w.visit(key) : stringLiteral(name);
  // `{ total: }` is short for `{ total: total }`.
  return [read, !value && key?.type === "hash_key_symbol" ? readWord(w, key) : w.visit(value)];
}

export const hashOf = (pairs: [Expr, Expr][]): Expr =>
  forTracing(
    { is: "map", keys: sample(pairs.map(([key]) => key)), items: sample(pairs.map(([, value]) => value)) },
    "builtin",
  );

const words = (w: Walker, node: SyntaxNode): Expr =>
  forTracing({ is: "list", items: sample(node.children.map((each) => w.visit(each))) }, "builtin");

export const literalHandlers: Handlers = {
  string,
  chained_string: string,
  bare_string: string,
  simple_symbol: (w, node) => symbol(stringLiteral(w.text(node).slice(1))),
  delimited_symbol: (w, node) => symbol(string(w, node)),
  bare_symbol: (w, node) => symbol(string(w, node)),
  string_array: words,
  symbol_array: words,
  true: () => ({ is: "literal", value: true }),
  // `false` mostly means "none", as in `layout false`, so it is given no value that a rule could read as text.
  false: () => LITERAL,
  // A heredoc's text comes after the rest of its line, and is filled in when the walk gets there.
  heredoc_beginning: (w, node) => {
    const text = { is: "template" as const, parts: [] };
    const body = w.heredocBodies.get(node);
    if (body) w.awaitedTexts.set(body, text);
    return body ? text : LITERAL;
  },
  heredoc_body: (w, node) => {
    const [parts, text] = [piecesOf(w, node), w.awaitedTexts.get(node)];
    if (text) text.parts = sample(parts);
  },
  hash: (w, node) =>
    hashOf(node.children.map((each) => (each.type === "pair" ? readPair(w, each) : [UNKNOWN, w.visit(each)]))),
  pair: (w, node) => {
    readPair(w, node);
  },
  element_reference: (w, node) => {
    const [of = UNKNOWN, ...keys] = node.children.map((each) => w.visit(each));
    const [key = UNKNOWN] = keys;
    const isPlain = node.children.every(({ type }) => !/^(pair|\w+_argument)$/.test(type));
    // Rules know a look-up in the environment by this same name.
    if (isPlain && !/^(::)?ENV$/.test(w.text(node.children[0])))
      addOperator(w, of, "[]", node.children[0]?.end ?? node.start, keys);
    const name = w.literal(node.children[1]);
    w.out.lookup(of, key, node.start, w.context.owner);
    return name === undefined ? UNKNOWN : forTracing({ is: "index", of, key: stringLiteral(name) });
  },
};
