import type { Declaration, Expr } from "../../model/facts.ts";
import type { Assignment } from "../shared/held-values.ts";
import { ListingWalker } from "../shared/listing-walker.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import type { HandlerTable } from "../shared/tree-walker.ts";

export interface Context {
  scope: number;
  owner?: number;
  /** The enclosing class. */
  type?: number;
  /** Where a declaration that stands here binds, if that is a class's table and not `scope`. */
  members?: number;
  /** A value of the type that the expression here is to have, which a lambda takes its parameters from. */
  expected?: Expr;
  expectedResult?: Expr;
  /** The method or lambda that a `return` here leaves. */
  callable?: Declaration;
}

export type Handlers = HandlerTable<Walker>;

export const modifiersOf = (node: SyntaxNode): SyntaxNode | undefined => childOfType(node, "modifiers");

export const hasModifier = (node: SyntaxNode, ...words: string[]): boolean =>
  modifiersOf(node)?.tokens.some((token) => words.includes(token)) ?? false;

export class Walker extends ListingWalker<Context> {
  context: Context = { scope: 0 };
  /** Doc comments, by the offset of what they document. */
  docs: ReadonlyMap<number, string | undefined> = new Map();
  readonly assignments: Assignment[] = [];

  name(node: SyntaxNode): Expr {
    return { is: "name", name: this.text(node), scope: this.context.scope, at: node.start };
  }

  inBlock<T>(walk: () => T): T {
    return this.within({ scope: this.out.scope("block", this.context.scope), members: undefined }, walk);
  }

  /** Walks the annotations among some modifiers, and gives their uses. */
  annotations(modifiers: SyntaxNode | undefined): number[] | undefined {
    const values = modifiers?.children.map((each) => this.visit(each)) ?? [];
    return values.length > 0 ? values.flatMap((value) => (value.is === "result" ? value.use : [])) : undefined;
  }

  /** A declaration's head, from after its annotations up to its body. */
  headOf(node: SyntaxNode): string {
    const start = modifiersOf(node)?.children.at(-1)?.end ?? node.start;
    return this.text({ start, end: child(node, "body")?.start ?? node.end });
  }

  protected docOf(whole: SyntaxNode): string | undefined {
    return this.docs.get(whole.start);
  }

  protected isPublic(whole: SyntaxNode): boolean {
    const inInterface =
      this.context.members !== undefined && this.out.declarationAt(this.context.type ?? 0).kind === "interface";
    return hasModifier(whole, "public", "protected") || (inInterface && !hasModifier(whole, "private"));
  }
}
