import type { Function as FunctionNode, Node } from "oxc-parser";
import type { Declaration, Expr, SymbolListing, TypeExpr } from "../contract/facts.ts";
import { type FactsBuilder, type Span, UNKNOWN } from "../shared/facts-builder.ts";
import type { SignatureSource, SignatureText, SourceCode } from "../shared/source-code.ts";
import type { Comments } from "./comments.ts";
import type { ScriptParser } from "./parse.ts";

/** Where in the file the walk is. */
export interface Context {
  scope: number;
  /** Where `var` binds. */
  varScope: number;
  /** The enclosing symbol. */
  owner?: number;
  /** Inside any function, where variables are no symbols. */
  local: boolean;
  /** The code runs later than the file loads. */
  deferred: boolean;
  /** Inside a namespace, whose exports are not the file's. */
  namespace?: boolean;
  self?: Extract<Expr, { is: "self" | "super" }>;
  /** The scope that `this.x = …` adds to. */
  fields?: number;
  returned?: Expr[];
  /** A value of the type that the function is to return. */
  expectedResult?: Expr;
  /** What `instanceof` has shown of some names. */
  narrowed?: ReadonlyMap<string, TypeExpr>;
}

/** The name that a function or class takes from where it is put. */
export interface Naming {
  name: string;
  at: number;
  /** The whole declaration, which its doc comment stands before. */
  whole: Span;
  /** Where the signature starts, if not where `whole` does. */
  headAt?: number;
  kind?: Declaration["kind"];
  qualifier?: string;
  tag?: string;
  exported?: boolean;
  sealed?: boolean;
  self?: Context["self"];
  fields?: number;
}

/** What the surroundings say of an expression. */
export interface Hint {
  naming?: Naming;
  /** A value of the type that it is expected to have. */
  expected?: Expr;
  /** For an object literal: what comes before its methods' names in their ids. */
  qualifier?: string;
  /** For an object literal: what `this` is in its methods, if not the object. */
  self?: Context["self"];
  /** For a declaration: the `export` statement around it. */
  exportedBy?: Span;
  /** For a function: it is called on the spot. */
  immediate?: boolean;
  /** For a function: the bodiless signatures that stand before it. */
  overloads?: { node: FunctionNode; whole: Span }[];
}

// biome-ignore lint/suspicious/noConfusingVoidType: a statement's handler has nothing to return
type Handler<N> = (walker: Walker, node: N, hint: Hint) => Expr | void;
export type NodeOf<T extends Node["type"], N = Node> = N extends { type: infer U } ? (T extends U ? N : never) : never;
export type Handlers = { [T in Node["type"]]?: Handler<NodeOf<T>> };

export interface ScriptSource {
  out: FactsBuilder;
  code: SourceCode;
  comments: Comments;
  parser: ScriptParser;
  typescript: boolean;
}

const NO_HINT: Hint = {};

/** Walks a syntax tree with a table of handlers; a node that has none is only looked into. */
export class Walker {
  context: Context = { scope: 0, varScope: 0, local: false, deferred: false };
  readonly out: FactsBuilder;
  /** Every name that is read as a value, which decides what imports the compiler keeps. */
  readonly valueNames: Extract<Expr, { is: "name" }>[] = [];
  /** Names that are only exported again, and so keep an import only if they are values. */
  readonly passedOnNames: string[] = [];
  /** Names in the types of decorated members. */
  readonly metadataNames = new Set<string>();
  /** What `module.exports` is set to. */
  readonly exportValues: Expr[] = [];
  hasJsx = false;
  /** Inside a type from a comment, whose offsets are not the file's. */
  inComment = false;
  private standIns?: Map<Node, () => void>;

  constructor(
    readonly script: ScriptSource,
    private readonly handlers: Handlers,
    readonly childKeys: Record<string, string[]>,
  ) {
    this.out = script.out;
  }

  visit(node: Node | null | undefined, hint: Hint = NO_HINT): Expr {
    if (!node) return UNKNOWN;
    this.standIns?.get(node)?.();
    const handler = this.handlers[node.type] as Handler<Node> | undefined;
    if (handler) return handler(this, node, hint) ?? UNKNOWN;
    this.visitChildren(node);
    return UNKNOWN;
  }

