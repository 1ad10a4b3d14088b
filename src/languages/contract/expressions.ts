// The two small languages in which an adapter says what code means: expressions for values, and for types.
// Numbers such as `scope`, `use`, `declaration` and `import` are indexes into the lists of the same `Facts`.

/** What a piece of code stands for, as far as linking cares. */
export type Expr =
  /** `at` is the offset at which the name is read, in languages where the order of bindings matters.
   * Where files include each other, `line` is given if a build condition holds there, and `called` if brackets follow. */
  | { is: "name"; name: string; scope: number; at?: number; line?: number; called?: true }
  /** A namespace that any file may add to, by the prefix of its names: `shop::`, or nothing for the outermost. */
  | { is: "namespace"; prefix: string }
  /** What a pointer, an array or an iterator gives. An object gives what its `operator` member does, or else itself. */
  | { is: "pointee"; of: Expr; operator: string }
  /** `written` is the name as the source spells it, where it is looked up in another form.
   * With `scope`, traits give members only if they are in scope there, and `held` says how `of` holds its value, if that is known. */
  | { is: "member"; of: Expr; name: string; written?: string; scope?: number; held?: Passing }
  /** `of`, looked up in one namespace. In that of types it is also what may start a path: a module, or a class. */
  | { is: "in"; space: "type" | "macro"; of: Expr }
  /** What `of` points to: itself, unless its type delegates to another. */
  | { is: "dereferenced"; of: Expr }
  | { is: "result"; use: number }
  | { is: "declaration"; declaration: number }
  /** The imported module, or the one name that is taken from it. With `written`, a declaration by its full name. */
  | { is: "import"; import: number; name?: string; written?: string }
  /** `of` is the class whose code this is; `static` when it stands for the class and not an instance. */
  | { is: "self" | "super"; of: Expr; static?: boolean }
  /** `of` is the value that was cast or built. Only tracing reads it. */
  | { is: "typed"; type: TypeExpr; of?: Expr }
  | { is: "awaited" | "promise" | "class-of"; of: Expr }
  /** With `unwraps`, `of` holds at most one value, so that tracing may take an outside one for what it holds. */
  | { is: "element"; of: Expr; unwraps?: boolean }
  /** What `of` is; but in one turn of one of the file's `loops`, that turn's key or item. An `element` is a map's key or a list's item. */
  | { is: "turn"; loop: number; part: "key" | "item" | "element"; of: Expr }
  /** A variable that takes its type from this value, and may later hold any other of that type. */
  | { is: "widened"; of: Expr }
  | { is: "index"; of: Expr; key: Expr }
  /** One of the parts that `of` is taken apart into. */
  | { is: "component"; of: Expr; position: number }
  /** A value of the type that the callee declares for this argument. */
  | { is: "expected"; use: number; argument: number }
  /** A value of the type that the function `of` declares for this parameter. */
  | { is: "parameter"; of: Expr; position: number }
  /** The receiver of a lambda that is to have the type of `of`. */
  | { is: "receiver"; of: Expr }
  /** The innermost of a scope's implicit receivers. */
  | { is: "innermost"; scope: number }
  /** `of`, where a test has shown it to be of this type. */
  | { is: "narrowed"; of: Expr; type: TypeExpr }
  /** What a test framework hands in by this name; `*` for all that it runs unasked. `skip` is the asking provider. */
  | { is: "injected"; name: string; skip?: number }
  /** The `self` of a closure that is given to a call: `of`, or also what the callee `rebinds` its closures to. */
  | { is: "rebound"; use: number; of: Expr }
  | { is: "either"; of: Expr[] }
  /** With `cut`, a text that was too long to keep. */
  | { is: "literal"; value?: string | number | boolean; cut?: true }
  /** With `maybe`, a `+` of values that need not be texts, whose type is therefore unknown. */
  | { is: "template"; parts: Expr[]; maybe?: boolean }
  | { is: "list" | "tuple"; items: Expr[] }
  | { is: "map"; keys: Expr[]; items: Expr[] }
  | { is: "object"; scope: number }
  /** `null`, `None`, `nil`: it has no members, and so no say in what a name may be. */
  | { is: "nothing"; cut?: "returns" }
  /** With `cut`, either stands for the values that a limit left out. */
  | { is: "unknown"; cut?: "items" };

/** How a value is held or passed: itself, by a reference, or through some other pointer. */
export type Passing = "value" | "shared" | "mutable" | "indirect";

export type Shape = "list" | "tuple" | "map" | "promise" | "callback";

export type TypeExpr =
  | { is: "named"; name: Expr; args?: TypeExpr[] }
  | { is: "union" | "intersection"; of: TypeExpr[] }
  | { is: "container"; shape: Shape; args: TypeExpr[]; name?: string }
  | { is: "function"; declaration: number }
  | { is: "object"; scope: number }
  | { is: "type-of"; value: Expr }
  /** What an arithmetic operator gives for these, in a language with overloads. */
  | { is: "computed"; operands: Expr[] }
  /** Only a comment or a convention says so, and nothing enforces it. */
  | { is: "hinted"; of: TypeExpr }
  | { is: "self" | "builtin" | "nothing" | "unknown" };
