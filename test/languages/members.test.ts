import { expect, test } from "vitest";
import { memberReferencesOf, withoutFiles } from "../support/edges.ts";
import { callsOf, graphOf, importsOf, symbolsOf } from "../support/repository.ts";

test("TypeScript: what classes, enums, interfaces and object types hold is listed", async () => {
  expect(
    await symbolsOf(`
    === a.ts
    export class Cart {
      static made = 0;
      size = 1;
      static size() {}
      constructor(private store: Store, plain: number) {}
    }
    export enum Tone { Warm, Cold = 5 }
    export interface Store { id: string; nested: { deep: 1 } }
    export type Row = Store & Readonly<{ line: number }>;
    export function local(of: { hidden: 1 }) {
      class Inner { count = 0; run() {} }
    }
    `),
  ).toEqual(
    [
      "class Cart",
      "field Cart.made",
      "field Cart.size~field",
      "method Cart.size",
      "constructor Cart.constructor",
      "field Cart.store",
      "enum Tone",
      "constant Tone.Warm",
      "constant Tone.Cold",
      "interface Store",
      "field Store.id",
      "field Store.nested",
      "type Row",
      "field Row.line",
      "function local",
      "class local.Inner",
      "field local.Inner.count",
      "method local.Inner.run",
    ].map((each) => each.replace(" ", " a.ts#")),
  );
});

test("TypeScript: keys, attributes and patterns name the fields of a declared type, and of no other", async () => {
  expect(
    withoutFiles(
      await memberReferencesOf(`
    === a.tsx
    interface Props { title: string; tone?: Tone }
    enum Tone { Warm }
    function Card({ title }: Props) { return null; }
    const given = () => Card({ title: "" });
    const drawn = () => <Card title="" tone={Tone.Warm} />;
    function made(): Props { return { title: "" }; }
    function loose(any) { const { title } = any; return { title }; }
    `),
    ),
  ).toEqual([
    "Card -> Props.title",
    "given -> Props.title",
    "drawn -> Props.title",
    "drawn -> Props.tone",
    "drawn -> Tone.Warm",
    "made -> Props.title",
  ]);
});

test("JavaScript: a wrapped function is a method that owns its calls, and a mapped list is not", async () => {
  const files = `
    === a.js
    const debounce = (run) => ({ flush() {} });
    function work() {}
    export class Pad {
      save = debounce(() => work());
      sizes = [1].map(() => work());
      timer = setTimeout(() => work());
      constructor() { this.load = debounce(() => work()); }
      run() { this.save(); this.load(); this.save.flush(); }
    }
    `;
  expect((await symbolsOf(files)).filter((each) => /Pad\.(s|t|l)/.test(each))).toEqual([
    "method a.js#Pad.save",
    "field a.js#Pad.sizes",
    "field a.js#Pad.timer",
    "method a.js#Pad.load",
  ]);
  expect((await callsOf(files)).filter((each) => /work|run/.test(each))).toEqual([
    "a.js#Pad.save -> a.js#work",
    "a.js#Pad.sizes -> a.js#work",
    "a.js#Pad.timer -> a.js#work",
    "a.js#Pad.load -> a.js#work",
    "a.js#Pad.run -> a.js#Pad.save",
    "a.js#Pad.run -> a.js#Pad.load",
    "a.js#Pad.run ~> a.js#debounce.flush",
  ]);
});

test("JavaScript: assignments to this make one field, in the constructor, unless the class declares the name", async () => {
  const { symbols } = await graphOf(`
    === a.js
    class Pad {
      reset() { this.size = 0; this.width = 0; this.reset = this.reset.bind(this); }
      constructor() { this.size = 1; }
      set width(value) {}
    }
    `);
  expect(symbols.filter(({ kind }) => kind === "field").map(({ id, line }) => `${id}:${line}`)).toEqual([
    "a.js#Pad.size:3",
  ]);
});

