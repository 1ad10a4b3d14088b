import type { Binding, Expr, SymbolListing } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import type { SignatureText } from "../shared/source-code.ts";
import { methodName } from "../shared/static-types.ts";
import { commentAbove, hashNodes, type SyntaxNode } from "../shared/syntax.ts";
import { dedent, isBoilerplate } from "../shared/text.ts";
import { type HandlerTable, TreeWalker } from "../shared/tree-walker.ts";

/** The class or module that a `def` adds to, and what the statements so far have said about the next one. */
export interface Definee {
  of: Expr;
  /** Absent where the class is only named, as in `class << Other`. */
  declaration?: number;
  static: boolean;
  mode?: "private" | "module_function";
  /** What comes before a method's name in its id, where the class is only named. */
  qualifier?: string;
  /** The code runs in each class that includes the module, as a concern's `included` block does. */
  inIncluder?: boolean;
  /** The methods that its body writes out, which take the place of any that a macro makes. */
  written?: ReadonlySet<string>;
}

/** One of the `class` and `module` statements around some code. */
export interface NestingLevel {
  declaration: number;
  /** The paths of this statement and those around it, as written, with spaces between. */
  key: string;
}

export interface EnclosingMethod {
  name: string;
  in?: Definee;
  returned: Expr[];
  /** The name of its `&block` parameter, and the objects that it may run that block on. */
  block?: { name: string; rebinds: Expr[] };
}

export interface Context {
  /** Locals, constants and methods are each looked up along a chain of their own. */
  locals: number;
  constants: number;
  methods: number;
  nesting: NestingLevel[];
  self: Expr;
  owner?: number;
  /** `top` outside any class; absent in a block that may run in any. */
  definee?: Definee | "top";
  /** In a block of a class's body: the class that a `def` adds to, unless the block is run in another. */
  likelyDefinee?: Definee;
  method?: EnclosingMethod;
  /** The names that a loop's variable goes through, where they are written out. */
  loop?: { variable: string; names: string[] };
  /** The scope that opens the modules of each `using` so far, and the one behind it for names that none refines. */
  refinements?: { scope: number; base: number };
  deferred?: boolean;
  conditional?: boolean;
  /** A `LoadError` here is rescued. */
  guarded?: boolean;
}

export interface AssignedVariable {
  binding: Binding;
  id: SyntaxNode;
  home: Definee;
  /** Only an `attr_writer` sets it so far. */
  isImplied?: boolean;
}

export type Handlers = HandlerTable<Walker>;

// A method and a constant may share a name, so a method is bound with brackets.
export { methodName };

export const selfOf = (definee: Definee): Expr => ({ is: "self", of: definee.of, static: definee.static });

/** An expression that may also be something unknown, so that what it leads to is never certain. */
export const perhaps = (expr: Expr): Expr => ({ is: "either", of: [expr, UNKNOWN] });

const DIRECTIVE = /^\s*(!|-\*-|(frozen_string_literal|(en)?coding|typed|rubocop|warn_indent):|:no(doc|cov):)/;

export class Walker extends TreeWalker<Context> {
  context: Context = { locals: 0, constants: 0, methods: 0, nesting: [], self: UNKNOWN, definee: "top" };
  /** Comments that have a line to themselves, by that line. */
  readonly comments = new Map<number, string>();
  /** Nodes that a hash of their own accounts for, and that the code around them leaves out of its hash. */
  readonly accounted = new Set<SyntaxNode>();
  /** Calls that hold the code of the method that they make. A class's `wholeHash` counts them, and its `bodyHash` doesn't. */
  readonly generating = new Set<SyntaxNode>();
  /** The lists of names that constants are given, by the constant's name. */
  readonly nameLists = new Map<string, string[]>();
  /** What each method that takes a `&block` may run it on, by its declaration. */
  readonly blockTakers = new Map<number, Expr[]>();
  /** Some block that was kept for later is run on another object. */
  rebindsKeptBlock = false;
  /** The first assignment of each instance variable, by its table and name. */
  readonly variables = new Map<string, AssignedVariable>();
  /** Each heredoc's text, by its opening mark. The text may stand after the declaration that it belongs to. */
  readonly heredocs = new Map<SyntaxNode, string>();
  readonly heredocBodies = new Map<SyntaxNode, SyntaxNode | undefined>();
  /** The value of each heredoc that has been opened, by its body. */
  readonly awaitedTexts = new Map<SyntaxNode, { parts: Expr[] }>();
  /** The scope of the global variables that this file assigns. */
  readonly globals = this.out.scope("block");
  /** Each name that starts a constant's path. */
  readonly roots = new Set<string>();

