import { expect, test } from "vitest";
import { callsOf, edgesOf, graphOf, importsOf, symbolsOf } from "../support/repository.ts";

test("overloads add their parameter types to their ids; a field and a method may share a name", async () => {
  expect(
    await symbolsOf({
      "Cart.java":
        "class Cart { static final int LIMIT = 1; int size; Cart() {} int size() { return size; } void add(Item i) {} void add(java.util.List<Item> l, int... n) {} enum Kind { A { void m() {} } } }",
    }),
  ).toEqual([
    "class Cart.java#Cart",
    "constant Cart.java#Cart.LIMIT",
    "field Cart.java#Cart.size~field",
    "constructor Cart.java#Cart.Cart",
    "method Cart.java#Cart.size",
    "method Cart.java#Cart.add(Item)",
    "method Cart.java#Cart.add(List,int[])",
    "enum Cart.java#Cart.Kind",
    "constant Cart.java#Cart.Kind.A",
    "method Cart.java#Cart.Kind.A.m",
  ]);
});

test.each([
  ["1", ["-> K.f(int)"]],
  ["'c'", ["-> K.f(int)"]],
  ['"a" + 1', ["-> K.f(String)"]],
  ["new Sub()", ["-> K.f(Base)"]],
  ["new K()", ["-> K.f(Object)"]],
  ["1, 2", ["-> K.f(int,int[])"]],
  ["Outside.make()", []],
])("f(%s) chooses its overload by arity, then by the types that are known", async (args, expected) => {
  const overloads = ["int a", "String a", "Base a", "Object a", "int a, int... b"]
    .map((each) => `static void f(${each}) {}`)
    .join(" ");
  const calls = await callsOf({
    "K.java": `class Base {} class Sub extends Base {} class K { ${overloads} void g() { f(${args}); } }`,
  });
  expect(
    calls.filter((call) => call.includes(".f(")).map((call) => call.replace("K.java#K.g ", "").replace("K.java#", "")),
  ).toEqual(expected);
});

test("a few overloads that may fit are each possible", async () => {
  const code = "class K { static void f(int a) {} static void f(String a) {} void g() { f(Outside.VALUE); } }";
  expect(await callsOf({ "K.java": code })).toEqual([
    "K.java#K.g ~> K.java#K.f(int)",
    "K.java#K.g ~> K.java#K.f(String)",
  ]);
});

test("only a method of the same signature overrides, in an anonymous class too", async () => {
  const repository = {
    "K.java": `class Base<T> { void put(T t) {} void put(int a, int b) {} void run() { put(1, 2); put(null); } }
      class Sub extends Base<String> { void put(String s) {} Object m() { return new Base<String>() { void run() {} }; } }`,
  };
  expect(await edgesOf("override", repository)).toEqual([
    "K.java#Sub.put -> K.java#Base.put(T)",
    "K.java#Sub.m.run -> K.java#Base.run",
  ]);
  expect((await callsOf(repository)).slice(0, 2)).toEqual([
    "K.java#Base.run -> K.java#Base.put(int,int)",
    "K.java#Base.run ~> K.java#Base.put(T)",
  ]);
});

test("static imports, outer classes, var, lambdas and a list that is extended all lead to their methods", async () => {
  const calls = await callsOf({
    "a/Util.java": "package a; public class Util { public static void one() {} public static void two() {} }",
    "b/K.java": `package b; import static a.Util.one; import static a.Util.*; import static org.junit.Assert.*;
      final class Item { void use() {} } class Items extends java.util.ArrayList<Item> {} interface Visit { void on(Item item); }
      class K { private void own() {} static void each(Visit v) {}
        class In { void f(Items items) { one(); two(); own(); assertTrue(); var first = items.get(0); first.use(); each(item -> item.use()); } } }`,
  });
  expect(calls.map((call) => call.replace("b/K.java#K.In.f ", ""))).toEqual([
    "-> a/Util.java#Util.one",
    "-> a/Util.java#Util.two",
    "-> b/K.java#K.own",
    "-> [org.junit]",
    "-> b/K.java#Item.use",
    "-> b/K.java#K.each",
    "-> b/K.java#Item.use",
  ]);
});

test("a Maven module sees the modules that it depends on, and its code never sees tests", async () => {
  const pom = (name, ...uses) =>
    `<project><artifactId>${name}</artifactId><dependencies>${uses.map((each) => `<dependency><groupId>g</groupId><artifactId>${each}</artifactId></dependency>`).join("")}</dependencies></project>`;
  expect(
    await importsOf({
      "app/pom.xml": pom("app", "core"),
      "app/src/main/java/p/App.java":
        "package p; import java.util.List; class App { Core core; Apart apart; Fake fake; }",
      "app/src/test/java/p/Fake.java": "package p; class Fake {}",
      "core/pom.xml": pom("core"),
      "core/src/main/java/p/Core.java": "package p; class Core {}",
      "apart/pom.xml": pom("apart"),
      "apart/src/main/java/p/Apart.java": "package p; class Apart {}",
    }),
  ).toEqual([
    "app/src/main/java/p/App.java -> [java.util]",
    "app/src/main/java/p/App.java -> core/src/main/java/p/Core.java",
  ]);
});

test("doc comments, signatures, entry points and test suites are found", async () => {
  const graph = await graphOf({
    "src/main/java/App.java":
      "public class App {\n  /** Starts it. */\n  @Deprecated\n  public static void main(String[] args) {}\n}",
    "src/test/java/AppTest.java": "class AppTest {}",
  });
  expect(graph.symbols[1]).toMatchObject({
    doc: "Starts it.",
    signature: "public static void main(String[] args)",
    startLine: 3,
    line: 4,
    exported: true,
  });
  expect(graph.entrySignals).toMatchObject([{ file: "src/main/java/App.java", kind: "main" }]);
  expect(graph.files.map((file) => file.suite)).toEqual([undefined, true]);
});

test("super() calls the superclass's constructor, and never an interface", async () => {
  const code =
    "interface I {} class A implements I { A() { super(); } } class B extends A implements I { B() { super(); } }";
  expect(await callsOf({ "K.java": code })).toEqual(["K.java#B.B -> K.java#A.A"]);
});