test("Python: attributes, enum members and what methods assign are listed once each", async () => {
  expect(
    await symbolsOf(`
    === a.py
    import enum
    def make(cls): ...
    class Way(enum.Enum):
        local = 1
        _ignore_ = []
    class Pad:
        LIMIT = 3
        name: str
        name = ""
        create = classmethod(make)
        area = property(make)
        key = Column(make)
        kind = staticmethod(Way)
        def reset(self):
            self.size, self.name = 0, ""
        def __init__(self, other):
            self.size = 1
            other.foreign = 1
    `),
  ).toEqual(
    [
      "function make",
      "class Way",
      "constant Way.local",
      "field Way._ignore_",
      "class Pad",
      "constant Pad.LIMIT",
      "field Pad.name",
      "method Pad.create",
      "property Pad.area",
      "field Pad.key",
      "field Pad.kind",
      "method Pad.reset",
      "constructor Pad.__init__",
      "field Pad.size",
    ].map((each) => each.replace(" ", " a.py#")),
  );
});

test("Python: keywords set the fields of a class with no constructor, and a subclass's assignment sets its base's", async () => {
  expect(
    withoutFiles(
      await memberReferencesOf(`
    === a.py
    from pydantic import BaseModel
    class Dish(BaseModel):
        slug: str
    class Pot:
        def __init__(self, size):
            self.size = size
    class Pan(Pot):
        def grow(self):
            self.size = 2
    def cook(slug) -> Dish: ...
    def made(): return Dish(slug="")
    def other(): return Pot(size=1), cook(slug="")
    def read(pot: Pot): return pot.size
    `),
    ),
  ).toEqual([
    "Pot.__init__ -> Pot.size",
    "Pan.grow -> Pan.size",
    "Pan.grow -> Pot.size",
    "made -> Dish.slug",
    "read -> Pot.size",
  ]);
});

test("Python: an enum's member has the enum's methods", async () => {
  expect(
    await callsOf(`
    === a.py
    import enum
    class Way(enum.Enum):
        LDAP = "ldap"
        def label(self): ...
    Way.LDAP.label()
    `),
  ).toEqual(["a.py ~> a.py#Way.label"]);
});

test("a construction settles the class, unless the constructor may give another", async () => {
  const calls = await callsOf(`
    === a.py
    class Picks:
        def __new__(cls): return object.__new__(Single)
        def read(self): ...
    class Single:
        def __new__(cls):
            if not cls.one: cls.one = object.__new__(cls)
            return cls.one
        def read(self): ...
    Picks().read()
    Single().read()
    === b.js
    class Pooled { constructor() { return pool[0]; } read() {} }
    new Pooled().read();
    `);
  expect(calls.filter((each) => each.endsWith("read"))).toEqual([
    "a.py ~> a.py#Picks.read",
    "a.py -> a.py#Single.read",
    "b.js ~> b.js#Pooled.read",
  ]);
});

test("a call whose callee has no name is bound or unresolved, and never left out", async () => {
  expect(
    await callsOf(`
    === a.js
    class Shape { clone() { return new this.constructor(); } }
    function run(table, key) { table[key](); (() => {})(); }
    === b.py
    from typing import Generic, TypeVar
    T = TypeVar("T")
    class Repo(Generic[T]): ...
    def run(make):
        Repo[int]()
        make()()
    `),
  ).toEqual([
    "a.js#Shape.clone ~> a.js#Shape",
    "a.js#run ?> table[…]",
    "b.py#run -> b.py#Repo",
    "b.py#run ?> make",
    "b.py#run ?> …",
  ]);
});

test("a map that is given copies of itself is still a map", async () => {
  const copy = (n) => `    def copy${n}(self):\n            self.context = self.context.copy()`;
  expect(
    await callsOf(`
    === a.py
    class Job:
        def reset(self):
            self.context = {}
    ${[1, 2, 3, 4, 5].map(copy).join("\n    ")}
    === b.py
    from a import Job
    Job().context.get("user")
    `).then((calls) => calls.filter((each) => each.startsWith("b.py"))),
  ).toEqual(["b.py -> a.py#Job"]);
});

test("import_module takes a relative name from the file's own package, and from no other", async () => {
  expect(
    await importsOf(`
    === press/__init__.py
    === press/pdf.py
    === press/choose.py
    from importlib import import_module
    import_module(".pdf", package=__package__)
    import_module(".pdf", other)
    `),
  ).toEqual(["press/choose.py -> [importlib]", "press/choose.py ~> press/pdf.py", 'press/choose.py ?> ".pdf"']);
});
