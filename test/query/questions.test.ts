import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SHOP_SYSTEM } from "../frameworks/shop.ts";
import { ODD_FILES, SHOP } from "../site/fixture.ts";
import { commitAll, filesOf } from "../support/repository.ts";
import { SEEDED } from "../support/sketch.ts";
import { asker, BILLING } from "./support.ts";

test("show gives more at each level: index, behavior and source", async () => {
  const { text } = asker(BILLING);
  const at = (level) => text("show", { targets: ["refund"], level });
  expect(await at("index")).toMatchInlineSnapshot(`
    [
      "AMT #CORE",
    ]
  `);
  expect(await at("behavior")).toMatchInlineSnapshot(`
    [
      "AMT C=find_order,credit,save F=AEIR A=3 #CORE",
      "  Order.refund billing/orders.py:15-23",
      "  async def refund(self, number)",
      "  Pays an order back in full.",
      "  raises LookupError",
    ]
  `);
  expect((await at("source")).slice(0, 2)).toMatchInlineSnapshot(`
    [
      "[AMT @billing/orders.py:15]",
      "    async def refund(self, number):",
    ]
  `);
});

test("the index groups by file, gives shared tags once, and shows a trivial symbol as its source", async () => {
  const { text, json } = asker(BILLING);
  expect((await text("index", { level: "behavior", path: "orders.py" })).slice(2)).toMatchInlineSnapshot(`
    [
      "# billing/orders.py #CORE",
      "CST LIMIT = 5",
      "CLS",
      " MT F=E",
      " MT def finish(self): return self.save()",
      "CLS B=Base",
      " AMT C=find_order,credit,save F=AEIR A=3",
      " MT C=connect,commit F=W #DB",
      "FN F=LR",
    ]
  `);
  const [whole, cut] = [await json("index"), await json("index", { level: "source", budget: 100 })];
  expect(whole).toMatchObject({ symbols: 13, omitted: 0, notes: [] });
  expect(cut.tokens).toBeLessThanOrEqual(100);
  expect(cut.notes).toEqual([expect.stringContaining(`${cut.omitted} symbols left out`)]);
});

test("six calls are named, and the rest counted", async () => {
  const { text } = asker({ "a.py": `def many(x):\n${[..."abcdefgha"].map((name) => `    x.${name}_()\n`).join("")}` });
  expect((await text("show", { targets: ["many"] }))[0]).toBe("FN C=a_,b_,c_,d_,e_,f_+2 #CORE");
});

describe("a target", () => {
  test("is a short id, a full id, a name or a place", async () => {
    const { json, dir } = asker(BILLING);
    const find = async (target) => (await json("show", { targets: [target] })).symbols[0];
    const { id, short } = await find("refund");
    expect([id, short]).toEqual(["billing/orders.py#Order.refund", expect.stringMatching(/^RFND\.\w\w$/)]);
    const forms = [short, id, "Order.refund", "Order::refund", "orders.py#Order.refund", "billing.orders.Order.refund"];
    for (const form of [
      ...forms,
      "billing/orders.py:18",
      "./billing/orders.py:18:4",
      join(dir, "billing/orders.py:18"),
    ])
      expect((await find(form)).id, form).toBe(id);
    for (const form of ["billing/orders.py", "orders.py:2", "billing.orders", (await find("orders.py")).short])
      expect((await find(form)).id, form).toBe("billing/orders.py");
  });

  test("that is ambiguous lists the candidates, and one that is unknown says so", async () => {
    const { ask, json } = asker(BILLING);
    await expect(ask("callers", { target: "save" })).rejects.toThrow(/2 things.*\n.*Base.save .*\n.*Order.save /);
    await expect(ask("callers", { target: "refnud" })).rejects.toThrow('The nearest name is "refund"');
    await expect(ask("callers", { target: "Base.refund" })).rejects.toThrow("no symbol or module");
    await expect(ask("callers", { target: "ledger.py:99" })).rejects.toThrow("has 5 lines");
    const mixed = await json("expand", { targets: ["credit", "nothing"] });
    expect([mixed.symbols.length, mixed.notes]).toEqual([1, [expect.stringContaining('"nothing"')]]);
  });

  test("may be in a file with an odd name", async () => {
    const { json } = asker(SHOP);
    for (const file of ODD_FILES)
      expect((await json("expand", { targets: [`${file}:1`] })).symbols[0]).toMatchObject({ file, type: "FN" });
  });
});

