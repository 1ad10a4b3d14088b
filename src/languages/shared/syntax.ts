import { createRequire } from "node:module";
import type { Parser, TreeCursor } from "web-tree-sitter";
import { memoize, once } from "../../model/collections.ts";
import type { Problem } from "../../model/graph.ts";
import { Fingerprint } from "./fingerprint.ts";
import { DEEPEST_SYNTAX, PARSE_SECONDS, PARSER_MEGABYTES, ParseTimeout } from "./limits.ts";
import type { LineIndex } from "./lines.ts";
import { blockCommentText } from "./text.ts";

/** A tree-sitter node copied out of WebAssembly, where each property read would be a call. */
export interface SyntaxNode {
  type: string;
  field: string | undefined;
  start: number;
  end: number;
  /** Named nodes only, comments left out. */
  children: SyntaxNode[];
  /** Its own keywords and operators. */
  tokens: string[];
}

export interface SyntaxTree {
  root: SyntaxNode;
  comments: SyntaxNode[];
  /** Where the grammar lost its way. */
  errors: number[];
}

export type Parse = (text: string, offset?: number) => SyntaxTree;

// Node has it, but only the DOM's types declare it.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => object };

const PAGES_PER_MB = 16;

type TreeSitter = typeof import("web-tree-sitter");

/** A copy of the library with its own memory. It keeps one for each time that it is loaded. */
async function startTreeSitter(): Promise<TreeSitter> {
  const require = createRequire(import.meta.url);
  const library: TreeSitter = require("web-tree-sitter");
  delete require.cache[require.resolve("web-tree-sitter")];
  // Some broken code takes all the memory that there is. The fault is reported by file, so the library need not print it.
  const wasmMemory = new WebAssembly.Memory({ initial: 32 * PAGES_PER_MB, maximum: PARSER_MEGABYTES * PAGES_PER_MB });
  await library.Parser.init({ wasmMemory, printErr: () => {} });
  return library;
}

/** A formatter adds and drops these without changing the meaning. */
const LAYOUT_TOKENS = new Set([",", "(", ")", ";", "\n"]);

function copyTree(parser: Parser, cursor: TreeCursor, offset: number, hasError: boolean): SyntaxTree {
  const { types, fields } = parser.language as NonNullable<Parser["language"]>;
  const comments: SyntaxNode[] = [];
  const errors: number[] = [];
  const copy = (type: string): SyntaxNode => ({
    type,
    field: fields[cursor.currentFieldId] ?? undefined,
    start: cursor.startIndex + offset,
    end: cursor.endIndex + offset,
    children: [],
    tokens: [],
  });
  const named = memoize((id: number) => parser.language?.nodeTypeIsNamed(id));
  const root = copy(types[cursor.nodeTypeId] ?? "ERROR");
  if (root.type === "ERROR") errors.push(root.start);
  const parents = [root];
  for (let more = cursor.gotoFirstChild(); more; ) {
    const parent = parents.at(-1) as SyntaxNode;
    const id = cursor.nodeTypeId;
    const type = types[id] ?? "ERROR";
    if (hasError && (type === "ERROR" || cursor.nodeIsMissing)) errors.push(cursor.startIndex + offset);
    if (type !== "ERROR" && !named(id)) {
      if (!LAYOUT_TOKENS.has(type)) parent.tokens.push(type);
    } else if (type.endsWith("comment") || type === "line_continuation") {
      comments.push(copy(type));
    } else {
      const node = copy(type);
      parent.children.push(node);
      if (cursor.gotoFirstChild()) {
        if (parents.push(node) > DEEPEST_SYNTAX) throw new RangeError("the syntax tree is too deep");
        continue;
      }
    }
    while (more && !cursor.gotoNextSibling()) {
      parents.pop();
      more = parents.length > 0 && cursor.gotoParent();
    }
  }
  return { root, comments, errors };
}

function parseWith(parser: Parser, text: string, offset: number): SyntaxTree {
  const deadline = performance.now() + PARSE_SECONDS * 1000;
  // Its types leave out that `true` cancels the parse.
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) throw new ParseTimeout();
  const cursor = tree.walk();
  const copy = copyTree(parser, cursor, offset, tree.rootNode.hasError);
  cursor.delete();
  tree.delete();
  return copy;
}

/** Grammars that share one memory. A parse that fails may leave it damaged, so all of it is then given up. */
function freshGrammars(): (wasm: string) => Promise<Parse> {
  const treeSitter = once(startTreeSitter);
  return memoize(async (wasm: string) => {
    const { Language, Parser } = await treeSitter();
    const parser = new Parser();
    parser.setLanguage(await Language.load(createRequire(import.meta.url).resolve(wasm)));
    return (text: string, offset = 0): SyntaxTree => {
      try {
        return parseWith(parser, text, offset);
      } catch (error) {
        grammars = freshGrammars();
        throw error;
      }
    };
  });
}

let grammars = freshGrammars();

/** Loads a grammar, given as a module path to its `.wasm` file. Ask again for each file. */
export const loadGrammar = (wasm: string): Promise<Parse> => grammars(wasm);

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
  nodes: (SyntaxNode | undefined)[],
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
    if (node.children.length === 0 && node.tokens.length === 0)
      hash.add(text.slice(node.start, node.end).replace(/^\(\s*\)$/, ""));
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
export function docBlocks(text: string, comments: SyntaxNode[]): Map<number, string | undefined> {
  const space = /\s*/y;
  const blocks = comments.filter(({ start }) => text.startsWith("/**", start));
  return new Map(
    blocks.map(({ start, end }) => {
      space.lastIndex = end;
      return [end + (space.exec(text)?.[0].length ?? 0), blockCommentText(text.slice(start + 2, end - 2))];
    }),
  );
}
