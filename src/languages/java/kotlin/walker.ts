import type { Binding, Declaration, Expr, TypeExpr } from "../../contract/facts.ts";
import { type ClassContext, ClassWalker } from "../../shared/class-walker.ts";
import type { Span } from "../../shared/facts-builder.ts";
import { child, childOfType, type SyntaxNode } from "../../shared/syntax.ts";
import type { HandlerTable } from "../../shared/tree-walker.ts";
import { hasModifier, modifiersOf } from "../walker.ts";

export type Handlers = HandlerTable<Walker>;

/** What `this@name` and `return@name` may mean. */
export interface ReceiverLabel {
  name: string;
  receiver?: Expr;
  callable?: Declaration;
  outer?: ReceiverLabel;
}

interface Context extends ClassContext {
  /** A declaration that stands here is the file's. */
  isTopLevel?: boolean;
  /** What `this` is, unless a lambda may have changed that. */
  self?: Expr;
  labels?: ReceiverLabel;
  /** The name of the call that a lambda here is given to. */
  callee?: string;
  /** The scope of the enclosing class in which its instance is out of reach, and that of its initial values. */
  staticScope?: number;
  initialScope?: number;
  /** The types that tests have shown variables and their properties to have. */
  narrowings?: ReadonlyMap<string, TypeExpr[]>;
}

/** KDoc names a declaration as `[Cart]` or `[the cart][Cart]`. Code in backticks is matched only to be passed over. */
const DOC_LINK = /```[^`]*```|`[^`]*`|(?<![\w\])])(?:\[([^[\]\n]{1,80})\])?\[(\p{L}[\w.]*)\](?![(:])/gu;

export class Walker extends ClassWalker<Context> {
  context: Context = { scope: 0 };
  /** Doc comments, by the offset of what they document. */
  docs: ReadonlyMap<number, string | undefined> = new Map();
  /** The names that the file imports or declares, which therefore are not the standard library's. */
  readonly ownNames = new Set<string>();
  /** The scope of the file's top level as Java sees it. */
  facade = 0;
  /** A script's declarations are its own. */
  isScript = false;
  readonly testedTypes = new Map<SyntaxNode, TypeExpr>();

  name(node: SyntaxNode, suffix = ""): Expr {
    return { is: "name", name: this.text(node) + suffix, scope: this.context.scope, at: node.start };
  }

  /** Walks a declaration's annotations, and gives their uses. */
  annotations(node: SyntaxNode | undefined): number[] | undefined {
    return this.decorators((node && modifiersOf(node))?.children.filter(({ type }) => type === "annotation") ?? []);
  }

  /** The arguments, as written, of one of a declaration's annotations. */
  annotationOn(nodes: readonly SyntaxNode[] | undefined, name: string): string | undefined {
    const found = nodes?.find((each) => this.text(child(child(each, "name"), "name")) === name);
    return found && this.text(child(found, "arguments"));
  }

  /** Binds a declaration where it stands: in its class, its package, its file or its block. */
  place(node: SyntaxNode, binding: Binding): void {
    const { members, isTopLevel, scope } = this.context;
    const isShared = !this.isScript && !hasModifier(node, "private");
    this.out.bind(members ?? (isTopLevel ? (isShared ? this.out.facts.exports : 0) : scope), binding);
  }

  /** A declaration's head, from after its annotations up to one of its parts. */
  headOf(node: SyntaxNode, end: number): Span {
    const last = modifiersOf(node)?.children.findLast(({ type }) => type === "annotation");
    return { start: last?.end ?? node.start, end };
  }

  accessOf(node: SyntaxNode): Declaration["access"] {
    return hasModifier(node, "private") ? "file" : hasModifier(node, "protected") ? "subclasses" : undefined;
  }

  /** A member is final unless it or its class says otherwise. */
  isFinal(node: SyntaxNode): boolean {
    const { members, type = 0 } = this.context;
    if (members === undefined || hasModifier(node, "final", "private") || this.out.declarationAt(type).sealed)
      return true;
    return !this.inInterface && !hasModifier(node, "open", "abstract", "override");
  }

  traitsOf(node: SyntaxNode): string[] | undefined {
    const traits = modifiersOf(node)?.tokens.filter((token) => /^(abstract|override|expect|actual)$/.test(token));
    return traits?.length ? traits : undefined;
  }

  /** What the code of one declaration starts with. */
  inside(owner: number | undefined, scope: number): Partial<Context> {
    const cleared = { members: undefined, isTopLevel: false, expected: undefined, callee: undefined };
    return { ...cleared, owner, scope };
  }

  protected docOf(whole: SyntaxNode): string | undefined {
    return this.docs
      .get(whole.start)
      ?.replace(DOC_LINK, (found, label?: string, name?: string) => (name ? (label ?? `\`${name}\``) : found));
  }

  protected isPublic(whole: SyntaxNode): boolean {
    const { members, isTopLevel, callable } = this.context;
    const isLocal = callable !== undefined || (members === undefined && !isTopLevel);
    return !isLocal && !hasModifier(whole, "private", "internal");
  }
}

export const contextOf = (node: SyntaxNode): SyntaxNode | undefined => childOfType(modifiersOf(node), "context");