test("search ranks what matches any term, filters, and says when nothing does", async () => {
  const { json, text } = asker(BILLING);
  const names = async (input) => (await json("search", input)).matches.map(({ name }) => name);
  expect(await names({ terms: ["refunds", "zebra"] })).toEqual(["Order.refund"]);
  expect((await names({ terms: ["find order"] }))[0]).toBe("find_order");
  expect(await names({ terms: ["complain"] })).toEqual(["complain", "test_complain"]);
  expect(await names({ terms: ["complain"], category: "test" })).toEqual(["test_complain"]);
  expect(await names({ terms: ["save"], tag: "DB" })).toEqual(["Order.save"]);
  expect((await text("search", { terms: ["zebra", "(["] }))[0]).toMatch(/^No symbol matches/);
});

test("search finds a name that is mistyped, begun or dotted, a file, and an endpoint", async () => {
  const { json, text } = asker(BILLING);
  const first = async (...terms) => (await json("search", { terms })).matches[0]?.id;
  for (const typed of ["fnid_order", "find_ord", "billing.orders.find_order"])
    expect(await first(typed), typed).toBe("billing/orders.py#find_order");
  expect(await text("search", { terms: ["compalin", "zebra"] })).toEqual([
    expect.stringContaining(" complain "),
    expect.stringContaining(" test_complain "),
    "note: Nothing matches compalin; it was read as complain.",
    "note: Nothing matches zebra.",
  ]);
  expect((await text("search", { terms: ["billing/orders.py"] }))[0]).toBe("MOD billing/orders.py:1");

  const shop = asker(SHOP_SYSTEM);
  const placesOf = async (input) => (await shop.json("search", input)).places.map(({ id }) => id);
  expect(await placesOf({ terms: ["GET", "/api/orders/42"] })).toContain("endpoint:orders:GET /api/orders/{id}");
  expect(await placesOf({ terms: ["GET", "/api/orders/42"], path: "web" })).toEqual([]);
});

test("grep groups matches by symbol", async () => {
  const { text, ask } = asker(BILLING);
  const input = { pattern: "CREDIT\\b", ignoreCase: true, context: 1, verbose: true, path: "billing/orders.py" };
  expect(await text("grep", input)).toMatchInlineSnapshot(`
    [
      "MOD billing/orders.py:1",
      "  1- """Takes and refunds orders."""",
      "  2: from billing.ledger import credit",
      "  3- import sqlite3",
      "AMT Order.refund billing/orders.py:15 C=find_order,credit,save F=AEIR A=3",
      "  20- amount = order.total",
      "  21: receipt = credit(amount)",
      "  22- self.save()",
    ]
  `);
  expect((await text("grep", { pattern: "def ", limit: 1 })).at(-1)).toMatch(/^note: 9 more matches/);
  await expect(ask("grep", { pattern: "(" })).rejects.toThrow("regular expression");
  await expect(ask("grep", { pattern: "a", path: "nowhere" })).rejects.toThrow('no analysed file is in "nowhere"');
});

test("expand says where a long symbol goes on", async () => {
  const { text } = asker(BILLING);
  expect(await text("expand", { targets: ["refund"], fromLine: 20, limit: 2 })).toMatchInlineSnapshot(`
    [
      "[AMT @billing/orders.py:20]",
      "        amount = order.total",
      "        receipt = credit(amount)",
      "note: has 2 more lines; go on with expand --from-line 22, or expand one member.",
    ]
  `);
});

test("callers tells imported, local and possible apart", async () => {
  const { text } = asker(BILLING);
  expect(await text("callers", { target: "refund" })).toMatchInlineSnapshot(`
    [
      "AMT Order.refund billing/orders.py:15",
      "through imports (1):",
      "  FN complain billing/desk.py:4",
      "possible (1):",
      "  ~FN blind billing/desk.py:7 (a guess)",
    ]
  `);
  expect(await text("callers", { target: "Order.save" })).toMatchInlineSnapshot(`
    [
      "MT Order.save billing/orders.py:25",
      "local (1):",
      "  AMT Order.refund billing/orders.py:22",
      "possible (1):",
      "  ~MT Base.finish billing/orders.py:12 as Base.save",
    ]
  `);
});

test("scope gives what a safe edit needs", async () => {
  expect(await asker(BILLING).text("scope", { target: "refund" })).toMatchInlineSnapshot(`
    [
      "AMT Order.refund billing/orders.py:15 C=find_order,credit,save F=AEIR A=3",
      "  async def refund(self, number)",
      "callers (2):",
      "  FN complain billing/desk.py:4",
      "  ~FN blind billing/desk.py:7 (a guess)",
      "callees (3):",
      "  FN find_order billing/orders.py:29",
      "  FN credit billing/ledger.py:1",
      "  MT Order.save billing/orders.py:25",
      "siblings (1):",
      "  MT Order.save :25",
    ]
  `);
});

