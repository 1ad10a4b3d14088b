import fc from "fast-check";
import { expect, test } from "vitest";
import { groundedIn } from "../../src/model/grounding.ts";
import { drawDataModel } from "../../src/views/services/table-areas.ts";
import { findTableUses } from "../../src/views/services/uses.ts";
import { graphOf } from "../support/repository.ts";

test("each table with a relation is in one area, and each relation is drawn or counted as left out", () => {
  const grounding = groundedIn("ast", "test@v1");
  const pair = fc.tuple(fc.nat(29), fc.nat(29)).map(([from, to]) => [from, Math.floor(to ** 2 / 30)]);
  fc.assert(
    fc.property(fc.uniqueArray(pair, { selector: String, maxLength: 50, size: "max" }), (pairs) => {
      const relations = pairs
        .filter(([from, to]) => from !== to)
        .map(([from, to]) => ({ kind: "refers-to", from: `t${from}`, to: `t${to}`, grounding }));
      const entities = Array.from({ length: 30 }, (_, at) => ({ id: `t${at}`, name: `t${at}` }));
      const { areas } = drawDataModel({ entities, relations });
      expect(areas.flatMap(({ tables }) => tables).sort()).toEqual(
        [...new Set(relations.flatMap(({ from, to }) => [from, to]))].sort(),
      );
      expect(areas.filter(({ tables }) => tables.length > 9)).toEqual([]);
      expect(areas.reduce((sum, { diagram }) => sum + diagram.edges.length + diagram.omittedEdges, 0)).toBe(
        relations.length,
      );
    }),
    { seed: 9, numRuns: 25 },
  );
});

test("an endpoint takes neither the tables of a repository's siblings, nor those of a handler that it only names", async () => {
  const graph = await graphOf(`
    === app.py
    import sqlite3
    from flask import Flask, url_for
    app = Flask(__name__)
    db = sqlite3.connect("x")
    class Store:
        def __init__(self, table): self.table = table
        def page(self): return list(db.execute(f"SELECT * FROM {self.table}"))
    class Dogs(Store):
        def page(self): return db.execute("SELECT * FROM dogs")
    def cat_store() -> Store: return Store("cats")
    @app.get("/cats")
    def cats(): return cat_store().page(), url_for("dogs")
    @app.get("/dogs")
    def dogs(): return Dogs("dogs").page()
    `);
  expect(
    findTableUses(graph).map(({ endpoint, mode, table }) => `${endpoint.split(":").at(-1)} ${mode} ${table}`),
  ).toEqual(["GET /cats reads table:cats", "GET /dogs reads table:dogs"]);
});
