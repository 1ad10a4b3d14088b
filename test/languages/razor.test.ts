import { expect, test } from "vitest";
import { ARROWS, graphOf } from "../support/repository.ts";
import { conventionsOf, rolesOf } from "../support/services.ts";

const PROJECT = { "Shop.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>' };

/** What one file's code calls and refers to in the project, once each. */
async function usedBy(file, files) {
  const graph = await graphOf({ ...PROJECT, ...files });
  expect(graph.files.filter(({ status }) => status !== "parsed")).toEqual([]);
  const used = graph.edges
    .filter((edge) => edge.file === file && edge.scope === "project" && edge.kind !== "import")
    .map(({ kind, to, certainty }) => `${kind} ${ARROWS[certainty]} ${to.replace(/.*#/, "")}`);
  return [...new Set(used)].sort();
}

const CODE = "@code { int count; string name; bool On => true; void Go() {} string Say(string s) => s; int[] all; }";

test.each([
  ["<p>@count.</p>", ["reference -> A.count"]],
  ['<p>@Say(")").Length @(count + 1)</p>', ["call -> A.Say", "reference -> A.count"]],
  ['<a class="x @name" @onclick="Go" @onclick:preventDefault>', ["reference -> A.Go", "reference -> A.name"]],
  ['<a @onclick="() => Say("x")">', ["call -> A.Say"]],
  ['<input @bind="name" @bind:event="count" value=@On>', ["reference -> A.On", "reference -> A.name"]],
  [
    "@if (On) { <p>it's <p>@name</p></p> } else { @:a } @count\n}",
    ["reference -> A.On", "reference -> A.count", "reference -> A.name"],
  ],
  ["@foreach (var count in all) { <br> <text>@count</text> }", ["reference -> A.all"]],
  ["@{ var name = 1 < count; } @name", ["reference -> A.count"]],
  ["@switch (count) { case 1: <b>@name</b> break; }", ["reference -> A.count", "reference -> A.name"]],
  ["@{ RenderFragment part = @<b>@name</b>; }", ["reference -> A.name"]],
  ["<script>if (a<b) { go(@count) }</script>", ["reference -> A.count"]],
  ['count me@name.org @@count @* @count *@ <!-- <B /> --> <p title="name">Go()</p>', []],
])("only the code counts in the markup %s", async (markup, expected) => {
  expect(await usedBy("A.razor", { "A.razor": `${markup}\n${CODE}` })).toEqual(expected);
});

test.each(["\n", "\r\n"])(
  "a file and its code-behind are one class, in the namespace of their folder, with line ends %j",
  async (newline) => {
    const files = {
      "Parts/Cart.razor": '\ufeff@using System\n<b @onclick="Empty" />\n@code {\n void Recount() {}\n}'.replaceAll(
        "\n",
        newline,
      ),
      "Parts/Cart.razor.cs": "namespace Shop.Parts; partial class Cart { void Empty() { Recount(); } }",
      "Other/Cart.razor": "@code { void Recount() {} }",
    };
    const { edges, symbols } = await graphOf({ ...PROJECT, ...files });
    expect(
      edges
        .filter(({ scope }) => scope === "project")
        .map(({ from, to }) => `${from} ${to}`)
        .sort(),
    ).toEqual([
      "Parts/Cart.razor#Cart Parts/Cart.razor.cs#Cart.Empty",
      "Parts/Cart.razor.cs#Cart.Empty Parts/Cart.razor#Cart.Recount",
    ]);
    expect(symbols.find(({ id }) => id === "Parts/Cart.razor#Cart.Recount")).toMatchObject({
      line: 4,
      signature: "void Recount()",
    });
  },
);

test("a component is found through namespaces and imports files, and its parameters are set", async () => {
  const used = await usedBy("Pages/Home.razor", {
    "_Imports.razor": "@using Parts\n@using static Shop.Kit",
    "Far/_Imports.razor": "@using Shop.Far",
    "Far/Lost.razor": "",
    "Kit.cs": "namespace Shop; static class Kit { public static int Tax() => 1; }",
    "Parts/Header.razor": "",
    "Parts/Card.razor": `@typeparam T where T : class
      @code { public string Title { get; set; } public T Value { get; set; } public Action OnDone { get; set; } public RenderFragment Header { get; set; } }`,
    "Pages/Home.razor": `<Card T="bool" Title="text" @bind-Value="held" OnDone="Done"><Header>@Tax()</Header></Card><Lost />
      @code { string text, held; void Done() {} }`,
  });
  expect(used).toEqual([
    "call -> Card",
    "call -> Kit.Tax",
    ...["Card.Header", "Card.OnDone", "Card.Title", "Card.Value", "Home.Done", "Home.held"].map(
      (each) => `reference -> ${each}`,
    ),
  ]);
});

test("what is injected and inherited is in scope, from an imports file too", async () => {
  const used = await usedBy("Pages/Home.razor", {
    "Kit.cs":
      "namespace Shop; class Till { public void Ring() {} } class Clock { public void Tick() {} } class Frame { protected void Draw() {} }",
    "Pages/_Imports.razor": "@inject Clock Clock\n@inherits Frame",
    "Pages/Home.razor": "@inject Till Cash\n@code { void F() { Cash.Ring(); Clock.Tick(); Draw(); } }",
  });
  expect(used.filter((each) => !each.startsWith("reference"))).toEqual([
    "call -> Clock.Tick",
    "call -> Frame.Draw",
    "call -> Till.Ring",
    "inherit -> Frame",
  ]);
});

test("a view reads its model, which is the nearest class of that name", async () => {
  const used = await usedBy("Pages/Cart/Index.cshtml", {
    "Pages/_ViewImports.cshtml": "@namespace Shop.Pages\n@addTagHelper *, Some.Helpers",
    "Pages/Index.cshtml.cs": "namespace Shop.Pages; class IndexModel { public int Other; }",
    "Pages/Cart/Index.cshtml.cs":
      "namespace Shop.Pages.Cart; class IndexModel { public int Total; public string Note; }",
    "Pages/Cart/Index.cshtml":
      '@model IndexModel\n@Twice(Model.Total) <input asp-for="Note"> @Model.Other\n@functions { int Twice(int n) => n; }',
  });
  expect(used).toEqual([
    "call -> Index.Twice",
    "reference -> IndexModel",
    "reference -> IndexModel.Note",
    "reference -> IndexModel.Total",
  ]);
});

test("a block that is never closed makes the file partial, and its members are still read", async () => {
  const graph = await graphOf({ "A.razor": "@code { void Go() {} }\n@if (true) {\n<p>" });
  expect(graph.files[0]).toMatchObject({ status: "partial" });
  expect(graph.symbols.map(({ id }) => id)).toEqual(["A.razor#A", "A.razor#A.Go"]);
});

test("the class's hash changes with its markup, and not with layout or a member's body", async () => {
  const hashOf = async (text) => (await graphOf({ "A.razor": text })).symbols[0].bodyHash;
  const before = await hashOf("<p>a</p> @code { int F() => 1; }");
  expect(await hashOf("<p>\n  a\n</p> @* note *@ @code { int F() => 2; }")).toBe(before);
  expect(await hashOf("<p>b</p> @code { int F() => 1; }")).not.toBe(before);
});

test("each page is a screen, with its path", async () => {
  const screens = await rolesOf("screen", {
    ...PROJECT,
    "Item.razor": '@page "/item/{id:int}"\n@page "/thing"',
    "Part.razor": "<p>Write @@page to make one.</p>",
    "Pages/Cart/Index.cshtml": "@page",
    "Areas/Admin/Pages/Edit.cshtml": '@page "{id?}"',
    "Pages/Moved.cshtml": '@page "/elsewhere"',
  });
  expect(screens.sort()).toEqual([
    "Areas/Admin/Pages/Edit.cshtml#Edit (/Admin/Edit/{id})",
    "Item.razor#Item (/item/{id})",
    "Item.razor#Item (/thing)",
    "Pages/Cart/Index.cshtml#Index (/Cart)",
    "Pages/Moved.cshtml#Moved (/elsewhere)",
  ]);
});

test("the framework calls life-cycle methods and page handlers, and renders views by their names", async () => {
  const links = await conventionsOf({
    ...PROJECT,
    "Clock.razor": "@code { protected override void OnInitialized() {} void OnTick() {} }",
    "Pages/Pay.cshtml": "@page\n@model PayModel",
    "Pages/Pay.cshtml.cs": "public class PayModel { public void OnPostCard() {} public void OnGetter() {} }",
    "HomeController.cs": `using Microsoft.AspNetCore.Mvc;
      public class HomeController : Controller { public object Index() => View(); public object Fail() => View("Error"); }
      class Other { object View() => null; object Index() => View(); }`,
    "Views/_ViewStart.cshtml": '@{ Layout = "_Layout"; }',
    "Views/Home/Index.cshtml": '<partial name="_Row" /> @await Html.PartialAsync("_Foot")',
    "Views/Home/_Row.cshtml": "",
    ...Object.fromEntries(["_Row", "_Foot", "_Layout", "Error"].map((name) => [`Views/Shared/${name}.cshtml`, ""])),
  });
  expect(
    links.map((link) => link.replace(/\.\w+#\S+(?= )/g, (found) => (found.includes(".cshtml#") ? "" : found))),
  ).toEqual([
    "Clock.razor#Clock call Clock.razor#Clock.OnInitialized (razor/life-cycle)",
    "HomeController.cs#HomeController.Fail call Views/Shared/Error (razor/view)",
    "HomeController.cs#HomeController.Index call Views/Home/Index (razor/view)",
    "Pages/Pay call Pages/Pay.cshtml.cs#PayModel.OnPostCard (razor/page-handler)",
    "Views/Home/Index call Views/Home/_Row (razor/view)",
    "Views/Home/Index call Views/Shared/_Foot (razor/view)",
    "Views/Home/Index call Views/_ViewStart (razor/view)",
    "Views/Shared/Error call Views/_ViewStart (razor/view)",
    "Views/_ViewStart call Views/Shared/_Layout (razor/view)",
  ]);
});