test("impact goes by distance, with chains and tests", async () => {
  const { text, json } = asker(BILLING);
  expect(await text("impact", { target: "book" })).toMatchInlineSnapshot(`
    [
      "FN book billing/ledger.py:4",
      "4 dependents in 3 files within 3 steps; 1 only possible (~)",
      "distance 1 (1):",
      "  FN credit billing/ledger.py:2",
      "distance 2 (1):",
      "  AMT Order.refund billing/orders.py:21 > credit > book",
      "distance 3 (2):",
      "  FN complain billing/desk.py:4 > Order.refund > credit > book",
      "  ~FN blind billing/desk.py:7 > Order.refund > credit > book",
      "tests (1):",
      "  tests/test_desk.py",
      "note: 1 more at distance 4; raise --depth.",
    ]
  `);
  expect((await json("impact", { target: "book", depth: 1 })).totals.dependants).toBe(1);
});

test("trace prefers certain calls, marks doubts, and admits to finding nothing", async () => {
  const { text, json } = asker(BILLING);
  expect(await text("trace", { from: "complain", to: "book" })).toMatchInlineSnapshot(`
    [
      "3 steps, all certain",
      "FN complain billing/desk.py:3",
      "  at :4 calls AMT Order.refund billing/orders.py:15",
      "  at :21 calls FN credit billing/ledger.py:1",
      "  at :2 calls FN book billing/ledger.py:4",
    ]
  `);
  expect(await text("trace", { from: "Base.finish", to: "Order.save" })).toMatchInlineSnapshot(`
    [
      "1 step, 1 only possible (~)",
      "MT Base.finish billing/orders.py:11",
      "  at :12 ~may call the override MT Order.save billing/orders.py:25",
      "note: No path of certain calls was found. Read the ~ steps; --avoid one for another path.",
    ]
  `);
  expect(await text("trace", { from: "book", to: "complain" })).toMatchInlineSnapshot(`
    [
      "No call path was found from book to complain, among 1 symbol reached.",
      "note: There is a path the other way round.",
    ]
  `);
  expect((await json("trace", { from: "complain", to: "book", avoid: ["credit"] })).found).toBe(false);

  const long = asker({
    "a.py": "class T:\n    def end(self): ...\ndef start(x):\n    x.end()\n    hop()\ndef hop(): T().end()\n",
  });
  expect(await long.json("trace", { from: "start", to: "end" })).toMatchObject({ certain: true, steps: { length: 2 } });
});

test("journey starts where it is told to, in either wording", async () => {
  const { ask } = asker(BILLING);
  const easy = await ask("journey", { target: "book", from: "complain" });
  expect(easy.json).toMatchObject({ complete: true, steps: { length: 3 } });
  expect((await ask("journey", { target: "book", from: "complain", wording: "expert" })).text).not.toBe(easy.text);
  expect((await ask("journey", { target: "book" })).json.start).toMatchObject({ file: "billing/desk.py" });
});

describe("context", () => {
  test("gathers the symbols, relations, tests and warnings of a task", async () => {
    const { json } = asker({ ...filesOf(BILLING), "billing/ledger.py": "import billing.orders\ndef credit(a): ...\n" });
    const found = await json("context", { task: "Refunding fails with 'no such order'" });
    expect(found.symbols[0].name).toBe("Order.refund");
    expect(found.relations[0]).toMatchObject({
      relation: "called by",
      others: [{ name: "complain" }, { name: "blind" }],
    });
    expect(found.tests).toMatchObject([{ file: "tests/test_desk.py" }]);
    expect(found.warnings).toContain("billing/orders.py is in a load-time import cycle of 2 modules.");
    expect((await json("context", { task: "paint the zebra" })).symbols).toEqual([]);
  });

  test("keeps to its budget, and says what it left out", async () => {
    const { ask } = asker(BILLING);
    const task = "refund an order, save it and credit the ledger";
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 200, max: 700 }), async (budget) => {
        const { text, json } = await ask("context", { task, budget });
        expect(text.length + 1).toBeLessThanOrEqual(4 * budget);
        expect(json.symbols.length).toBeGreaterThan(0);
      }),
      { ...SEEDED, numRuns: 15 },
    );
    expect((await ask("context", { task, budget: 200 })).text).toContain("note: Over the budget: ");
  });
});

