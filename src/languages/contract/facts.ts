import type { Problem, SymbolKind, Timing } from "../../model/graph.ts";
import type { WrittenName } from "../../model/linked.ts";
import type { Behaviour, IdiomMark } from "../../model/marks.ts";
import type { Expr, Passing, Shape, TypeExpr } from "./expressions.ts";

// Facts are what an adapter sees in one file: plain, language-neutral JSON. Numbers such as `scope`, `use`,
// `declaration` and `import` are indexes into the lists of the same `Facts`.

export type { Expr, Passing, Shape, TypeExpr };

/** A list, map or template keeps this many items, and then one that is unknown. */
export const MOST_ITEMS = 32;
/** Longer texts are mostly prose or data. */
export const LONGEST_TEXT = 2000;
/** A whole schema, or a query with many columns, is worth keeping all the same. */
export const LONGEST_SQL = 50_000;
/** How many of a function's returned values are kept for tracing. */
export const MOST_RETURNS = 12;

export interface Binding {
  name: string;
  /** Where types and values may share a name. Absent: it names both. */
  space?: "type" | "value" | "macro";
  /** A `publicOnly` wildcard passes it over. */
  private?: boolean;
  declaration?: number;
  type?: TypeExpr;
  value?: Expr;
  /** The uses that annotate a field. */
  decorators?: number[];
  /** Another name for `value` itself, as imports and exports are, and not a variable that holds it. */
  alias?: boolean;
  /** How a method takes the value that it is called on, where that decides between namesakes. */
  receiver?: Passing;
  /** It only demands the member, as a trait's abstract method does, and gives way to any class that has it. */
  requirement?: boolean;
  /** It stands for a type argument, and `type` is its bound. */
  typeParameter?: boolean;
  /** Where order matters: the offset from which it holds. */
  at?: number;
  /** The end of the conditional block that it stands in; past that it may never have run. */
  until?: number;
  /** The start of the outermost loop around it, whose next round it reaches. */
  loop?: number;
}

/** Brings in every public name of a module or object. */
export interface Wildcard extends Pick<Binding, "at" | "until" | "private"> {
  of: Expr;
  publicOnly?: boolean;
}

export interface Scope {
  /** A `function` runs later than the code around it; the other kinds run in place. */
  kind: "module" | "function" | "class" | "block";
  parent?: number;
  bindings: Binding[];
  wildcards?: Wildcard[];
  /** Its members are in scope too, inherited ones included: the enclosing class, or an opened package. */
  opens?: Expr;
  /** Of the class that it opens, only its own static members are in scope. */
  ownOnly?: boolean;
  /** What it opens is no nearer than what its parent opens, as among a file's imports. */
  ranksWithParent?: boolean;
  /** `opens` stands for several classes at once, which are no rivals. */
  opensEach?: boolean;
  /** An implicit receiver: its members and extensions can be used with no prefix. */
  receiver?: Expr;
  /** The prefixes of the namespaces whose names are in scope, where files include each other. */
  namespaces?: string[];
}

export interface Parameter {
  name: string;
  type?: TypeExpr;
  optional?: boolean;
  /** It collects the remaining positional, or keyword, arguments. */
  rest?: "positional" | "keyword";
  keywordOnly?: boolean;
  /** It takes a variable, and the call must say so. */
  byReference?: true;
  decorators?: number[];
}

/** Where a function with no name stands. It becomes a symbol if it turns out to handle something. */
export interface Inline {
  /** The listed declaration around it. */
  owner?: number;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** It ignores layout and comments. */
  hash: string;
}

/** What makes a declaration a symbol of the graph. */
export interface SymbolListing {
  /** The enclosing listed declaration. */
  parent?: number;
  /** Comes before the name in the id, for a member that is declared outside its type. */
  qualifier?: string;
  /** Tells it from a namesake: `type`, `static`, `set`. */
  tag?: string;
  /** Tells it from its overloads: `(Item,int)`. */
  overloadTag?: string;
  line: number;
  /** Of its name, where a binder finds it by its place. */
  column?: number;
  startLine: number;
  endLine: number;
  signature: string;
  /** The signature with its values left out, where it has any. */
  bareSignature?: string;
  doc?: string;
  exported: boolean;
  /** It is a test, or holds some, in a file that may otherwise be the product's. */
  test?: boolean;
  /** It has no name of its own, and goes by its file's, as a single-file component does. Its id stays as it is. */
  namedAfterFile?: boolean;
  signatureHash: string;
  bodyHash: string;
  /** For a type whose `bodyHash` leaves its fields out: the same with them. Review decisions are bound to this one. */
  wholeHash?: string;
  behaviour?: Behaviour;
}

