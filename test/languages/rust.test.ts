import { expect, test } from "vitest";
import { analyze } from "../../src/index.ts";
import { callsOf, edgesOf, graphOf, importsOf, scratch, symbolsOf, write } from "../support/repository.ts";
import { callsInRun, MANIFEST, short } from "../support/rust.ts";

const POTS = `struct Pot; struct Pan;
  impl Pot { fn new() -> Self { Pot } fn heat(&self) {} fn lid(&self) -> Option<Pan> { None } }
  impl Pan { fn heat(&self) {} }`;

test("methods are named by their type, and namesakes by their trait", async () => {
  expect(
    short(
      await symbolsOf({
        "lib.rs": `enum Error { Io(u8) } const LIMIT: u8 = 1; trait Show { fn fmt(&self); } macro_rules! m { () => {} }
          impl Error { fn fmt(&self) {} } impl Show for Error { fn fmt(&self) {} } mod tests { fn one() {} }`,
      }),
    ),
  ).toEqual([
    "enum Error",
    "constant Error.Io",
    "constant LIMIT",
    "interface Show",
    "method Show.fmt",
    "function m",
    "method Error.fmt",
    "method Error.fmt~Show",
    "namespace tests",
    "function tests.one",
  ]);
});

test("doc comments reach past attributes, and hashes ignore layout", async () => {
  const read = (body: string) =>
    graphOf({ "lib.rs": `//! A shop.\n\n/// Adds.\n#[inline]\npub fn add(a: u8) -> u8 ${body}` });
  const [first, spaced, changed] = await Promise.all([read("{a+1}"), read("{ a + 1 /* one */ }"), read("{a+2}")]);
  expect(first.files[0]?.doc).toBe("A shop.");
  expect(first.symbols[0]).toMatchObject({ doc: "Adds.", signature: "pub fn add(a: u8) -> u8", startLine: 4, line: 5 });
  expect(spaced.symbols[0]?.bodyHash).toBe(first.symbols[0]?.bodyHash);
  expect(changed.symbols[0]?.bodyHash).not.toBe(first.symbols[0]?.bodyHash);
  expect(changed.symbols[0]?.signatureHash).toBe(first.symbols[0]?.signatureHash);
});

test.each([
  ["(p: std::sync::Arc<Box<Pot>>) { p.heat() }", ["-> Pot.heat"]],
  ["(p: Result<Pot, Pan>) { p?.lid().unwrap().heat() }", ["-> Pot.lid", "-> Pan.heat"]],
  ["(p: Pot) { let p = p.lid(); if let Some(p) = p { p.heat() } }", ["-> Pot.lid", "-> Pan.heat"]],
  ["(all: &[(Pot, Pan)]) { for (_, p) in all { p.heat() } }", ["-> Pan.heat"]],
  ["(all: Vec<Pot>) { all.iter().filter_map(|p| p.lid()).for_each(|p| p.heat()) }", ["-> Pot.lid", "-> Pan.heat"]],
  ["(p: Pot) { let p = unknown(); p.heat() }", ["?> unknown", "~> Pot.heat", "~> Pan.heat"]],
  ["(p: Result<Pot, Pan>) { if let Err(e) = p { e.heat() } }", ["~> Pot.heat", "~> Pan.heat"]],
  ['() { println!("{} {x}", 1, x = Pot::new().heat()) }', ["-> Pot.new", "-> Pot.heat"]],
  ["(all: &[Pot]) { all.get(1..).unwrap().heat(); all.get(1).unwrap().lid(); }", ["-> Pot.lid"]],
  ["() { stringify!(Pot::new()); }", []],
  ["(p: Option<Pan>) { matches!(p, Some(p) if p.heat()); }", ["-> Pan.heat"]],
])("a receiver's type is followed in fn run%s", async (rest, expected) => {
  expect(await callsInRun(`${POTS} fn run${rest}`)).toEqual(expected);
});

test("a variable or a field hides no method, and is no function of the same name", async () => {
  expect(
    await callsInRun(`struct S { size: u8 } impl S { fn size(&self) {} } fn go() {}
      fn run(s: S, go: impl Fn()) { s.size(); go(); }`),
  ).toEqual(["-> S.size", "?> go"]);
});

test("an inherent method hides a trait's; a default is inherited; a trait object may be anything", async () => {
  const source = `trait T { fn a(&self); fn b(&self) {} } struct S; struct W(S);
    impl S { fn a(&self) {} } impl T for S { fn a(&self) {} }
    impl std::ops::Deref for W { type Target = S; }
    fn run(s: S, t: &dyn T, w: W) { s.a(); s.b(); t.a(); w.a(); T::a(&s); }`;
  expect(await callsInRun(source)).toEqual(["-> S.a", "-> T.b", "~> T.a", "-> S.a", "~> T.a"]);
  expect(short(await edgesOf("override", { "lib.rs": source }))).toEqual(["S.a~T -> T.a"]);
  expect(short(await edgesOf("inherit", { "lib.rs": source }))).toEqual(["S -> T", "W -> [std]"]);
});

