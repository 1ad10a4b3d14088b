import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { adapterFor, FAMILIES } from "../../../src/languages/registry.ts";
import { graphOf } from "../../support/repository.ts";

const inGo = (code) => `package p\nfunc f() {\n${code}\n}`;
const inMethod = (code) => `class A { void M() { ${code} } }`;

/** For each family: an extension, and for each idiom a real use and a lookalike. */
const SAMPLES = {
  python: {
    decorator: ["@cache\ndef f(): pass", "x = a @ b"],
    generator: ["def f():\n  yield 1", "def f():\n  return 'yield 1'"],
    comprehension: ["x = {a: 1 for a in b}", "x = sum(a for a in b)"],
    "generator-expression": ["x = sum(a for a in b)", "x = ([a for a in b])"],
    "context-manager": ["with a as b: pass", "a.with_(b)"],
    async: ["async def f(): pass", "def async_f(): pass  # async def"],
    "special-method": [
      "class A:\n  @x\n  def __eq__(a, b): pass",
      "def __eq__(a): pass\nclass A:\n  def __init__(a): pass",
    ],
    unpacking: ["f(**options)", "f(a ** b * c)"],
    "f-string": ['f"{a}"', '"{a}".format(a=1) + f"{{a}}"'],
    "assignment-expression": ["if (a := f()): pass", 'f"{a!r:=5}"'],
    "pattern-matching": ["match a:\n  case 1: pass", "match = re.match(a)"],
    "exception-chaining": ["raise A() from b", "def f():\n  yield from b\n  raise A()"],
    "loop-else": ["for a in b: pass\nelse: pass", "for a in b:\n  if a: pass\n  else: pass"],
  },
  go: {
    goroutine: [inGo("go g()"), inGo("goto g")],
    channel: [inGo("x := <-c"), inGo("x := a < -c")],
    select: [inGo("select {}"), inGo("db.Select()")],
    defer: [inGo("defer g()"), inGo("deferred()")],
    "error-check": [inGo("if err := g(); err != nil {}"), inGo("if user != nil {}")],
    interface: ["package p\ntype I interface { M() }", "package p\nvar x interface{}"],
    embedding: ["package p\ntype T struct { sync.Mutex }", "package p\ntype T struct { mu sync.Mutex }"],
    "type-assertion": [inGo("x := y.(int)"), inGo("x := int(y)")],
    "struct-tag": ['package p\ntype T struct { A int `json:"a"` }', 'package p\nvar A = `json:"a"`'],
    "pointer-receiver": ["package p\nfunc (t *T) M() {}", "package p\nfunc (t T) M(u *T) {}"],
    iota: ["package p\nconst (\nA = 1 << (10 * (iota + 1))\nB\n)", 'package p\nconst A = "iota"'],
    generics: ["package p\nfunc F[T any]() {}", "package p\ntype A [N]int"],
    "interface-check": ["package p\nvar _ I = (*T)(nil)", "package p\nvar _ = register()"],
  },
  java: {
    annotation: ["class A { @Override void m() {} }", "/** @author me */ @interface A {}"],
    lambda: [inMethod("f(x -> x);"), inMethod("switch (x) { case 1 -> f(); }")],
    "method-reference": [inMethod("f(A::m);"), inMethod('f("A::m");')],
    generics: ["class A<T> {}", inMethod("f(a < b, c > d);")],
    wildcard: ["class A { List<?> a; }", inMethod("f(a ? b : c);")],
    "try-with-resources": [inMethod("try (var a = f()) {}"), inMethod("try { f(); } finally {}")],
    "checked-exception": ["class A { void m() throws E {} }", inMethod("throw new E();")],
    "anonymous-class": [inMethod("f(new B() {});"), inMethod("f(new B[] {});")],
    "default-method": ["interface A { default void m() {} }", "@interface A { int m() default 1; }"],
    record: ["record A(int b) {}", inMethod("record(b);")],
    sealed: ["sealed interface A permits B {}", "non-sealed class A extends B {}"],
    "pattern-matching": [inMethod("f(a instanceof B b);"), inMethod("f(a instanceof B);")],
    synchronized: ["class A { synchronized void m() {} }", inMethod("Collections.synchronizedList(a);")],
  },
  kotlin: {
    "extension-function": ["fun A.b() {}", "fun b(a: A.B) {}"],
    "data-class": ["data class A(val b: Int)", "class A(val data: Int)"],
    "companion-object": ["class A { companion object }", "class A { object Companion }"],
    "object-declaration": ["object A", "val a = object : B {}"],
    "safe-call": ["val a = b?.c", "fun B?.c() {}"],
    elvis: ["val a = b ?: c", "val a = B?::c"],
    "not-null-assertion": ["val a = b!!", "val a = !!b"],
    "scope-function": ["val a = b.let { it }", "val a = b.run()"],
    "when-expression": ["val a = when { else -> 1 }", "val a = `when`(b)"],
    "suspend-function": ["suspend fun a() {}", "fun suspend() {}"],
    delegation: ["val a by lazy { 1 }", "val a = b by c"],
    "lambda-with-receiver": ["fun a(b: C.() -> Unit) {}", "fun a(b: (C) -> Unit) {}"],
    "sealed-hierarchy": ["sealed interface A", "val sealed = 1"],
    "expect-actual": ["expect fun a()", "fun a() { expect(actual) }"],
  },
  csharp: {
    linq: [inMethod("var q = from a in b select a;"), inMethod('var from = "from a in b select a";')],
    async: ["class A { async Task M() {} }", "class A { Task MAsync() => null; }"],
    property: ["class A { int B { get; set; } }", "class A { int B; int GetB() => B; }"],
    attribute: ["[Serializable] class A {}", inMethod("F(a[Serializable]);")],
    "extension-method": ["static class A { static void M(this B b) {} }", inMethod("F(this);")],
    using: [inMethod("using var a = F();"), "using System;"],
    iterator: [inMethod("yield return 1;"), inMethod("Thread.Yield();")],
    "pattern-matching": [inMethod("F(a is B b);"), inMethod("F(a as B);")],
    "null-operators": [inMethod("a ??= b;"), inMethod("int? a = b ? c : d;")],
    lambda: [inMethod("F(a => a);"), "class A { int B => 1; }"],
    event: ["class A { event Action B; }", "class A { EventHandler B; }"],
    record: ["record A(int B);", inMethod("Record(b);")],
    partial: ["partial class A {}", inMethod("F(partial);")],
  },
  php: {
    trait: ["class A { use B; }", "use B; $f = function () use ($a) {};"],
    attribute: ["#[Route] function f() {}", "# [Route]\nfunction f() {}"],
    closure: ["$f = fn($a) => $a;", "function f() { return ['a' => 1]; }"],
    generator: ["function f() { yield 1; }", "$a->yield(1);"],
    "magic-method": ["class A { function __get($a) {} }", "class A { function __construct() {} function __mine() {} }"],
    "promoted-property": ["class A { function __construct(private $a) {} }", "class A { function __construct($a) {} }"],
    "null-operators": ["$a?->b;", "$a ?: $b;"],
    "late-static-binding": [
      "class A { function f() { new static(); } }",
      "class A { static function f() { self::g(); } }",
    ],
    match: ["$a = match ($b) { 1 => 2 };", "$a->match($b);"],
    enum: ["enum A {}", "class A extends Enum {}"],
    "named-argument": ["f(a: 1);", "f($b ? a : 1);"],
    "strict-types": ["declare(strict_types=1);", "declare(strict_types=0);"],
  },
  ruby: {
    block: ["a.each { |b| b }", "a.each({ b: 1 })"],
    yield: ["def f; yield 1; end", "Fiber.yield 1"],
    mixin: ["class A; include B; end", "def f; include(b); end\nclass A; list.include B; end"],
    attribute: ["class A; attr_reader :b; end", "class A; other.attr_reader :b; end"],
    "or-assignment": ["@a ||= 1", "@a |= 1"],
    "symbol-to-proc": ["a.map(&:b)", "a.map(&b)"],
    "safe-navigation": ["a&.b", "a && a.b"],
    "statement-modifier": ["f if a", "if a then f end"],
    "singleton-class": ["class A; class << self; end; end", "class A < B; list << self; end"],
    "method-missing": ["def method_missing(a); end", "method_missing(:a)"],
    lambda: ["f = ->(a) { a }", "f = { a => 1 }"],
    "keyword-parameter": ["def f(a:); end", "def f(a = :b); end"],
    "pattern-matching": ["case a\nin [b] then b\nend", "case a\nwhen [b] then b\nend"],
  },
  c: {
    "function-pointer": ["int (*f)(int);", "int *f(int);"],
    "static-function": ["static void f() {}", "static int a; struct A { static void f() {} };"],
    goto: ["void f() { goto end; end: g(); }", "void f() { go_to(end); }"],
    "designated-initializer": ["A a = { .b = 1 };", "A a = { c.b };"],
    union: ["union A { int b; };", "union A *a;"],
    "bit-field": ["struct A { int b : 1; };", "struct A { int b = c ? 1 : 2; };"],
    "extern-c": ['extern "C" { void f(); }', "extern void f();"],
    template: ["template <class T> struct A {};", "A<int> a;"],
    virtual: ["struct A { virtual void f(); };", "struct A : virtual B { void f(); };"],
    destructor: ["struct A { ~A(); };", "int a = ~b();"],
    "smart-pointer": ["std::unique_ptr<A> a;", "std::vector<A> unique_ptr;"],
    move: ["A a = std::move(b);", "A a = b.move(c);"],
    lambda: ["auto f = [] {};", "int a = b[c];"],
    "member-initializers": ["A::A() : b(1) {}", "struct A : B {};"],
    "anonymous-namespace": ["namespace { int a; }", "namespace a { int b; }"],
    "operator-overloading": ["bool operator==(A a, A b);", "bool operator_equal(A a, A b);"],
  },
  rust: {
    lifetime: ["fn f(a: &'static str) {}", "fn f(a: A<'_>) { 'outer: loop { g('a'); } }"],
    "question-mark": ["fn f() { g()?; }", "fn f<T: ?Sized>() {}"],
    match: ["fn f() { match a { _ => 1 }; }", "fn f() { a.matches(b); }"],
    "if-let": ["fn f() { let Some(a) = b else { return }; }", "fn f() { let a = if b { 1 } else { 2 }; }"],
    "trait-impl": ["impl A for B {}", "impl B {}"],
    derive: ["#[derive(Clone)] struct A;", '#[doc = "derive"] struct A;'],
    "trait-bound": ["fn f<T: A>() {}", "fn f<T>(a: A) {}"],
    "trait-object": ["fn f(a: &dyn A) {}", "fn f(a: &impl A) {}"],
    closure: ["fn f() { g(|| 1); }", "fn f() { g(a || b); }"],
    "mutable-borrow": ["fn f() { g(&mut a); }", "fn f() { let mut a = &b; }"],
    macro: ["macro_rules! m { () => {} }", "fn f() { m!(); }"],
    async: ["async fn f() {}", "fn f() { a.wait(); }"],
    unsafe: ["fn f() { unsafe { g() } }", "#![forbid(unsafe_code)]"],
  },
  cobol: {
    copybook: ["copy a.", "display 'copy a.'."],
    "copy-replacing": ["copy a replacing b by c.", "inspect a replacing all b by c."],
    "condition-name": ["01 a pic 9. 88 b value 1.", "01 a pic 99 value 88."],
    redefines: ["01 a pic 9. 01 b redefines a pic x.", "01 a-redefines pic 9."],
    table: ["01 a pic 9 occurs 2.", "01 a pic 9(2)."],
    "packed-decimal": ["01 a pic 9 comp-3.", "01 a pic 9 comp."],
    "file-status": ["select a assign to b status c.", "select a assign to file-status."],
    "perform-thru": ["perform a thru b.", "evaluate a when 1 thru 2 perform b."],
    "perform-until": ["perform a until b.", "perform a 2 times."],
    "go-to": ["go to a.", "move go-on to a."],
    evaluate: ["evaluate a when 1 continue.", "search a when b continue."],
    "reference-modification": ["display a(1:2).", "display a(1, 2)."],
    "dynamic-call": ["call a.", "call 'a' using b."],
    "embedded-sql": ["exec sql commit end-exec.", "exec cics syncpoint end-exec."],
    "cics-command": ["exec cics syncpoint end-exec.", "exec dli term end-exec."],
    "data-definition": ["//A DD DSN=B", "//A DD SYSOUT=*"],
    generation: ["//A DD DSN=B(+1)", "//A DD DSN=B(C)"],
    "step-condition": ["//A EXEC PGM=B,COND=(4,LT)", "//A EXEC PGM=B,PARM='COND=4'"],
  },
  javascript: {
    async: ["async function f() {}", "async.each(a)"],
    "arrow-function": ["f(a => a)", "type F = (a: A) => B"],
    destructuring: ["const { a } = b", "import { a } from 'b'; c = { a }"],
    spread: ["f(...a)", "f('...a')"],
    "optional-chaining": ["a?.b", "a?.5:1"],
    "nullish-coalescing": ["a ??= b", "a || /b??/"],
    "template-literal": [`f(\`$\{a}\`)`, `f(\`a\`, '$\{a}')`],
    generator: ["class A { *b() {} }", "function f() { return a * b }"],
    "dynamic-import": ["import('a')", "type A = import('a').B"],
    accessor: ["class A { get b() { return 1 } }", "class A { get() { return 1 } }"],
    decorator: ["@sealed class A {}", "/** @sealed */ class A {}"],
    jsx: ["f(<A><b /></A>)", "f<A>(b < c)"],
    generics: ["function f<T>(a: T) {}", "let a: Array<T>"],
    "type-guard": ["function f(a): a is B {}", "function f(a): boolean { return Object.is(a) }"],
    "conditional-type": ["type A = B extends C ? 1 : 2", "class A extends (b ? C : D) {}"],
    "mapped-type": ["type A = { [K in B]: 1 }", "type A = { [k: string]: 1 }"],
  },
};

