import { describe, expect, test } from "vitest";
import { check, failsGate, formatCheck, formatDiff } from "../../src/index.ts";
import { diffOf, write } from "../support/repository.ts";

const ruled = (files, rule) => ({ ...files, "archatlas.yml": `rules:\n  - { name: r, ${rule} }` });
const checked = (files, rule) => check({ dir: write(ruled(files, rule)), cache: false, jobs: 1 });
const brief = ({ rule, level, file, line, evidence }) =>
  `${rule === "r" ? level : rule} ${(evidence ?? [{ file, line }]).map((hop) => `${hop.file}:${hop.line}`).join(" > ")}`;
const found = async (files, rule) => (await checked(files, rule)).findings.map(brief);
const added = async (files, rule, after) =>
  (await diffOf(ruled(files, rule), after)).findings.filter(({ rule }) => /^(r$|un)/.test(rule)).map(brief);

const NO_DB = "forbid: { from: ui, to: db }";
const BARREL = {
  "package.json": '{ "dependencies": { "pg": "8" } }',
  "db/q.ts": "export function query() {}\nexport type Row = {};",
  "kit/index.ts": 'export * from "./text";\nexport * from "./data";\nexport { Pool } from "pg";',
  "kit/data.ts": '\n\nexport { query as run, type Row } from "../db/q";\nexport * as q from "../db/q";',
  "kit/text.ts": "export function trim() {}",
  "core/cart.ts": 'import { query } from "../db/q";\nexport function load() { query(); }',
};
const CHAIN = "kit/index.ts:2 > kit/data.ts:3";

describe("barrels", () => {
  test.each([
    ['import { run } from "../kit";', NO_DB, [`error ui/a.ts:1 > ${CHAIN}`]],
    ['import { run } from "../kit";', "layers: [db, ui]", [`error ui/a.ts:1 > ${CHAIN}`]],
    [
      'import { load } from "../core/cart";\nimport {\n  trim,\n  run,\n} from "../kit";',
      NO_DB,
      [`error ui/a.ts:2 > ${CHAIN}`],
    ],
    [
      'import * as cart from "../core/cart";\nimport * as kit from "../kit";\nkit.run();',
      NO_DB,
      [`error ui/a.ts:2 > ${CHAIN}`],
    ],
    ['import { q } from "../kit";\nq.query();', NO_DB, ["error ui/a.ts:1 > kit/index.ts:2 > kit/data.ts:4"]],
    [
      'import { Pool } from "../kit";\nnew Pool();',
      'forbid: { from: ui, to: "package:pg" }',
      ["error ui/a.ts:1 > kit/index.ts:3"],
    ],
    ['import { trim } from "../kit";\ntrim();', 'forbid: { from: ui, to: [db, "package:pg"] }', []],
    ['import * as cart from "../core/cart";\ncart.load();', NO_DB, []],
    ['import { trim, type Row } from "../kit";\ntrim();', `${NO_DB}, type_imports: false`, []],
    ['import { run } from "../kit";', `${NO_DB}, follow: direct`, []],
    ['import { run } from "../kit";', 'forbid: { from: ui, to: [db, kit, "!kit/index.ts"] }', []],
    ['import { run } from "../kit";', "forbid: { from: ui, to: [db, kit] }", ["error ui/a.ts:1"]],
    ['import { run } from "../kit";', "independent: [ui, db]", []],
  ])("%j under %s", async (source, rule, expected) => {
    expect(await found({ ...BARREL, "ui/a.ts": source }, rule)).toEqual(expected);
  });

  test("a Python package and a CommonJS module pass names on too", async () => {
    const files = {
      "db/q.py": "def query(): pass",
      "kit/__init__.py": "from db.q import query\ndef trim(): pass",
      "ui/a.py": "from kit import query",
      "ui/b.py": "from kit import trim",
      "db/c.js": "exports.query = function () {};",
      "kit/c.js": 'const { query } = require("../db/c");\nmodule.exports = { query };',
      "ui/c.js": 'const { query } = require("../kit/c");\nquery();',
    };
    expect(await found(files, NO_DB)).toEqual(["error ui/a.py:1 > kit/__init__.py:1", "error ui/c.js:1 > kit/c.js:1"]);
  });

  test("a report shows the chain", async () => {
    const report = await diffOf(ruled({ ...BARREL, "ui/a.ts": "" }, NO_DB), {
      "ui/a.ts": 'import { run } from "../kit";',
    });
    expect(formatDiff(report)).toContain("Chain: `ui/a.ts:1` → `kit/index.ts:2` → `kit/data.ts:3` → `db/q.ts`");
  });

  test("a diff reports a new name from a barrel, but not an old violation that moves behind one", async () => {
    const files = {
      ...BARREL,
      "ui/a.ts": 'import { trim } from "../kit";',
      "ui/b.ts": 'import { query } from "../db/q";',
    };
    const after = { "ui/a.ts": 'import { trim, run } from "../kit";', "ui/b.ts": 'import { run } from "../kit";' };
    expect(await added(files, NO_DB, after)).toEqual([`error ui/a.ts:1 > ${CHAIN}`]);
  });
});

