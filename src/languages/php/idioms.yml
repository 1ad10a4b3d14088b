trait:
  title: Trait
  note: >-
    `use Name;` inside a class copies a trait's methods and properties into it. The class's own methods win over the
    trait's, and the trait's over inherited ones.
attribute:
  title: Attribute
  note: >-
    `#[Name]` attaches data to a declaration. PHP acts on a few itself; the rest do nothing until a library reads them
    by reflection.
closure:
  title: Closure
  note: >-
    A function without a name is a value. `function () use ($x)` sees only the outer variables that it lists, while
    `fn () => …` copies in those that it needs.
generator:
  title: Generator
  note: >-
    A function with `yield` doesn't run when called. It gives a `Generator`, which runs the body as far as the next
    `yield` each time a loop asks for a value.
magic-method:
  title: Magic method
  note: >-
    PHP calls these itself: `__get` for a property that is missing or hidden, `__call` for such a method, `__toString`
    where a string is needed. They often have no caller in the source.
promoted-property:
  title: Promoted property
  note: >-
    A constructor's parameter with a modifier such as `private` also declares a property of that name, and assigns it.
null-operators:
  title: Null operators
  note: >-
    `$a ?? $b` gives `$b` when `$a` is null or not set, with no warning. `$a?->b` gives null when `$a` is null, and
    skips the rest of the chain.
late-static-binding:
  title: Late static binding
  note: >-
    `static::` and `new static` mean the class that the call was made on, perhaps a subclass. `self` always means the
    class in which the code stands.
match:
  title: match
  note: >-
    `match` gives the value of the first arm that is identical (`===`) to its subject. Nothing falls through, and it
    throws if no arm fits.
enum:
  title: Enum
  note: >-
    An `enum` is a type with a fixed set of cases, each a single object. In a backed one, each case also has a string or
    an integer as its `value`.
named-argument:
  title: Named argument
  note: >-
    `f(limit: 3)` passes an argument by its parameter's name, so optional ones can be skipped. Renaming the parameter
    breaks this call.
strict-types:
  title: Strict types
  note: >-
    In this file's calls and returns, a scalar of the wrong type throws a `TypeError` and isn't converted. An integer
    still passes for a float.
