import type { Binding, Expr, SymbolListing } from "../contract/facts.ts";
import type { FactsBuilder, Span } from "../shared/facts-builder.ts";
import type { SignatureText, SourceCode } from "../shared/source-code.ts";
import type { SyntaxNode } from "../shared/syntax.ts";
import { type HandlerTable, TreeWalker } from "../shared/tree-walker.ts";
import { readSkipped } from "./skipped-tokens.ts";
import type { Prepared } from "./source/prepare.ts";
import { TokenIndex } from "./token-index.ts";

export type Handlers = HandlerTable<Walker>;

/** The class whose body the walk stands in. */
export interface EnclosingClass {
  declaration: number;
  /** The scope of its members. */
  members: number;
  /** What comes before a member's full name. */
  prefix: string;
  /** What comes before a member's name in its id, for a class that has no name. */
  qualifier?: string;
  isPrivate: boolean;
}

interface Context {
  scope: number;
  owner?: number;
  /** What comes before the full name of all that the enclosing namespace declares. */
  prefix: string;
  /** The namespace has no name, so its names stay in the file. */
  isInternal?: boolean;
  /** It stands in `extern "C"`. */
  isExternC?: boolean;
  table?: EnclosingClass;
  /** It stands in a function's body. */
  isLocal?: boolean;
  self?: Expr;
  /** Whether the enclosing method is `const`. */
  isReadOnly?: boolean;
  /** A value of the type that a list in braces here fills. */
  expected?: Expr;
  /** The `template <…>` before the declaration that stands here. */
  template?: { start: number; parameters: Expr[]; isSpecialisation: boolean };
}

/** How a variable holds its object, which decides between the `const` and the other overload of a method. */
export interface Holding {
  isConst: boolean;
  pointers: number;
}

export class Walker extends TreeWalker<Context> {
  context: Context;
  readonly tokens: TokenIndex;
  readonly holdings = new Map<Binding, Holding>();
  /** The spans of the symbols so far, which the hashes of what is around them leave out. */
  readonly listed: Span[] = [];
  /** How many macros so far stood where declarations do. */
  invocations = 0;
  private skippedRead = 0;
  private readonly readTokens = new Set<number>();

  constructor(
    out: FactsBuilder,
    code: SourceCode,
    handlers: Handlers,
    readonly file: Prepared,
  ) {
    super(out, code, handlers);
    this.tokens = new TokenIndex(file, out.lines);
    // The first scope holds full names for the linker, and is no parent of any.
    this.context = { scope: out.scope("block"), prefix: "" };
    out.scopeAt(this.context.scope).namespaces = [""];
  }

  name(name: string, at: number, called?: boolean): Expr {
    const line =
      this.file.conditions.runs.length > 0 && this.tokens.isConditional(at) ? this.out.lines.line(at) : undefined;
    return { is: "name", name, scope: this.context.scope, at, line, called: called || undefined };
  }

  /** Binds a name where the walk stands: in a class, in a block, or by its full name. */
  bind(binding: Binding, at: number): void {
    const { table, isLocal, scope, prefix } = this.context;
    if (table) this.out.bind(table.members, binding);
    else if (isLocal) this.out.bind(scope, Object.assign(binding, { at }));
    else this.out.bind(0, { private: !this.file.isHeader || undefined, ...binding, name: prefix + binding.name });
  }

  /** Reads the tokens before an offset that the parser was not shown, as code of the place where the walk stands. */
  readSkippedBefore(offset: number): void {
    for (let next = this.file.skipped[this.skippedRead]; next; next = this.file.skipped[this.skippedRead]) {
      if ((next.tokens[0]?.start ?? 0) >= offset) return;
      this.skippedRead++;
      // What was hidden twice, as part of something larger, is read once.
      if (next.tokens.every(({ start }) => this.readTokens.has(start))) continue;
      for (const { start } of next.tokens) this.readTokens.add(start);
      if (next.role === "invocation" && !this.context.isLocal) {
        this.invocations++;
        if (!this.context.table) this.out.facts.declaresMore = true;
      }
      readSkipped(this, next);
    }
  }

  /** Walks a span in another context, along with the hidden tokens in it. */
  over<T>(span: Span, changes: Partial<Context>, walk: () => T): T {
    this.readSkippedBefore(span.start);
    return this.within(changes, () => {
      const result = walk();
      this.readSkippedBefore(span.end);
      return result;
    });
  }

  inBlock<T>(span: Span, walk: () => T): T {
    const scope = this.out.scope("block", this.context.scope);
    return this.over(span, { scope, isLocal: true, table: undefined, template: undefined, expected: undefined }, walk);
  }

  /** A declaration from its `template` or its first macro on. */
  wholeOf(node: SyntaxNode): Span {
    return { start: this.tokens.withAnnotations(this.context.template?.start ?? node.start), end: node.end };
  }

  listing(
    id: Span,
    whole: Span,
    signature: SignatureText,
    hashes: Pick<SymbolListing, "signatureHash" | "bodyHash">,
  ): SymbolListing {
    const { owner, table, isLocal, isInternal, prefix } = this.context;
    this.listed.push(whole);
    return {
      parent: table || isLocal ? owner : undefined,
      qualifier: table?.qualifier,
      tag: table ? undefined : prefix.split("::").at(-2),
      ...this.out.linesOf(id.start, whole),
      ...signature,
      doc: this.tokens.docOf(whole),
      exported: table ? !table.isPrivate : !isLocal && !isInternal && this.file.isHeader,
      ...hashes,
    };
  }
}
