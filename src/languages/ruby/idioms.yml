block:
  title: Block
  note: >-
    `do … end` or `{ … }` after a call hands the method some code, which it may run once, often, later or never. The
    block sees the variables around it.
yield:
  title: yield
  note: >-
    `yield` runs the block that this method was called with, and gives the block's result. With no block it raises,
    which `block_given?` guards against.
mixin:
  title: Mixin
  note: >-
    `include` gives instances a module's methods, behind the class's own; `prepend` puts them in front. `extend` gives
    them to the class or module itself.
attribute:
  title: Attribute methods
  note: >-
    `attr_reader :name` defines a method that returns `@name`. `attr_writer` defines `name=`, and `attr_accessor` both,
    so you will find no `def` for them.
or-assignment:
  title: Or-assignment
  note: >-
    `a ||= b` assigns only when `a` is nil or false. It often remembers a result, but a result of nil or false is worked
    out again each time.
symbol-to-proc:
  title: Symbol as a block
  note: >-
    `map(&:name)` is short for `map { |each| each.name }`: the `&` turns the symbol into a block that calls that method.
safe-navigation:
  title: Safe navigation
  note: >-
    `a&.b` gives nil when `a` is nil, and otherwise calls `b`. Only nil is passed over: `false` still gets the call.
statement-modifier:
  title: Trailing condition
  note: >-
    In `return if done`, the condition is written last but tested first. `unless` runs the statement when the condition
    is nil or false.
singleton-class:
  title: Singleton class
  note: >-
    Methods defined in `class << object` belong to that one object. In a class's body, `class << self` therefore defines
    class methods.
method-missing:
  title: method_missing
  note: >-
    Ruby calls `method_missing` when an object has no method of the name that was sent. Such an object answers calls
    that are defined nowhere.
lambda:
  title: Lambda
  note: >-
    `->(x) { … }` is a function as a value, run by `call`. Unlike a block, it checks how many arguments it gets, and its
    `return` leaves only itself.
keyword-parameter:
  title: Keyword parameter
  note: >-
    Callers pass `limit:` by name, in any order. It is required unless a default follows the colon.
pattern-matching:
  title: Pattern matching
  note: >-
    `case … in` tests a value's shape and names its parts. Unlike `case … when`, it raises if nothing fits and there is
    no `else`.