/** What joins a prototype and its definitions, in whichever files they stand. */
export interface Linkage {
  /** Its full name. A qualified definition gives each that it may have, the likeliest first. */
  names: string[];
  /** Its parameters' types, in a spelling that prototype and definition share. Absent where the name alone decides. */
  signature?: string;
  defines: boolean;
  /** It stays in its file, and in those that include it. */
  internal?: boolean;
}

export interface Declaration {
  name: string;
  kind: SymbolKind;
  /** Absent for anonymous functions, function types and overload signatures. */
  listing?: SymbolListing;
  inline?: Inline;
  /** The scope that binds its parameters. */
  scope?: number;
  /** What its syntax proves, for framework rules: `abstract`, `jsx`. No decorator can add to a `closed` class. */
  traits?: string[];
  /** Without the receiver, where a language writes that as a parameter. */
  parameters?: Parameter[];
  /** Where methods overload: its parameters' types by simple name, with `*` for one that has a type variable of its class. */
  parameterKey?: string[];
  /** Names that lead to `typeParameter` bindings. */
  typeParameters?: Expr[];
  /** What a function or property is declared to give, or what a type alias stands for. */
  type?: TypeExpr;
  returned?: Expr[];
  /** The objects that it may run a closure on, in place of the closure's own `self`. */
  rebinds?: Expr[];
  async?: boolean;
  /** Its compiler adds parameters, which only a caller in another dialect has to pass. */
  hasHiddenParameters?: boolean;
  /** Signatures that callers see in place of this one. */
  overloads?: number[];
  decorators?: number[];
  bases?: Base[];
  /** Scopes of instance members, and of members of the class or namespace itself. */
  members?: number;
  statics?: number;
  /**
   * For an extension method as it is called on a value: the method itself, and the type that the value must have.
   * For a property that is no symbol: the method that reading it runs. For a generated accessor: its field.
   */
  standsFor?: number;
  receiverType?: TypeExpr;
  /** It implements a member of the interface of this name, and can be reached through that alone. */
  servesOnly?: string;
  /** It only announces a method that is declared again with its body. */
  forward?: boolean;
  linkage?: Linkage;
  /** For a type: the prefix of its namespace, where functions that take it are looked for too. */
  namespace?: string;
  /** The names whose inherited overloads a class keeps in sight beside its own. */
  unhides?: string[];
  /** The extension is called on that type itself, and not on a value of it. */
  extendsClass?: boolean;
  /** Where methods overload: whose code may use it, unless all may. `subclasses` includes its package, where there is one. */
  access?: "type" | "file" | "package" | "subclasses";
  /** Values of other types may convert to it unasked. */
  convertible?: boolean;
  /** Declarations with one key are parts of one class, as partial and reopened classes are. */
  mergeKey?: string;
  /** The compiler writes its values in where they are used, as for a `const enum`. */
  inlined?: boolean;
  /** Its binding holds a value, as a field's does, though it is of another kind: a method that a wrapper makes. */
  stored?: boolean;
  /** The name of a field's binding, where that is not its own, as with a sigil. */
  boundAs?: string;
  /** A field that only an assignment in a method declares. Where a base has it too, the two are one. */
  assigned?: boolean;
  /** A constructor that may give an object of another class. */
  makesOthers?: boolean;
  /** A member that has no code, which the classes below must give it: all that aren't abstract, or all that are constructed. */
  abstract?: "always" | "when-constructed";
  /** The class's name also stands for its only instance. */
  singleton?: boolean;
  /** The singleton whose members can be read from this class's name. */
  companion?: number;
  /** It cannot be overridden; for a class, none of its members can. */
  sealed?: boolean;
}

export interface Base {
  type: TypeExpr;
  line: number;
  /** An interface that it promises to fit, and takes no code from. */
  implemented?: boolean;
  /** The outside type that the declaration only adds to, if the name leads to one. If not, it is no base. */
  reopened?: boolean;
  /** A module whose members come before or after the class's own, or become static ones: its own, or its includer's. */
  mixin?: "before" | "after" | "static" | "includer";
}

/** A member that is declared outside its type or object: a Go method, an assignment to a prototype. */
export interface Attachment {
  to: Expr;
  static: boolean;
  binding: Binding;
}

/** A block that gives a type members, perhaps as those of a trait, in any file. */
export interface Implementation {
  type: Expr;
  trait?: Expr;
  line: number;
  members: Binding[];
  /** It is for any type that meets some bounds. A `forwarding` one demands the very trait that it implements. */
  blanket?: "bounded" | "forwarding";
  /** It is for a reference to the type. */
  borrowed?: "shared" | "mutable";
}

/** The keyword of a lambda that is written after the brackets, and goes to the last parameter. */
export const TRAILING = "<last>";

export interface Argument {
  value: Expr;
  keyword?: string;
  spread?: boolean;
  byReference?: true;
}

