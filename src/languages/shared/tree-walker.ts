import type { Expr } from "../contract/facts.ts";
import { type FactsBuilder, type Span, UNKNOWN } from "./facts-builder.ts";
import { keepCodeOf, type SignatureSource, type SignatureText, type SourceCode } from "./source-code.ts";
import type { SyntaxNode } from "./syntax.ts";

// biome-ignore lint/suspicious/noConfusingVoidType: a statement's handler has nothing to return
export type HandlerTable<Walker> = Record<string, (walker: Walker, node: SyntaxNode) => Expr | void>;

/** Walks a tree-sitter tree with a table of handlers; a node that has none is only looked into. */
export abstract class TreeWalker<Context> {
  /** Where in the file the walk is. */
  abstract context: Context;
  /** The source, with comments blanked. */
  readonly code: string;

  constructor(
    readonly out: FactsBuilder,
    private readonly sourceCode: SourceCode,
    private readonly handlers: HandlerTable<never>,
  ) {
    this.code = sourceCode.text;
    keepCodeOf(out.facts, sourceCode);
  }

  visit(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN;
    const handler = this.handlers[node.type];
    if (handler) return handler(this as never, node) ?? UNKNOWN;
    this.visitChildren(node);
    return UNKNOWN;
  }

  visitChildren(node: SyntaxNode): void {
    for (const each of node.children) this.visit(each);
  }

  within<T>(changes: Partial<Context>, walk: () => T): T {
    const outer = this.context;
    this.context = { ...outer, ...changes };
    const result = walk();
    this.context = outer;
    return result;
  }

  text(node: Span | undefined): string {
    return node ? this.code.slice(node.start, node.end) : "";
  }

  signature(head: SignatureSource, initial?: Span): SignatureText {
    return this.sourceCode.signature(head, initial);
  }
}
