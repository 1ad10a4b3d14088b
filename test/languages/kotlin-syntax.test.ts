import fc from "fast-check";
import { expect, test } from "vitest";
import { parseKotlin } from "../../src/languages/java/kotlin/syntax/parse.ts";
import { adapterFor } from "../../src/languages/registry.ts";
import { diffOf, graphOf } from "../support/repository.ts";

const extract = (text) => adapterFor("a.kt").dialect.extract(text, ".kt");

/** The statements of some code, with brackets around every node that has parts. */
function shapeOf(code) {
  const text = `fun f() {\n${code}\n}`;
  const { root, errors } = parseKotlin(text);
  const shape = ({ type, start, end, children }) =>
    children.length === 0 ? text.slice(start, end) : `${type}(${children.map(shape).join(" ")})`;
  expect(errors).toEqual([]);
  return root.children[0].children.at(-1).children.map(shape).join("; ");
}

test.each([
  ["a + b * c to d ?: e", "binary(infix(binary(a binary(b c)) to d) e)"],
  ["a\n-b", "a; unary(b)"],
  ["(a\n-b)", "parenthesized_expression(binary(a b))"],
  ["a\n?: b\n.c", "binary(a navigation(b c))"],
  ["a\n(b)", "a; parenthesized_expression(b)"],
  ["a<B>(c)", "call(a type_arguments(named_type(B)) arguments(argument(c)))"],
  ["a < b || c > (d)", "binary(binary(a b) binary(c parenthesized_expression(d)))"],
  ["a as B ?: c", "binary(cast(a named_type(B)) c)"],
  ["a !in b && !inside", "binary(binary(a b) unary(inside))"],
  ["data.value = open", "assignment(navigation(data value) open)"],
  ['context("a") { b }', "call(context arguments(argument(string(a))) lambda(b))"],
  ["if (a) b\nelse c", "if(a b c)"],
  ["when { a -> if (b) c\nelse -> d }", "when(when_entry(a if(b c)) when_entry(d))"],
  ['"a$b.c\x24{d("}")}"', "string(a b .c call(d arguments(argument(string(})))))"],
  ['$$"$a $$b"', "string($a  b)"],
  ['""""a""""', 'string("a")'],
  ["a /* b /* c */ d */", "a"],
  ["1..2", "binary(1 2)"],
])("%j is read as the language says", (code, shape) => expect(shapeOf(code)).toBe(shape));

const CURRENT = `#!/usr/bin/env kotlin
@file:[JvmName("All") Suppress("x")]
package shop.\`in\`
import kotlin.collections.List as Row
import shop.*
typealias Handler<T> = suspend Context.(name: T?) -> Unit
@JvmInline value class Id(val raw: Long)
fun interface Check { operator fun invoke(id: Id): Boolean }
sealed interface State { data object Idle : State; data class Busy(val since: Long = 0L,) : State }
enum class Size(val n: Int) { @Old S(1), M(2) { override fun toString() = "m" },; companion object }
class Box<in A, out B : Any> @Inject internal constructor(@get:Json("a") private vararg val all: B) : Base(all), Row<B> by all.toList() where A : Comparable<A> {
  val items: List<Int>
    field = mutableListOf()
  var count = 0; private set
  val label get() = "\\$\x24{count}"
  init { require(count >= 0) { "negative" } }
  constructor() : this(*emptyArray())
  inner class Lid { fun of() = this@Box }
}
context(log: Logger) fun <T> T?.orFail(): T & Any = this ?: throw Missing()
val (() -> Unit).twice: @Composable () -> Unit get() = { this(); this() }
fun run(state: State, rows: Map<String, List<*>>) {
  when (val now = state) { is State.Busy if now.since > 0 -> {}
    !is State.Idle, in rows, -> return
    else -> Unit }
  outer@ for ((key, _) in rows) { for (i in 0..<10 step 2) if (i == '\\''.code) continue@outer else break }
  do { val next = try { rows["a"]!! } catch (_: Exception,) { null } finally {} } while (next != null)
  rows.forEach each@{ (a, b): Entry<A, B> -> return@each }
  listOf(String?::orFail, ::run, List<Int>::size, Id::class.java, fun(a: Int) = a, object : Check { override fun invoke(id: Id) = true })
  val json = $$"""{ "$ref": "$$\{1_000u + 0xFFL + .5e-3f}" }"""
}
`;

test("the syntax of Kotlin 2 is read in full", async () => {
  expect((await extract(CURRENT)).problems).toEqual([]);
});

test("what cannot be read hides only its own statement or member, and the file says where", async () => {
  const { files, symbols, edges } = await graphOf({
    "a.kt": `class A {
  fun broken(a: Int, {
    lost()
  }
  fun sound() {
    first(1 2)
    last()
  }
}
fun last() {}
val text = "open
fun end() {`,
  });
  expect(files[0]).toMatchObject({
    status: "partial",
    problems: [{ line: 2 }, { line: 6 }, { line: 11 }, { line: 12 }],
  });
  expect(symbols.map(({ name }) => name)).toEqual(["A", "sound", "last", "text", "end"]);
  expect(edges.map(({ from, to }) => `${from} ${to}`)).toEqual(["a.kt#A.sound a.kt#last"]);
});

const PIECES =
  `( ) { } [ ] < > " """ ' \` $ \x24{ \\ /* */ // @ . ?. ?: :: -> = , ; : ! * fun class object val when if else is by get set
  companion enum constructor init for in return this super a B 1 é 😀`.split(/\s+/);

test("any mutation, and any run of tokens, gives facts whose places lie in the text", async () => {
  const piece = fc.constantFrom(...PIECES, "\n", " ");
  const mutated = fc
    .array(fc.tuple(fc.nat(CURRENT.length), fc.nat(30), piece), { minLength: 1, maxLength: 5 })
    .map((edits) =>
      edits.reduce((text, [at, length, put]) => text.slice(0, at) + put + text.slice(at + length), CURRENT),
    );
  const soup = fc.array(piece, { maxLength: 40 }).map((pieces) => pieces.join(" "));
  await fc.assert(
    fc.asyncProperty(fc.oneof(mutated, soup), async (text) => {
      const { nodes } = parseKotlin(text);
      expect(nodes.filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))).toEqual([]);
      const { uses } = await extract(text);
      expect(uses.filter(({ line }) => !(line <= text.split("\n").length))).toEqual([]);
    }),
    { seed: 21, numRuns: 500 },
  );
});

test("nested ambiguities do not take exponential time, and nesting past the limit skips only that file", async () => {
  const { files } = await graphOf({
    "a.kt": `val a = ${"b < ".repeat(300)}c`,
    "b.kt": `fun b() { ${"if (a) { @A(".repeat(40)}1${") b }".repeat(40)} }`,
    "c.kt": `val c = ${"(".repeat(50_000)}`,
  });
  expect(files.map(({ status }) => status)).toEqual(["parsed", "parsed", "skipped"]);
});

test("layout, comments and a trailing comma are no change", async () => {
  const before = "class A(val b: Int) { fun c(d: Int) = e(d) { f() } }";
  const after =
    "class A(\n  val b: Int,\n) {\n  // Why.\n  fun c(\n    d: Int,\n  ) =\n    e(d) {\n      f( )\n    }\n}\n";
  expect((await diffOf({ "a.kt": before }, { "a.kt": after })).changes).toEqual([]);
});
