import { expect, test } from "vitest";
import { PathSelector } from "../../src/diff/rules/selection.ts";
import { check, failsGate } from "../../src/index.ts";
import { diffOf, write } from "../support/repository.ts";

const SHOP = {
  "ui/page.ts": 'import "../core/cart";\nimport "../db/pool";\nimport "react";',
  "ui/page.test.ts": 'import "../db/pool";',
  "core/cart.ts": 'import "../db/index";\nimport type { P } from "../ui/page";',
  "db/index.ts": 'import "./pool";',
  "db/pool.ts": 'import "pg";',
};
const checked = (rule, files = SHOP) =>
  check({
    dir: write({
      ...files,
      "archatlas.yml": `components: [{ name: Data, paths: db }]\nrules:\n  - { name: r, ${rule} }`,
    }),
    cache: false,
  });

test.each([
  ["layers: [ui, core, Data]", ["core/cart.ts:2"]],
  ["layers: [ui, core, Data], type_imports: false", []],
  ["layers: [[ui, core], db]", []],
  ["forbid: { from: ui, to: Data }", ["ui/page.ts:2"]],
  ["forbid: { from: ui, to: Data }, tests: true", ["ui/page.test.ts:1", "ui/page.ts:2"]],
  ['forbid: { from: ["**", "!db"], to: ["package:pg", "package:re*"] }', ["ui/page.ts:3"]],
  ["allow_only: { from: ui, to: core }", ["ui/page.ts:2"]],
  ['allow_only: { from: db, to: "package:mysql" }', ["db/pool.ts:1"]],
  ["independent: [ui, db]", ["ui/page.ts:2"]],
  ['independent: ["*", "!core"]', ["ui/page.ts:2"]],
  ['public: { of: db, entries: "*/index.ts" }', ["ui/page.ts:2"]],
  ["no_cycles: true", ["core/cart.ts:2"]],
  ["no_cycles: true, type_imports: false", []],
  ["no_cycles: { within: [core, db] }", []],
  ['no_cycles: { within: "*", between: parts }', ["core/cart.ts:2"]],
  ["forbid: { from: ui, to: Data }, level: off", []],
])("%s", async (rule, places) => {
  const { findings } = await checked(rule);
  expect(findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`)).toEqual(
    places.map((place) => `r ${place}`),
  );
});

test("a pattern that matches nothing is reported at its rule", async () => {
  expect((await checked("forbid: { from: iu, to: Data }")).findings).toMatchObject([
    { rule: "unmatched-pattern", level: "warning", file: "archatlas.yml", line: 3 },
  ]);
});

test("an import that is only possible is shown, and fails no gate", async () => {
  const { findings } = await checked("forbid: { from: ui, to: db }", { "ui/a.js": 'import "@/db/a";', "db/a.js": "" });
  expect(findings).toMatchObject([{ level: "note", possible: true }]);
  expect(failsGate(findings, "note")).toBe(false);
});

const GUARDED = {
  ...SHOP,
  "archatlas.yml":
    "rules:\n  - { name: no-db, reason: Ask the core., forbid: { from: ui, to: db } }\n  - { name: no-loops, no_cycles: true }",
};
const BREACH = { "ui/menu.ts": 'import "../db/index";' };
const findingsOf = async (after, options) =>
  (await diffOf(GUARDED, after, options)).findings
    .filter(({ level }) => level !== "note")
    .map(({ rule, file }) => `${rule} ${file}`);

test("a diff fails only on new violations, and a renamed file's old ones are not new", async () => {
  const renamed = {
    "ui/page.ts": "DELETE",
    "ui/home.ts": SHOP["ui/page.ts"],
    "core/cart.ts": SHOP["core/cart.ts"].replace("page", "home"),
  };
  expect(await findingsOf(renamed)).toEqual([]);
  expect(await findingsOf({ ...renamed, ...BREACH })).toEqual(["no-db ui/menu.ts"]);
});

test("a file that moves under a rule breaks it anew", async () => {
  const before = {
    "archatlas.yml": GUARDED["archatlas.yml"],
    "ui/a.ts": "",
    "db/a.ts": "",
    "core/b.ts": 'import "../db/a";',
  };
  const { findings } = await diffOf(before, { "core/b.ts": "DELETE", "ui/b.ts": 'import "../db/a";' });
  expect(findings.filter(({ level }) => level === "error")).toMatchObject([
    { rule: "no-db", file: "ui/b.ts", reason: "Ask the core." },
  ]);
});

test.each([
  ["dropping the rules", ""],
  ["deleting the config", "DELETE"],
  ["switching the rule off", `${GUARDED["archatlas.yml"]}\nlevels: { no-db: off, gate-changed: off }`],
  ["excluding the file", `${GUARDED["archatlas.yml"]}\nexclude: ui/menu.ts`],
  ["including only others", `${GUARDED["archatlas.yml"]}\ninclude: core`],
  ["calling it a test", `${GUARDED["archatlas.yml"]}\ntests: ui/menu.ts`],
])("with the base's rules, a change cannot pass the gate by %s", async (_, config) => {
  const after = { ...BREACH, "archatlas.yml": config };
  expect(await findingsOf(after, { rulesFrom: "base" })).toEqual(["no-db ui/menu.ts", "gate-changed archatlas.yml"]);
  expect(await findingsOf(after)).not.toContain("no-db ui/menu.ts");
});

test("a change that mends a broken config is not failed by it", async () => {
  const report = await diffOf(
    { ...SHOP, "archatlas.yml": "rulez: []" },
    { "archatlas.yml": "rules: []" },
    { rulesFrom: "base" },
  );
  expect(report.findings).toEqual([]);
});

test("a declared component's name does not select another component's part of that name", () => {
  const names = { "src/config/a.ts": ["config"], "src/web/config/b.ts": ["web", "config"] };
  const components = { namesOf: (path) => names[path], topOf: (path) => names[path][0] };
  const selected = (declared) =>
    Object.keys(names).filter(new PathSelector(Object.keys(names), components, declared).select(["config"]));
  expect(selected(["config", "web"])).toEqual(["src/config/a.ts"]);
  expect(selected([])).toEqual(Object.keys(names));
});
