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
  kotlin: {
    tax: (parameters, value) => [
      "levy.kt",
      `package levy\nfun Rate(${parameters && "n: Int"}) = ${value}\nfun other() {}`,
    ],
    rest: {
      "basket.kt": "package levy\nfun total() = Rate()",
      "src/test/kotlin/BasketTest.kt": "package levy\nclass BasketTest { fun t() { total() } }",
    },
  },
  php: {
    tax: (parameters, value) => [
      "Tax.php",
      `<?php class Tax { static function Rate(${parameters && "$n"}) { return ${value}; } static function Other() {} }`,
    ],
    rest: {
      "Cart.php": "<?php class Cart { static function total() { return Tax::Rate(); } }",
      "tests/CartTest.php": "<?php class CartTest { function testTotal() { Cart::total(); } }",
    },
  },
  ruby: {
    tax: (parameters, value) => ["tax.rb", `class Tax\n def self.Rate(${parameters && "n"})\n ${value}\n end\nend\n`],
    rest: {
      "cart.rb": 'require_relative "tax"\nclass Cart\n def self.total\n Tax.Rate()\n end\nend\n',
      "test/cart_test.rb": 'require_relative "../cart"\nCart.total\n',
    },
  },
  rust: {
    tax: (parameters, value) => [
      "src/tax.rs",
      `pub fn Rate(${parameters && "n: u8"}) -> u8 { ${value} } pub fn other() {}`,
    ],
    rest: {
      "src/lib.rs": "mod tax; pub fn total() -> u8 { tax::Rate() }",
      "tests/cart.rs": "#[test] fn works() { shop::total(); }",
      "Cargo.toml": '[package]\nname = "shop"\nedition = "2021"',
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

    const modified = await after(`${tax("", 2)[1]}\n\n`);
    expect(modified.changes).toMatchObject([{ change: "modified", id: expect.stringMatching(/Rate$/) }]);
    expect(modified.impact[0]).toMatchObject({ file: caller, certain: true });
    expect(modified.tests).toEqual([suite]);
    expect((await after(tax("int n", 1)[1])).findings).toMatchObject([{ rule: "stale-caller", file: caller }]);
    expect((await after(text.replace("Rate", "Levy"))).findings).toMatchObject([
      { rule: "dangling-reference", file: caller },
    ]);
  },
);

test("rust: a file is a test to run when its own test module reaches the change", async () => {
  const lib = (value) => ({
    "Cargo.toml": '[package]\nname = "a"\nedition = "2021"',
    "src/lib.rs": `mod other; pub fn rate() -> u8 { ${value} } pub fn idle() -> u8 { ${value} }`,
    "src/other.rs": "#[cfg(test)] mod tests { #[test] fn works() { crate::rate(); } }",
  });
  expect(await diffOf(lib(1), lib(2))).toMatchObject({
    tests: ["src/other.rs"],
    untested: ["src/lib.rs#idle"],
    impact: [{ id: "src/other.rs#tests.works", test: true }],
  });
});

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
  expect([...new Set(joined)].sort()).toEqual(
    Object.keys(LANGUAGES)
      .sort()
      .map((name) => `${name} ${name}`),
  );
});
