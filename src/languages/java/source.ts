import { blank } from "../shared/lines.ts";
import type { Parse, SyntaxNode, SyntaxTree } from "../shared/syntax.ts";

/** Newer syntax that the grammar lacks, each with older syntax of the same length. Names are still read from the source. */
const REWRITES: [RegExp, (found: string) => string][] = [
  [/^import\s+module\s+[\w.]+\s*;/gm, blank],
  // A record pattern's type may be qualified.
  [/(?<=\b(?:case|instanceof)\s{1,40})\w+(?:\.\w+)+(?=\s*\()/g, (found) => found.replaceAll(".", "_")],
  [/(?<=[(,]\s{0,40})\p{Lu}\w*(?:\.\w+)+(?=\(\s*[\w.<>]+\s+\w+\s*[,)])/gu, (found) => found.replaceAll(".", "_")],
  // Statements may come before a constructor's call of another.
  [/(?<=[;}]\s{0,200})(?:super|this)(?=\s*\()/g, (found) => `_${found.slice(1)}`],
];

export function parseSource(parse: Parse, text: string): SyntaxTree {
  const tree = parse(text);
  if (tree.errors.length === 0) return tree;
  const code = REWRITES.reduce((rest, [pattern, older]) => rest.replace(pattern, older), text);
  const retried = code === text ? tree : parse(code);
  return retried.errors.length < tree.errors.length ? retried : tree;
}

/** A qualified name that the parser was given as one identifier, in its parts again. */
export function asQualified(node: SyntaxNode, written: string): SyntaxNode {
  const dot = written.lastIndexOf(".");
  if (dot < 0) return node;
  const outer = asQualified({ ...node, end: node.start + dot }, written.slice(0, dot));
  return { ...node, children: [outer, { ...node, start: node.start + dot + 1 }] };
}
