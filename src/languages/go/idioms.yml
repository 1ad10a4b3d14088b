goroutine:
  title: Goroutine
  note: >-
    `go f(x)` evaluates `x` now, runs `f` concurrently and carries straight on. Nothing waits for it unless the code
    says so, and it ends when `main` does.
channel:
  title: Channel
  note: >-
    A channel carries values between goroutines: `ch <- v` sends and `<-ch` receives. Without a buffer, each side waits
    for the other.
select:
  title: select
  note: >-
    `select` waits until one of its channel operations can go ahead, and picks at random if several can. With a
    `default` case it never waits.
defer:
  title: defer
  note: >-
    A deferred call runs when the function around it returns or panics, the latest first. Its arguments are evaluated at
    once, at the `defer`.
error-check:
  title: Error check
  note: >-
    Errors are ordinary values, by custom a function's last result. `if err != nil` is where the caller handles one or
    passes it up.
interface:
  title: Implicit interface
  note: >-
    Any type that has these methods satisfies the interface, without saying so. To find its implementations, look for
    the methods and not for its name.
embedding:
  title: Embedding
  note: >-
    A field with a type and no name lends its fields and methods to the struct. It is not inheritance: those methods
    still receive the inner value.
type-assertion:
  title: Type assertion
  note: >-
    `x.(T)` gets at the value inside an interface, and panics if it is no `T`. `v, ok := x.(T)` and a type switch ask
    without panicking.
struct-tag:
  title: Struct tag
  note: >-
    The string after a field is for libraries, which read it by reflection: `json:"id"` names the field in JSON. The
    compiler doesn't check it.
pointer-receiver:
  title: Pointer receiver
  note: >-
    A method on `*T` works on the caller's value and can change it, where one on `T` gets a copy. It counts toward an
    interface only for `*T`.
iota:
  title: iota
  note: >-
    In a `const` group, `iota` counts the entries from 0, and an entry with no value repeats the expression above it.
    This is how Go writes enumerations.
generics:
  title: Type parameters
  note: >-
    `[T any]` lets one function or type serve many types. The word after the name is its constraint, an interface that
    says which types will do.
interface-check:
  title: Compile-time check
  note: >-
    `var _ I = value` keeps nothing. It is there so that the build fails if the value stops fitting the type, usually an
    interface.
