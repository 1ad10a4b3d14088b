import { expect, test } from "vitest";
import { callsOf, edgesOf, importsOf } from "../support/repository.ts";
import { callsInRun, MANIFEST, short } from "../support/rust.ts";

const defining = (name: string): string => `macro_rules! ${name} { () => {} }`;

test.each([
  [`${defining("m")} ${defining("m")} fn run() { m!() }`, ["-> m~2"]],
  [`${defining("m")} fn run() { m!() } ${defining("m")}`, ["-> m"]],
  [`#[cfg(a)] ${defining("m")} #[cfg(b)] ${defining("m")} fn run() { m!() }`, ["~> m~2", "~> m"]],
  [`fn run() { println!() } ${defining("println")}`, []],
  [`#[cfg(a)] ${defining("println")} fn run() { println!() }`, ["~> println"]],
  [`mod a { ${defining("m")} } fn run() { m!() }`, ["?> m"]],
  [`#[macro_use] mod a { ${defining("m")} } fn run() { m!() }`, ["-> a.m"]],
  [`mod a { ${defining("m")} pub(crate) use m as n; } fn run() { a::n!() }`, ["-> a.m"]],
  [`${defining("m")} fn run(a: m!()) { match a { m!() => {} } }`, ["-> m", "-> m"]],
])("a macro is in scope by its place in the text: %s", async (source, expected) => {
  expect(await callsInRun(source)).toEqual(expected);
});

test("a module sees the macros that come before it, and those of a #[macro_use] module", async () => {
  expect(
    await callsOf({
      "Cargo.toml": `${MANIFEST}[dependencies]\nlog = "0.4"`,
      "src/lib.rs": `#[macro_use] extern crate log; mod early; #[macro_use] mod lent; mod inner; mod kept;
        ${defining("own")} mod late;`,
      "src/early.rs": "fn f() { dbg!(); }",
      "src/lent.rs": `${defining("dbg")} #[macro_use] mod deep;`,
      "src/lent/deep.rs": defining("deep"),
      "src/inner.rs": `#![macro_use] ${defining("inner")}`,
      "src/kept.rs": defining("assert"),
      "src/late.rs": "fn f() { dbg!(); deep!(); inner!(); own!(); assert!(); info!(); }",
    }),
  ).toEqual([
    "src/late.rs#f -> src/lent.rs#dbg",
    "src/late.rs#f -> src/lent/deep.rs#deep",
    "src/late.rs#f -> src/inner.rs#inner",
    "src/late.rs#f -> src/lib.rs#own",
    "src/late.rs#f -> [log]",
  ]);
});

test("a crate's macros are used by #[macro_use], as attributes and as derives", async () => {
  const repository = {
    "Cargo.toml": `${MANIFEST}[dependencies]\ngen = { path = "gen" }`,
    "src/lib.rs": `use gen::Row; #[macro_export] ${defining("say")}
      #[derive(Clone, Row)] struct Order; #[gen::timed] fn f() { gen::sql!() }`,
    "tests/it.rs": "#[macro_use] extern crate shop; fn t() { say!() }",
    "gen/Cargo.toml": '[package]\nname = "gen"',
    "gen/src/lib.rs": `#[proc_macro_derive(Row, attributes(row))] pub fn derive_row() {}
      #[proc_macro_attribute] pub fn timed() {} #[proc_macro] pub fn sql() {}`,
  };
  expect(await callsOf(repository)).toEqual(["src/lib.rs#f -> gen/src/lib.rs#sql", "tests/it.rs#t -> src/lib.rs#say"]);
  expect(await edgesOf("reference", repository)).toEqual([
    "src/lib.rs#Order -> gen/src/lib.rs#derive_row",
    "src/lib.rs#f -> gen/src/lib.rs#timed",
  ]);
});

test("a macro's body calls what it names: for certain through $crate, and otherwise only possibly", async () => {
  expect(
    short(
      await callsOf({
        "lib.rs": `fn log() {} fn near() {} struct S; impl S { fn stamp(&self) {} }
          macro_rules! m { ($a:expr, $f:ident) => { #[cfg(near())] fn near() {} $f("near()");
            $crate::log(); near(); $a.stamp(); later!(); if (true) {} } } ${defining("later")}`,
      }),
    ),
  ).toEqual(["m -> log", "m ~> near", "m ~> S.stamp", "m ~> later"]);
});

test("calls are read in any macro's arguments", async () => {
  const calls = await callsOf({
    "lib.rs": `struct S; impl S { fn m(&self) {} each!(f()); } fn f() {}
      case!(one, |s: S| { s.m() });
      fn run() { pick! { x = f() => { f() } } }`,
  });
  expect(short(calls)).toEqual([
    "lib.rs ?> each",
    "lib.rs -> f",
    "lib.rs ?> case",
    "lib.rs -> S.m",
    "run ?> pick",
    "run ~> f",
    "run -> f",
  ]);
});

test("included files are imports, and included code is part of its module", async () => {
  const repository = {
    "Cargo.toml": MANIFEST,
    "README.md": "",
    "data/logo.png": "",
    "src/lib.rs": `#![doc = include_str!("../README.md")]
      include!("parts/more.rs");
      const HELP: &str = include_str!(r"help.txt");
      fn logo() { include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", "logo.png")); more() }
      include!(concat!(env!("OUT_DIR"), "/made.rs"));
      fn lost() { include_str!("lost.txt"); "include_str!(\\"README.md\\")"; }`,
    "src/help.txt": "",
    "src/parts/more.rs": "fn more() { logo(); crate::lost() }",
  };
  expect((await importsOf(repository)).filter((edge) => edge.startsWith("src/lib.rs"))).toEqual([
    "src/lib.rs -> README.md",
    "src/lib.rs -> src/parts/more.rs",
    "src/lib.rs -> src/help.txt",
    "src/lib.rs -> data/logo.png",
    "src/lib.rs -> src/parts/more.rs",
    'src/lib.rs ?> concat!(env!("OUT_DIR"), "/made.rs")',
    "src/lib.rs ?> lost.txt",
  ]);
  expect(await callsOf(repository)).toEqual([
    "src/lib.rs#logo -> src/parts/more.rs#more",
    "src/parts/more.rs#more -> src/lib.rs#logo",
    "src/parts/more.rs#more -> src/lib.rs#lost",
  ]);
});
