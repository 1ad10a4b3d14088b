import { expect, test } from "vitest";
import { leaving, withoutFiles } from "../support/edges.ts";
import { edgesOf, graphOf, importsOf, symbolsOf } from "../support/repository.ts";

/** The edges of one kind inside the project, without their files. */
async function projectEdgesOf(kind, files) {
  const all = await edgesOf(kind, typeof files === "string" && !files.includes("===") ? { "a.kt": files } : files);
  return withoutFiles(all.filter((edge) => /[-~]> \S+#/.test(edge)));
}
const calls = (files) => projectEdgesOf("call", files);
const callsFrom = async (name, files) => leaving(name, await calls(files));

test("every declaration is a symbol, and an extension's receiver is its first parameter", async () => {
  const symbols = await symbolsOf({
    "a.kt": `const val LIMIT = 1
      var count = 0
      typealias Items = List<Item>
      class Cart(val id: Int, plain: Int) {
        constructor(id: String?) : this(1, 2)
        var note = ""
        val size get() = 1
        val onDone = { }
        fun add() { fun check() {} }
        companion object { const val MOST = 2 }
      }
      object Prices
      enum class Kind { A { fun m() {} } }
      interface Priced { val price: Int }
      fun Cart.total() = 1
      fun Items.total(vararg taxes: Int) = 1
      val Cart.isFull get() = true
      fun \`adds an item\`() {}`,
  });
  expect(withoutFiles(symbols)).toEqual([
    "constant LIMIT",
    "variable count",
    "type Items",
    "class Cart",
    "field Cart.id",
    "constructor Cart.Cart(Int,Int)",
    "constructor Cart.Cart(String?)",
    "field Cart.note",
    "property Cart.size",
    "method Cart.onDone",
    "method Cart.add",
    "function Cart.add.check",
    "class Cart.Companion",
    "constant Cart.Companion.MOST",
    "class Prices",
    "enum Kind",
    "constant Kind.A",
    "method Kind.A.m",
    "interface Priced",
    "property Priced.price",
    "function total(Cart)",
    "function total(Items,Int[])",
    "property isFull",
    "function adds an item",
  ]);
});

test("a doc comment's links read as code", async () => {
  const { symbols } = await graphOf({
    "a.kt": "/** Fills a [Cart] or [the list][all], by `[i]` or a[i]; see [docs](x). */ fun f() {}",
  });
  expect(symbols[0].doc).toBe("Fills a `Cart` or the list, by `[i]` or a[i]; see [docs](x).");
});

test("a member is final unless it is open", async () => {
  expect(
    await callsFrom(
      "f",
      `open class A { fun shut() {}; open fun ajar() {} }
      interface I { fun m() }
      fun f(a: A, i: I) { a.shut(); a.ajar(); i.m(); val made = A(); made.ajar(); var other = A(); other.ajar() }`,
    ),
  ).toEqual(["-> A.shut", "~> A.ajar", "~> I.m", "-> A", "-> A.ajar", "-> A", "~> A.ajar"]);
});

test.each([
  ["f(1)", ["-> f(Int)"]],
  ['f("a")', ["-> f(String,Int)"]],
  ['f(times = 2, text = "a")', ["-> f(String,Int)"]],
  ['f(text = "a", 2)', ["-> f(String,Int)"]],
  ["f(1) { }", ["-> f(Int,Boolean,Function0)"]],
  ["f(1, 2, 3)", ["-> f(Int,Int[])"]],
  ["f(Outside.VALUE, 2)", ["~> f(String,Int)", "~> f(Int,Int[])"]],
])("%s goes by names, defaults, a trailing lambda and types", async (call, expected) => {
  const code = `fun f(n: Int) {}
    fun f(text: String, times: Int = 1) {}
    fun f(n: Int, loud: Boolean = false, then: () -> Unit) {}
    fun f(n: Int, vararg more: Int) {}
    fun g() { ${call} }`;
  expect(await callsFrom("g", code)).toEqual(expected);
});

test("an override has the default values of what it overrides", async () => {
  const { edges } = await graphOf({
    "a.kt": "interface A { fun m(n: Int = 1) }\nclass B : A { override fun m(n: Int) {} }\nfun f(b: B) { b.m() }",
  });
  expect(edges.filter(({ kind }) => kind === "call")).toMatchObject([{ to: "a.kt#B.m", misfit: undefined }]);
});

test("a member beats an extension, which the receiver's declared type chooses", async () => {
  expect(
    await callsFrom(
      "f",
      `open class A { fun m() {} }
      class B : A()
      class C
      fun A.m() {}
      fun A.m(n: Int) {}
      fun A.e() {}
      fun B.e() {}
      fun String.e() {}
      fun f(a: A, b: B, c: C) { a.m(); a.m(1); a.e(); b.e(); "x".e(); c.e() }`,
    ),
  ).toEqual(["-> A.m", "-> m(A,Int)", "-> e(A)", "-> e(B)", "-> e(String)"]);
});

test("an extension on a value of unknown type is only possible, and one with a standard name is not guessed at all", async () => {
  const code = "class A\nfun A.rare() {}\nfun A.map() {}\nfun f() { outside().rare(); outside().map() }";
  expect(await callsFrom("f", code)).toEqual(["~> rare"]);
});

test("a call that fits nothing at one level is looked up at the next: locals, receivers, imports, the package, wildcards", async () => {
  const edges = await edgesOf(
    "call",
    `
    === shop/A.kt
    package shop
    import named.b
    import named.c as renamed
    import star.*
    class A {
      fun a(n: Int) {}
      fun f() { fun local() {}; local(); a(1); a(); b(); renamed(); d(); e(); hidden() }
    }
    === shop/More.kt
    package shop
    fun a() {}
    fun b() {}
    fun d() {}
    private fun hidden() {}
    === named.kt
    package named
    fun b() {}
    fun c() {}
    === star.kt
    package star
    fun d() {}
    fun e() {}
    `,
  );
  expect(edges.map((edge) => edge.replace(/^\S+ /, ""))).toEqual([
    "-> shop/A.kt#A.f.local",
    "-> shop/A.kt#A.a",
    "-> shop/More.kt#a",
    "-> named.kt#b",
    "-> named.kt#c",
    "-> shop/More.kt#d",
    "-> star.kt#e",
    "?> hidden",
  ]);
});

test("a variable that may hold a function comes before a function of its name", async () => {
  const code = `fun work() {}
    fun typed(work: () -> Unit) = work()
    fun text(work: String) = work()
    fun unknown() = outside { work -> work() }`;
  expect(await calls(code)).toEqual(["text -> work", "unknown ~> work"]);
});

test("a lambda has the receiver that its parameter's type gives it", async () => {
  expect(
    await callsFrom(
      "Page.f",
      `class Row { fun cell() {}; fun show() {} }
      class Table { fun row(fill: Row.() -> Unit) {} }
      fun table(fill: Table.() -> Unit) {}
      fun later(work: () -> Unit) {}
      class Page {
        fun show() {}
        fun f() { table { row { cell(); show(); this@Page.show() }; cell() }; later { show() } }
      }`,
    ),
  ).toEqual(["-> table", "-> Table.row", "-> Row.cell", "-> Row.show", "-> Page.show", "-> later", "-> Page.show"]);
});

test.each([
  "a.let { it.m() }",
  "a.apply { m() }",
  "a.also { }.m()",
  "with(a) { m() }",
  "a.run { this }.m()",
  "a.let { outer -> run { outer.m() } }",
  "a.let { run { it.m() } }",
  "a.takeIf { true }?.m()",
  "(null ?: a).m()",
  "all.filter { true }.first().m()",
  "all.map { it }.forEachIndexed { _, each -> each.m() }",
  "all[0].m()",
  "for ((_, value) in named) value.m()",
  "named.forEach { (_, value) -> value.m() }",
  "named.values.single().m()",
  "listOf(a).last().m()",
  "things.filterIsInstance<A>().forEach { it.m() }",
  "val (_, held) = box; held.m()",
  "val late by lazy { a }; late.m()",
  "if (thing is A) thing.m()",
  "if (thing !is A) return; thing.m()",
  "thing is A && thing.m()",
  "when (thing) { is B -> {}; is A -> thing.m() }",
  "thing as? A ?: return; thing.m()",
  "require(thing is A); thing.m()",
])("the type is known in %s", async (code) => {
  const found = await callsFrom(
    "f",
    `class A { fun m() = true }
    class B { fun m() = true }
    data class Box(val b: B, val a: A)
    fun f(a: A, all: List<A>, named: Map<B, A>, thing: Any, things: List<Any>, box: Box) { ${code} }`,
  );
  expect(found).toEqual(["-> A.m"]);
});

test("a smart cast chooses overloads, and ends with its branch or an assignment", async () => {
  expect(
    await callsFrom(
      "f",
      `open class Base
      class Sub : Base() { fun own() {} }
      fun g(a: Base) {}
      fun g(a: Sub) {}
      fun Base.f(given: Base) {
        var x = given
        if (x is Sub) { g(x); x = given; g(x) }
        g(x)
        if (this is Sub) own()
      }`,
    ),
  ).toEqual(["-> g(Sub)", "-> g(Base)", "-> g(Base)", "-> Sub.own"]);
});

test("companions and objects are reached by name, from inside and from subclasses", async () => {
  expect(
    await calls(`open class A { fun make() {}; companion object Factory { fun make(n: Int = 0) {}; fun help() {} } }
      class B : A() { fun f() { help() }; class Nested { fun g() { f() } } }
      object Registry { fun find() {}; operator fun invoke() {} }
      fun f() { A.make(); A.Factory.help(); Registry.find(); Registry() }`),
  ).toEqual([
    "B.f -> A.Factory.help",
    "B.Nested.g -> f",
    "B -> A",
    "f -> A.Factory.make",
    "f -> A.Factory.help",
    "f -> Registry.find",
    "f -> Registry.invoke",
  ]);
});

test("a call by a class's name reaches its constructor or a function of that name, and so do an alias and `copy`", async () => {
  expect(
    await callsFrom(
      "f",
      `data class A(val n: Int)
      fun A(text: String) = 1
      typealias Same = A
      interface Job
      fun Job(): Job = TODO()
      fun f(a: A) { A(1); A("a"); Same(2); a.copy(); Job() }`,
    ),
  ).toEqual(["-> A.A", "-> A~2", "-> A.A", "-> A.A", "-> Job~2"]);
});

test("operators and infix calls reach the project's functions, and no others", async () => {
  expect(
    await callsFrom(
      "f",
      `class V { operator fun plus(o: V) = this; operator fun get(i: Int) = 1; operator fun contains(i: Int) = true }
      infix fun V.dot(o: V) = 1
      fun f(v: V, n: Int) { (v + v) dot v; v[0]; 1 in v; n + n; outside() + v }`,
    ),
  ).toEqual(["-> V.plus", "-> dot", "-> V.get", "-> V.contains"]);
});

test("comparisons, signs, loops and delegates call their operators", async () => {
  expect(
    await callsFrom(
      "f",
      `class V {
        operator fun compareTo(o: V) = 1
        operator fun unaryMinus() = this
        operator fun plusAssign(n: Int) {}
        operator fun iterator(): Iterator<Int> = TODO()
        operator fun getValue(owner: Any?, property: Any) = this
      }
      fun f(v: V) { v < v; -v; v += 1; for (n in v) {}; val held by v; -held }`,
    ),
  ).toEqual([
    "-> V.compareTo",
    "-> V.unaryMinus",
    "-> V.plusAssign",
    "-> V.iterator",
    "-> V.getValue",
    "-> V.unaryMinus",
  ]);
});

test("reading and setting a property is a reference, and reading a local of its name is not", async () => {
  const found = await projectEdgesOf(
    "reference",
    `class A(var n: Int) { val twice get() = n * 2; companion object { val shared = 1 } }
    val A.thrice get() = 3
    fun f(a: A) { a.n = a.twice + a.thrice + A.shared }
    fun g(a: A, n: Int) = with(a) { n }`,
  );
  expect(found.filter((edge) => !edge.endsWith(" A")).sort()).toEqual([
    "A.twice -> A.n",
    "f -> A.Companion.shared",
    "f -> A.n",
    "f -> A.twice",
    "f -> thrice",
  ]);
});

test("an external receiver may have the name, so an enclosing class's method is only possible", async () => {
  expect(
    await callsFrom(
      "A.f",
      `import ui.Dialog
      import ui.launch
      class A { fun show() {}; fun get(id: Int) {}
        fun f() { Dialog().apply { show() }; launch { show() }; launch { get("/a") { } } } }`,
    ),
  ).toEqual(["~> A.show", "-> A.show"]);
});

const MIXED = `
  === Till.java
  package shop;
  public class Till implements Priced {
    private Cart cart;
    public Cart getCart() { return cart; }
    public void setCart(Cart next) {}
    public int getPrice() { return 1; }
    public static Till open(Object key) { return null; }
    void ring(Cart c) {
      CartKt.total(c); Taxes.rate(); Cart.Companion.empty(); Cart.empty(); Prices.INSTANCE.of(1); c.getNote(); c.add();
    }
  }
  === cart.kt
  package shop
  interface Priced { val price: Int }
  class Cart { var note = ""; fun add(n: Int = 1) {}; companion object { @JvmStatic fun empty() {} } }
  object Prices { fun of(key: Any) {} }
  fun Cart.total() = 1
  fun pay() { val till = Till.open(1); till.cart.add(); till.cart = till.cart }
  === tax.kt
  @file:JvmName("Taxes")
  package shop
  fun rate() = 1
`;

test("Java and Kotlin see each other", async () => {
  expect(await calls(MIXED)).toEqual([
    "Till.ring -> total",
    "Till.ring -> rate",
    "Till.ring -> Cart.Companion.empty",
    "Till.ring -> Cart.Companion.empty",
    "Till.ring -> Prices.of",
    "Till.ring -> Cart.note",
    "Till.ring -> Cart.add",
    "pay -> Till.open",
    "pay -> Cart.add",
  ]);
  expect((await projectEdgesOf("reference", MIXED)).filter((edge) => /^pay .*Till\./.test(edge)).sort()).toEqual([
    "pay ~> Till.getCart",
    "pay ~> Till.setCart",
  ]);
  expect(await projectEdgesOf("override", MIXED)).toEqual(["Till.getPrice -> Priced.price"]);
  expect(await importsOf(MIXED)).toEqual(["Till.java -> cart.kt", "Till.java -> tax.kt", "cart.kt -> Till.java"]);
});

test("Gradle's scripts are manifests, and any other script is an entry point whose names are private to it", async () => {
  const { files, edges, entrySignals } = await graphOf({
    "build.gradle.kts": "plugins { }",
    "licence.kts": "// Only a header.",
    "tool.main.kts": "fun help() {}\nhelp()",
    "a.kt": "fun main() { help() }\nclass A { fun main() {} }",
  });
  expect(files.map(({ path, language }) => `${path} ${language}`)).toEqual([
    "a.kt kotlin",
    "licence.kts kotlin",
    "tool.main.kts kotlin",
  ]);
  expect(edges.map(({ from, to }) => `${from} ${to}`)).toEqual(["a.kt#main help", "tool.main.kts tool.main.kts#help"]);
  expect(entrySignals.map(({ file }) => file).sort()).toEqual(["a.kt", "tool.main.kts"]);
});

test("loops of aliases, supertypes and inferred types end", async () => {
  expect(
    await calls(`typealias T = U
      typealias U = T
      open class A : B() { companion object : A() }
      open class B : A()
      val x = y
      val y = x
      fun p() = q()
      fun q() = p()
      fun f(t: T, a: A) { t.m(); a.m(); x.m(); p().m(); T() }`),
  ).toContain("f -> p");
});

test("`super` means the superclass, wherever it is written, and a class's name is never a getter's", async () => {
  expect(
    await calls(`
    === Base.java
    public class Base { public Mode getMode() { return null; } }
    === a.kt
    interface Shape { fun getMode(): Mode }
    enum class Mode { ON; companion object { fun of() {} } }
    class Disc : Shape, Base() { override fun getMode() = super.getMode().also { Mode.of() } }
    `),
  ).toEqual(["Disc.getMode -> Base.getMode", "Disc.getMode -> Mode.Companion.of", "Disc -> Base"]);
});

test("Java passes a suspend function its continuation, and Kotlin does not", async () => {
  const { edges } = await graphOf({
    "Api.kt": "class Api {\n suspend fun load(id: Int) {}\n fun save(id: Int) {}\n suspend fun all() { load(1, 2) }\n}",
    "User.java": "class User { void run(Api api, Continuation<Unit> next) { api.load(1, next); api.save(1, next); } }",
  });
  expect(edges.filter(({ kind }) => kind === "call").map(({ from, to, misfit }) => [from, to, misfit])).toEqual([
    ["Api.kt#Api.all", "Api.kt#Api.load", true],
    ["User.java#User.run", "Api.kt#Api.load", undefined],
    ["User.java#User.run", "Api.kt#Api.save", true],
  ]);
});
