async:
  title: async and await
  note: >-
    An `async` function runs at once, as far as its first `await`, and returns a promise. Other code can run while it
    waits, and what it throws rejects the promise.
arrow-function:
  title: Arrow function
  note: >-
    `x => …` is a short function with no `this` of its own: it uses that of the code around it. Without braces, it
    returns its expression.
destructuring:
  title: Destructuring
  note: >-
    `{ a, b }` or `[a, b]` in place of a name takes a value apart into variables. A default after `=` applies only when
    the part is `undefined`.
spread:
  title: Spread and rest
  note: >-
    In a call or a literal, `...` spreads a value's items out, as a shallow copy. In a parameter list or a pattern, it
    collects all that is left.
optional-chaining:
  title: Optional chaining
  note: >-
    `a?.b` gives `undefined` when `a` is `null` or `undefined`, and skips the rest of the chain in place of throwing.
nullish-coalescing:
  title: Nullish coalescing
  note: >-
    `a ?? b` falls back on `b` only when `a` is `null` or `undefined`. Unlike `||`, it keeps `0`, `false` and the empty
    string.
template-literal:
  title: Template literal
  note: >-
    Between backticks, each `${…}` is evaluated and put into the string. With a function before the opening backtick,
    that function gets the pieces instead.
generator:
  title: Generator
  note: >-
    A `function*` doesn't run when called. It gives an iterator, which runs the body as far as the next `yield` each
    time a value is asked for.
dynamic-import:
  title: Dynamic import
  note: >-
    `import(…)` loads a module when this line runs, and gives a promise of it. Bundlers usually put that module in a
    file of its own.
accessor:
  title: Getter and setter
  note: >-
    `get` and `set` define a property that runs code when it is read or assigned. What looks like a plain field
    elsewhere is then a call.
decorator:
  title: Decorator
  note: >-
    `@wrap` calls `wrap` once, as the class is defined, to register or replace the class or member that it stands on.
jsx:
  title: JSX
  note: >-
    A compiler turns these tags into JavaScript. A capitalised or dotted tag names a component in scope, a lower-case
    one a built-in element, and braces hold expressions.
generics:
  title: Generics
  typed: true
  note: >-
    `<T>` declares a type that each use fills in, usually by inference; `extends` limits which will do. Like all types,
    it is gone at run time.
type-guard:
  title: Type guard
  typed: true
  note: >-
    A result of `x is T` tells the compiler that `x` is a `T` wherever the function gave true; `asserts` does so once it
    has returned. The compiler takes that on trust.
conditional-type:
  title: Conditional type
  typed: true
  note: >-
    `A extends B ? X : Y` chooses between two types at compile time. `infer` names a part of the type that matched.
mapped-type:
  title: Mapped type
  typed: true
  note: >-
    `{ [K in Keys]: … }` builds an object type with one property for each key, as `Partial` and `Readonly` do.
