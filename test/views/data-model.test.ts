import fc from "fast-check";
import { expect, test } from "vitest";
import { groundedIn } from "../../src/model/grounding.ts";
import { drawDataModel } from "../../src/views/services/table-areas.ts";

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
