import { expect, test } from "vitest";
import { withoutFiles } from "../support/edges.ts";
import { callsOf, edgesOf, graphOf, importsOf, symbolsOf } from "../support/repository.ts";

const calls = async (code) => withoutFiles(await callsOf(typeof code === "string" ? { "A.cs": code } : code)).sort();
/** What `A.F` refers to, less the types. */
const membersUsed = async (code) =>
  withoutFiles(await edgesOf("reference", { "A.cs": code }))
    .sort()
    .flatMap((edge) => /^A\.F (.> \w+\.\w+)/.exec(edge)?.[1] ?? []);

test("fields, events, enum members and a record's parameters are symbols", async () => {
  const code = `class A { int a, b; event Action Done; Func<int> Next = () => 1; } enum E { On = 1 }
    record R(int X); record S(int X, int Y) : R(X); class P(int notOne);`;
  expect(
    withoutFiles(await symbolsOf({ "A.cs": code }))
      .sort()
      .filter((each) => each.includes(".")),
  ).toEqual([
    "constant E.On",
    "field A.Done",
    "field A.a",
    "field A.b",
    "method A.Next",
    "property R.X",
    "property S.Y",
  ]);
});

const MODEL = `class Home { public string City; } enum Mode { On, Off }
  record User(int Age) { public Home Home; public Mode Mode { get; set; } public event Action Left; }
  class NoteAttribute : Attribute { public int Level; }`;

test.each([
  ["var a = user.Home.City;", ["Home.City", "User.Home"]],
  ["var a = user?.Age;", ["User.Age"]],
  ['var a = new User(1) { Home = { City = "" } };', ["Home.City", "User.Home"]],
  ['List<Home> a = [new() { City = "" }];', ["Home.City"]],
  ['Take(new() { City = "" });', ["Home.City"]],
  ["var a = user with { Age = 2 };", ["User.Age"]],
  ['var a = user is { Home.City: "", Age: > 1 };', ["Home.City", "User.Age", "User.Home"]],
  ["var a = user switch { { Mode: Mode.On } => 1 };", ["Mode.On", "User.Mode"]],
  ["user.Left += Leave;", ["A.Leave", "User.Left"]],
  ["user?.Home = null;", ["User.Home"]],
  ["var a = from b in new int[0] let count = b select count;", []],
  ["var a = new { count = 1 }; Take(home: null);", []],
])("%s refers to %j", async (statement, members) => {
  const code = `${MODEL} class A { int count; Home home; void Take(Home home) {} void Leave() {} void F(User user) { ${statement} } }`;
  expect(await membersUsed(code)).toEqual(members.map((each) => `-> ${each}`));
});

test("an attribute's named argument sets its member", async () => {
  expect(await membersUsed(`${MODEL} class A { [Note(Level = 1)] void F() {} }`)).toEqual(["-> NoteAttribute.Level"]);
});

test("calling a field reaches the lambda that it is given, and is otherwise unresolved", async () => {
  const code = `class A { readonly Func<int> One = () => 1; Action given; Action[] all;
    void F() { One(); given(); all[0](); } }`;
  expect(await calls(code)).toEqual(["A.F -> A.One", "A.F ?> all[…]", "A.F ?> given"]);
  expect(await membersUsed(code)).toContain("-> A.given");
});

test("a derived class's method comes first, but an override counts as its base's method", async () => {
  const code = `class B { public virtual void M(int n) {} public void N(int n) {} public void P() {} }
    sealed class D : B { public override void M(int n) {} public void M(object o) {} public void N(string s) {} new void P() {} }
    class A { void F(D d) { d.M(1); d.N(1); d.P(); } }`;
  expect(await calls(code)).toEqual(["A.F -> B.N", "A.F -> B.P", "A.F -> D.M(object)"]);
});

test("extension methods come from every using, nearest scope first, by the receiver's type", async () => {
  const extend = (name, type) =>
    `namespace ${name} { static class ${name}Kit { public static void Go(this ${type} it) {} } }`;
  const types = "class Car {} class Van : Car {} class Bus {}";
  const user = "class A { void F(Car car, Van van, Bus bus) { car.Go(); van.Go(); bus.Go(); } }";
  const kits = [extend("Cars", "Car"), extend("Vans", "Van"), extend("Buses", "Bus"), types].join("\n");
  const usings = "using Vans; using Cars; using static Buses.BusesKit;";
  expect(await calls({ "K.cs": kits, "A.cs": `${usings} ${user}` })).toEqual(
    ["Buses", "Cars", "Vans"].map((name) => `A.F -> ${name}Kit.Go`),
  );
  expect(await calls({ "K.cs": kits, "A.cs": `${usings} namespace Cars { ${user} }` })).toEqual(
    ["Buses", "Cars", "Cars"].map((name) => `A.F -> ${name}Kit.Go`),
  );
});