const LONG = {
  "ui/a.ts": 'import "./b";',
  "ui/b.ts": '\nimport "../mid/one";',
  "mid/one.ts": 'import "./two";',
  "mid/two.ts": 'import "./one";\n\nimport "../db/q";',
  "db/q.ts": "",
};
const FAR = `${NO_DB}, follow: indirect`;
const LONG_CHAIN = "error ui/b.ts:2 > mid/one.ts:1 > mid/two.ts:3";

describe("indirect imports", () => {
  test.each([
    [NO_DB, []],
    [FAR, [LONG_CHAIN]],
    ["layers: [db, ui], follow: indirect", [LONG_CHAIN]],
    ["layers: [ui, db], follow: indirect", []],
    ['forbid: { from: ui, to: [db, "!mid/one.ts"] }, follow: indirect', []],
  ])("%s", async (rule, expected) => expect(await found(LONG, rule)).toEqual(expected));

  test("a guessed hop makes a note, unless a longer chain is certain", async () => {
    const guessed = { ...LONG, "mid/one.ts": 'import "@/db/q";' };
    expect(await found(guessed, FAR)).toEqual(["note ui/b.ts:2 > mid/one.ts:1"]);
    expect(await found({ ...guessed, "mid/one.ts": 'import "./two";\nimport "@/db/q";' }, FAR)).toEqual([LONG_CHAIN]);
  });

  test("a diff reports a chain that a change closes elsewhere, but not one that it reroutes", async () => {
    expect(await added({ ...LONG, "mid/two.ts": "" }, FAR, { "mid/two.ts": LONG["mid/two.ts"] })).toEqual([LONG_CHAIN]);
    expect(await added(LONG, FAR, { "mid/one.ts": 'import "../db/r";', "db/r.ts": "1;" })).toEqual([]);
  });
});

const PAY = {
  "pay/card.ts":
    "export function charge() {}\nexport function retry() { charge(); }\nexport class Till { open() { this.shut(); } shut() {} }",
  "billing/run.ts": 'import { charge } from "../pay/card";\nexport function bill() { charge(); }',
  "ui/a.ts":
    'import { charge, Till } from "../pay/card";\nexport function buy() { charge(); }\nexport const later = () => [1].map(charge);\nexport let till: Till;',
  "ui/a.test.ts": 'import { charge } from "../pay/card";\ncharge();',
  "ui/shell.ts": 'import { exec, spawn } from "node:child_process";\nexec("a");\nspawn("b");',
};
const UNSEEN = "unchecked-use archatlas.yml:2";
const ONLY_BILLING = 'only: { from: [billing, pay], call: "pay/card.ts#charge" }';

