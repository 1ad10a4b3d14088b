import { expect, test } from "vitest";
import { loadGraph } from "../../src/index.ts";
import { diffOf, write } from "../support/repository.ts";

/** In each language: a file that declares `rate` with some parameters and body, one that calls it, and a test of that. */
const LANGUAGES = {
  go: {
    tax: (parameters, value) => [
      "tax.go",
      `package shop\nfunc Rate(${parameters && "n int"}) int { return ${value} }\nfunc Other() {}`,
    ],
    rest: {
      "cart.go": "package shop\nfunc Total() int { return Rate() }",
      "cart_test.go": "package shop\nfunc TestTotal() { Total() }",
    },
  },
  java: {
    tax: (parameters, value) => [
      "Tax.java",
      `class Tax { static int Rate(${parameters}) { return ${value}; } static void Other() {} }`,
    ],
    rest: {
      "Cart.java": "class Cart { static int total() { return Tax.Rate(); } }",
      "src/test/java/CartTest.java": "class CartTest { void t() { Cart.total(); } }",
    },
  },
  csharp: {
    tax: (parameters, value) => [
      "Tax.cs",
      `class Tax { public static int Rate(${parameters}) { return ${value}; } static void Other() {} }`,
    ],
    rest: {
      "Cart.cs": "class Cart { public static int Total() => Tax.Rate(); }",
      "Tests/CartTests.cs": "class CartTests { [Fact] void T() { Cart.Total(); } }",
    },
  },
};

test.each(Object.entries(LANGUAGES))(
  "%s: impact, tests, stale callers and dangling references",
  async (_, { tax, rest }) => {
    const [path, text] = tax("", 1);
    const after = (edited) => diffOf({ ...rest, [path]: text }, { [path]: edited });
    const [caller, suite] = Object.keys(rest);

    const modified = await after(`// A note.\n${tax("", 2)[1]}`);
    expect(modified.changes).toMatchObject([{ change: "modified", id: expect.stringMatching(/Rate$/) }]);
    expect(modified.impact[0]).toMatchObject({ file: caller, certain: true });
    expect(modified.tests).toEqual([suite]);
    expect((await after(tax("int n", 1)[1])).findings).toMatchObject([{ rule: "stale-caller", file: caller }]);
    expect((await after(text.replace("Rate", "Levy"))).findings).toMatchObject([
      { rule: "dangling-reference", file: caller },
    ]);
  },
);

test("a method is still itself when its first overload appears", async () => {
  const cart = (more) => ({ "Cart.java": `class Cart { ${more} void add(int n) {} }` });
  expect((await diffOf(cart(""), cart("void add(String s) { x(); }"))).changes).toMatchObject([
    { id: "Cart.java#Cart.add(String)", change: "added" },
  ]);
});

test("several languages give one graph, in which no edge crosses between them", async () => {
  const files = Object.values(LANGUAGES).flatMap(({ tax, rest }) => [tax("", 1), ...Object.entries(rest)]);
  const graph = await loadGraph({ dir: write({ ...Object.fromEntries(files), "a.py": "Tax.Rate()" }), cache: false });
  const languageOf = (path) => graph.files.find((file) => file.path === path).language;
  const joined = graph.edges
    .filter((edge) => edge.toFile)
    .map((edge) => `${languageOf(edge.file)} ${languageOf(edge.toFile)}`);
  expect([...new Set(joined)].sort()).toEqual(["csharp csharp", "go go", "java java"]);
});
