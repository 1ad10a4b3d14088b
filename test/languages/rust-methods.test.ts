import { expect, test } from "vitest";
import { symbolsOf } from "../support/repository.ts";
import { callsInRun, edgesInRun, short } from "../support/rust.ts";

const JAR = `struct Jar; impl Jar { fn seal(&self) {} }
  trait Seal { fn seal(self); } impl Seal for Jar { fn seal(self) {} }`;

test.each([
  ["(jar: Jar) { jar.seal() }", ["-> Jar.seal~Seal"]],
  ["(jar: &Jar) { jar.seal() }", ["-> Jar.seal"]],
  ["(jar: Jar) { (&jar).seal() }", ["-> Jar.seal"]],
  ["(jar: Jar) { let other = jar; other.seal() }", ["-> Jar.seal~Seal"]],
  ["(jar: Jar) { Jar::seal(&jar) }", ["-> Jar.seal"]],
  ["(all: Vec<Jar>) { for jar in all { jar.seal() } }", ["~> Jar.seal~Seal", "~> Jar.seal"]],
])("the method that takes the receiver as it is held comes first in fn run%s", async (rest, expected) => {
  expect(await callsInRun(`${JAR} fn run${rest}`)).toEqual(expected);
});

test.each([
  [
    "that a function without self is no method",
    "impl S { fn m() {} } impl T for S { fn m(&self) {} }",
    "&S",
    ["-> S.m~T"],
  ],
  [
    "that &self comes before &mut self",
    "impl S { fn m(&mut self) {} } impl T for S { fn m(&self) {} }",
    "S",
    ["-> S.m~T"],
  ],
  [
    "that &mut self comes first for a &mut receiver",
    "impl S { fn m(&mut self) {} } impl T for S { fn m(&self) {} }",
    "&mut S",
    ["-> S.m"],
  ],
  ["an impl for a reference", "impl T for S { fn m(self) {} } impl T for &S { fn m(self) {} }", "&S", ["-> S.m~2"]],
  [
    "an impl for a Box",
    "impl S { fn m(&self) {} } impl T for Box<S> { fn m(&self) {} }",
    "Box<S>",
    ["~> Box.m", "~> S.m"],
  ],
  [
    "a blanket impl for &mut",
    "impl S { fn m(&self) {} } impl<A: T> T for &mut A { fn m(&self) {} }",
    "&mut S",
    ["-> S.m"],
  ],
  ["that a reference is no Box", "impl S { fn m(&self) {} } impl T for Box<S> { fn m(&self) {} }", "&S", ["-> S.m"]],
  [
    "a blanket impl for any type",
    "impl S { fn m(&self) {} } impl<A: Copy> T for A { fn m(self) {} }",
    "S",
    ["~> A.m", "~> S.m"],
  ],
  [
    "a blanket impl for Box",
    "impl T for S { fn m(&self) {} } impl<A: T> T for Box<A> { fn m(&self) {} }",
    "Box<S>",
    ["-> S.m"],
  ],
  [
    "a build condition",
    "#[cfg(a)] impl S { fn m(&self) {} } impl T for S { fn m(&self) {} }",
    "S",
    ["~> S.m", "~> S.m~T"],
  ],
  [
    "a private method",
    "mod a { impl super::S { fn m(&self) {} } } impl T for S { fn m(&self) {} }",
    "S",
    ["~> a.S.m", "~> S.m"],
  ],
])("method lookup takes into account %s", async (_, blocks, type, expected) => {
  expect(await callsInRun(`struct S; trait T {} ${blocks} fn run(s: ${type}) { s.m() }`)).toEqual(expected);
});

test("what a standard trait provides or a derive writes may come before a written method", async () => {
  expect(
    await callsInRun(`#[derive(Ord)] struct A; struct B; #[derive(Error)] enum E { Io(#[from] u8) }
      impl A { fn max(&self) {} fn count(&self) {} } impl B { fn count(&self) {} } impl Iterator for B {}
      impl From<A> for E { fn from(a: A) -> E {} }
      fn run(a: A, b: B, c: &B) { a.max(); a.count(); b.count(); c.count(); E::from(1); }`),
  ).toEqual(["-> A.count", "-> B.count", "~> E.from"]);
});

const LIDS = `pub struct Jar; pub struct Shelf(Jar); impl Jar { pub fn open(&self) {} }
  impl std::ops::Deref for Shelf { type Target = Jar; }
  mod lids { pub trait Open { fn open(&self); } impl Open for super::Shelf { fn open(&self) {} }
    pub mod prelude { pub use super::Open as _; } pub use Open as Unscrew; }`;

test.each([
  ["", "-> Jar.open"],
  ["use lids::Open;", "-> lids.Shelf.open"],
  ["use lids::Open as _;", "-> lids.Shelf.open"],
  ["use lids::Unscrew;", "-> lids.Shelf.open"],
  ["use lids::*;", "-> lids.Shelf.open"],
  ["use lids::prelude::*;", "-> lids.Shelf.open"],
  ["use std::io::*;", "-> Jar.open"],
  ["{ use lids::Open; }", "-> Jar.open"],
])("a trait gives its method only where it is in scope: %s", async (uses, expected) => {
  expect(await callsInRun(`${LIDS} fn run(shelf: &Shelf) { ${uses} shelf.open() }`)).toEqual([expected]);
});

test.each([
  ["use std::fmt::Display;", "-> S.fmt"],
  ["use core::fmt::Display as _;", "-> S.fmt"],
  ["use std::fmt::Debug;", "?> s.fmt"],
  ["use other::prelude::*;", "~> S.fmt"],
])("an external trait gives its method only where it is in scope: %s", async (uses, expected) => {
  expect(
    await callsInRun(`struct S; impl std::fmt::Display for S { fn fmt(&self) {} } fn run(s: &S) { ${uses} s.fmt() }`),
  ).toEqual([expected]);
});