  /** What a symbol or a string without interpolation spells. */
  literal(node: SyntaxNode | undefined): string | undefined {
    if (node?.type === "simple_symbol") return this.text(node).slice(1);
    if (node?.type === "hash_key_symbol") return this.text(node);
    if (!node || !/^(string|delimited_symbol|bare_string|bare_symbol)$/.test(node.type)) return undefined;
    return node.children.every((each) => each.type === "string_content")
      ? node.children.map((each) => this.text(each)).join("")
      : undefined;
  }

  /** Where methods without a receiver are looked up when `self` is this. */
  withSelf(self: Expr): Pick<Context, "self" | "methods"> {
    const methods = this.out.scope("block", 0);
    this.out.scopeAt(methods).opens = self;
    return { self, methods };
  }

  /** A constant is looked for in each class around it, then in the innermost's ancestors, then at the top. */
  constantScope(nesting: NestingLevel[]): number {
    const innermost = nesting.at(-1);
    let scope = 0;
    for (const [index, { declaration }] of (innermost ? [innermost, ...nesting] : []).entries()) {
      scope = this.out.scope("block", scope);
      Object.assign(this.out.scopeAt(scope), { opens: { is: "declaration", declaration }, ownOnly: index > 0 });
    }
    return scope;
  }

  tableOf({ declaration, static: onClass }: Definee): number | undefined {
    return declaration === undefined ? undefined : this.out.declarationAt(declaration)[onClass ? "statics" : "members"];
  }

  addMember(definee: Definee, binding: Binding): void {
    const table = this.tableOf(definee);
    if (table !== undefined) this.out.bind(table, binding);
    else this.out.facts.attachments.push({ to: definee.of, static: definee.static, binding });
  }

  /** The methods of this name that the class's body has defined so far. */
  definedIn(definee: Definee, name: string): Binding[] {
    const table = this.tableOf(definee);
    return table === undefined ? [] : (this.out.find(table, methodName(name))?.bindings ?? []);
  }

  docAbove(line: number): string | undefined {
    const lines = commentAbove(this.comments, line).split("\n");
    const doc = dedent(`\n${lines.filter((each) => !DIRECTIVE.test(each)).join("\n")}`);
    return doc && !isBoilerplate(doc) ? doc : undefined;
  }

  hash(nodes: readonly (SyntaxNode | undefined)[], without?: ReadonlySet<SyntaxNode>): string {
    return hashNodes(this.code, nodes, (node) => {
      if (this.accounted.has(node) || without?.has(node) || node.type === "heredoc_body") return "";
      if (node.type === "heredoc_beginning") return this.heredocs.get(node);
      // Which quotes a string has is a matter of style.
      const plain = node.type === "string" ? this.literal(node) : undefined;
      return plain === undefined ? undefined : `"${plain}`;
    });
  }

  /** The body's hash is filled in once the declarations inside it are known. */
  listing(
    id: SyntaxNode,
    whole: SyntaxNode,
    signature: SignatureText,
    head: readonly (SyntaxNode | undefined)[],
  ): SymbolListing {
    const lines = this.out.linesOf(id.start, whole);
    return {
      parent: this.context.owner,
      ...lines,
      ...signature,
      doc: this.docAbove(lines.startLine),
      exported: true,
      signatureHash: this.hash(head),
      bodyHash: this.hash([]),
    };
  }
}
