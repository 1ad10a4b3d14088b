import { DEEPEST_SYNTAX } from "../../../shared/limits.ts";
import type { SyntaxNode, SyntaxTree } from "../../../shared/syntax.ts";
import { Cursor, field, type Grammar } from "./cursor.ts";
import { binary, valueArguments } from "./expressions.ts";
import { block, primary, statement } from "./statements.ts";
import { tokenize } from "./tokens.ts";
import { annotationGroup } from "./types.ts";

const GRAMMAR: Grammar = { expression: (p) => binary(p), valueArguments, block, primary };

/** A `package` or an `import`, whose children are the names of its path. */
function directive(p: Cursor): SyntaxNode {
  const { start } = p;
  const keyword = p.take();
  const names = [p.name()];
  while (p.eat(".")) {
    if (p.eat("*")) return p.node(keyword, start, names, "*");
    names.push(p.name());
  }
  return p.node(keyword, start, [...names, p.eat("as") ? field("alias", p.name()) : undefined]);
}

function topLevel(p: Cursor): SyntaxNode {
  const { start } = p;
  if (p.at("@") && p.at("file", 1) && p.at(":", 2)) return p.node("file_annotations", start, annotationGroup(p));
  return p.at("package") || (p.at("import") && p.atName(1)) ? directive(p) : statement(p, false);
}

function inOrder(root: SyntaxNode): Pick<SyntaxTree, "nodes" | "depths"> {
  const [nodes, depths]: [SyntaxNode[], number[]] = [[], []];
  const add = (node: SyntaxNode, depth: number): void => {
    if (depth >= DEEPEST_SYNTAX) throw new RangeError("the syntax tree is too deep");
    nodes.push(node);
    depths.push(depth);
    for (const each of node.children) add(each, depth + 1);
  };
  add(root, 0);
  return { nodes, depths };
}

/** Gives a tree of the same form as tree-sitter's, so that all that is shared works on it. */
export function parseKotlin(text: string): SyntaxTree {
  const { tokens, comments, errors } = tokenize(text);
  const p = new Cursor(text, tokens, GRAMMAR);
  const children = p.sequence(topLevel);
  while (!p.isAtEnd) {
    p.errors.push(p.start);
    p.take();
    for (const each of p.sequence(topLevel)) children.push(each);
  }
  const root: SyntaxNode = { type: "file", field: undefined, start: 0, end: text.length, children, tokens: [] };
  return {
    text,
    root,
    ...inOrder(root),
    comments: comments.map((span) => ({ ...span, type: "comment", field: undefined, children: [], tokens: [] })),
    errors: [...errors, ...p.errors].sort((a, b) => a - b),
  };
}
