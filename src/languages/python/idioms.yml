decorator:
  title: Decorator
  note: >-
    `@wrap` above a definition passes the new function or class to `wrap`, and binds the name to whatever comes back. It
    runs once, when the definition does.
generator:
  title: Generator
  note: >-
    A function with `yield` doesn't run when called. It gives an iterator, which runs the body as far as the next
    `yield` each time a value is asked for.
comprehension:
  title: Comprehension
  note: >-
    `[f(x) for x in xs if ok(x)]` builds a whole list in one expression. With braces it builds a set or a dictionary.
    Its loop variable stays inside it.
generator-expression:
  title: Generator expression
  note: >-
    `(f(x) for x in xs)` makes its values one at a time, as they are asked for. No list is built, and it can be read
    only once.
context-manager:
  title: Context manager
  note: >-
    `with` sets something up before its block and cleans up after it, even when the block raises. The object's
    `__enter__` and `__exit__` do the work.
async:
  title: async and await
  note: >-
    Calling an `async def` function only makes a coroutine: nothing runs until it is awaited or scheduled. While one
    waits at an `await`, the event loop can run others.
special-method:
  title: Special method
  note: >-
    Python, or a library, calls methods such as `__len__` and `__eq__` for you, behind `len(x)` and `==`. They often
    have no caller in the source.
unpacking:
  title: Star unpacking
  note: >-
    In a parameter list, `*args` and `**kwargs` collect the remaining positional and keyword arguments. In a call or a
    literal, the stars spread a collection out.
f-string:
  title: f-string
  note: >-
    In `f"{name}"`, what stands between braces is evaluated on the spot. `!r` asks for its `repr`, and what follows a
    colon says how to format it.
assignment-expression:
  title: Assignment expression
  note: >-
    `name := value` binds a name and also gives the value, so that a condition can keep what it has just tested.
pattern-matching:
  title: Pattern matching
  note: >-
    `match` runs the first `case` whose pattern fits the value's shape. A bare name in a pattern compares nothing: it
    captures what stands there.
exception-chaining:
  title: Exception chaining
  note: >-
    `raise New() from cause` records why the error happened, and the traceback shows both. `from None` hides the earlier
    one.
loop-else:
  title: else on a loop
  note: >-
    A loop's `else` runs when the loop ends by itself, and is skipped after a `break`. In a search, read it as "if
    nothing was found".
