import type { Declaration, Expr, Listing, TypeExpr } from "../contract/facts.ts";
import type { Signature } from "../shared/source-code.ts";
import { commentAbove, hashNodes, type SyntaxNode } from "../shared/syntax.ts";
import { dedent, isBoilerplate } from "../shared/text.ts";
import { type HandlerTable, TreeWalker } from "../shared/tree-walker.ts";

export interface Context {
  scope: number;
  owner?: number;
  /** The function that it stands in. */
  inside?: Declaration;
}

export type Handlers = HandlerTable<Walker>;

export const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);

export class Walker extends TreeWalker<Context> {
  context: Context = { scope: 0 };
  /** The comments that have a line to themselves, by line. */
  readonly commentLines = new Map<number, string>();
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
    signature: Signature,
    parts: { head: (SyntaxNode | undefined)[]; body?: SyntaxNode },
  ): Listing {
    return {
      parent: this.context.owner,
      ...this.out.linesOf(id.start, whole),
      ...signature,
      doc: this.docAbove(whole),
      exported: isExported(this.text(id)),
      signatureHash: hashNodes(this.code, parts.head),
      bodyHash: hashNodes(this.code, [parts.body]),
    };
  }
}
