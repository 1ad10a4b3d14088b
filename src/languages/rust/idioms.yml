lifetime:
  title: Lifetime
  note: >-
    `'a` names how long a borrow is valid, so that the compiler can check that no reference outlives its value. It keeps
    nothing alive. `'static` may last for the whole program.
question-mark:
  title: The ? operator
  note: >-
    `?` takes the value out of an `Ok` or a `Some`. On an `Err` or a `None` it returns early, converting the error with
    `From`.
match:
  title: match
  note: >-
    `match` runs the first arm whose pattern fits, and names the value's parts. The arms must cover every case, or the
    code doesn't compile.
if-let:
  title: if let and let else
  note: >-
    These try one pattern in place of a whole `match`. `if let` and `while let` run their block when it fits; the `else`
    of a `let` runs when it doesn't, and must leave.
trait-impl:
  title: Trait implementation
  note: >-
    `impl Trait for Type` gives a type a trait's methods. It may stand anywhere in the crate of either, so a type's
    behaviour can be spread over many files.
derive:
  title: derive
  note: >-
    `#[derive(Clone)]` has a macro write the trait's implementation at compile time, so you won't find it in the source.
trait-bound:
  title: Trait bound
  note: >-
    `T: Trait` and `impl Trait` stand for one concrete type that has the trait. The compiler knows which, so calls need
    no look-up at run time.
trait-object:
  title: Trait object
  note: >-
    `dyn Trait` is a value of any type that has the trait, held behind a pointer. Which method runs is looked up at run
    time.
closure:
  title: Closure
  note: >-
    `|x| …` is a function that can use the variables around it. It borrows them where that is enough; `move` makes it
    take them.
mutable-borrow:
  title: Mutable borrow
  note: >-
    `&mut` lends a value so that it can be changed. The loan is exclusive: while it is in use, nothing else may read or
    write that value.
macro:
  title: Macro by example
  note: >-
    `macro_rules!` matches the tokens of each `name!(…)` against its rules, and puts code in their place at compile
    time.
async:
  title: async and await
  note: >-
    An `async` function or block gives a future, which does nothing until it is awaited or handed to an executor.
    Dropping the future cancels it.
unsafe:
  title: unsafe
  note: >-
    `unsafe` marks a promise that the compiler cannot check, such as that a raw pointer is valid. The borrow checker
    still applies inside it.
