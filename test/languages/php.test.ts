import { expect, test } from "vitest";
import { edgesInFile } from "../support/edges.ts";
import { callsOf, diffOf, edgesOf, graphOf, importsOf, symbolsOf } from "../support/repository.ts";

const php = (code: string): string => `<?php\n${code}\n`;
const composer = (more: object = {}): string => JSON.stringify({ autoload: { "psr-4": { "App\\": "src/" } }, ...more });

/** The calls of a single file, without its name. */
const callsIn = (code: string): Promise<string[]> => edgesInFile("call", "a.php", php(code));

test("symbols have no namespace in their ids, and keep their signatures and doc comments", async () => {
  const repository = {
    "a.php": php(`namespace Shop; const LIMIT = 1; define('DEBUG', true); trait Priced {} enum Size { case Big; }
      class Cart { const MOST = 2; private int $size; function __construct() {}
        /** Counts the items. */
        #[Pure] private function size(int $from = 0): int { return 1; } }
      function total() {}`),
  };
  expect(await symbolsOf(repository)).toEqual([
    "constant a.php#LIMIT",
    "constant a.php#DEBUG",
    "class a.php#Priced",
    "enum a.php#Size",
    "constant a.php#Size.Big",
    "class a.php#Cart",
    "field a.php#Cart.size~field",
    "constant a.php#Cart.MOST",
    "constructor a.php#Cart.__construct",
    "method a.php#Cart.size",
    "function a.php#total",
  ]);
  expect((await graphOf(repository)).symbols.find(({ id }) => id === "a.php#Cart.size")).toMatchObject({
    signature: "private function size(int $from = 0): int",
    doc: "Counts the items.",
    exported: false,
  });
});

test("a function falls back to the global namespace, and a class never does", async () => {
  const repository = {
    "global.php": php("function near() {} function far() {} class Cart {}"),
    "near.php": php("namespace App; function near() {}"),
    "other.php": php("namespace Other; function far() {} function one() {} function two() {}"),
    "use.php": php(
      "namespace App; use function Other\\one, Other\\two as second; near(); far(); second(); new Cart(); strlen('');",
    ),
  };
  expect(await callsOf(repository)).toEqual([
    "use.php -> near.php#near",
    "use.php -> global.php#far",
    "use.php -> other.php#two",
    "use.php ?> App\\Cart",
  ]);
});

test("case counts in variables and constants, and not in classes, functions and methods", async () => {
  const code =
    "const A = 1; class Cart { function addItem() {} } function f() { $c = new CART(); $C = g(); $c->ADDITEM(); return a; }";
  expect(await callsIn(code)).toEqual(["f -> Cart", "f ?> g", "f -> Cart.addItem"]);
  expect(await edgesOf("reference", { "a.php": php(code) })).toEqual([]);
});

test("each namespace block has its own aliases", async () => {
  expect(
    await callsIn(`namespace A { class X { static function a() {} } }
      namespace B { use A\\X as Y; function f() { Y::a(); } }
      namespace C { class Y { static function a() {} } function g() { Y::a(); } }`),
  ).toEqual(["f -> X.a", "g -> Y.a"]);
});

test("self binds early, static and $this late, and parent passes over traits", async () => {
  expect(
    await callsIn(`trait T { function m() {} } class Base { function m() {} }
      class K extends Base { use T; static function s() {} private function p() {}
        function f() { self::s(); static::s(); parent::m(); $this->m(); $this->p(); } }
      class Sub extends K { static function s() {} function p() {} }`),
  ).toEqual(["K.f -> K.s", "K.f ~> K.s", "K.f -> Base.m", "K.f -> T.m", "K.f -> K.p"]);
});

test("insteadof and as choose between traits", async () => {
  const calls = await callsIn(`trait A { function m() {} } trait B { function m() {} }
    class K { use A, B { B::m insteadof A; A::m as other; } function f() { $this->m(); $this->other(); } }`);
  expect(calls).toEqual(["K.f -> B.m", "K.f -> A.m"]);
});

