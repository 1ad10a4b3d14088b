import { expect, test } from "vitest";
import { memoryCache, run } from "./memory.ts";

const CRATE = {
  "src/lib.rs": "#[macro_use] mod macros; mod jar; mod lids; mod prelude; mod user;",
  "src/macros.rs": "macro_rules! say { () => {} }",
  "src/jar.rs": "pub struct Jar; impl Jar { pub fn seal(&self) {} }",
  "src/lids.rs": "pub trait Seal {} impl Seal for crate::jar::Jar { fn seal(self) {} }",
  "src/prelude.rs": "pub use crate::lids::Seal as _;",
  "src/user.rs": 'use crate::{jar::Jar, prelude::*}; include!("more.rs"); fn run(j: Jar) { j.seal(); say!(); more() }',
  "src/more.rs": "fn more() {}",
};

const PACKAGE = {
  "a.go":
    "package a\n//go:embed web\nvar web FS\ntype B struct{}\nfunc (B) M() {}\ntype A struct{ B }\nfunc run(a A) { a.M() }",
  "own.go": "package a\nfunc (A) M() {}",
  "web/a.css": "",
};

test.each([
  ["a trait leaves a prelude", CRATE, { "src/prelude.rs": "" }],
  ["a trait's method borrows", CRATE, { "src/lids.rs": CRATE["src/lids.rs"].replace("(self)", "(&self)") }],
  ["a module stops lending macros", CRATE, { "src/lib.rs": CRATE["src/lib.rs"].replace("#[macro_use]", "") }],
  ["a macro is renamed", CRATE, { "src/macros.rs": "macro_rules! tell { () => {} }" }],
  ["included code changes", CRATE, { "src/more.rs": "fn less() {}" }],
  ["a file gets a build tag", PACKAGE, { "own.go": `//go:build linux\n\n${PACKAGE["own.go"]}` }],
  ["an embedded folder gains a file", PACKAGE, { "web/b.css": "" }],
])("the edges of an untouched file change, warm as cold, when %s", async (_, first, edits) => {
  const [states, files] = [memoryCache(), { ...first, ...edits }];
  const untouched = ({ edges }) => edges.filter(({ file }) => !(file in edits));
  const before = (await run(first, states)).graph;
  const [warm, cold] = [(await run(files, states)).graph, (await run(files)).graph];
  expect(untouched(cold)).not.toEqual(untouched(before));
  expect(warm).toEqual(cold);
});
