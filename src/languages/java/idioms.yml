annotation:
  title: Annotation
  note: >-
    `@Name` attaches data to a declaration or a type, and does nothing by itself. The compiler, a build tool or a
    framework reads it and acts.
lambda:
  title: Lambda
  note: >-
    `x -> …` stands for an object of an interface with one abstract method. It may use the local variables around it
    only if they are never reassigned.
method-reference:
  title: Method reference
  note: >-
    `Type::method` is a lambda that only calls that method, and `Type::new` one that constructs. The method isn't called
    here, but by whoever receives it.
generics:
  title: Generics
  note: >-
    `<T>` declares a type that each use fills in. The compiler checks it and then erases it, so at run time a
    `List<String>` is just a `List`.
wildcard:
  title: Wildcard
  note: >-
    `?` is some type that isn't known here. You can read a `T` from a `List<? extends T>`, and add one to a
    `List<? super T>`.
try-with-resources:
  title: try-with-resources
  note: >-
    What is named in `try (…)` is closed when the block ends, however it ends, in the reverse of the order in which it
    was opened.
checked-exception:
  title: throws clause
  note: >-
    `throws` lists what a method may throw. A caller must catch each checked exception or declare it too; a
    `RuntimeException` or an `Error` needs neither.
anonymous-class:
  title: Anonymous class
  note: >-
    `new Type() { … }` declares a subclass or an implementation with no name, and makes one object of it. Unlike a
    lambda, it has a `this` of its own.
default-method:
  title: Default method
  note: >-
    An interface's `default` method has a body, which classes inherit unless they override it. An interface can so grow
    without breaking them.
record:
  title: Record
  note: >-
    A record's header lists its fields, all final. The compiler writes the constructor, the accessors, `equals`,
    `hashCode` and `toString`.
sealed:
  title: Sealed type
  note: >-
    Only the types that it permits may extend a `sealed` type, so the compiler can tell whether a `switch` covers them
    all.
pattern-matching:
  title: Pattern matching
  note: >-
    `x instanceof Circle c` tests the type and names the value in one step, with no cast. A `case` can do the same, and
    take a record apart.
synchronized:
  title: synchronized
  note: >-
    One thread at a time may hold an object's lock, and it sees what the last holder wrote. A `synchronized` method
    locks `this`, or its class if it is static.
