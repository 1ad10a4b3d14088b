import { describe, expect, test } from "vitest";
import { filesOf } from "../support/repository.ts";
import { memoryCache, run } from "./memory.ts";

const SHOP = filesOf(`
  === base.py
  class Store:
      def load(self): return self.parse()
      def parse(self): ...
  === user.py
  from base import Store
  Store().load()
  === guess.py
  def f(thing): thing.weigh()
  === wants.py
  from later import g
  g()
  === web.py
  from flask import Flask
  from paths import ORDERS
  app = Flask(__name__)
  @app.get(ORDERS)
  def orders(): ...
  === paths.py
  ORDERS = "/orders"
  === apart.py
  def alone(): return len([])
`);

async function after(changes, first = SHOP) {
  const states = memoryCache();
  await run(first, states);
  const files = { ...first, ...changes };
  const warm = await run(files, states);
  expect(JSON.stringify(warm.graph)).toBe(JSON.stringify((await run(files)).graph));
  return warm;
}

test("a file that nothing uses is the only one read, decoded, scanned and linked", async () => {
  const { reads, decoded, computed } = await after({ "apart.py": "def alone(): return max([])\n" });
  for (const files of [reads, decoded, computed("scan"), computed("linked file")]) expect(files).toEqual(["apart.py"]);
  expect([computed("workspace"), computed("inferred")]).toEqual([[], []]);
});

test.each([
  ["a changed export", { "base.py": `\n${SHOP["base.py"]}` }, ["base.py", "user.py"]],
  ["a first namesake", { "apart.py": "class Scale:\n    def weigh(self): ...\n" }, ["apart.py", "guess.py"]],
  ["a file that an import missed", { "later.py": "def g(): ...\n" }, ["later.py", "wants.py"]],
  [
    "a new subclass",
    { "disk.py": "from base import Store\nclass Disk(Store):\n    def parse(self): ...\n" },
    ["base.py", "disk.py"],
  ],
])("%s relinks only the files that asked about it", async (_, changes, relinked) => {
  expect((await after(changes)).computed("linked file")).toEqual(relinked);
});

test("a first field of a name, and a subclass that declares it again, reach the files that read it", async () => {
  const first = { ...SHOP, "read.py": "from base import Store\ndef f(store: Store): return store.size\n" };
  const withField = { "base.py": `${SHOP["base.py"]}    size = 1\n` };
  const readIn = ({ graph }) => graph.edges.find(({ to }) => to === "base.py#Store.size")?.certainty;
  const disk = { "zone.py": "from base import Store\nclass Disk(Store):\n    size = 2\n" };
  expect(readIn(await after(withField, first))).toBe("certain");
  expect(readIn(await after(disk, { ...first, ...withField }))).toBe("possible");
});

test("rules run again only where they read what has changed", async () => {
  const { graph, computed } = await after({ "paths.py": 'ORDERS = "/sales"\n' });
  expect(computed("scan")).toEqual(["paths.py", "web.py"]);
  expect(graph.entities.map(({ name }) => name)).toContain("GET /sales");
});

test.each([{ "notes.txt": "" }, { "a.go": "package a" }])(
  "rules run on a language's first file, beside %o",
  async (first) => {
    const { computed } = await after(SHOP, first);
    expect(computed("scan")).toContain("web.py");
  },
);

test("a broken document that only a rule reads is still warned of when that rule does not run again", async () => {
  const first = {
    "schema.prisma": "model Order {",
    "a.ts": 'import { PrismaClient } from "@prisma/client";\nnew PrismaClient().order.findMany();',
    "web.py": SHOP["web.py"],
  };
  const { graph, computed } = await after({ "web.py": `\n${SHOP["web.py"]}` }, first);
  expect([computed("scan"), graph.warnings.map(({ file }) => file)]).toEqual([["web.py"], ["schema.prisma"]]);
});

test("in a package, a file rests only on the files that have the names which it asks for", async () => {
  const file = (name, body = "") => `package a\nfunc ${name}() { ${body} }\n`;
  const first = { "a.go": file("A", "C()"), "b.go": file("B"), "c.go": file("C"), "d.go": file("D", "E()") };
  expect((await after({ "c.go": file("C", "println()") }, first)).computed("linked file")).toEqual(["a.go", "c.go"]);
  expect((await after({ "b.go": file("E") }, first)).computed("linked file")).toEqual(["b.go", "d.go"]);
});

test("a commit that was analysed before costs no reading and no linking", async () => {
  const states = memoryCache();
  const { graph } = await run(SHOP, states);
  await run({ ...SHOP, "base.py": "" }, states);
  const again = await run(SHOP, states);
  expect([again.reads, again.decoded, again.computed("linked file")]).toEqual([[], [], []]);
  expect(again.graph).toEqual(graph);
});

test.each(["base.py", "paths.py"])(
  "facts that are gone when a change to %s needs them are made again",
  async (path) => {
    const states = memoryCache();
    await run(SHOP, states, new Map());
    const files = { ...SHOP, [path]: `\n${SHOP[path]}` };
    expect(JSON.stringify((await run(files, states, new Map())).graph)).toBe(JSON.stringify((await run(files)).graph));
  },
);

test("a state does not grow with the edits that led to it", async () => {
  const states = memoryCache();
  const latestSize = () => [...states.entries.values()].findLast(({ length }) => length > 100).length;
  await run(SHOP, states);
  const first = latestSize();
  for (let edit = 0; edit < 10; edit++)
    await run({ ...SHOP, "guess.py": `def f(thing): thing.name${edit}()\n` }, states);
  expect(latestSize()).toBeLessThan(first * 1.02);
});

describe("rules that know something of the whole program", () => {
  const APPLICATIONS = filesOf(`
    === api/shop.proto
    syntax = "proto3";
    service Shop { rpc Buy(Order) returns (Order); }
    message Order {}
    === go.mod
    module shop
    === main.go
    package main
    func main() {}
    === requirements.txt
    django
    === shop/models.py
    from django.db import models
    class Order(models.Model):
        def grand_total(self): return 1
    === shop/views.py
    from django.shortcuts import render
    def show(request): return render(request, "order.html")
    === shop/other/models.py
    def helper(): return 1
    === shop/templates/order.html
    {{ order.grand_total }}
    === Gemfile
    gem "rails"
    === app/models/book.rb
    class Book < ActiveRecord::Base
    end
    === app/jobs/tidy.rb
    class Tidy
      def run; Book.first; end
    end
    === lib/maths.rb
    class Maths
      def one; 1; end
    end
  `);
  const scannedAfter = async (changes) => (await after(changes, APPLICATIONS)).computed("scan");

  test.each([
    ["a new file", { "web/new.go": "package web\n" }],
    ["an edit beside the models", { "shop/other/models.py": "def helper(): return max([1])\n" }],
    ["an edit to a class that is no model", { "lib/maths.rb": "class Maths\n  def two; 2; end\nend\n" }],
  ])("%s has no other source file scanned again", async (_, changes) => {
    const sources = (await scannedAfter(changes)).filter((origin) => !origin.startsWith("/"));
    expect(sources).toEqual(Object.keys(changes));
  });

  test("a model's edit reaches the template that reads it", async () => {
    const edited = APPLICATIONS["shop/models.py"].replace("grand_total", "sum");
    expect(await scannedAfter({ "shop/models.py": edited })).toContain("shop/templates/order.html");
  });
});
