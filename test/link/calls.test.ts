import { expect, test } from "vitest";
import { callsOf } from "../support/repository.ts";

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

test("a call in one language never matches a name in another", async () => {
  expect(await callsOf({ "a.py": "def f(x): x.launch()", "b.js": "class Rocket { launch() {} }" })).toEqual([
    "a.py#f ?> x.launch",
  ]);
});
