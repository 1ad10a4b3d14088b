copybook:
  title: Copybook
  note: >-
    `COPY` puts another file's text in this place before the program is compiled. Each program gets its own copy, so a
    changed copybook takes effect only in the programs that are compiled again.
copy-replacing:
  title: COPY with REPLACING
  note: >-
    The copied text is edited on its way in: `==:TAG:== BY ==WS==` makes `WS-NAME` of `:TAG:-NAME`. A search for the name
    as the program spells it will not find the declaration.
condition-name:
  title: Condition name
  note: >-
    A level 88 item has no storage. It is true when the item above it holds one of its values, and `SET … TO TRUE` puts the
    first of them there.
redefines:
  title: REDEFINES
  note: >-
    Two items describe the same bytes. Setting one changes the other, and nothing is converted or checked.
table:
  title: OCCURS
  note: >-
    `OCCURS 10` makes an array of ten, counted from 1. Unless the compiler is told to check, a subscript out of range
    reaches whatever lies beside it.
packed-decimal:
  title: Packed decimal
  note: >-
    `COMP-3` keeps two decimal digits in each byte, and the sign in the last half. Sums are exact, and the `V` of the
    picture marks a decimal point that is not stored.
file-status:
  title: File status
  note: >-
    Every operation on the file leaves two characters in this item: `00` for success, `10` at the end, `23` for a missing
    key. With one declared, a failure does not stop the program, so the code must look.
perform-thru:
  title: PERFORM THRU
  note: >-
    `PERFORM A THRU B` runs every paragraph from `A` to the end of `B`, in the order of the text, and then comes back. A
    paragraph that is added between them runs too.
perform-until:
  title: PERFORM UNTIL
  note: >-
    The loop goes on while its condition is false. It is tested before each turn, unless `WITH TEST AFTER` says otherwise.
go-to:
  title: GO TO
  note: >-
    It jumps and never comes back. A jump to the last paragraph of the range being performed is how a routine returns
    early; a jump out of that range leaves the `PERFORM` unfinished.
evaluate:
  title: EVALUATE
  note: >-
    Only the first `WHEN` that fits runs, and several in a row share the statements after them. `EVALUATE TRUE` is a chain
    of conditions.
reference-modification:
  title: Reference modification
  note: >-
    `NAME(3:2)` is the two characters from the third on, whatever the item's type.
dynamic-call:
  title: Call through a data item
  note: >-
    Without quotes, the operand is a data item that holds a program's name. What runs depends on what was last moved there.
embedded-sql:
  title: Embedded SQL
  note: >-
    A precompiler turns `EXEC SQL` into a call of the database. A name after a colon is a data item of the program, and the
    outcome is left in `SQLCODE`: 0 for success, 100 for no row.
cics-command:
  title: CICS command
  note: >-
    `EXEC CICS` asks the transaction monitor for a file, a screen or another program. `LINK` comes back and `XCTL` does not;
    `RETURN TRANSID` ends this task, and names the one that the user's next key starts.
data-definition:
  title: DD statement
  note: >-
    A program knows a file only by a short name, which its `ASSIGN` gives. The step's `DD` of that name says which data set
    it is in this run.
generation:
  title: Generation data group
  note: >-
    `NAME(0)` is the newest version of a data set, and `NAME(+1)` the next. The numbers hold for the whole job, so a later
    step reads the new one as `(+1)` too.
step-condition:
  title: Step condition
  note: >-
    `COND` says when to skip a step: `COND=(4,LT)` skips it if 4 is less than an earlier return code. `IF` says when to run
    one.