test.each([
  ["#[cfg(unix)] fn f() {} #[cfg(windows)] fn f() {} fn run() { f() }", ["~> f", "~> f~2"]],
  ["#[cfg(a)] mod m { pub fn f() {} } #[cfg(b)] mod m {} fn run() { m::f() }", ["~> m.f"]],
  ["#[cfg(a)] use std::process::id; #[cfg(b)] fn id() {} fn run() { id() }", ["~> id"]],
  ["cfg_if! { if #[cfg(a)] { fn f() {} } else { fn f() {} } } fn run() { f() }", ["~> f", "~> f~2"]],
])("namesakes under a build condition are never certain: %s", async (source, expected) => {
  expect(await callsInRun(source)).toEqual(expected);
});

test("a glob takes no private name from another module, and a module sees nothing of the one around it", async () => {
  expect(
    await callsInRun(`mod m { fn f() {} pub fn g() {} pub enum E { A(u8) } } fn f() {}
      fn run() { use m::*; use m::E::*; f(); g(); A(1); }`),
  ).toEqual(["-> f", "-> m.g", "-> m.E.A"]);
  expect(
    short(await callsOf({ "lib.rs": "fn f() {} mod a { fn x() { f() } } mod b { use super::*; fn y() { f() } }" })),
  ).toEqual(["a.x ?> f", "b.y -> f"]);
});

test("modules are found by #[path] and inside inline modules and macros; a function may share a module's name", async () => {
  const repository = {
    "Cargo.toml": MANIFEST,
    "src/lib.rs": `#[path = "x/other.rs"] mod a; mod b { pub mod c; fn up() {} } wrap! { mod d; } pub use d::d;
      #[cfg_attr(unix, path = "unix.rs")] mod sys; fn run() { d(); d::d(); }`,
    "src/a.rs": "",
    "src/x/other.rs": "",
    "src/b/c.rs": "fn f() { super::up() }",
    "src/d.rs": "pub fn d() {}",
    "src/sys.rs": "",
    "src/unix.rs": "",
  };
  expect(await importsOf(repository)).toEqual([
    "src/b/c.rs -> src/lib.rs",
    "src/lib.rs -> src/x/other.rs",
    "src/lib.rs -> src/b/c.rs",
    "src/lib.rs -> src/d.rs",
    "src/lib.rs ~> src/unix.rs",
    "src/lib.rs ~> src/sys.rs",
  ]);
  expect((await callsOf(repository)).filter((call) => !call.includes("wrap"))).toEqual([
    "src/b/c.rs#f -> src/lib.rs#b.up",
    "src/lib.rs#run -> src/d.rs#d",
    "src/lib.rs#run -> src/d.rs#d",
  ]);
});

test("binaries, tests and examples name the library by its crate, and outside crates by their key", async () => {
  const repository = {
    "Cargo.toml": `${MANIFEST}[dependencies]\njson = { package = "serde_json", version = "1" }`,
    "src/lib.rs": "mod m; pub fn open() { json::to_string(); }",
    "src/m.rs": "#[macro_export] macro_rules! say { () => {} }",
    "src/bin/till.rs": "use shop::{self, say}; fn main() { shop::open(); say!(); }",
    "tests/it.rs": "use missing::x; fn open() {} fn t() { crate::open() }",
  };
  expect(await callsOf(repository)).toEqual([
    "src/bin/till.rs#main -> src/lib.rs#open",
    "src/bin/till.rs#main -> src/m.rs#say",
    "src/lib.rs#open -> [serde_json]",
    "tests/it.rs#t -> tests/it.rs#open",
  ]);
  expect(await importsOf(repository)).toContain("tests/it.rs ?> missing");
  const { entrySignals, files } = await graphOf(repository);
  expect(entrySignals.map(({ kind, file }) => `${kind} ${file}`)).toEqual([
    "command src/bin/till.rs",
    "main src/bin/till.rs",
    "library src/lib.rs",
  ]);
  expect(files.filter((file) => file.test).map((file) => file.path)).toEqual(["tests/it.rs"]);
});

test("a trait that is implemented far from its type shows on the type's module, and adds no import to it", async () => {
  const dir = write({
    "lib.rs": "mod cart; trait Show {}\nimpl Show for cart::Cart {}",
    "cart.rs": "pub struct Cart;",
  });
  const { atlas } = await analyze({ dir, out: scratch(), cache: false, jobs: 1 });
  expect(atlas.module("cart.rs").edges).toMatchObject([
    { kind: "inherit", from: "cart.rs#Cart", fromFile: "cart.rs", to: "lib.rs#Show", file: "lib.rs", line: 2 },
  ]);
  expect(atlas.reports.validation.checks.flatMap(({ failures }) => failures)).toEqual([]);
});

test("with autotests off, a file under tests/ is a crate only if the manifest lists it", async () => {
  expect(
    await callsOf({
      "Cargo.toml": `${MANIFEST}autotests = false\n[[test]]\nname = "all"`,
      "tests/all.rs": "mod one; fn set_up() {}",
      "tests/one.rs": "fn t() { crate::set_up() }",
    }),
  ).toEqual(["tests/one.rs#t -> tests/all.rs#set_up"]);
});