const EXTENSIONS = {
  c: ".cpp",
  python: ".py",
  go: ".go",
  java: ".java",
  kotlin: ".kt",
  csharp: ".cs",
  php: ".php",
  ruby: ".rb",
  rust: ".rs",
};

async function countsIn(family, code) {
  const extension = family === "cobol" ? (code.startsWith("//") ? ".jcl" : ".cob") : (EXTENSIONS[family] ?? ".tsx");
  const text = `${family === "php" ? "<?php\n" : ""}${code}\n`;
  const { idioms = [], problems } = await adapterFor(`a${extension}`).dialect.extract(text, extension);
  expect(problems).toEqual([]);
  return Object.fromEntries(idioms.map(({ idiom, count }) => [idiom, count]));
}

describe.each([...FAMILIES.map(({ id }) => id), "kotlin"])("%s", (family) => {
  test("has at least eight idioms, each with a note", () => {
    const notes = parse(
      readFileSync(
        new URL(`../../../src/languages/${family === "kotlin" ? "java/kotlin" : family}/idioms.yml`, import.meta.url),
        "utf8",
      ),
    );
    expect(Object.keys(notes)).toEqual(Object.keys(SAMPLES[family]));
    expect(Object.keys(notes).length).toBeGreaterThanOrEqual(8);
  });

  test.each(Object.entries(SAMPLES[family]))(
    "%s is marked, and its lookalike is not",
    async (idiom, [real, lookalike]) => {
      const found = await countsIn(family, real);
      expect(found[idiom]).toBe(1);
      expect(Object.keys(SAMPLES[family])).toEqual(expect.arrayContaining(Object.keys(found)));
      expect(await countsIn(family, lookalike)).not.toHaveProperty(idiom);
    },
  );
});

test("a file keeps its first three places and the true count", async () => {
  const { idioms } = await graphOf({ "a.py": `x = [f"{a}", f"{b}"]\n${'f"""{a}\n"""\n'.repeat(500)}` });
  const places = [
    { line: 1, endLine: 1 },
    { line: 2, endLine: 3 },
    { line: 4, endLine: 5 },
  ];
  expect(idioms).toEqual([{ file: "a.py", marks: [{ idiom: "f-string", count: 502, places }] }]);
});

test("line ends and a byte order mark change no mark", async () => {
  const files = {
    "a.py": "# é😀\n@cache\ndef f():\n    with a:\n        raise E()\n    # last\n",
    "a.ts": "// é😀\nexport async function f() {\n  throw new E(a?.b);\n}\n",
  };
  const marksOf = async (convert) => {
    const graph = await graphOf(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, convert(text)])));
    return [graph.idioms, graph.symbols.map((symbol) => symbol.behaviour)];
  };
  const plain = await marksOf((text) => text);
  expect(plain.map((each) => each.filter(Boolean).length)).toEqual([2, 2]);
  expect(await marksOf((text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(plain);
});
