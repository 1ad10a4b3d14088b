import type { Expr } from "../contract/facts.ts";
import { LITERAL, sample, stringLiteral, UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { readCallableArray, readCallableString } from "./callables.ts";
import type { Handlers, Walker } from "./walker.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

/** Pieces of text as one, with those that are written out run together. */
export function textOf(pieces: Expr[]): Expr {
  const parts: Expr[] = [];
  for (const piece of pieces.flatMap((each) => (each.is === "template" ? each.parts : each))) {
    const last = parts.at(-1);
    const [before, next] = [last, piece].map((each) => (each?.is === "literal" ? each.value : undefined));
    if (typeof before === "string" && typeof next === "string" && before.length + next.length < 1000)
      parts[parts.length - 1] = stringLiteral(before + next);
    else parts.push(piece);
  }
  const [only = stringLiteral("")] = parts;
  return parts.length <= 1 && only.is === "literal" ? only : { is: "template", parts: sample(parts) };
}

function pieceOf(w: Walker, node: SyntaxNode): Expr {
  const text = w.text(node);
  if (node.type === "string_content" || node.type === "nowdoc_string") return stringLiteral(text);
  if (node.type === "escape_sequence") {
    const letter = text.slice(1);
    return /^\W$/.test(letter) || letter in ESCAPES ? stringLiteral(ESCAPES[letter] ?? letter) : LITERAL;
  }
  if (node.type !== "subscript_expression") return w.visit(node);
  // In "$list[key]" the key is a word, and no constant.
  w.visit(node.children[0]);
  return UNKNOWN;
}

function string(w: Walker, node: SyntaxNode): Expr {
  return textOf(
    node.children.flatMap((each, at) => {
      // The grammar leaves a heredoc's line ends out.
      const gap = w.text({ start: node.children[at - 1]?.end ?? each.start, end: each.start });
      return [...(gap.includes("\n") ? [stringLiteral("\n")] : []), pieceOf(w, each)];
    }),
  );
}

function quoted(w: Walker, node: SyntaxNode): Expr {
  const text = string(w, node);
  readCallableString(w, node, text);
  return text;
}

const heredoc = (w: Walker, node: SyntaxNode): Expr => {
  const body = child(node, "value");
  return body ? string(w, body) : LITERAL;
};

/** An array that leads to code, as from paths to controllers, is kept whole up to this length. */
const LONGEST_TABLE = 200;

function array(w: Walker, node: SyntaxNode): Expr {
  const entries = node.children.map((entry) => entry.children.map((each) => w.visit(each)));
  const items = entries.map((entry) => entry.at(-1) ?? UNKNOWN);
  if (entries.every((entry) => entry.length < 2)) {
    readCallableArray(w, node, items);
    return { is: "list", items: sample(items) };
  }
  let position = 0;
  const keys = entries.map(([key, value]): Expr => (key && value ? key : { is: "literal", value: position++ }));
  const isKept = items.length <= LONGEST_TABLE && items.some((item) => item.is !== "literal");
  return isKept ? { is: "map", keys, items } : { is: "map", keys: sample(keys), items: sample(items) };
}

export const literalHandlers: Handlers = {
  string: quoted,
  encapsed_string: quoted,
  heredoc,
  nowdoc: heredoc,
  array_creation_expression: array,
  integer: () => LITERAL,
  float: () => LITERAL,
  // `false` mostly stands for no value, and must not be read as a text.
  boolean: (w, node) => (w.text(node).toLowerCase() === "true" ? { is: "literal", value: true } : LITERAL),
};
