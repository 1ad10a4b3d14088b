import { expect, test } from "vitest";
import { edgesInFile, leaving, withoutFiles } from "../support/edges.ts";
import { callsOf, edgesOf, graphOf, importsOf, symbolsOf } from "../support/repository.ts";

const calls = async (code) => withoutFiles(await callsOf(typeof code === "string" ? { "A.java": code } : code)).sort();
const referencesFrom = async (from, code) => leaving(from, await edgesInFile("reference", "A.java", code)).sort();

test("fields, components and enum constants are symbols, and a field that holds a lambda is a method", async () => {
  const code = `class A { int a, b; Runnable go = () -> stop(); void stop() { int local; class In { int c; void run() {} } } }
    record P(int x) {}`;
  expect(withoutFiles(await symbolsOf({ "A.java": code })).sort()).toEqual([
    "class A",
    "class A.stop.In",
    "class P",
    "field A.a",
    "field A.b",
    "field A.stop.In.c",
    "field P.x",
    "method A.go",
    "method A.stop",
    "method A.stop.In.run",
  ]);
  expect(await calls(code)).toEqual(["A.go -> A.stop"]);
});

test("a field is referred to through declared types and bases, and a local namesake is not it", async () => {
  const code = `class Box { int length; Box next; } class Base { int count; int other; }
    class A extends Base { void f(Box box, int[] list, int other) { count = box.next.length + list.length + other; } }`;
  expect(await referencesFrom("A.f", code)).toEqual(["-> Base.count", "-> Box", "-> Box.length", "-> Box.next"]);
});

test("a name after `case` is the enum's constant, or else one in scope", async () => {
  const code = `enum Mode { ON, OFF } class A { static final int ON = 1, MOST = 2;
    void f(Mode mode, int n) { switch (mode) { case ON: } switch (n) { case MOST: } } }`;
  expect(await referencesFrom("A.f", code)).toEqual(["-> A.MOST", "-> Mode", "-> Mode.ON"]);
});

test("a change to a field is not one to its class, whose review hash still counts it", async () => {
  const [before, after] = await Promise.all(
    ["int a;", "@Id int a;"].map(async (field) => (await graphOf({ "A.java": `class A { ${field} }` })).symbols),
  );
  expect(after[0].bodyHash).toBe(before[0].bodyHash);
  expect(after[0].wholeHash).not.toBe(before[0].wholeHash);
  expect(after[1].bodyHash).not.toBe(before[1].bodyHash);
});

test("a record's accessor leads to its component, and its canonical constructor is not taken for a declared one", async () => {
  const code = `record P(int x, int y) { P(int x) { this(x, 0); } public int y() { return 0; } }
    class A { void f() { P p = new P(1, 2); p.x(); p.y(); } }`;
  expect(await calls(code)).toEqual(["A.f -> P", "A.f -> P.x", "A.f -> P.y", "P.P -> P"]);
  expect(await referencesFrom("A.f", code)).toContain("-> P.x");
});

test("Lombok's accessors and builders lead to the field, and types flow through them", async () => {
  const model = `@Data @Builder class User { private Pet pet; private boolean active; @Getter(AccessLevel.NONE) int pin; }
    final class Pet { void feed() {} }
    class A { void f(User user) { user.getPet().feed(); user.isActive(); user.getPin(); User.builder().pin(1); } }`;
  expect(await calls(`import lombok.*; ${model}`)).toEqual([
    "A.f -> Pet.feed",
    "A.f -> User.pin",
    "A.f ?> User.builder",
    "A.f ?> user.getPin",
    "A.f ~> User.active",
    "A.f ~> User.pet",
  ]);
  expect((await calls(`import mine.*; ${model}`)).filter((call) => call.includes("> User.pet"))).toEqual([]);
});

test("an enum's constant calls its constructor, and `Type::new` refers to one", async () => {
  expect(await calls("enum E { A(1); E(int n) {} E(String s) {} }")).toEqual(["E.A -> E.E(int)"]);
  expect(await referencesFrom("A.f", "class B { B() {} } class A { void f() { Runnable r = B::new; } }")).toContain(
    "-> B.B",
  );
});

