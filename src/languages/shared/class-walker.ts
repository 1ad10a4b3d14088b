import type { Declaration, Expr } from "../contract/facts.ts";
import type { VariableAssignment } from "./held-values.ts";
import { ListingWalker } from "./listing-walker.ts";
import type { SyntaxNode } from "./syntax.ts";

export interface ClassContext {
  scope: number;
  owner?: number;
  /** The enclosing type. */
  type?: number;
  /** Where a declaration that stands here binds, if that is a type's table and not `scope`. */
  members?: number;
  /** A value of the type that the expression here is to have, which a lambda takes its parameters from. */
  expected?: Expr;
  expectedResult?: Expr;
  /** The method or lambda that a `return` here leaves. */
  callable?: Declaration;
}

/** A walker for languages whose code stands in classes, with declared types and a scope for each block. */
export abstract class ClassWalker<Context extends ClassContext> extends ListingWalker<Context> {
  readonly assignments: VariableAssignment[] = [];

  inBlock<T>(walk: () => T): T {
    return this.within(
      { ...this.context, scope: this.out.scope("block", this.context.scope), members: undefined },
      walk,
    );
  }

  get inInterface(): boolean {
    return this.context.members !== undefined && this.out.declarationAt(this.context.type ?? 0).kind === "interface";
  }

  /** A parameter's type as overloads are compared. The method's own type variables go by their places. */
  parameterKey(written: string): string {
    let isOpen = false;
    const key = written.replace(/[\p{L}\d_$]+/gu, (word) => {
      const { scope, bindings: [binding] = [] } = this.out.find(this.context.scope, word) ?? {};
      if (!binding?.typeParameter) return word;
      isOpen ||= scope !== this.context.scope;
      return `#${this.out.scopeAt(this.context.scope).bindings.indexOf(binding)}`;
    });
    return isOpen ? "*" : key;
  }

  /** Walks some annotations, and gives their uses. */
  protected decorators(nodes: readonly SyntaxNode[]): number[] | undefined {
    const values = nodes.map((each) => this.visit(each));
    return values.length > 0 ? values.flatMap((value) => (value.is === "result" ? value.use : [])) : undefined;
  }
}
