import fc from "fast-check";
import { expect, test } from "vitest";
import { findCycles } from "../../src/analysis/cycles.ts";
import { indexed } from "../../src/graph/indexed.ts";
import { MOST_AT_ONCE, ParallelWalker, tally } from "../../src/graph/parallel-walk.ts";
import { Arcs, CERTAIN, GraphWalker } from "../../src/graph/walk.ts";
import { anyGraph, SEEDED, sketch } from "../support/sketch.ts";

test("the index gives what a scan of the lists gives, in their order", () => {
  fc.assert(
    fc.property(anyGraph(12), (graph) => {
      const index = indexed(graph);
      for (const id of [...graph.files.map(({ path }) => path), ...graph.symbols.map((each) => each.id), "gone"]) {
        expect(index.edgesFrom(id)).toEqual(graph.edges.filter(({ from }) => from === id));
        expect(index.edgesTo(id)).toEqual(graph.edges.filter(({ to }) => to === id));
        expect(index.edgesIn(id)).toEqual(graph.edges.filter(({ file }) => file === id));
        expect(index.edgesInto(id)).toEqual(graph.edges.filter(({ toFile }) => toFile === id));
        expect(index.symbolsIn(id)).toEqual(graph.symbols.filter(({ file }) => file === id));
      }
    }),
    { ...SEEDED, numRuns: 30 },
  );
});

test("an analysis is computed once, and the index reads no list that a look-up does not need", () => {
  const graph = sketch("a.ts -> b.ts\nb.ts -> a.ts\na.ts#f calls b.ts#g");
  expect(findCycles(graph)).toBe(findCycles(graph));
  const read = new Set();
  const watched = new Proxy(graph, { get: (target, list) => read.add(list) && target[list] });
  expect(indexed(watched).symbol("a.ts#f").name).toBe("f");
  expect([...read]).toEqual(["symbols"]);
});

test("a walk through hubs, alone or beside others, finds what a plain search of all their pairs finds", () => {
  const [size, hubs, kind] = [8, 3, 2];
  const anyArc = fc.tuple(fc.nat(size + hubs - 1), fc.nat(size + hubs - 1), fc.boolean());
  fc.assert(
    fc.property(fc.array(anyArc, { maxLength: 25 }), fc.boolean(), fc.nat(4), (list, certainOnly, depth) => {
      const stepsFrom = (node) => {
        const passed = new Set([node]);
        const ends = [];
        for (const each of passed)
          for (const [from, to, certain] of list)
            if (from === each && (certain || !certainOnly)) to < size ? ends.push(to) : passed.add(to);
        return ends;
      };
      const expected = new Map([[0, 0]]);
      for (const [node, steps] of expected)
        for (const next of steps < depth ? stepsFrom(node) : []) if (!expected.has(next)) expected.set(next, steps + 1);

      const arcs = new Arcs(size, hubs, {
        from: list.map(([from]) => from),
        to: list.map(([, to]) => to),
        flags: list.map(([, , certain]) => kind | (certain ? CERTAIN : 0)),
      });
      const { count, nodes, depths } = new GraphWalker(arcs).walk([{ node: 0, first: kind, later: kind }], {
        depth,
        certainOnly,
      });
      expect(new Map([...nodes.subarray(0, count)].map((node, place) => [node, depths[place]]))).toEqual(expected);

      const starts = Array.from({ length: MOST_AT_ONCE }, (_, bit) => (MOST_AT_ONCE - 1 - bit) % size);
      for (const [before, level] of new ParallelWalker(arcs).walk(starts, depth, certainOnly).entries()) {
        const there = [...expected.keys()].filter((node) => expected.get(node) === before + 1).sort();
        expect(tally(level, 2).at(-1)).toEqual({ total: there.length, lowest: there.slice(0, 2) });
      }
    }),
    SEEDED,
  );
});
