linq:
  title: LINQ query
  note: >-
    The compiler turns `from … where … select` into calls of `Where`, `Select` and their kin. Such a query usually runs
    only when it is enumerated, and again each time.
async:
  title: async and await
  note: >-
    An `async` method runs at once, as far as the first `await` of unfinished work. It then returns, usually a `Task`,
    and the rest runs later without blocking a thread.
property:
  title: Property
  note: >-
    A property is used like a field, but reading runs its `get` and writing its `set`. With `{ get; set; }` the compiler
    supplies the field behind it.
attribute:
  title: Attribute
  note: >-
    `[Name]` attaches data to a declaration, and does nothing by itself. The compiler, the runtime or a library reads it
    and acts.
extension-method:
  title: Extension method
  note: >-
    `this` on its first parameter lets a static method be called as if that type had it. The compiler chooses it by the
    declared type, and a fitting instance method always wins.
using:
  title: using
  note: >-
    `using` calls `Dispose` on its object at the end of the block, even after an exception. `using var` does so at the
    end of the enclosing scope.
iterator:
  title: Iterator
  note: >-
    A method with `yield return` doesn't run when called. It runs piece by piece as its result is enumerated, pausing at
    each `yield`.
pattern-matching:
  title: Pattern matching
  note: >-
    `is` and `switch` test a value's type, shape or constant value, and can name its parts on the way. In a `switch`
    expression the first arm that fits wins.
null-operators:
  title: Null operators
  note: >-
    `a?.b` gives null when `a` is null, and doesn't throw. `a ?? b` falls back on `b`, and `a ??= b` assigns only when
    `a` is null.
lambda:
  title: Lambda
  note: >-
    `x => …` is a function without a name, passed as a delegate or an expression tree. It captures the variables around
    it, not copies of their values.
event:
  title: Event
  note: >-
    Other code subscribes to an `event` with `+=` and leaves with `-=`. Only its own type can raise it, which calls each
    subscriber in turn.
record:
  title: Record
  note: >-
    Two records of one type are equal when their fields are. The compiler writes that and `ToString`, and `with` makes a
    changed copy.
partial:
  title: partial
  note: >-
    A `partial` type or member may be declared in several places, which the compiler joins. The rest is often in another
    file, or generated.