test("a bare name belongs to the innermost class that has it, also by inheritance from a library or from Object", async () => {
  const code = `class A { void work() {} void cancel() {} public String toString() { return ""; }
    class Known extends java.util.TimerTask { public void run() { work(); cancel(); toString(); } }
    class Unknown extends far.Task { void run() { work(); } }
    class Heir extends Base { void run() { work(); } } }`;
  const found = await calls({ "A.java": code, "Base.java": "class Base { private void work() {} }" });
  expect(found).toEqual(["A.Heir.run -> A.work", "A.Known.run -> A.work", "A.Unknown.run ~> A.work"]);
});

test("a nested type of an outside base hides the package's", async () => {
  const files = {
    "Entry.java": "class Entry {}",
    "Table.java": "import java.util.HashMap; class Table extends HashMap<String, String> { Entry first; }",
    "Log.java": "class Log { Entry first; }",
  };
  expect((await importsOf(files)).filter((edge) => edge.endsWith("Entry.java"))).toEqual(["Log.java -> Entry.java"]);
});

test("static imports share their overloads, and a package-private method is hidden from other packages", async () => {
  expect(
    await calls({
      "p/B.java":
        "package p; public class B { public static void f(int n) {} static void g(String s) {} public static void g(Object o) {} }",
      "p/C.java": "package p; public class C { public static void f(long n) {} }",
      "A.java": 'import static p.B.*; import static p.C.*; class A { void run() { f(1); g(""); } }',
    }),
  ).toEqual(["A.run -> B.f", "A.run -> B.g(Object)"]);
});

test("qualified record patterns, module imports and statements before `super` are read", async () => {
  const code = `import module java.base;
    sealed interface Shape { record Dot(int x) implements Shape {} } class Base { Base(int n) {} }
    class A extends Base { A(int n) { n++; super(n); } void f(Shape s) { if (s instanceof Shape.Dot(int x)) {} } }`;
  expect((await graphOf({ "A.java": code })).files[0].status).toBe("parsed");
  expect(await calls(code)).toEqual(["A.A -> Base.Base"]);
  expect(await referencesFrom("A.f", code)).toContain("-> Shape.Dot");
});

test.each(["projects.old.dateKit", 'project(":old:date-kit")'])(
  "Gradle's %s picks a module by its whole path",
  async (use) => {
    const twin = "package kit; public class Day {}";
    const imports = await importsOf({
      "app/build.gradle": `dependencies { implementation ${use}\n// implementation project(":new:date-kit")\n}`,
      "app/App.java": "import kit.Day; class App { Day day; }",
      "old/date-kit/build.gradle": "",
      "old/date-kit/Day.java": twin,
      "new/date-kit/build.gradle": "",
      "new/date-kit/Day.java": twin,
    });
    expect(imports).toEqual(["app/App.java -> old/date-kit/Day.java"]);
  },
);

test("a default method comes from the most specific interface, whatever their order", async () => {
  const code = `interface I { default void go() {} } interface J extends I { default void go() {} }
    class C implements I, J {} class A { void f() { new C().go(); } }`;
  expect(await calls(code)).toEqual(["A.f -> C", "A.f -> J.go"]);
});

test("a method overrides a generic one only for the type that its base is given", async () => {
  const code = `class Cat {} class Base<T> { void put(T t) {} }
    class Same extends Base<String> { void put(String s) {} } class Other extends Base<Cat> { void put(String s) {} }
    class Boxed extends Base<Long> { void put(long n) {} }
    class A { void f() { new Other().put(new Cat()); } }`;
  expect(withoutFiles(await edgesOf("override", { "A.java": code })).sort()).toEqual(["Same.put -> Base.put"]);
  expect(await calls(code)).toContain("A.f -> Base.put");
});

test("a pattern's variable is in scope only where it matched, and a map's callback takes the key first", async () => {
  const code = `final class Cat { void go() {} } final class Dog { void go() {} }
    class A { Cat pet;
      void after(Object o) { if (o instanceof Dog pet) {} pet.go(); }
      void unless(Object o) { if (!(o instanceof Dog pet)) return; pet.go(); }
      void each(java.util.Map<Cat, Dog> all) { all.forEach((key, value) -> key.go()); } }`;
  expect(await calls(code)).toEqual(["A.after -> Cat.go", "A.each -> Cat.go", "A.unless -> Dog.go"]);
});
