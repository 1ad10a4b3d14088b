import { expect, test } from "vitest";
import { withoutFiles } from "../support/edges.ts";
import { callsOf, graphOf, importsOf } from "../support/repository.ts";

const project = (properties = "", rest = "") =>
  `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>${properties}</PropertyGroup>${rest}</Project>`;
const items = (list, condition = "") => `<ItemGroup Condition="${condition}">${list}</ItemGroup>`;
const under = (condition, code) => `#if ${condition}\n${code}\n#endif\n`;

const NET8 = "<TargetFramework>net8.0</TargetFramework>";
const BOTH = "<TargetFrameworks>net8.0;netstandard2.0</TargetFrameworks>";
const defining = (condition) => `<DefineConstants Condition="${condition}">$(DefineConstants);FAST</DefineConstants>`;

test.each([
  ["NET6_0_OR_GREATER", NET8, "->"],
  ["NET9_0_OR_GREATER", NET8, "~>"],
  ["!(NETFRAMEWORK || NETSTANDARD) && NET", NET8, "->"],
  ["NET462_OR_GREATER && NET48", "<TargetFramework>net48</TargetFramework>", "->"],
  ["NETSTANDARD2_0", BOTH, "~>"],
  ["NETSTANDARD2_0 || NETCOREAPP3_1_OR_GREATER", BOTH, "->"],
  ["!NET35", "", "~>"],
  ["DEBUG", NET8, "~>"],
  ["FAST", NET8, "~>"],
  ["FAST == false", NET8, "->"],
  ["FAST", NET8 + defining(""), "->"],
  ["FAST", BOTH + defining("'$(TargetFramework)' != 'net48' And '$(Unset)' == ''"), "->"],
  ["FAST", BOTH + defining("$(TargetFramework.StartsWith('netstandard'))"), "~>"],
  ["FAST", NET8 + defining("$([MSBuild]::IsTargetFrameworkCompatible('$(TargetFramework)', 'net6.0'))"), "->"],
  ["FAST", NET8 + defining("'$(OS)' == 'Unix'"), "~>"],
  ["!FAST", NET8 + defining("'$(OS)' == 'Unix'"), "~>"],
])("a type under #if %s is certain only if every build has it: %s", async (condition, properties, arrow) => {
  const files = { "a.csproj": project(properties), "B.cs": under(condition, "class B {}"), "A.cs": "class A { B b; }" };
  expect(await importsOf(files)).toEqual([`A.cs ${arrow} B.cs`]);
});

test("code that is only built with a declaration reaches it for certain", async () => {
  const calls = await callsOf({
    "a.csproj": project(BOTH),
    "B.cs": under("!NET", "class B { public static void Go() {} }"),
    "A.cs": `class A {\n${under("NETSTANDARD", "void Old() { B.Go(); }")}void Any() { B.Go(); } }`,
  });
  expect(calls).toEqual(["A.cs#A.Old -> B.cs#B.Go", "A.cs#A.Any ~> B.cs#B.Go"]);
});

test("a declaration that is switched off leaves its namesake certain, and `#define` counts in its file", async () => {
  const twins = `#define MINE\n${under("!MINE", "class B { public static void Go() {} }\n#elif NET\nclass B { public static void Go() {} }")}`;
  const calls = await callsOf({ "a.csproj": project(NET8), "B.cs": twins, "A.cs": "class A { void F() { B.Go(); } }" });
  expect(calls).toEqual(["A.cs#A.F -> B.cs#B.Go~2"]);
});

test("an overload that only some builds have leaves the other possible", async () => {
  const code = `class A {\n${under("NET", "static void M(string s) {}")}static void M(object o) {} void F() { M(""); } }`;
  expect(await callsOf({ "a.csproj": project(BOTH), "A.cs": code })).toEqual([
    "A.cs#A.F ~> A.cs#A.M(string)",
    "A.cs#A.F ~> A.cs#A.M(object)",
  ]);
});

test("a file that some builds leave out is only possible", async () => {
  const imports = await importsOf({
    "a.csproj": project(BOTH, items('<Compile Remove="Old\\**" />', "'$(TargetFramework)' == 'net8.0'")),
    "Old/Index.cs": "class Index {}",
    "A.cs": "class A { Index i; }",
  });
  expect(imports).toEqual(["A.cs ~> Old/Index.cs"]);
});

