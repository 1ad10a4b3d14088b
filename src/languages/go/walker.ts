import type { Declaration, Expr, SymbolListing, TypeExpr } from "../contract/facts.ts";
import type { SignatureText } from "../shared/source-code.ts";
import { child, commentAbove, hashNodes, type SyntaxNode } from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { dedent, isBoilerplate } from "../shared/text.ts";
import { type HandlerTable, TreeWalker } from "../shared/tree-walker.ts";

export interface Context {
  scope: number;
  owner?: number;
  /** The function that it stands in. */
  inside?: Declaration;
  /** The scope of that function's outermost block. */
  body?: number;
}

export type Handlers = HandlerTable<Walker>;

/** The names under which a defined type keeps what it has of its underlying type. No identifier can be one. */
export const MEMBERS = { call: "()", index: "[]", underlying: "*" };

export const PREDECLARED = new Set(
  words(`any bool byte comparable complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune string uint
    uint8 uint16 uint32 uint64 uintptr append cap clear close complex copy delete imag len make max min new panic print
    println real recover`),
);

export const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);

export class Walker extends TreeWalker<Context> {
  context: Context = { scope: 0 };
  /** The comments that have a line to themselves, by line. */
  readonly commentLines = new Map<number, string>();
  /** The `//go:embed` patterns that no variable has taken yet, the last first. */
  embeds: { pattern: string; at: number }[] = [];
  /** What the file puts into the fields of structs, which it may declare further down. */
  readonly fieldValues: { struct: TypeExpr; field: string; value: Expr }[] = [];

  get atTopLevel(): boolean {
    return this.context.scope === this.out.facts.exports;
  }

  name(node: SyntaxNode): Expr {
    const { scope } = this.context;
    return { is: "name", name: this.text(node), scope, at: node.start };
  }

  inBlock<T>(walk: () => T): T {
    return this.within({ scope: this.out.scope("block", this.context.scope) }, walk);
  }

  docAbove(node: SyntaxNode): string | undefined {
    const doc = dedent(commentAbove(this.commentLines, this.out.lines.line(node.start)));
    return doc && !isBoilerplate(doc) ? doc : undefined;
  }

  listing(
    id: SyntaxNode,
    whole: SyntaxNode,
    signature: SignatureText,
    parts: { head: (SyntaxNode | undefined)[]; body?: SyntaxNode; withoutFields?: boolean },
  ): SymbolListing {
    // A change to a field is the field's own.
    const skip = (node: SyntaxNode): string | undefined =>
      node.type === "field_declaration" && child(node, "name") ? "" : undefined;
    const normal = parts.withoutFields ? skip : undefined;
    return {
      parent: this.context.owner,
      ...this.out.linesOf(id.start, whole),
      ...signature,
      doc: this.docAbove(whole),
      exported: isExported(this.text(id)),
      signatureHash: hashNodes(this.code, parts.head, normal),
      bodyHash: hashNodes(this.code, [parts.body], normal),
      wholeHash: normal && hashNodes(this.code, [parts.body]),
    };
  }
}