test("an extension block's methods, properties and static members belong to its class", async () => {
  const code = `class Price { public int Cents; } class Other {}
    static class Kit {
      extension(Price price) { public int Twice() => price.Cents * 2; public bool IsFree => price.Cents == 0; }
      extension(Price) { public static Price Zero() => new Price(); }
      extension<T>(List<T> list) where T : class { public T Second() => list[1]; }
    }
    class A { void F(Price p, Other o, List<Price> all) { p.Twice(); Kit.Twice(p); o.Twice(); Price.Zero(); all.Second(); _ = p.IsFree; } }`;
  expect((await graphOf({ "A.cs": code })).files[0].status).toBe("parsed");
  expect((await calls(code)).filter((call) => call.startsWith("A.F"))).toEqual([
    "A.F -> Kit.Twice",
    "A.F -> Kit.Twice",
    "A.F -> Kit.Zero",
    "A.F ?> o.Twice",
    "A.F ~> Kit.Second",
  ]);
  expect(await membersUsed(code)).toEqual(["-> Kit.IsFree"]);
  expect(withoutFiles(await edgesOf("reference", { "A.cs": code })).sort()).toContain("Kit.Twice -> Price.Cents");
});

test("an implicit or primary constructor is not taken for a declared one", async () => {
  const code =
    "struct S { public S(int n) {} } class B { public B(int n) {} } class A(int n) : B(n) { void F() { new S(); } }";
  expect(await calls(code)).toEqual(["A -> B.B", "A.F -> S"]);
});

test("a call of a partial method reaches its implementation, and a `file` type is local to its file", async () => {
  expect(
    await callsOf({
      "A.cs":
        "partial class A { partial void M(); void F() { M(); Kit.Go(); } } file class Kit { public static void Go() {} }",
      "B.cs": "partial class A { partial void M() {} } file class Kit { public static void Go() {} }",
    }),
  ).toEqual(["A.cs#A.F -> B.cs#A.M", "A.cs#A.F -> A.cs#Kit.Go"]);
});

test("a controller's `User` is its base's, and a type only where a type is meant", async () => {
  const imports = await importsOf({
    "User.cs": "class User {}",
    "Me.cs": "class Me : ControllerBase { object Get() => User.Identity; }",
    "All.cs": "class All : ControllerBase { User Get() => null; }",
  });
  expect(imports).toEqual(["All.cs -> User.cs"]);
});

test("a call on a library's result is unresolved if the project has a method of that name", async () => {
  const code =
    "class Job { public void Trim() {} } class A { void F(Lazy<Job> job, string s) { job.Value.Trim(); s.Trim(); } }";
  expect(await calls(code)).toEqual(["A.F ?> job.Value.Trim"]);
});

test.each([
  "ref partial struct S { }",
  "class A<T> where T : allows ref struct { }",
  "class A { int[] a = [1, 2,]; int[,] b; }",
  "#!/usr/bin/env dotnet\n#:package Some@1\nConsole.WriteLine();",
])("%s is read", async (code) => {
  expect((await graphOf({ "A.cs": code })).files[0].status).toBe("parsed");
});

test("explicit implementations and default interface methods are not members of the class, and `new` overrides nothing", async () => {
  const code = `interface IRun { void Run(); void Rest() {} } interface IWalk { void Run(); }
    class B { public virtual void Go() {} }
    class C : B, IRun, IWalk { void IRun.Run() {} void IWalk.Run() {} public new void Go() {} }
    static class Kit { public static void Run(this C c) {} public static void Rest(this C c) {} }
    class A { void F(C c) { c.Run(); c.Rest(); } }`;
  expect(await calls(code)).toEqual(["A.F -> Kit.Rest", "A.F -> Kit.Run"]);
  expect(withoutFiles(await edgesOf("override", { "A.cs": code })).sort()).toEqual([
    "C.Run -> IRun.Run",
    "C.Run~2 -> IWalk.Run",
  ]);
});

test("a pattern variable in a loop's condition ends with the loop, and types flow through a dictionary's pairs", async () => {
  const code = `class Cat { public void Go() {} public int Value; } class Dog { public void Go() {} }
    class A { Dog pet; void F(object o, Dictionary<Dog, Cat> all) {
      while (o is Cat pet) {} pet.Go(); all.Where(pair => pair.Value.Go()); foreach (var key in all.Keys) key.Go(); } }`;
  expect((await calls(code)).map((call) => call.slice(7)).sort()).toEqual(["Cat.Go", "Dog.Go", "Dog.Go"]);
  expect(await membersUsed(code)).toEqual(["-> A.pet"]);
});

test("an attribute's class may lack the suffix", async () => {
  expect(await importsOf({ "Note.cs": "class Note : Attribute {}", "A.cs": "[Note] class A {}" })).toEqual([
    "A.cs -> Note.cs",
  ]);
});

test("a property with its type's name is that type before a static member", async () => {
  const types = "enum Mode { On } class Home { public int Size; public static Home Make() => null; }";
  const using = (statement) => `${types} class A { Mode Mode { get; } Home Home; void F() { ${statement} } }`;
  expect(await membersUsed(using("_ = Mode.On; Home.Make();"))).toEqual(["-> Mode.On"]);
  expect(await membersUsed(using("_ = Home.Size;"))).toEqual(["-> A.Home", "-> Home.Size"]);
});

test("a call of an extension method fits without its receiver", async () => {
  const code =
    "class C {} static class Kit { public static void Go(this C c, int n) {} } class A { void F(C c) { c.Go(1); } }";
  const { edges } = await graphOf({ "A.cs": code });
  expect(edges.filter(({ kind }) => kind === "call").map(({ to, misfit }) => [to, misfit])).toEqual([
    ["A.cs#Kit.Go", undefined],
  ]);
});
