import type { Argument, Binding, Expr, SymbolListing, TypeExpr } from "../contract/facts.ts";
import { type FactsBuilder, UNKNOWN } from "../shared/facts-builder.ts";
import type { SignatureText, SourceCode } from "../shared/source-code.ts";
import { hashNodes, type Parse, type SyntaxNode } from "../shared/syntax.ts";
import { type HandlerTable, TreeWalker } from "../shared/tree-walker.ts";

export interface Context {
  scope: number;
  /** The function, class or module in which assignments bind: never a comprehension. */
  body: number;
  /** What nested functions see, which leaves out class bodies. */
  closure: number;
  owner?: number;
  /** The class whose body this directly is. */
  inClass?: number;
  /** The enclosing method's first parameter, and its class. */
  receiver?: { name: string; owner: number; static: boolean };
  timing: "load" | "deferred" | "type";
  /** The end of the enclosing conditional block, and the start of the outermost loop. */
  until?: number;
  loop?: number;
  /** Names declared `global` or `nonlocal`. */
  outerNames: Map<string, "global" | "nonlocal">;
  returned?: Expr[];
  /** What `isinstance` has shown of some names. */
  narrowed?: ReadonlyMap<string, TypeExpr>;
  /** Under `if __name__ == "__main__"`, whose variables are no symbols. */
  inMain?: boolean;
  /** In the body of a `try`. */
  guarded?: boolean;
  /** What the function yields. */
  yielded?: Expr[];
}

export type Handlers = HandlerTable<Walker>;

export const isDocstring = (node: SyntaxNode | undefined): boolean =>
  node?.type === "expression_statement" && node.children.length === 1 && node.children[0]?.type === "string";

export class Walker extends TreeWalker<Context> {
  context: Context = { scope: 0, body: 0, closure: 0, timing: "load", outerNames: new Map() };
  /** The names under which the file knows `typing.TYPE_CHECKING`. */
  readonly typeCheckingNames = new Set(["TYPE_CHECKING"]);
  /** The statements that are no top-level code of their own, since they only declare or import. */
  readonly declarative = new Set<SyntaxNode>();
  /** For the lambda that is visited next: a value of the type that its callee expects. */
  expected: Expr | undefined;
  hasTests = false;
  /** The comments that have a line to themselves, by line. */
  readonly commentLines = new Map<number, string>();
  /** `@overload` stubs that wait for their function, by scope and name. */
  readonly pendingOverloads = new Map<string, { declaration: number; node: SyntaxNode }[]>();

  constructor(
    out: FactsBuilder,
    code: SourceCode,
    readonly parse: Parse,
    handlers: Handlers,
  ) {
    super(out, code, handlers);
  }

  name(node: SyntaxNode): Expr {
    return { is: "name", name: this.text(node), scope: this.context.scope, at: node.start };
  }

  /** Binds a name from offset `at` on, in the scope that Python's rules give it. */
  bind(binding: Binding, at: number): void {
    const { body, until, loop, outerNames, narrowed } = this.context;
    const declared = outerNames.get(binding.name);
    if (declared === "global") this.out.bind(0, binding);
    else if (declared) this.out.reassign(this.context.scope, binding.name, binding.value ?? UNKNOWN);
    else this.out.bind(body, { ...binding, at, until, loop });
    if (narrowed?.has(binding.name))
      this.context.narrowed = new Map([...narrowed].filter(([name]) => name !== binding.name));
  }

  /** Whether the next definition has the same name. The last stub in a `.pyi` file has none after it. */
  isRedefined(definition: SyntaxNode, name: string): boolean {
    const next = /^[ \t]*(?:async\s+)?(?:def|class)\s+([\p{L}\p{N}_]+)/gmu;
    next.lastIndex = definition.end;
    return next.exec(this.code)?.[1] === name;
  }

  /** A call that the code makes without writing it, such as that of `__enter__`. */
  impliedCall(of: Expr, method: string, at: number, args?: Argument[]): Expr {
    return {
      is: "result",
      use: this.out.call({ kind: "call", target: { is: "member", of, name: method }, name: "", args }, at).index,
    };
  }

  private hashingModule = false;

  isDeclarative(node: SyntaxNode): boolean {
    return (
      this.declarative.has(node.type === "expression_statement" ? (node.children[0] as SyntaxNode) : node) ||
      /_definition$|import_(from_)?statement$/.test(node.type)
    );
  }

  /** Of the file's top-level code alone. */
  hashModule(root: SyntaxNode): string {
    this.hashingModule = true;
    return this.hash(...root.children);
  }

  hash(...nodes: readonly (SyntaxNode | undefined)[]): string {
    return hashNodes(this.code, nodes, (node) => {
      if (isDocstring(node) || (this.hashingModule && this.isDeclarative(node)) || node.type === "string_end")
        return "";
      if (node.type === "string_content") return this.text(node).replace(/\\(["'])/g, "$1");
      return node.type === "string_start" ? this.text(node).replace(/["'u]/gi, "").toLowerCase() : undefined;
    });
  }

  listing(
    name: SyntaxNode,
    whole: SyntaxNode,
    rest: SignatureText & Pick<SymbolListing, "signatureHash" | "bodyHash" | "wholeHash" | "doc" | "tag">,
  ): SymbolListing {
    const text = this.text(name);
    this.declarative.add(whole);
    const visible = this.context.body === 0 || this.context.inClass !== undefined;
    const exported =
      visible && (!text.startsWith("_") || (this.context.inClass !== undefined && /^__.+__$/.test(text)));
    return {
      parent: this.context.owner,
      ...this.out.linesOf(name.start, { start: whole.start, end: lastCodeOffset(whole) }),
      exported,
      ...rest,
    };
  }
}

/** A block's node runs on over the comments after it. */
function lastCodeOffset(node: SyntaxNode): number {
  const last = node.children.at(-1);
  return last && /_definition$|^block$|_clause$|^(if|for|while|with|try|match)_statement$/.test(node.type)
    ? lastCodeOffset(last)
    : node.end;
}

/** `c` of `a.b.c`, `a.b.c(…)` or `a.b.c[…]`. */
export function lastName(w: Walker, node: SyntaxNode | undefined): string {
  if (node?.type === "identifier") return w.text(node);
  if (node?.type === "attribute") return w.text(node.children[1]);
  return node && /^(call|subscript|generic_type|type|decorator)$/.test(node.type) ? lastName(w, node.children[0]) : "";
}

/** The text of a string with nothing to fill in. */
export function plainString(w: Walker, node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "string" || node.children.some((each) => each.type === "interpolation")) return undefined;
  return w.code.slice(node.children[0]?.end, node.children.at(-1)?.start);
}