export interface Use {
  /** `link` is a name that leads somewhere in the source view but makes no edge, such as an imported one.
   * `lookup` reads a setting from `target`, by the key in `args`. A mention with `args` is an annotation. */
  kind: "call" | "construct" | "reference" | "type" | "link" | "lookup";
  target: Expr;
  /** The last identifier as written. Empty where there is none: the use then only has a result. */
  name: string;
  /** With no name, it is still a call in the source, as `handlers[key]()` is, and must be bound or counted. */
  unnamed?: boolean;
  line: number;
  column: number;
  /** The listed declaration that it stands in. */
  owner?: number;
  args?: Argument[];
  /** What a construction sets by name, or keywords that play no part in choosing the callee. */
  fields?: Argument[];
  /** The declaration of a block that is given apart from the arguments. */
  block?: number;
  typeArgs?: TypeExpr[];
  /** An operator, which calls a method only where the receiver is known to be the project's. */
  operator?: boolean;
  /** It was found among tokens that were not parsed, as in a macro's body, so it is never certain. */
  unparsed?: true;
  /** Whether the receiver is read-only, where that is known and decides between overloads. */
  onReadOnly?: boolean;
  /** For a name that may be a member's and its type's at once: the member that is read from it. */
  qualifies?: string;
  /** What to try when the receiver has no member that fits: for a call, the extension methods. */
  fallback?: Expr;
}

export interface Import {
  specifier: string;
  /** The name taken from the module, in languages where that may itself be a module. */
  member?: string;
  timing: Timing;
  line: number;
  /** Where the specifier is written. */
  span?: { line: number; column: number; length: number };
  /** For the adapter's resolver alone, such as `require`. */
  form?: string;
  /** The specifier is an expression, given as written. */
  computed?: boolean;
  /** The code is prepared for it to fail. */
  optional?: boolean;
  /** Only some builds of the file have it. */
  conditional?: boolean;
  /** It may be no import at all, so it makes an edge only if it resolves. */
  tentative?: boolean;
  /** It binds a name but makes no edge. */
  silent?: boolean;
  /** Into the project it always makes an edge: even if silent, or in a language that imports by naming. */
  direct?: boolean;
  /** The compiler drops the import unless one of these names turns out to be a value. */
  erasedUnless?: string[];
  /** Names that are read as values, and keep it unless the compiler inlines them. */
  readNames?: string[];
  /** Names that count among those only where the compiler emits types as metadata. */
  metadataNames?: string[];
}

/** A name by which a binder finds a declaration, or else its file, from anywhere in the family. */
export interface Offer {
  name: string;
  declaration?: number;
  /** For the binder alone. */
  detail?: string[];
}

export interface Facts {
  /** The first is the file's own. */
  scopes: Scope[];
  declarations: Declaration[];
  uses: Use[];
  imports: Import[];
  attachments: Attachment[];
  implementations?: Implementation[];
  /** The scope that importers see. */
  exports: number;
  /** What the module as a whole is, as by `module.exports = …`. */
  exportValue?: Expr;
  /** Its exports are declared, and not assigned: it has no default export unless it says so. */
  declaresExports?: boolean;
  /** The names that a wildcard takes, where the file lists them. */
  publicNames?: string[];
  /** Members that are assigned from outside their class, and so are never "bound once". */
  writtenMembers: string[];
  /** The loops that tracing may take one turn at a time, outermost first. */
  loops?: { over: Expr; line: number; endLine: number }[];
  /** The runs of lines that only some builds have, in order. All of a run's terms must hold. */
  conditions?: { line: number; endLine: number; terms: string[] }[];
  /** The scope of what it offers to `injected` names, such as pytest fixtures. */
  injectables?: number;
  /** Of its top-level statements, less declarations and imports. It ignores layout and comments. */
  codeHash?: string;
  /** The same with a component's markup, which `codeHash` leaves to the component. Review decisions are bound to it. */
  wholeHash?: string;
  /** Of the names that it imports and passes on, in any order. */
  importsHash?: string;
  /** The package that the file declares itself part of. */
  packageName?: string;
  /** What it says that a build must meet to have it. */
  buildCondition?: string;
  /** Its top-level names are visible to other files without an import. */
  ambient?: boolean;
  /** For a binder: what other files can find here, and whether the text has meaning without being copied into another. */
  offers?: Offer[];
  isWhole?: boolean;
  /** The `form` of the imports that can lead to it, where its name alone does not tell. */
  importedAs?: string;
  /** Macros may declare more names at its top level than it binds. */
  declaresMore?: boolean;
  /** Including it again does nothing, so a cycle through it ends. */
  guarded?: boolean;
  /** The line that makes the file runnable: a main guard, a main function or a shebang. */
  main?: { line: number; reason: string };
  doc?: string;
  writtenNames?: WrittenName[];
  idioms?: IdiomMark[];
  problems: Problem[];
}