test("a trait's abstract method does not hide an inherited one", async () => {
  expect(
    await callsIn(`trait T { abstract function m(); } class Base { function m() {} }
      class K extends Base { use T; function f() { $this->m(); } }`),
  ).toEqual(["K.f -> Base.m"]);
});

const PAIR = "final class A { function m() {} } final class B { function m() {} }";

test.each([
  ["function f(A $x) { $x->m(); }", ["-> A.m"]],
  ["function f(A $x) { $x = new B(); $x->m(); }", ["~> B.m"]],
  ["function f(A $x, B $y) { if (true) $x = $y; $x->m(); }", ["~> A.m", "~> B.m"]],
  ["function f(A $x, B $y) { while (true) { $x->m(); $x = $y; } }", ["~> A.m", "~> B.m"]],
  ["function f(A|B $x) { $x?->m(); }", ["~> A.m", "~> B.m"]],
  ["function f(A $x) { return function () use ($x) { $x->m(); }; }", ["-> A.m"]],
  ["function f(A $x) { return function () { $x->m(); }; }", ["~> A.m", "~> B.m"]],
  ["function f(A $x) { return fn (B $x) => $x->m(); }", ["-> B.m"]],
  ["function f() { $x = new A(); g(function () use (&$x) { $x = new B(); }); $x->m(); }", ["~> A.m"]],
  ["class K { function __construct(private A $x) {} function f(B $x) { $this->x->m(); } }", ["-> A.m"]],
  ["class K { function f() { $this->x->m(); } private ?B $x; }", ["-> B.m"]],
  ["class K { /** @var array<int, B> */ private array $x; function f() { $this->x[0]->m(); } }", ["~> B.m"]],
  ["/** @param B[] $x */ function f(array $x) { foreach ($x as $each) $each->m(); }", ["~> B.m"]],
  ["/** @param B $x */ function f(A $x) { $x->m(); }", ["-> A.m"]],
])("the receiver's type is followed in %s", async (code, expected) => {
  const calls = await callsIn(`${PAIR} ${code}`);
  expect(calls.filter((call) => call.endsWith(".m")).map((call) => call.replace(/^\S+ /, ""))).toEqual(expected);
});

test("a doc block's type leads to a method, and imports nothing", async () => {
  const repository = {
    "A.php": php("class A { function m() {} }"),
    "B.php": php("class B { function m() {} }"),
    "f.php": php("/** @return A */ function make() {} make()->m();"),
  };
  expect(await importsOf(repository)).toEqual([]);
  expect(await callsOf(repository)).toEqual(["f.php -> f.php#make", "f.php ~> A.php#A.m"]);
});

test.each([
  ["require __DIR__ . '/b.php';", "-> lib/b.php"],
  ["require_once dirname(__FILE__) . '/b.php';", "-> lib/b.php"],
  ["include(dirname(__DIR__) . '/top.php');", "-> top.php"],
  ["require 'b.php';", "-> lib/b.php"],
  ["require '../top.php';", "~> top.php"],
  ["require ROOT . '/lib/b.php';", "~> lib/b.php"],
  ["require __DIR__ . '/top.php';", "?> ./top.php"],
  ["require $path;", "?> $path"],
])("the included file is looked up in %s", async (code, expected) => {
  expect(await importsOf({ "lib/a.php": php(code), "lib/b.php": php(""), "top.php": php("") })).toEqual([
    `lib/a.php ${expected}`,
  ]);
});

test("the autoloader chooses between classes of one name, and without one neither is certain", async () => {
  const twin = php("namespace App; class Cart {}");
  const files = { "src/Cart.php": twin, "old/Cart.php": twin, "run.php": php("new App\\Cart();") };
  expect(await importsOf({ ...files, "composer.json": composer() })).toEqual(["run.php -> src/Cart.php"]);
  expect(await importsOf({ ...files, "composer.json": composer({ autoload: { classmap: ["old/"] } }) })).toEqual([
    "run.php -> old/Cart.php",
  ]);
  expect(await importsOf(files)).toEqual(["run.php ~> old/Cart.php", "run.php ~> src/Cart.php"]);
});

