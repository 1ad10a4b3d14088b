import fc from "fast-check";
import { expect, test } from "vitest";
import { extractC } from "../../src/languages/c/extract.ts";
import { testLimits, times } from "../support/limits.ts";
import { callsOf, edgesOf, graphOf, symbolsOf } from "../support/repository.ts";

/** Drops `a.c`, `a.cc` and `a.h` from the ids, and leaves other files. */
const withoutFileA = (edges: string[]): string[] => edges.map((edge) => edge.replace(/\ba\.\w+#/g, ""));

test.each([
  ["a.c", "API int WINAPI f(IN int a, int b UNUSED) NOTHROW { return 0; }", "f"],
  ["a.c", "API(const char *) f(void);\nstatic av_cold int __init g(void) {}", "f g"],
  ["a.c", "ZEXTERN int ZEXPORT f OF((int a));\nint g(a, b, c) int a, b; char *c; { return a; }", "f g"],
  ["a.c", 'UNUSED(static int f(void)) { return 0; }\nMODULE_NAME("a");\nDEFINE_LIST(b)\nint g(void);', "f g"],
  ["a.c", "int PRINTF(1, 2) f(const char *, ...) __attribute__((cold));\nint new, class;", "f new class"],
  ["a.c", "typedef int (WINAPI *A)(int);\nstruct B { FIELDS\nLIST(b) next; int n; } PACKED;", "A B B.next B.n PACKED"],
  ["a.c", "enum E { ITEMS(X) A DEPRECATED = 1, B };\ntypedef struct { union { int a; }; } S;", "E E.A E.B S S.a"],
  ["a.c", "#ifdef A\nint f(int a) {\n#else\nint f(void) {\n#endif\nreturn 0; }\nint g;", "f g"],
  ["a.c", "void f(void) {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n} }\nint g;", "f g"],
  ["a.c", 'void f(void) { EACH(a, b) { g(va_arg(c, char *), "%" PRId64 X(1)); } LOCK\nreturn; }', "f"],
  ["a.h", '#ifdef __cplusplus\nextern "C" {\n#endif\nBEGIN_DECLS\nint f(void);\n#ifdef __cplusplus\n}\n#endif', "f"],
  [
    "a.cc",
    "BEGIN_NAMESPACE\nclass API A final : B { Q_OBJECT\npublic slots:\nA() LOCKS(m); };\nEND_NAMESPACE",
    "A A.A",
  ],
  ["a.cc", "template <class T> INLINE T f(T a) NOEXCEPT_IF(b) {}\nA::A(A&&) = default;", "f A.A"],
  [
    "a.cc",
    "struct A { int :3; int (A::*b)(); A(B b = {}, int* = 0); };\ninline C::operator bool() {}",
    "A A.b A.A C.operator bool",
  ],
  ["a.cc", "template <class T, ENABLE_IF(!a<T>), b<T>::type* = 0> void f() { c = (z_const T FAR*)d; }", "f"],
  ["a.cc", 'TEST(Cart, Adds) { EXPECT_THROW(a(); b(), E); }\nTEST_CASE("adds up", "[x]") {}', "Cart.Adds adds_up"],
])("macros and conditions hide no declaration (%s, %#)", async (file, text, names) => {
  const { files, symbols } = await graphOf({ [file]: text });
  expect(files[0].problems).toBeUndefined();
  expect(symbols.map(({ id }) => id.split("#")[1]).join(" ")).toBe(names);
});

test("each symbol has its kind, and namesakes are told apart", async () => {
  expect(
    withoutFileA(
      await symbolsOf({
        "a.cc": `#define MAX 3
          #define MIN(a, b) a
          namespace x { struct A { A(); ~A() {} int n; static const int K = 1; int get(); int get() const; }; }
          namespace y { struct A {}; using B = A; int count; }
          x::A::A() {}`,
      }),
    ),
  ).toEqual([
    "constant MAX",
    "function MIN",
    "class A",
    "method A.~A",
    "field A.n",
    "constant A.K",
    "method A.get",
    "method A.get~const",
    "class A~y",
    "type B",
    "variable count",
    "constructor A.A",
  ]);
});

test("a definition has its prototype's comment and default arguments, and lists where the prototype is", async () => {
  const { symbols, links } = await graphOf({
    "a.h": "// Copyright someone.\n\nclass A {\n  // Adds one.\n  void add(int n = 1);\n};",
    "a.cc": '#include "a.h"\nvoid A::add(int n) {}',
  });
  expect(symbols.find(({ name }) => name === "add")).toMatchObject({
    id: "a.cc#A.add",
    doc: "Adds one.",
    signature: "void add(int n = 1)",
    exported: false,
    prototypes: [{ file: "a.h", line: 5 }],
  });
  expect(links.find(({ file }) => file === "a.h").spans).toMatchObject([{ line: 5, to: "a.cc#A.add" }]);
});

test("a pointer to a function, a local and a stand-in for a standard function are never certain", async () => {
  expect(
    withoutFileA(
      await callsOf({
        "a.h":
          "struct ops { int CALLBACK(open)(void); };\nint run(void), elsewhere(void);\nchar *strndup(const char *, int);",
        "b.c": "int run(void) {}\nchar *strndup(const char *s, int n) {}",
        "a.c": `#include "a.h"
          int (*hook)(void);
          void f(struct ops *o, int (*run)(void)) { o->open(); run(); hook(); strndup("", 1); elsewhere(); strlen(""); }`,
      }),
    ),
  ).toEqual(["f ?> ….open", "f ?> run", "f ?> hook", "f ~> b.c#strndup", "f ~> elsewhere"]);
});

test("a macro holds from its definition to its #undef, and is only possible under a condition", async () => {
  expect(
    withoutFileA(
      await callsOf({
        "a.c": `#define X(a) a
          void f(void) { X(1); }
          #undef X
          #define X(a) -a
          #ifndef MIN
          #define MIN(a, b) a
          #endif
          void g(void) { X(2); MIN(1, 2); }`,
      }),
    ),
  ).toEqual(["f -> X", "g -> X~2", "g ~> MIN"]);
});

test("an #else branch that cannot be parsed together with its #if still gives possible calls", async () => {
  const text = "int a(void) {}\nint b(void) {}\nvoid f(void) {\n#if A\nif (a()) {\n#else\nif (b()) {\n#endif\n} }";
  expect(withoutFileA(await callsOf({ "a.c": text }))).toEqual(["f -> a", "f ~> b"]);
});

test("fields are read through pointers, arrays, casts and initialisers, also of a forward-declared type", async () => {
  const references = await edgesOf("reference", {
    "a.h": "typedef struct item item_t;\nstruct list { item_t *items[2]; int size; };\nextern int limit;",
    "b.c": '#include "a.h"\nstruct item { int size; };\nint limit;',
    "a.c": `#include "a.h"
      void f(void *p, int size) {
        ((struct list *)p)->items[0]->size = limit + size;
        struct list l = { .size = 1 };
      }`,
  });
  expect(withoutFileA(references.filter((edge) => edge.startsWith("a.c#f")))).toEqual([
    "f -> list",
    "f -> list.items",
    "f -> b.c#item.size",
    "f -> b.c#limit",
    "f -> list",
    "f -> list.size",
  ]);
});

test.each([
  ["std::vector<std::unique_ptr<A>> v; for (auto& a : v) a->run();", "-> A.run"],
  ["std::map<int, A*> m; auto it = m.find(1); it->second->run();", "-> A.run"],
  ["std::vector<A> v; for (std::vector<A>::iterator it = v.begin();;) it->run();", "-> A.run"],
  ["using L = std::list<A*>; L::const_iterator it; (*it)->run();", "-> A.run"],
  ["Ref<A> r; r->run();", "-> A.run"],
  ["static_cast<Alias*>(p)->run();", "-> A.run"],
  ["auto l = [](A& a) { a.run(); };", "-> A.run"],
  ["const A* a; a->get();", "-> A.get~const"],
  ["A* a; a->get();", "-> A.get"],
  ["Alias::make();", "-> A.make"],
  ["std::string s; s.run();", ""],
])("the receiver's type decides the call in %s", async (code, expected) => {
  const calls = await callsOf({
    "a.cc": `struct A { void run() {} int get() {} int get() const {} static void make() {} };
      using Alias = A;
      template <class T> struct Ref { T* operator->() {} };
      void f(void* p) { ${code} }`,
  });
  expect(withoutFileA(calls).join().replace("f ", "")).toBe(expected);
});

test("only a virtual method is overridden, at any depth and wherever it is defined", async () => {
  expect(
    await edgesOf("override", {
      "a.h": `struct A { virtual void f(int); void g(); };
        struct B : A { void f(int); void f(char); void g(); };
        struct C : B { void f(int n) {} };`,
      "a.cc": '#include "a.h"\nvoid A::f(int) {}\nvoid B::f(int) {}',
    }),
  ).toEqual(["a.cc#B.f -> a.cc#A.f", "a.h#C.f -> a.cc#B.f"]);
});

test("main, tests and environment variables are found, and a test sees its fixture", async () => {
  const { roles, entities, edges, files } = await graphOf({
    "a.cc": 'int main() { std::getenv("SHOP_PORT"); }\nnamespace x { int main() {} }',
    "a_test.cc": "struct Cart : testing::Test { void fill() {} };\nTEST_F(Cart, Adds) { fill(); }",
  });
  expect(roles.map(({ role, target }) => `${role} ${target}`)).toEqual(["entry a.cc#main", "test a_test.cc#Cart.Adds"]);
  expect(entities.map(({ name }) => name)).toContain("SHOP_PORT");
  expect(edges).toContainEqual(expect.objectContaining({ to: "a_test.cc#Cart.fill", certainty: "certain" }));
  expect(files.map(({ suite }) => Boolean(suite))).toEqual([false, true]);
});

test.each([
  ["int f(void);\n/* open", "A comment is never closed."],
  [`int f(void);\n${times(30, (n) => `using namespace n${n};`).join("")}`, expect.stringContaining("first 20")],
  ["int f(void);\n#if A\n", "An #if and its #endif do not match."],
])("a broken file keeps what is sound, and says why (%#)", async (text, message) => {
  const { files, symbols } = await graphOf({ "a.cc": text });
  expect(files).toMatchObject([{ status: "partial", problems: [{ line: 2, message }] }]);
  expect(symbols).toMatchObject([{ name: "f" }]);
});

const PIECES = [
  ..."( ) { } [ ] < > ; , : :: = * & ~ -> ... \" ' /* \\ API f x int struct class enum typedef template operator".split(
    " ",
  ),
  ..."namespace using extern public friend try requires default 1".split(" "),
  ...["if A", "else", "endif", "define M(a)", "undef M", "include"].map((directive) => `\n#${directive}`),
  "\n",
];

test("any run of tokens gives facts whose symbols lie in the file", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" }),
      fc.constantFrom(".c", ".h", ".cc"),
      async (pieces, extension) => {
        const text = pieces.join(" ");
        for (const { listing, name } of (await extractC(text, extension)).declarations) {
          if (!listing) continue;
          expect(name).not.toBe("");
          expect(listing.startLine <= listing.line && listing.line <= listing.endLine).toBe(true);
          expect(listing.endLine).toBeLessThanOrEqual(text.split("\n").length);
        }
      },
    ),
    { seed: 21, numRuns: Number(process.env.FUZZ_RUNS ?? 300) },
  );
});

test("code that cannot be read hides nothing after it, and its calls are possible", async () => {
  const text = "int a(void) {}\nvoid f(void) { if if a() struct { do } }\nvoid g(void) { a(); }\nint h;";
  const { files, symbols } = await graphOf({ "a.c": text });
  expect(files).toMatchObject([{ status: "partial" }]);
  expect(symbols.map(({ name }) => name)).toEqual(["a", "f", "g", "h"]);
  expect(withoutFileA(await callsOf({ "a.c": text }))).toEqual(["f ~> a", "g -> a"]);
});

testLimits("approximations", [
  [
    "16 definitions of one function",
    16,
    17,
    (size) => ({
      "a.c": "int now(void);\nint f(void) { return now(); }",
      ...Object.fromEntries(times(size, (n) => [`b${n}.c`, "int now(void) { return 1; }"])),
    }),
  ],
]);
