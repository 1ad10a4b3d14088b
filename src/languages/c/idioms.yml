function-pointer:
  title: Function pointer
  note: >-
    `int (*compare)(int, int)` holds a function. A call through it runs whichever function was stored there, so look for
    where that function's name is passed or assigned.
static-function:
  title: Static function
  note: >-
    Outside a class, `static` keeps a function in its file. Other files may have their own of the same name, and none of
    them can call this one.
goto:
  title: goto
  note: >-
    C has no destructors, so a function that fails halfway mostly jumps to a label near its end, which frees what it had
    acquired.
designated-initializer:
  title: Designated initializer
  note: >-
    `{ .open = file_open }` sets fields by name, and all the others are zero. A struct of functions that is filled so is
    C's usual way to offer an interface.
union:
  title: Union
  note: >-
    All of a union's members share the same bytes, so only one holds a value at a time. A field beside it mostly says which.
bit-field:
  title: Bit-field
  note: >-
    `unsigned ready : 1` takes only that many bits. It has no address, and how such fields are packed is the compiler's choice.
extern-c:
  title: extern "C"
  note: >-
    These names are linked as C's are, without their parameter types. C and C++ can then call each other, and the names
    cannot be overloaded.
template:
  title: Template
  note: >-
    The compiler writes a copy for each set of arguments that is used. What a call on a parameter runs is only settled
    then, which is why templates mostly stand in headers.
virtual:
  title: Virtual method
  note: >-
    A call through a pointer or a reference runs the override of the object's own class. `= 0` leaves the method to the
    subclasses. A method that is not virtual goes by the declared type.
destructor:
  title: Destructor
  note: >-
    `~Name()` runs when the object leaves its scope or is deleted, also while an exception passes. Locks, files and memory
    are released so, with no call to be seen.
smart-pointer:
  title: Smart pointer
  note: >-
    A `unique_ptr` deletes its object when it goes, and the last `shared_ptr` to an object does the same. A `weak_ptr`
    keeps nothing alive.
move:
  title: std::move
  note: >-
    It moves nothing itself, but lets the receiver take the object's contents in place of a copy. Afterwards the object
    is only fit to be assigned or destroyed.
lambda:
  title: Lambda
  note: >-
    The square brackets say what it takes from the code around it: `=` copies, and `&` refers to variables that must then
    outlive it.
member-initializers:
  title: Member initializers
  note: >-
    The list after a constructor's colon makes its bases and fields before the body runs. They are made in the order in
    which the class declares them, whatever the order of the list.
anonymous-namespace:
  title: Anonymous namespace
  note: >-
    What stands in a namespace with no name stays in its file, classes too. Other files may use the same names for other things.
operator-overloading:
  title: Operator overloading
  note: >-
    With `operator==` or `operator[]`, the plain operator calls this function for such objects. A search for its name
    finds none of those calls.
