import type { Problem } from "../../model/graph.ts";
import { Fingerprint } from "./fingerprint.ts";
import type { LineIndex } from "./lines.ts";
import { blockCommentText } from "./text.ts";
import type { SyntaxNode, SyntaxTree } from "./tree-copy.ts";

export { loadGrammar, type Parse } from "./grammars.ts";
export type { SyntaxNode, SyntaxTree };

export const child = (node: SyntaxNode | undefined, field: string): SyntaxNode | undefined =>
  node?.children.find((each) => each.field === field);

export const childOfType = (node: SyntaxNode | undefined, type: string): SyntaxNode | undefined =>
  node?.children.find((each) => each.type === type);

export const childrenAt = (node: SyntaxNode, field: string): SyntaxNode[] =>
  node.children.filter((each) => each.field === field);

/** Grammars lag behind languages, so this doesn't claim that the code is wrong. */
export function problemsOf({ errors }: SyntaxTree, lines: LineIndex): Problem[] {
  const failedLines = [...new Set(errors.map((offset) => lines.line(offset)))];
  return failedLines.slice(0, 10).map((line) => ({ line, message: "The parser could not read the code here." }));
}

/** The same construct without its optional brackets. */
const BRACKETED = new Map([
  ["expression_list", "tuple"],
  ["pattern_list", "tuple_pattern"],
]);

/** A hash of some nodes that ignores layout and comments. `normal` may skip a node, or give the text to count for it. */
export function hashNodes(
  text: string,
  nodes: readonly (SyntaxNode | undefined)[],
  normal?: (node: SyntaxNode) => string | undefined,
): string {
  const hash = new Fingerprint();
  const add = (node: SyntaxNode): void => {
    const replacement = normal?.(node);
    if (replacement !== undefined) {
      if (replacement) hash.add(replacement);
      return;
    }
    const transparent = node.type === "parenthesized_expression";
    if (!transparent) hash.add(BRACKETED.get(node.type) ?? node.type);
    for (const token of node.tokens) hash.add(token);
    if (node.children.length === 0 && node.tokens.length === 0) {
      const isEmptyList = text[node.start] === "(" && /^\(\s*\)$/.test(text.slice(node.start, node.end));
      hash.add(text, node.start, isEmptyList ? node.start : node.end);
    }
    for (const each of node.children) add(each);
    if (!transparent) hash.add(")");
  };
  for (const node of nodes) if (node) add(node);
  return hash.digest();
}

/** The text of the line comments directly above a line, given those that have a line to themselves. */
export function commentAbove(commentLines: ReadonlyMap<number, string>, line: number): string {
  const lines: string[] = [];
  for (let above = line - 1; commentLines.has(above); above--) lines.push(commentLines.get(above) as string);
  return lines.reverse().join("\n");
}

/** Each doc block's text, by the offset of the code that follows it. */
export function docBlocks(text: string, comments: readonly SyntaxNode[]): Map<number, string | undefined> {
  const space = /\s*/y;
  const blocks = comments.filter(({ start }) => text.startsWith("/**", start));
  return new Map(
    blocks.map(({ start, end }) => {
      space.lastIndex = end;
      return [end + (space.exec(text)?.[0].length ?? 0), blockCommentText(text.slice(start + 2, end - 2))];
    }),
  );
}