test("a call through an alias that #if chooses may reach either type", async () => {
  const calls = await callsOf({
    "a.csproj": project(BOTH),
    "X.cs": "class X { public static void Go() {} }",
    "Y.cs": "class Y { public static void Go() {} }",
    "A.cs": `${under("NET", "using Z = X;\n#else\nusing Z = Y;")}class A { void F() { Z.Go(); } }`,
  });
  expect(calls.sort()).toEqual(["A.cs#A.F ~> X.cs#X.Go", "A.cs#A.F ~> Y.cs#Y.Go"]);
});

test("another project's stand-in for a standard type is not visible, and a project's own type hides a referenced one", async () => {
  const imports = await importsOf({
    "lib/lib.csproj": project(NET8),
    "lib/Rune.cs": "namespace System.Text; internal struct Rune {}",
    "lib/Setup.cs": "public class Setup {}",
    "app/app.csproj": project(NET8, items('<ProjectReference Include="../lib/lib.csproj" />')),
    "app/Setup.cs": "class Setup {}",
    "app/A.cs": "using System.Text; class A { Rune r; Setup s; }",
  });
  expect(imports.filter((edge) => !edge.includes("["))).toEqual(["app/A.cs -> app/Setup.cs"]);
});

test("usings of every kind come from imported project files, less those that a project removes", async () => {
  const usings = `<Using Include="Kit" /><Using Include="Gone" /><Using Include="Far.Sums" Static="true" />
    <Using Include="Far.Texts" Static="true" /><Using Include="Far.Clock" Alias="Time" />`;
  const method = (type, name) => `class ${type} { public static void ${name}() {} }`;
  const calls = await callsOf({
    "Directory.Build.props": `<Project>${items(usings)}</Project>`,
    "src/Directory.Build.props": `<Project><Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))" /></Project>`,
    "src/a/a.csproj": project(NET8, items('<Using Remove="Gone" />')),
    "src/a/L.cs": `namespace Kit { ${method("Log", "Write")} } namespace Gone { ${method("Old", "Run")} }
      namespace Far { ${method("Sums", "Add")} ${method("Texts", "Join")} ${method("Clock", "Now")} }`,
    "src/a/A.cs": "class A { void F() { Log.Write(); Add(); Join(); Time.Now(); Old.Run(); Clock.Now(); } }",
  });
  expect(withoutFiles(calls)).toEqual([
    ...["Log.Write", "Sums.Add", "Texts.Join", "Clock.Now"].map((name) => `A.F -> ${name}`),
    "A.F ?> Old.Run",
    "A.F ?> Clock.Now",
  ]);
});

test("a project has the files that it links, by a pattern or through a shared project", async () => {
  const imports = await importsOf({
    "one/one.csproj": project(NET8),
    "one/Parts/Part.cs": "class Part {}",
    "one/Own.cs": "class Own {}",
    "shared/s.projitems": `<Project>${items('<Compile Include="$(MSBuildThisFileDirectory)Tool.cs" />')}</Project>`,
    "shared/Tool.cs": "class Tool { A a; }",
    "two/two.csproj": project(
      NET8,
      `${items('<Compile Include="..\\one\\Parts\\*.cs" />')}<Import Project="..\\shared\\s.projitems" />`,
    ),
    "two/A.cs": "class A { Part p; Own o; Tool t; }",
  });
  expect(imports.sort()).toEqual([
    "shared/Tool.cs -> two/A.cs",
    "two/A.cs -> one/Parts/Part.cs",
    "two/A.cs -> shared/Tool.cs",
  ]);
});

test("a broken file that a project imports gives a warning, and a loop of imports ends", async () => {
  const graph = await graphOf({
    "a.csproj": project(NET8, '<Import Project="a.props" />'),
    "a.props": '<Project><Import Project="a.props" /><PropertyGroup></Project>',
    "A.cs": "class A {}",
  });
  expect(graph.warnings.map(({ file }) => file)).toEqual(["a.props"]);
});

test("a parameter that each branch of an #if declares is one parameter", async () => {
  const code = `class A { void M(\n${under("NET", "long n,\n#else\nint n,")}int m) {} void F() { M(1, 2); } }`;
  const { edges } = await graphOf({ "A.cs": code });
  expect(edges.map(({ to, misfit }) => [to, misfit])).toEqual([["A.cs#A.M", undefined]]);
});