describe("symbols", () => {
  test.each([
    [ONLY_BILLING, ["error ui/a.ts:2", "note ui/a.ts:3"]],
    [`${ONLY_BILLING}, tests: true`, ["error ui/a.test.ts:2", "error ui/a.ts:2", "note ui/a.ts:3"]],
    ['only: { from: ["**#bill", ui], call: "**#charge" }', ["error pay/card.ts:2"]],
    ["only: { from: ui, call: pay }", ["error billing/run.ts:2"]],
    ['only: { from: billing, call: "pay#Till" }', []],
    ['only: { from: billing, use: "pay#Till" }', ["error ui/a.ts:4"]],
    ['forbid: { from: billing, call: ["pay#*", "!pay#retry"] }', ["error billing/run.ts:2"]],
    ['forbid: { from: ui, call: "package:node:child_process#exec*" }', ["error ui/shell.ts:2"]],
    ['forbid: { from: ui, call: "pay#chrage" }', ["unmatched-pattern archatlas.yml:2"]],
    ['forbid: { from: ui, call: "package:node:child_process#exce" }', [UNSEEN]],
    ['forbid: { from: ui, call: "pay#Till.open" }', [UNSEEN]],
  ])("%s", async (rule, expected) => expect(await found(PAY, rule)).toEqual(expected));

  test("a call through an interface is possible", async () => {
    const files = {
      "pay/a.ts": "export interface Card { charge(): void }\nexport class Visa implements Card { charge() {} }",
      "ui/a.ts": 'import type { Card } from "../pay/a";\nexport function buy(card: Card) { card.charge(); }',
    };
    expect(await found(files, 'only: { from: pay, call: "pay#Visa.charge" }')).toEqual(["note ui/a.ts:2"]);
  });

  test("a call of that name that leads nowhere is reported, and fails a gate only if asked to", async () => {
    const files = { ...PAY, "ui/a.ts": "export function buy(any) { any.charge(); any.other(); }" };
    const result = await checked(files, ONLY_BILLING);
    expect(result.findings.map(brief)).toEqual(["unchecked-use ui/a.ts:1"]);
    expect(failsGate(result.findings, "warning")).toBe(false);
    const strict = await checked(files, `${ONLY_BILLING} }\nlevels: { unchecked-use: error`);
    expect(failsGate(strict.findings)).toBe(true);
    expect(formatCheck(result)).toMatch(/no violations.\n1 place where a rule could not see:\n {2}- ui\/a.ts:1: /);
    expect(await found(files, `${ONLY_BILLING}, level: off`)).toEqual([]);
  });

  test("a name that stands where no edge could be drawn is reported, unless it stands in code that may use it", async () => {
    const files = {
      "pay/card.ts": "export class Card {\n  secret = 1;\n  charge() { return this.secret; }\n}\nnew Card().charge();",
      "ui/a.ts": "export function show(any) {\n  return any.secret;\n}",
      "ui/b.lua": "\n\ncard.charge()",
      "ui/c.py": "def buy(any): any.charge()",
    };
    expect(await found(files, 'only: { from: pay, call: "pay#Card" }')).toEqual(["unchecked-use ui/b.lua:3"]);
    expect(await found(files, 'only: { from: pay, use: "pay#Card.secret" }')).toEqual(["unchecked-use ui/a.ts:2"]);
    expect(await found(files, 'only: { from: [pay, "ui#show"], use: "pay#Card.secret" }')).toEqual([]);
  });

  test("a diff reports a new caller, but not an old one that is renamed", async () => {
    const after = { "ui/a.ts": `${PAY["ui/a.ts"].replace("buy", "purchase")}\ncharge();` };
    expect(await added(PAY, ONLY_BILLING, after)).toEqual(["error ui/a.ts:5"]);
  });
});

const service = (name, ...lines) => ({
  [`${name}/package.json`]: JSON.stringify({ name, dependencies: { express: "4", pg: "8", kafkajs: "2" } }),
  [`${name}/main.js`]: [
    'import express from "express"; import { Pool } from "pg"; import { Kafka } from "kafkajs";',
    "const app = express(), db = new Pool(), bus = new Kafka({}).producer(); app.listen(80);",
    ...lines,
  ].join("\n"),
});
const WRITE = 'export const save = () => db.query("UPDATE orders SET paid = true");';
const SHOP = {
  "compose.yml": "services:\n  orders: { build: orders }\n  mail: { build: mail }\n  legacy: { image: shop/legacy }",
  "schema.sql": "CREATE TABLE orders (id int, paid bool);",
  ...service("orders", WRITE, 'app.post("/orders/:id", () => {});'),
  ...service(
    "mail",
    'export const list = () => db.query("SELECT id FROM orders");',
    'export const ask = (id) => fetch("http://orders/orders/" + id, { method: "POST" });',
    'export const tell = () => bus.send({ topic: "order.paid", messages: [] });',
    WRITE,
  ),
};
const OWNER = 'only: { from: "service:orders", write: ORDERS }';

describe("the service map", () => {
  test.each([
    [OWNER, ["error mail/main.js:6"]],
    ['only: { from: ["service:orders", "mail#save"], write: orders }', []],
    ['forbid: { from: "service:mail", read: "*" }', ["error mail/main.js:3"]],
    ['forbid: { from: mail, request: "POST /orders/{key}" }', ["error mail/main.js:4"]],
    ['forbid: { from: mail, request: "service:orders" }', ["error mail/main.js:4"]],
    [
      'forbid: { from: mail, request: "/orders/*", publish: "order.*" }',
      ["error mail/main.js:4", "error mail/main.js:5"],
    ],
    ['forbid: { from: mail, listen: "order.*" }', [UNSEEN]],
    ['forbid: { from: "service:legacy", write: orders }', [UNSEEN]],
    ['forbid: { from: "service:male", write: order }', Array(2).fill("unmatched-pattern archatlas.yml:2")],
    [`${OWNER}, except: [{ from: "service:mail", to: orders, reason: Old. }]`, []],
  ])("%s", async (rule, expected) => expect(await found(SHOP, rule)).toEqual(expected));

  test("a request that fits the pattern, and no endpoint here, is possible", async () => {
    const files = { ...SHOP, ...service("mail", 'fetch("http://orders/orders/1/pay", { method: "POST" });') };
    expect(await found(files, 'forbid: { from: mail, request: "POST /orders/*" }')).toEqual(["note mail/main.js:3"]);
  });

  test("a diff reports a new writer, and a new query that it cannot read", async () => {
    const after = service("mail", WRITE, 'export const any = (table) => db.query("DELETE FROM " + table);');
    expect(await added({ ...SHOP, ...service("mail") }, OWNER, after)).toEqual([
      "error mail/main.js:3",
      "unchecked-use mail/main.js:4",
    ]);
  });
});