test("the bearings give a menu, then a line for each module with its churn", async () => {
  const { text, json, dir } = asker({ ...filesOf(BILLING), "archatlas.yml": "title: billing\n" });
  expect(await text("bearings")).toMatchInlineSnapshot(`
    [
      "billing: 4 modules, 13 symbols; Python",
      "Start at: billing/desk.py",
      "Most central: billing/orders.py, billing/ledger.py, billing/desk.py",
      "",
      "category: modules, symbols, tokens to list its modules",
      "core_logic: 3, 12, ~37",
      "test: 1, 1, ~13",
      "all: ~50",
    ]
  `);
  expect((await text("bearings", { full: true }))[0]).toContain("No churn.");
  commitAll(dir);
  expect((await json("bearings", { category: "test" })).modules).toMatchObject([
    { file: "tests/test_desk.py", category: "test", symbols: 1, dependencyCount: 1, churn: 1 },
  ]);
  expect((await text("bearings", { category: "test" }))[1]).toMatch(/ test n=1 deps=DSK\.\w\w churn=1$/);
});

test("answers say what the graph could not see", async () => {
  const { json } = asker({
    "a.py": `${[..."ABCD"].map((name) => `class ${name}:\n    def run(self): ...\n`).join("")}def go(x): x.run()\nSIZE = 1\n`,
    "b.py": "def size(settings): return settings.SIZE\n",
    "c.swift": "func main() {}\n",
    "d.min.js": "run()\n",
  });
  expect((await json("callers", { target: "SIZE" })).notes[0]).toMatch(/on 1 line with no edge.*b\.py:1/);
  expect((await json("impact", { target: "A.run" })).notes).toEqual([
    "1 unresolved call of run may lead here: a.py:9.",
    "Files not fully read: c.swift (swift).",
  ]);
});

test("questions follow requests and messages between services", async () => {
  const { text, json } = asker(SHOP_SYSTEM);
  const map = await text("services");
  expect(map).toContain("  web -> orders by POST /api/orders [high]");
  expect(map).toContain("  orders -> mailer by orders.placed [exact]");
  expect(await text("services", { quality: "exact" })).not.toContain("  web -> orders by POST /api/orders [high]");
  expect(await text("services", { name: "{id}" })).toContain("      FN load web/cart.ts:1 consumes it [exact]");
  expect((await json("callers", { target: "show" })).remote).toMatchObject([{ id: "web/cart.ts#load" }]);
  expect((await json("trace", { from: "page", to: "total" })).steps.map(({ how }) => how)).toEqual([
    "call",
    "remote",
    "call",
  ]);
  expect((await json("impact", { target: "total" })).dependants.map(({ id }) => id)).toContain("web/cart.ts#page");
  for (const answer of [
    await text("show", { targets: ["listen"] }),
    await text("scope", { target: "listen" }),
    await text("context", { task: "listen faster" }),
  ])
    expect(answer.join("\n")).toContain("listens channel orders.placed [exact] mailer/worker.py:8");
});

test("source cannot steer a terminal", async () => {
  const { ask } = asker({ "a\x1b[2J.py": 'def wipe():\n    """\x1b[2J"""\n' });
  const answers = [
    ask("expand", { targets: ["wipe"] }),
    ask("grep", { pattern: "2J" }),
    ask("bearings", { full: true }),
  ];
  for (const { text } of await Promise.all(answers))
    expect([text.includes("[2J"), text.includes("\x1b")]).toEqual([true, false]);
});

// In each, `pay` loops and calls `tax`.
test.each([
  ["a.ts", "function tax() {}\nfunction pay(all) {\n  for (const each of all) {\n    tax();\n  }\n}\n"],
  ["a.py", "def tax(): ...\ndef pay(all):\n    for each in all:\n        print(each)\n        tax()\n"],
  ["a.go", "package a\nfunc tax() {}\nfunc pay() {\n\tfor {\n\t\ttax()\n\t}\n}\n"],
  ["A.java", "class A {\n  static void tax() {}\n  void pay() {\n    while (true) {\n      tax();\n    }\n  }\n}\n"],
  ["A.cs", "class A {\n  static void tax() {}\n  void pay() {\n    while (true) {\n      tax();\n    }\n  }\n}\n"],
  ["a.php", "<?php\nfunction tax() {}\nfunction pay() {\n  while (true) {\n    tax();\n  }\n}\n"],
  ["a.rb", "class A\n  def tax; end\n  def pay\n    while true\n      tax\n    end\n  end\nend\n"],
  ["main.rs", "fn tax() {}\nfn pay() {\n    loop {\n        tax();\n    }\n}\n"],
])("%s can be asked about", async (file, source) => {
  const { text, json } = asker({ [file]: source });
  expect((await text("show", { targets: ["pay"] }))[0]).toMatch(/^(FN|MT) C=tax F=L /);
  expect((await json("callers", { target: "tax" })).local).toMatchObject([{ short: expect.stringMatching(/^PY\./) }]);
  expect((await json("trace", { from: "pay", to: "tax" })).certain).toBe(true);
});
