import { expect, test } from "vitest";
import { diffOf } from "../support/repository.ts";

async function reachOf(before: string, after: Record<string, string>) {
  const { impact, tests } = await diffOf(before, after);
  return { impact: impact.map(({ id }) => id).sort(), tests };
}

const SITE = `
  === go.mod
  module x.test/site
  === ui/ui.go
  package ui
  //go:embed web
  var files FS
  func Open() FS { return files }
  func Other() {}
  === ui/web/a.css
  a {}
  === ui/web/a.js
  export function go() {}
  === ui/ui_test.go
  package ui
  func TestOther(t *T) { Other() }
  === apart/apart_test.go
  package apart
  func TestApart(t *T) {}
`;

test.each([
  ["changed", { "ui/web/a.css": "b {}" }],
  ["added", { "ui/web/b.css": "b {}" }],
  ["removed", { "ui/web/a.css": "DELETE" }],
  ["source of another language", { "ui/web/a.js": "export function go() { return 1; }" }],
])("an embedded file that is %s reaches its variable's users, and its package's tests", async (_, after) => {
  const { impact, tests } = await reachOf(SITE, after);
  expect(impact.filter((id) => id.includes("#"))).toEqual(["ui/ui.go#Open", "ui/ui.go#files"]);
  expect(tests).toEqual(["ui/ui_test.go"]);
});

test("an included text reaches the function that includes it, and a test in the same file", async () => {
  const before = `
    === src/lib.rs
    fn help() -> &'static str { include_str!("help.txt") }
    fn other() {}
    #[test] fn shows() { help(); }
    === src/help.txt
    one
  `;
  expect(await reachOf(before, { "src/help.txt": "two" })).toEqual({
    impact: ["src/lib.rs", "src/lib.rs#help", "src/lib.rs#shows"],
    tests: ["src/lib.rs"],
  });
});

test("an asset that a module imports reaches that module's importers and their tests", async () => {
  const before = `
    === rates.json
    {"a":1}
    === tax.ts
    import rates from "./rates.json";
    export const rate = () => rates.a;
    === cart.ts
    import { rate } from "./tax";
    export const total = () => rate();
    === cart.test.ts
    import { total } from "./cart";
    total();
    === apart.test.ts
    export {};
  `;
  const { impact, tests } = await reachOf(before, { "rates.json": '{"a":2}' });
  expect(impact).toEqual(expect.arrayContaining(["tax.ts", "cart.ts"]));
  expect(tests).toEqual(["cart.test.ts"]);
});