test.each([
  ["#[cfg(a)] fn f() {} use m::*; mod m { pub fn f() {} } fn run() { f() }", ["~> f", "~> m.f"]],
  ["fn f() {} use m::*; mod m { pub fn f() {} } fn run() { f() }", ["-> f"]],
  ["#[cfg(not(unix))] fn f() {} #[cfg(unix)] use libc::*; fn run() { f() }", ["~> f"]],
  ["#[cfg(unix)] fn f() {} #[cfg(unix)] use libc::*; fn run() { f() }", ["-> f"]],
  ["fn f() {} fn run() { #[cfg(a)] fn f() {} f() }", ["~> run.f", "~> f"]],
  ["#[cfg(a)] enum E { A(u8) } use self::E::*; use self::Lost::*; fn run() { A(1) }", ["-> E.A"]],
  ["#[cfg(a)] fn drop() {} fn run() { drop() }", ["~> drop"]],
  ["mod m { pub fn f() {} } on! { use m::f; } off! { fn f() {} } fn run() { f() }", ["~> m.f", "~> f"]],
  ["cfg_select! { unix => { fn f() {} } _ => { fn f() {} } } fn run() { f() }", ["~> f", "~> f~2"]],
  [
    `struct A; struct B; impl A { fn m(&self) {} } impl B { fn m(&self) {} }
     fn run() { let x = { #[cfg(a)] { A {} } #[cfg(b)] { B {} } }; x.m() }`,
    ["-> A", "-> B", "~> A.m", "~> B.m"],
  ],
])("what a build may replace is not certain: %s", async (source, expected) => {
  expect(await callsInRun(source)).toEqual(expected);
});

test.each([
  ["(s: &str) { s.parse().unwrap().m() }", ["~> S.m"]],
  ["(made: Generated) { made.m(); made.other() }", ["~> S.m", "?> made.other"]],
  ["(s: S) { (s.hook)(1); }", ["?> s..hook"]],
  ["(all: &[fn()]) { all[0](); }", ["?> all[…]"]],
  ["(s: &str) { s.trim().len(); (|| 1)(); }", []],
])("a call that cannot be bound is still listed in fn run%s", async (rest, expected) => {
  expect(await callsInRun(`struct S { hook: fn(u8) } impl S { fn m(&self) {} } fn run${rest}`)).toEqual(expected);
});

const ORDERS = `struct Order { total: u8, line: Line } struct Line { total: u8 } struct Id(u8);
  enum Event { Paid { sum: u8 }, Lost } impl Order { const MOST: u8 = 9; fn total(&self) {} }`;

test("named fields, variants and associated constants are symbols", async () => {
  expect(short(await symbolsOf({ "lib.rs": ORDERS })).filter((each) => /^(field|constant)/.test(each))).toEqual([
    "field Order.total~field",
    "field Order.line",
    "field Line.total",
    "constant Event.Paid",
    "field Event.Paid.sum",
    "constant Event.Lost",
    "constant Order.MOST",
  ]);
});

test.each([
  ["(o: &Order) { o.line.total = 1; }", ["Order.line", "Line.total"]],
  ["(o: &Order) { o.total(); }", []],
  ["(total: u8) { Order { total, line: todo!() }; }", ["Order.total~field", "Order.line"]],
  ["(o: Order) { let Order { line: Line { total }, .. } = o; }", ["Order.line", "Line.total"]],
  ["(e: Event) { if let Event::Paid { sum } = e { Order::MOST; } }", ["Event.Paid", "Event.Paid.sum", "Order.MOST"]],
  ["() { Event::Paid { sum: 1 }; }", ["Event.Paid.sum"]],
  ["(o: other::Order) { o.total; }", []],
])("members are referred to in fn run%s", async (rest, expected) => {
  const edges = await edgesInRun("reference", `${ORDERS} fn run${rest}`);
  expect(edges.filter((edge) => edge.includes("."))).toEqual(expected.map((to) => `-> ${to}`));
});

test("Default::default() reaches the impl of the expected type", async () => {
  expect(
    await callsInRun(`struct S { a: u8 } impl Default for S { fn default() -> S {} }
      fn run() { let s: S = Default::default(); S { ..Default::default() }; let n: u8 = Default::default(); }`),
  ).toEqual(["-> S.default", "-> S", "-> S.default"]);
});

test.each([
  ["(g: G<u16>) { g.m() }", ["~> G.m", "~> T.m"]],
  ["(a: &A) { a.to_owned().m() }", ["-> A.to_owned", "-> B.m"]],
  ["(b: &B) { b.to_owned().m() }", ["?> b.to_owned", "-> B.m"]],
  ["(all: std::collections::HashMap<A, B>) { all.retain(|a, _| a.m()) }", ["~> A.m", "~> B.m", "~> G.m"]],
])("a type is not taken for another in fn run%s", async (rest, expected) => {
  const types = `struct A; struct B; struct G<X>(X); impl A { fn m(&self) {} } impl B { fn m(&self) {} }
    impl G<u8> { fn m(&self) {} } impl ToOwned for A { fn to_owned(&self) -> B {} }`;
  const trait = rest.startsWith("(g") ? "trait T { fn m(&self) {} } impl T for G<u16> {}" : "";
  expect(await callsInRun(`${types} ${trait} fn run${rest}`)).toEqual(expected);
});

test("a format string refers to the constants that it captures", async () => {
  const source = 'const A: u8 = 1; const B: u8 = 2; fn run() { println!("{A:?} {{B}}"); other!("{B}"); }';
  expect(await edgesInRun("reference", source)).toEqual(["-> A"]);
});
