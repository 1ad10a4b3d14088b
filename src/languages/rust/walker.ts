import type { Binding, Expr, Passing, SymbolListing } from "../contract/facts.ts";
import type { SignatureText } from "../shared/source-code.ts";
import { childOfType, hashNodes, type Parse, type SyntaxNode } from "../shared/syntax.ts";
import { type HandlerTable, TreeWalker } from "../shared/tree-walker.ts";
import type { MacroScope } from "./macro-scope.ts";

/** A module that is written out in this file, or the file's own. */
export interface LocalModule {
  scope: number;
  parent?: LocalModule;
  /** Where its `mod x;` items are looked for, below the file's own module folder. */
  folder: string;
  /** Its macros stay in scope to the end of the file. */
  exposesMacros: boolean;
}

export interface Context {
  scope: number;
  /** Where items are bound. It lies outside the block's variables, which an item cannot see. */
  items: number;
  module: LocalModule;
  owner?: number;
  /** The attributes of the item in hand. */
  attributes: SyntaxNode[];
  macroDepth: number;
  /** The items in hand are given to a macro, which may put a build condition on them. */
  isWrapped?: boolean;
  /** What the function in hand gives by `return`. */
  returned?: Expr[];
}

export type Handlers = HandlerTable<Walker>;

/** Fields have names of their own, which a method may share. */
export const fieldOf = (of: Expr, name: string): Expr => ({ is: "member", of, name: `.${name}` });

export const inTypes = (of: Expr): Expr => (of.is === "in" ? of : { is: "in", space: "type", of });

export class Walker extends TreeWalker<Context> {
  context: Context = {
    scope: 0,
    items: 0,
    module: { scope: 0, folder: "", exposesMacros: true },
    attributes: [],
    macroDepth: 0,
  };
  /** The scope around every module, which holds the names of crates. */
  readonly prelude: number = this.out.scope("block");
  /** The first names of paths, any of which may turn out to be a crate. */
  readonly heads: { name: string; scope: number; at: number; imported: boolean; silent?: boolean }[] = [];
  /** Doc comments, by the offset of the code that follows them. */
  docs = new Map<number, string>();
  readonly conditionalItems = new Map<Binding, { scope: number; condition: string }>();
  readonly conditionalGlobs: { scope: number; condition: string }[] = [];
  /** How variables hold their values, where their written types say so. */
  readonly passings = new Map<Binding, Passing>();
  macros?: MacroScope;
  readonly macroNames = new Set<string>();
  parse?: Parse;
  private readonly roots = new Map<string, Expr>();

  identifier(node: SyntaxNode | undefined): string {
    return this.text(node).replace(/^r#/, "");
  }

  name(node: SyntaxNode): Expr {
    return { is: "name", name: this.identifier(node), scope: this.context.scope };
  }

  /** Notes that a field is read or set. One that has only a position is no symbol. */
  field(of: Expr, id: SyntaxNode | undefined): Expr {
    const name = this.identifier(id);
    const target = fieldOf(of, name);
    if (id && id.type !== "integer_literal") this.out.mention("reference", target, name, id.start, this.context.owner);
    return target;
  }

  /** A module that the workspace finds, and that makes no edge until something in it is named. */
  outer(form: string, specifier: string): Expr {
    const key = `${form} ${specifier}`;
    const expr: Expr = this.roots.get(key) ?? {
      is: "import",
      import: this.out.import({ specifier, form, timing: "load", silent: true }, 0),
    };
    this.roots.set(key, expr);
    return expr;
  }

  inBlock<T>(walk: () => T): T {
    return this.within({ scope: this.out.scope("block", this.context.scope) }, walk);
  }

  /** Later code sees a new scope, so that a variable shadows its namesake and never merges with it. */
  openScope(): void {
    this.context = { ...this.context, scope: this.out.scope("block", this.context.scope) };
  }

  hasAttribute(pattern: RegExp): boolean {
    return this.context.attributes.some((each) => pattern.test(this.text(each.children[0])));
  }

  visibility(node: SyntaxNode): string {
    return this.text(childOfType(node, "visibility_modifier"));
  }

  isPrivate(node: SyntaxNode): true | undefined {
    return this.visibility(node) ? undefined : true;
  }

  /** Visits items or statements, each with the attributes that stand before it. */
  each(nodes: readonly SyntaxNode[], visit: (node: SyntaxNode) => void = (node) => this.visit(node)): void {
    let attributes: SyntaxNode[] = [];
    for (const node of nodes) {
      if (node.type === "attribute_item") {
        attributes.push(node);
        this.visit(node);
      } else {
        this.context = { ...this.context, attributes };
        visit(node);
        attributes = [];
      }
    }
  }

  listing(id: SyntaxNode, whole: SyntaxNode, signature: SignatureText, body?: SyntaxNode): SymbolListing {
    const { attributes, owner } = this.context;
    const head = whole.children.filter((each) => each !== id && each !== body);
    return {
      parent: owner,
      ...this.out.linesOf(id.start, { start: attributes[0]?.start ?? whole.start, end: whole.end }),
      ...signature,
      doc: [...attributes, whole].flatMap(({ start }) => this.docs.get(start) ?? []).join("\n") || undefined,
      exported: this.visibility(whole) === "pub",
      test: this.hasAttribute(/^(cfg\(test\)|(\w+::)?test\b)/) || undefined,
      signatureHash: hashNodes(this.code, head),
      bodyHash: hashNodes(this.code, [...attributes, body]),
    };
  }
}
