import type { Expr } from "../contract/facts.ts";
import type { Span } from "../shared/facts-builder.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { ListingWalker } from "../shared/listing-walker.ts";
import { childOfType, type SyntaxNode } from "../shared/syntax.ts";
import type { HandlerTable } from "../shared/tree-walker.ts";
import { type FullName, keyOf, lastSegment, type NameKind, Namespace } from "./names.ts";

/** The class whose body is being walked. */
export interface Enclosing {
  declaration: number;
  members: number;
  isTrait: boolean;
  parent?: Expr;
  /** Its properties that have no type, and so hold whatever it assigns to them. */
  untyped: Set<string>;
}

/** One `$this`, `self` or `static` in a closure. What it may be is settled once the closure is seen to be bound. */
export interface Self {
  expr: Extract<Expr, { is: "either" }>;
  isClass: boolean;
}

export interface Context {
  /** Of variables, which no block hides and no function inherits. */
  scope: number;
  owner?: number;
  type?: Enclosing;
  /** Collects what the enclosing function returns. */
  returned?: Expr[];
  /** What variables hold where an `instanceof` has said more of them. */
  narrowed?: ReadonlyMap<string, Expr>;
  /** Collects the objects that the enclosing function or method may bind a closure to. */
  rebinds?: Expr[];
  /** Collects the uses of `$this`, `self` and `static` in the enclosing closure. */
  selves?: Self[];
  /** The code runs only under a condition, or only when it is called. */
  conditional?: boolean;
  /** The end of the block that the statement stands in, and the start of the outermost loop around it. */
  until?: number;
  loop?: number;
  /** The end of the enclosing function's body. */
  bodyEnd?: number;
}

export type Handlers = HandlerTable<Walker>;

export const isName = (node: SyntaxNode | undefined): boolean => /^(qualified_|relative_)?name$/.test(node?.type ?? "");

export class Walker extends ListingWalker<Context> {
  context: Context = { scope: this.out.scope("function") };
  namespace = new Namespace("");
  /** Doc comments, by the offset of what they document. */
  docs: ReadonlyMap<number, string | undefined> = new Map();
  /** The same as they are written, with their own offsets. */
  rawDocs: ReadonlyMap<number, { text: string; start: number }> = new Map();
  /** The names that doc blocks declare as type variables or aliases, which are no classes. */
  docNames: ReadonlySet<string> = new Set();
  /** The places of the parameters that this file's functions and methods take by reference, by their names' keys. */
  byReference: ReadonlyMap<string, number[]> = new Map();
  /** The `selves` of each closure, by its declaration. */
  readonly closures = new Map<number, Self[]>();
  /** Some closure that was kept for later is bound to another object. */
  rebindsKeptClosure = false;
  private readonly requests = new Map<string, number>();

  /** The declaration with this full name. Each name is asked for once a file. */
  global(
    kind: NameKind,
    { name, fallback }: FullName,
    at: number,
    where: "code" | "statement" | "string" = "code",
  ): Expr {
    const [statement, direct] = [where === "statement", kind !== "class" && where !== "string"];
    const key = `${keyOf(kind, name)} ${fallback !== undefined} ${direct}`;
    let index = statement ? undefined : this.requests.get(key);
    // The linker makes the edge for a class that is named; functions and constants make their own.
    index ??= this.out.import(
      { specifier: name, member: fallback, form: kind, timing: "load", silent: !statement, direct },
      at,
    );
    this.requests.set(key, index);
    return { is: "import", import: index, written: fallback ?? name };
  }

  named(kind: NameKind, node: SyntaxNode): Expr {
    return this.global(kind, this.namespace.resolve(kind, this.text(node)), node.start);
  }

  /** The class that a name stands for, `self`, `static` and `parent` included. */
  classNamed(written: string, at: number): Expr {
    const { type } = this.context;
    const word = written.toLowerCase();
    if (word === "parent") return type?.parent ?? UNKNOWN;
    if (word !== "self" && word !== "static") return this.global("class", this.namespace.resolve("class", written), at);
    if (!type) return UNKNOWN;
    const own: Expr = { is: "declaration", declaration: type.declaration };
    // A trait's `self` is whichever class uses it.
    return this.bindable(word === "self" && !type.isTrait ? own : { is: "self", of: own, static: true }, true);
  }

  /** The same, but in a closure still open to being bound. */
  bindable(own: Expr, isClass = false): Expr {
    const expr: Self["expr"] = { is: "either", of: [own] };
    this.context.selves?.push({ expr, isClass });
    return this.context.selves ? expr : own;
  }

  /** A class as the code names it, which is a use of that class. */
  mentionClass(node: SyntaxNode, kind: "type" | "reference" | "link" = "type"): Expr {
    const written = this.text(node);
    const target = this.classNamed(written, node.start);
    if (!/^(self|static|parent)$/i.test(written)) this.mention(kind, target, node);
    return target;
  }

  mention(kind: "type" | "reference" | "link", target: Expr, node: SyntaxNode): void {
    const name = lastSegment(this.text(node));
    this.out.mention(kind, target, name, node.end - name.length, this.context.owner);
  }

  /** Makes a class, function or constant known to other files. */
  export(kind: NameKind, name: string, declaration: number, value?: Expr): void {
    const until = this.context.conditional ? this.code.length : undefined;
    this.out.bind(0, { name: keyOf(kind, name), declaration, value, until });
  }

  hasModifier(node: SyntaxNode, ...words: string[]): boolean {
    return node.children.some(
      (each) => each.type.endsWith("_modifier") && words.includes(this.text(each).toLowerCase()),
    );
  }

  /** A declaration's head, from after its attributes up to `end`. */
  headOf(node: SyntaxNode, end: number = node.end): Span {
    return { start: childOfType(node, "attribute_list")?.end ?? node.start, end };
  }

  protected docOf(whole: SyntaxNode): string | undefined {
    return this.docs.get(whole.start);
  }

  protected isPublic(whole: SyntaxNode): boolean {
    return !this.hasModifier(whole, "private");
  }
}
