import fc from "fast-check";
import { expect, test } from "vitest";
import { tablesInSql } from "../../src/frameworks/readers/sql.ts";
import { graphOf } from "../support/repository.ts";

test.each([
  ["SELECT * FROM a x, b AS y JOIN `c` ON 1 WHERE z IN (SELECT 1 FROM s.d)", "reads a, reads b, reads c, reads s.d"],
  ["insert or replace into a (x) select x from b", "writes a, reads b"],
  ["INSERT INTO a VALUES ($1) ON CONFLICT (id) DO UPDATE SET x = 1", "writes a"],
  ["INSERT INTO a VALUES (?) ON DUPLICATE KEY UPDATE x = 1", "writes a"],
  ["UPDATE [dbo].[a] SET x = 1 FROM b", "writes dbo.a, reads b"],
  ["DELETE FROM a USING b; TRUNCATE TABLE c, d", "writes a, reads b, writes c, writes d"],
  ["WITH r AS (SELECT 1 FROM a), s (x) AS (UPDATE b SET x = 1) SELECT * FROM r, s", "reads a, writes b"],
  ["SELECT EXTRACT(year FROM day), 'from b' FROM a WHERE x IS DISTINCT FROM y FOR UPDATE", "reads a"],
  ["SELECT * FROM generate_series(1, 2) /* from b */ -- from c", ""],
  ["SELECT 1 FROM information_schema.tables", ""],
  ["SELECT * FROM %s", ""],
  ["SELECT * FROM \0 JOIN a", "reads \0, reads a"],
  ["CREATE TABLE a (x int REFERENCES b ON UPDATE CASCADE)", ""],
  ["CREATE FUNCTION f() AS $$ BEGIN; DELETE FROM a; END $$", ""],
  ["SELECT \0FROM `a` LEFT JOIN b ON \0", "reads a, reads b"],
  ["\0 FROM a WHERE x", "reads a"],
  ["COPY a (x, y) FROM STDIN; COPY b (x) TO STDOUT; COPY (SELECT 1 FROM c) TO 'f'", "writes a, reads b, reads c"],
  ["please choose one from choices", ""],
])("the tables that are read and written are found in %s", (sql, expected) => {
  expect(
    tablesInSql(sql)
      .map(({ action, name }) => `${action} ${name}`)
      .join(", "),
  ).toBe(expected);
});

test.each([
  ["insert Pens ([Id]) values (@Id)", ["writes Pens"]],
  ["INSERT IGNORE pens SELECT * FROM old", ["writes pens", "reads old"]],
  ["INSERT INTO pens VALUES (1)", ["writes pens"]],
  ["Insert coin to play", []],
])("INTO may be left out: %s", (sql, tables) => {
  expect(tablesInSql(sql).map(({ action, name }) => `${action} ${name}`)).toEqual(tables);
});

test("any mixture of SQL's words is read to its end, and each name stands in the text", () => {
  const word = fc.constantFrom(
    ..."SELECT FROM WITH AS ( ) , ; ' \" $$ /* -- \n UPDATE INTO INSERT a b TABLE DROP RENAME TO".split(" "),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 30 }), (words) => {
      const sql = words.join(" ");
      for (const { name, offset } of tablesInSql(sql)) expect(sql.slice(offset).replaceAll('"', "")).toContain(name);
    }),
    { seed: 5, numRuns: 500 },
  );
});

test("SQL that reaches a wrapper by a possible call is no surer than that call", async () => {
  const { relations } = await graphOf(`
    === store.py
    import sqlite3
    db = sqlite3.connect("a")
    class Store:
        def run(self, sql): db.execute(sql)
    class Dry(Store):
        def run(self, sql): print(sql)
    def maybe(store: Store): store.run("DELETE FROM bees")
    def surely(): Store().run("DELETE FROM wasps")
  `);
  const writes = relations.filter(({ kind }) => kind === "writes");
  expect(writes.map(({ from, grounding }) => [from, grounding.evidence.fallbacksApplied])).toEqual([
    ["store.py#maybe", ["possible-link"]],
    ["store.py#surely", undefined],
  ]);
});
