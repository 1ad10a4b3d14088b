import { expect, test } from "vitest";
import { callsOf, graphOf, importsOf } from "../support/repository.ts";

const project = (items = "") => `<Project><ItemGroup>${items}</ItemGroup></Project>`;

test("the parts of a partial class share their members, within one project", async () => {
  const repository = {
    "a/a.csproj": project(),
    "a/Api.Extra.cs": "partial class Api { void Help() {} }",
    "a/Api.cs": "partial class Api { public void Run() { Help(); Other(); } }",
    "a/Main.cs": "new Api().Run();",
    "b/b.csproj": project(),
    "b/Api.cs": "partial class Api { void Other() {} }",
  };
  expect((await callsOf(repository)).filter((call) => call.startsWith("a/Api.cs"))).toEqual([
    "a/Api.cs#Api.Run -> a/Api.Extra.cs#Api.Help",
    "a/Api.cs#Api.Run ?> Other",
  ]);
  expect(await importsOf(repository)).toEqual(["a/Main.cs -> a/Api.cs"]);
  expect((await graphOf(repository)).entrySignals).toMatchObject([{ file: "a/Main.cs", kind: "main" }]);
});

test("global, static and project-wide usings reach referenced projects, and no others", async () => {
  const calls = await callsOf({
    "app/app.csproj": project('<ProjectReference Include="..\\lib\\lib.csproj" /><Using Include="Lib.Wide" />'),
    "app/Usings.cs": "global using Lib; global using static Lib.Sums; global using Short = Lib.Clock;",
    "app/App.cs": "class App { void F() { Clock.Now(); Add(); Short.Now(); Log.Write(); Far.Away(); } }",
    "lib/lib.csproj": project(),
    "lib/Lib.cs":
      "namespace Lib { class Clock { public static void Now() {} } class Sums { public static void Add() {} } namespace Wide { class Log { public static void Write() {} } } }",
    "far/far.csproj": project(),
    "far/Far.cs": "namespace Lib; class Far { public static void Away() {} }",
  });
  expect(calls).toEqual([
    ...["Clock.Now", "Sums.Add", "Clock.Now", "Log.Write"].map((name) => `app/App.cs#App.F -> lib/Lib.cs#${name}`),
    "app/App.cs#App.F ?> Far.Away",
  ]);
});

test("only a virtual member can be overridden, and a generic type is not its plain namesake", async () => {
  const calls = await callsOf({
    "A.cs": `class Box { public void Open() {} } class Box<T> { public void Open() {} public virtual void Shut() {} }
      class A { Box<int> Held { get; } void F(Box plain) { plain.Open(); Held.Open(); Held?.Shut(); } }`,
  });
  expect(calls).toEqual(["A.cs#A.F -> A.cs#Box.Open", "A.cs#A.F -> A.cs#Box.Open~2", "A.cs#A.F ~> A.cs#Box.Shut"]);
});

test("a method in each branch of an #if makes both possible, and half a declaration in each branch is still parsed", async () => {
  const twins = "class A {\n#if X\nstatic void M() {}\n#else\nstatic void M() {}\n#endif\nvoid F() { M(); } }";
  expect(await callsOf({ "A.cs": twins })).toEqual(["A.cs#A.F ~> A.cs#A.M", "A.cs#A.F ~> A.cs#A.M~2"]);
  const halves =
    '#if X\nclass A : B {\n#else\nclass A {\n#endif\n/// <summary>Uses <see cref="B"/>.</summary>\npublic void F() {} }';
  const graph = await graphOf({ "A.cs": halves });
  expect(graph.files[0].status).toBe("parsed");
  expect(graph.symbols[1]).toMatchObject({ id: "A.cs#A.F", doc: "Uses `B`.", signature: "public void F()" });
});

test("an extension of an outside type is only possible, since that type may have the method itself", async () => {
  const code =
    "static class E { public static void Shout(this string s) {} } class A { void F(string s, int n) { s.Shout(); n.Shout(); } }";
  expect(await callsOf({ "A.cs": code })).toEqual(["A.cs#A.F ~> A.cs#E.Shout"]);
});

test("a verbatim template may end in an escaped quote, beside a raw one that ends alike", async () => {
  const graph = await graphOf({
    "A.cs": `class A { string F() => $@"say ""{G("")}"""; string G(string s) => $"""a {H()}"""; string H() => "$@"; }`,
  });
  expect(graph.files[0].status).toBe("parsed");
  expect(graph.edges.filter(({ kind }) => kind === "call").map(({ to }) => to)).toEqual(["A.cs#A.G", "A.cs#A.H"]);
});