describe("a generic repository", () => {
  const files = {
    "requirements.txt": "sqlalchemy",
    "models.py": [
      "from sqlalchemy import Column, Integer",
      "from sqlalchemy.orm import declarative_base",
      "Base = declarative_base()",
      ...["User", "Note"].map(
        (name) => `class ${name}(Base):\n  __tablename__ = "${name.toLowerCase()}s"\n  id = Column(Integer)`,
      ),
    ].join("\n"),
    "repos/base.py":
      "from sqlalchemy import delete\nclass Repository:\n  def __init__(self, model): self.model = model\n  def clear(self): return delete(self.model)",
    "routes/api.py": [
      "from sqlalchemy import delete; from models import User, Note; from repos.base import Repository",
      "def politely(): Repository(User).clear()",
      "def rudely(): delete(User)",
      "def both(): Repository(Note).clear(); delete(Note)",
    ].join("\n"),
  };

  test.each([
    ['only: { from: repos, write: "*" }', [3, 4]],
    ['only: { from: ["**", "!routes"], write: users }', [2, 3]],
    ["forbid: { from: routes, write: users }", [2, 3]],
  ])("%s", async (rule, lines) => {
    expect(await found(files, rule)).toEqual(lines.map((line) => `error routes/api.py:${line}`));
  });
});

describe("exceptions", () => {
  const except = (...ends) => `except: [${ends.map((each) => `{ ${each}, reason: Old. }`)}]`;
  const UNUSED = "unused-exception archatlas.yml:2";
  const DIRECT = { "ui/a.ts": 'import "../db/q";', "ui/b.ts": 'import "../db/q";', "db/q.ts": "" };
  const TWO_WAYS = { ...LONG, "mid/one.ts": 'import "./two";\nimport "../db/r";', "db/r.ts": "" };

  test.each([
    [DIRECT, `${NO_DB}, ${except("from: ui/a.ts")}`, ["error ui/b.ts:1"]],
    [DIRECT, `independent: [ui, db], ${except("to: db/q.ts", "from: ui/gone.ts")}`, [UNUSED]],
    [DIRECT, `${NO_DB}, level: off, ${except("from: db")}`, []],
    [LONG, `no_cycles: true, ${except("from: mid/two.ts, to: mid/one.ts", "from: ui")}`, [UNUSED]],
    [TWO_WAYS, `${FAR}, ${except("from: ui, to: db/r.ts")}`, [LONG_CHAIN]],
    [TWO_WAYS, `${FAR}, ${except("from: mid/one.ts, to: db", "from: mid/two.ts, to: db")}`, []],
  ])("%#: an exception excuses only what it names, and an unused one is reported", async (files, rule, expected) =>
    expect(await found(files, rule)).toEqual(expected),
  );

  test("a new exception changes the gate, and one that only moves or is reworded does not", async () => {
    const files = ruled(DIRECT, `${NO_DB}, ${except("from: ui/a.ts")}`);
    const rulesBrokenBy = async (config) =>
      (await diffOf(files, { "archatlas.yml": config }, { rulesFrom: "base" })).findings.map(({ rule }) => rule);
    expect(await rulesBrokenBy(`version: 1\n${files["archatlas.yml"].replace("Old", "Older")}`)).toEqual([]);
    expect(await rulesBrokenBy(files["archatlas.yml"].replace("ui/a.ts", "ui"))).toEqual(["gate-changed"]);
  });

  test("a diff warns when a change leaves one unused, and only then", async () => {
    const rule = `${NO_DB}, ${except("from: ui/a.ts", "from: ui/gone.ts")}`;
    expect(await added(DIRECT, rule, { "ui/a.ts": "" })).toEqual([UNUSED]);
  });
});

test("a rule of the user's keeps a name that a built-in one took later", async () => {
  const config = "version: 1\nrules:\n  - { name: unused-exception, forbid: { from: mid, to: db } }";
  const { findings } = await check({ dir: write({ ...LONG, "archatlas.yml": config }), cache: false, jobs: 1 });
  expect(findings).toMatchObject([{ rule: "unused-exception", level: "error", file: "mid/two.ts" }]);
});
