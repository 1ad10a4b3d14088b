extension-function:
  title: Extension function
  note: >-
    `fun Order.total()` is called like a member, with the order as `this`, but is declared outside the class. The
    declared type of the receiver chooses it, and a real member of the same signature always wins.
data-class:
  title: Data class
  note: >-
    The compiler writes `equals`, `hashCode`, `toString` and `copy` from the properties in the constructor. Those in the
    body play no part.
companion-object:
  title: Companion object
  note: >-
    One object that belongs to the class, and whose members are read from the class's name. It takes the place of Java's
    `static`, and can also implement interfaces.
object-declaration:
  title: Object declaration
  note: >-
    `object Name` declares a class and its only instance at once. It is made when it is first used.
safe-call:
  title: Safe call
  note: >-
    `a?.b` gives `null` if `a` is null, without reading `b` or working out its arguments.
elvis:
  title: Elvis operator
  note: >-
    `a ?: b` is `a` unless that is null. The right side may also leave, as in `find(id) ?: return`.
not-null-assertion:
  title: Not-null assertion
  note: >-
    `a!!` throws a `NullPointerException` if `a` is null. It marks a place where the author knew more than the types do.
scope-function:
  title: Scope function
  note: >-
    These run a lambda on one value. It is `it` in `let` and `also`, and `this` in `apply`, `run` and `with`. `also` and
    `apply` give the value back, and the others give the lambda's result.
when-expression:
  title: when
  note: >-
    The first branch that matches runs, and none falls through. After `is Type`, the subject has that type with no cast.
suspend-function:
  title: Suspending function
  note: >-
    A `suspend` function can pause without holding its thread. Calls of it look like any others, and can only stand in
    another such function or in a coroutine.
delegation:
  title: Delegation
  note: >-
    `by` hands the work to another object: reading and setting a property, as in `by lazy`, or all the methods of an
    interface that the class does not write itself.
lambda-with-receiver:
  title: Lambda with a receiver
  note: >-
    In a lambda of type `Builder.() -> Unit`, `this` is a builder, so its members need no prefix. That is what makes
    Kotlin's configuration blocks work.
sealed-hierarchy:
  title: Sealed class or interface
  note: >-
    All its direct subtypes are in this package and module, so the compiler can check that a `when` covers each of them.
expect-actual:
  title: expect and actual
  note: >-
    Shared code declares with `expect` what it needs, and each platform's source set gives it with `actual`.