test("a polyfill is only possible, and a test's stand-in is not the product's", async () => {
  expect(
    await callsOf({
      "fill.php": php("if (!function_exists('str_contains')) { function str_contains() {} }"),
      "tests/clock.php": php("namespace App; function time() {}"),
      "run.php": php("namespace App; str_contains(); time();"),
    }),
  ).toEqual(["run.php ~> fill.php#str_contains"]);
});

test("outside packages are known by the lock file, the manifest or the vendor folder", async () => {
  const { edges } = await graphOf({
    "composer.json": composer({ require: { php: "^8", "symfony/yaml": "*", "symfony/console": "*" } }),
    "composer.lock": JSON.stringify({ packages: [{ name: "big/kit", autoload: { "psr-4": { "Light\\": "src" } } }] }),
    "vendor/acme/tools/Saw.php": php("namespace Wood; class Saw {}"),
    "src/A.php": php(
      "namespace App;\nuse Symfony\\Component\\Yaml\\Yaml;\nuse Light\\Lamp;\nuse Wood\\Saw;\nuse Who\\Knows\\It;\nuse App\\Gone;",
    ),
  });
  expect(edges.map(({ scope, certainty, to }) => `${scope} ${certainty} ${to}`)).toEqual([
    "external certain symfony/yaml",
    "external certain big/kit",
    "external certain acme/tools",
    "external possible Who\\Knows",
    "unresolved unresolved App\\Gone",
  ]);
});

test("a method of an installed package is not matched by its name alone", async () => {
  expect(
    await callsOf({
      "composer.json": composer(),
      "vendor/acme/tools/Saw.php": php("class Saw { function cut() {} }"),
      "run.php": php("$tool->cut();"),
    }),
  ).toEqual(["run.php ?> $tool.cut"]);
});

test("Composer's vendor folder is flagged, and a folder of views by that name is not", async () => {
  const { files } = await graphOf({ "vendor/a/b/C.php": php(""), "views/vendor/mail.php": php("") });
  expect(files.filter((file) => file.generated).map(({ path }) => path)).toEqual(["vendor/a/b/C.php"]);
});

test("classes inherit from parents, traits and interfaces, and override whatever the case", async () => {
  const repository = {
    "a.php": php(
      "interface I { function run(); } trait T {} class B { private function p() {} } class K extends B implements I { use T; function RUN() {} function p() {} }",
    ),
  };
  expect(await edgesOf("inherit", repository)).toEqual([
    "a.php#K -> a.php#T",
    "a.php#K -> a.php#B",
    "a.php#K -> a.php#I",
  ]);
  expect(await edgesOf("override", repository)).toEqual(["a.php#K.RUN -> a.php#I.run"]);
});

test("Composer's binaries and the front controller are entry points, and test files are flagged", async () => {
  const { entrySignals, files } = await graphOf({
    "composer.json": composer({ bin: ["bin/tool.php"] }),
    "bin/tool.php": php(""),
    "public/index.php": php(""),
    "src/Contest.php": php(""),
    "src/views/index.php": php(""),
    "tests/CartTest.php": php(""),
  });
  expect(entrySignals.map(({ file, kind }) => `${kind} ${file}`)).toEqual([
    "command bin/tool.php",
    "app public/index.php",
  ]);
  expect(files.filter((file) => file.test).map(({ path }) => path)).toEqual(["tests/CartTest.php"]);
});

test("the hash of top-level code ignores layout, comments and declarations", async () => {
  const hashOf = async (code: string): Promise<string | undefined> =>
    (await graphOf({ "a.php": php(code) })).files[0]?.codeHash;
  const first = await hashOf("run(1); function f() {}");
  expect(await hashOf("// Starts.\nrun( 1 );\nfunction f() { g(); }")).toBe(first);
  expect(await hashOf("run(2); function f() {}")).not.toBe(first);
});

test("removing a function or a method that is still called leaves a dangling reference", async () => {
  const { findings } = await diffOf(
    {
      "a.php": php("function gone() {} class K { static function alsoGone() {} }"),
      "b.php": php("gone();\nK::alsoGone();"),
    },
    { "a.php": php("class K {}") },
  );
  expect(findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`)).toEqual([
    "dangling-reference b.php:2",
    "dangling-reference b.php:3",
  ]);
});
