import type { Declaration, Expr, TypeExpr } from "../contract/facts.ts";
import { type ClassContext, ClassWalker } from "../shared/class-walker.ts";
import type { Span } from "../shared/facts-builder.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import type { HandlerTable } from "../shared/tree-walker.ts";

export type Handlers = HandlerTable<Walker>;

export const modifiersOf = (node: SyntaxNode): SyntaxNode | undefined => childOfType(node, "modifiers");

export const hasModifier = (node: SyntaxNode, ...words: string[]): boolean =>
  modifiersOf(node)?.tokens.some((token) => words.includes(token)) ?? false;

export interface Field {
  declaration: number;
  type?: TypeExpr;
  /** What holds its modifiers and its type. */
  node: SyntaxNode;
  hasValue: boolean;
}

interface Context extends ClassContext {
  /** Those of the enclosing class, so far. */
  fields?: Field[];
  /** What waits until all that the class spells out is known. */
  afterBody?: (() => void)[];
  /** Those of the enclosing record. */
  components?: Pick<Declaration, "parameters" | "parameterKey">;
  /** What the enclosing `switch` looks at. */
  switched?: Expr;
}

export class Walker extends ClassWalker<Context> {
  context: Context = { scope: 0 };
  readonly usesLombok = this.code.includes("lombok.");
  /** Doc comments, by the offset of what they document. */
  docs: ReadonlyMap<number, string | undefined> = new Map();

  name(node: SyntaxNode): Expr {
    return { is: "name", name: this.text(node), scope: this.context.scope, at: node.start };
  }

  /** Walks the annotations among some modifiers, and gives their uses. */
  annotations(modifiers: SyntaxNode | undefined): number[] | undefined {
    return this.decorators(modifiers?.children ?? []);
  }

  /** A declaration's head, from after its annotations up to its body. */
  headOf(node: SyntaxNode): Span {
    const start = modifiersOf(node)?.children.at(-1)?.end ?? node.start;
    return { start, end: child(node, "body")?.start ?? node.end };
  }

  accessOf(member: SyntaxNode): Declaration["access"] {
    if (hasModifier(member, "private")) return "file";
    if (hasModifier(member, "protected")) return "subclasses";
    return this.isPublic(member) ? undefined : "package";
  }

  protected docOf(whole: SyntaxNode): string | undefined {
    return this.docs.get(whole.start);
  }

  protected isPublic(whole: SyntaxNode): boolean {
    return hasModifier(whole, "public", "protected") || (this.inInterface && !hasModifier(whole, "private"));
  }
}
