import fc from "fast-check";
import { expect, test } from "vitest";
import { differingEdges } from "../../src/diff/differing.ts";
import { anyGraph, SEEDED, sketch } from "../support/sketch.ts";

const filesWith = (edges) => [...new Set(edges.map(({ file }) => file))];

test("only the files whose edges differ are compared, and shifted lines are no difference", () => {
  fc.assert(
    fc.property(anyGraph(10), fc.nat(), fc.nat(), (base, dropped, alsoDropped) => {
      const gone = [dropped, alsoDropped].flatMap((at) => base.edges[at % base.edges.length] ?? []);
      const edges = base.edges.filter((edge) => !gone.includes(edge)).map((edge) => ({ ...edge, line: edge.line + 1 }));
      const head = { ...base, edges };
      const files = filesWith(gone);
      const within = ({ edges }) => edges.filter(({ file }) => files.includes(file));
      expect(differingEdges(base, head, [])).toEqual({ base: within(base), head: within(head) });
      expect(differingEdges(head, base, [])).toEqual({ base: within(head), head: within(base) });
    }),
    SEEDED,
  );
});

test("an edge that reads the same differs where its target has another id in the head", () => {
  const graph = sketch("a.ts#f calls b.ts#init\nc.ts#g calls b.ts#other");
  expect(filesWith(differingEdges(graph, graph, ["b.ts#init"]).head)).toEqual(["a.ts"]);
});
