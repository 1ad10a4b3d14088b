import { expect, test } from "vitest";
import { FactsBuilder } from "../../../src/languages/shared/facts-builder.ts";
import { treeMarker } from "../../../src/languages/shared/marks.ts";
import { diffOf, graphOf } from "../../support/repository.ts";

/** A line for each symbol that does anything: its flags, its assignments, and the errors that it names. */
async function behaviourOf(files) {
  const { symbols } = await graphOf(files);
  return symbols
    .filter((symbol) => symbol.behaviour)
    .sort((a, b) => a.line - b.line)
    .map(({ id, behaviour: { flags, assignments, async, raises = [] } }) =>
      [id.split("#")[1], async && "async", flags, assignments, ...raises.map(({ name, line }) => `${name}:${line}`)]
        .filter(Boolean)
        .join(" "),
    );
}

test("Python: a nested symbol keeps its own, and a variable is no error's name", async () => {
  expect(
    await behaviourOf(`
    === a.py
    LIMIT = 3
    class Cart:
        size = 0
        async def pay(self, items):
            self.total = 0
            for item in items:
                self.total += item
            try:
                with lock:
                    pass
            except OSError as error:
                raise error
            if not items:
                raise errors.Empty("no")
            return 1
            # a last word
        def rest(self): pass
    def outer():
        def inner():
            return [a for a in b]
        note: int
    `),
  ).toEqual(["Cart A 1", "Cart.pay async AEILRTW 2 Empty:14", "outer.inner LR"]);
});

test("TypeScript: a callback's return and async are not the function's, and one line may hold two symbols", async () => {
  expect(
    await behaviourOf(`
    === a.ts
    export const twice = (a) => a * 2, wait = async () => { for (;;); };
    export function each(items) {
      items.forEach(async (item) => { if (item) return; });
    }
    export function pick(a: string): string;
    export function pick(a) {
      using file = open();
      let b;
      try { b++; } catch { throw new RangeError(); }
    }
    export class Job { run = async () => { return 1; }; }
    `),
  ).toEqual(["twice R", "wait async L", "each I", "pick AETW 2 RangeError:9", "Job.run async R"]);
});

test.each([
  [
    "a.go",
    "package p\nfunc F() int { defer func() { recover() }(); a := 1; for { if a > 1 { panic(ErrBig) } }; return a }",
    "F AEILRTW 1 ErrBig:2",
  ],
  [
    "A.java",
    "class A { int f() { int a = 1; try (R r = g()) { while (b) if (c) throw new Bad<>(); } catch (E e) {} return a; } }",
    "A.f AEILRTW 1 Bad:1",
  ],
  [
    "a.kt",
    "suspend fun f(): Int { val a = 1; try { g().use { while (b) if (c) throw Bad() } } catch (e: E) {}; return a }",
    "f async AEILRTW 1 Bad:1",
  ],
  [
    "A.cs",
    "class A { async Task F() { using var a = G(); try { foreach (var b in a) n++; } catch { } _ = c ? 1 : throw new Bad(); return; } void V() => G(); }",
    "A.F async AEILRTW 3 Bad:1",
  ],
  ["B.cs", "class B { int Size => 1; }", "B.Size R"],
  [
    "a.php",
    "<?php function f() { $a = 1; try { foreach ($a as $b) if ($b) throw new \\App\\Bad(); } catch (E $e) { throw $e; } return 1; }",
    "f AEILRT 1 Bad:1",
  ],
  [
    "a.rb",
    "def f\n  a = 1\n  File.open(a) { |b| b.each { return if a } }\nrescue\n  raise App::Bad.new(1)\nend",
    "f AEILRTW 1 Bad:5",
  ],
  ["b.rb", "def f\n  raise unless a\nend", "f EI"],
  [
    "a.rs",
    "async fn f() -> R { let a = g()?; loop { if a { return Err(Bad::Big(1)); } } Err(io::Error::new()); Err(Worse::Small) }",
    "f async AEILR 1 Bad:1 Error:1 Worse:1",
  ],
])("%s", async (path, text, expected) => {
  expect(await behaviourOf({ [path]: `${text}\n` })).toEqual([expected]);
});

test("marks that only moved are no change", async () => {
  const code = "def f():\n    with a:\n        raise E()\n";
  expect((await diffOf({ "a.py": code }, { "a.py": `# A comment.\n\n${code}` })).changes).toEqual([]);
});

test("a tree of any depth is marked", () => {
  const depths = Array.from({ length: 100_000 }, (_, depth) => depth);
  const tree = { nodes: depths.map(() => ({ type: "deep", start: 0, end: 1 })), depths };
  const out = new FactsBuilder("x");
  treeMarker({ functions: "deep", behaviour: {}, raised: () => undefined, idioms: { deep: "deep" } })(out, "x", tree);
  expect(out.facts.idioms).toEqual([{ idiom: "deep", count: 100_000, places: [{ line: 1, endLine: 1 }] }]);
});
