import type { Facts, SymbolListing } from "../contract/facts.ts";
import type { Span } from "./facts-builder.ts";
import { blankRanges } from "./lines.ts";
import { oneLine, withShortValue } from "./text.ts";
import type { SyntaxNode, SyntaxTree } from "./tree-copy.ts";

export type SignatureText = Pick<SymbolListing, "signature" | "bareSignature">;

/** A declaration's head: one span, or a text that is put together from several. */
export type SignatureSource = Span | ((text: (span: Span | undefined) => string) => string);

/** Gives the spans of the values that overlap a span, in order. */
export type ValueFinder = (within: Span) => Span[];

const LEFT_OUT = "…";

/** One file's code, which can be quoted as it is written or with its values left out. */
export class SourceCode {
  constructor(
    /** The source, with comments blanked. */
    readonly text: string,
    private readonly valuesIn: ValueFinder,
    /** The same less what was hidden from the parser, where it could find no values. */
    private readonly parsed = text,
  ) {}

  /** A span with `…` for each value. It keeps its line breaks. */
  withoutValues(span: Span = { start: 0, end: this.text.length }): string {
    let [result, done] = ["", span.start];
    for (const { start, end } of this.valuesIn(span)) {
      if (end <= done) continue;
      const breaks = this.parsed.slice(Math.max(start, done), Math.min(end, span.end)).replace(/[^\n]+/g, "");
      result += this.parsed.slice(done, start) + LEFT_OUT + breaks;
      done = end;
    }
    return result + this.parsed.slice(done, span.end);
  }

  /** Values are left out before a long line is cut, so that no half of one remains. */
  signature(head: SignatureSource, initial?: Span | null): SignatureText {
    const spell = typeof head === "function" ? head : (text: (span: Span) => string): string => text(head);
    const written = (span: Span | undefined): string => (span ? this.text.slice(span.start, span.end) : "");
    const [whole, bareHead] = [spell(written), spell((span) => (span ? this.withoutValues(span) : ""))];
    if (!initial && bareHead === whole) return { signature: oneLine(whole) };
    const signature = withShortValue(whole, initial ? written(initial).trim() : undefined);
    const bare = withShortValue(bareHead, initial ? LEFT_OUT : undefined);
    return bare === signature ? { signature } : { signature, bareSignature: bare };
  }
}

/** The position of the first node that ends after an offset. */
export function firstEndingAfter(nodes: readonly Span[], offset: number): number {
  let [low, high] = [0, nodes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((nodes[middle] as Span).end <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** What holds a value in one tree-sitter grammar. */
export interface ValueSyntax {
  /** The types of literals, and of annotations' argument lists. */
  types: ReadonlySet<string>;
  /** Whether a node is a default argument, an enum member's value or the like. */
  isGiven?(node: SyntaxNode, parent: SyntaxNode): boolean;
}

/** An error's node may hold whole declarations that are sound, and then only its loose pieces count. */
const isUnread = (node: SyntaxNode, parent: SyntaxNode, within: Span): boolean =>
  node.type === "ERROR"
    ? node.start > within.start || node.end < within.end
    : parent.type === "ERROR" && node.children.length === 0;

const insideBrackets = ({ start, end, type, field }: SyntaxNode): Span =>
  field === "arguments" || /argument(s|_list)$/.test(type) ? { start: start + 1, end: end - 1 } : { start, end };

export function sourceCodeOf(text: string, tree: SyntaxTree, { types, isGiven }: ValueSyntax): SourceCode {
  const code = blankRanges(text, tree.comments);
  const endOfLine = (offset: number): number =>
    text.includes("\n", offset) ? text.indexOf("\n", offset) : text.length;
  const valuesIn: ValueFinder = (within) => {
    const found: Span[] = [];
    const search = (parent: SyntaxNode): void => {
      for (let at = firstEndingAfter(parent.children, within.start); at < parent.children.length; at++) {
        const node = parent.children[at] as SyntaxNode;
        if (node.start >= within.end) return;
        if (types.has(node.type) || isGiven?.(node, parent)) found.push(insideBrackets(node));
        // What the parser could not read may be the start of a literal that was never closed.
        else if (isUnread(node, parent, within)) found.push({ start: node.start, end: endOfLine(node.end) });
        else search(node);
      }
    };
    search(tree.root);
    return found;
  };
  return new SourceCode(code, valuesIn, tree.text.startsWith(text) ? code : blankRanges(tree.text, tree.comments));
}

/** Facts are stored without it, so only those that were just extracted have their code. */
const extractedFrom = new WeakMap<Facts, Pick<SourceCode, "withoutValues">>();

export const keepCodeOf = (facts: Facts, code: Pick<SourceCode, "withoutValues">): void =>
  void extractedFrom.set(facts, code);

/** The whole file behind newly extracted facts, line for line, without its comments and values. */
export function codeWithoutValues(facts: Facts): string {
  const code = extractedFrom.get(facts);
  if (!code) throw new Error("These facts were not extracted from a SourceCode.");
  return code.withoutValues().replace(/[ \t]+$/gm, "");
}