  /** Has something that is no script walked when the walk comes to the node that holds its place. */
  standIn(node: Node, walk: () => void): void {
    this.standIns ??= new Map();
    this.standIns.set(node, walk);
  }

  visitChildren(node: Node): void {
    for (const key of this.childKeys[node.type] ?? []) {
      const value = (node as unknown as Record<string, Node | Node[] | null>)[key];
      if (Array.isArray(value)) for (const each of value) this.visit(each);
      else if (value) this.visit(value);
    }
  }

  /** A list of statements, in which a function's overload signatures go to the function. */
  visitStatements(statements: Node[]): void {
    const functionIn = (node: Node | undefined): FunctionNode | undefined => {
      const inner =
        node?.type === "ExportNamedDeclaration" || node?.type === "ExportDefaultDeclaration" ? node.declaration : node;
      return inner?.type === "TSDeclareFunction" || inner?.type === "FunctionDeclaration" ? inner : undefined;
    };
    let overloads: NonNullable<Hint["overloads"]> = [];
    for (const [index, statement] of statements.entries()) {
      const node = functionIn(statement);
      const next = node?.type === "TSDeclareFunction" ? functionIn(statements[index + 1]) : undefined;
      if (node && next && next.id?.name === node.id?.name) {
        overloads.push({ node, whole: statement });
      } else {
        this.visit(statement, overloads.length > 0 ? { overloads } : NO_HINT);
        overloads = [];
      }
    }
  }

  within<T>(changes: Partial<Context>, walk: () => T): T {
    const outer = this.context;
    this.context = { ...outer, ...changes };
    const result = walk();
    this.context = outer;
    return result;
  }

  inBlock<T>(walk: () => T): T {
    return this.within({ scope: this.out.scope("block", this.context.scope) }, walk);
  }

  name(name: string): Extract<Expr, { is: "name" }> {
    return { is: "name", name, scope: this.context.scope };
  }

  valueName(name: string): Expr {
    const expr = this.name(name);
    this.valueNames.push(expr);
    return expr;
  }

  mention(kind: "reference" | "type" | "link", target: Expr, name: string, at: number): void {
    if (!this.inComment) this.out.mention(kind, target, name, at, this.context.owner);
  }

  source({ start, end }: Span): string {
    return this.script.code.text.slice(start, end);
  }

  signature(head: SignatureSource, initial?: Span | null): SignatureText {
    return this.script.code.signature(head, initial);
  }

  listing(
    naming: Naming,
    rest: SignatureText & Pick<SymbolListing, "signatureHash" | "bodyHash" | "wholeHash">,
  ): SymbolListing {
    return {
      parent: this.context.owner,
      qualifier: naming.qualifier,
      tag: naming.tag,
      ...this.out.linesOf(naming.at, naming.whole),
      doc: this.script.comments.docAt(naming.whole.start),
      exported: naming.exported ?? false,
      ...rest,
    };
  }
}

/** How a statement such as `function f() {}` names what it declares. */
export const namingOf = (id: { name: string; start: number } | null, node: Span, { exportedBy }: Hint): Naming => ({
  name: id?.name ?? "default",
  at: id?.start ?? node.start,
  whole: exportedBy ? { start: Math.min(exportedBy.start, node.start), end: node.end } : node,
  headAt: node.start,
  exported: exportedBy !== undefined,
});

/** The name of a property, where it is written out. */
export function keyName(key: Node, computed: boolean): string | undefined {
  if (key.type === "Literal") return String(key.value);
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Identifier" && !computed ? key.name : undefined;
}

/** An expression without the wrappers that only speak to the compiler. */
export function bare(node: Node): Node {
  switch (node.type) {
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
    case "TSInstantiationExpression":
    case "ChainExpression":
      return bare(node.expression);
    default:
      return node;
  }
}

export const isCode = (node: Node): boolean => /^(ArrowFunction|Function|Class)Expression$/.test(bare(node).type);

/** `a.b.c` as text, for a chain of plain names. */
export function dottedName(node: Node): string | undefined {
  if (node.type === "Identifier") return node.name;
  if (node.type !== "MemberExpression") return undefined;
  const name = keyName(node.property, node.computed);
  const object = name && dottedName(node.object);
  return object ? `${object}.${name}` : undefined;
}
