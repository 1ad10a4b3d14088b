import fc from "fast-check";
import { expect, test } from "vitest";
import { Catalogue } from "../../src/analysis/agents/catalogue.ts";
import { findCycles } from "../../src/analysis/cycles.ts";
import { indexed } from "../../src/graph/indexed.ts";
import { MOST_AT_ONCE, ParallelWalker, tally } from "../../src/graph/parallel-walk.ts";
import { Arcs, CERTAIN, GraphWalker } from "../../src/graph/walk.ts";
import { signatureImpactOf } from "../../src/query/fallout.ts";
import { SHOP_SYSTEM } from "../frameworks/shop.ts";
import { asker, BILLING } from "../query/support.ts";
import { graphOf } from "../support/repository.ts";
import { anyGraph, atlasOf, repeat, SEEDED, sketch } from "../support/sketch.ts";

const GENERATIONS = {
  "a.py": "class A:\n    def run(self): ...\n",
  "b.py": "from a import A\nclass B(A):\n    def run(self): ...\n",
  "c.py": "from b import B\nclass C(B):\n    def run(self): ...\n",
  "go.py": "from a import A\ndef go(a: A):\n    a.run()\n",
};

test("impact, the galaxy and the module's page all find the caller of a method two bases up", async () => {
  const { dependants } = await asker(GENERATIONS).json("impact", { target: "C.run" });
  expect(dependants).toMatchObject([{ id: "go.py#go", certain: false, via: "a.py#A.run" }]);

  const atlas = atlasOf(await graphOf(GENERATIONS));
  const [c, go] = ["c.py", "go.py"].map((path) => atlas.modules.indexOf(path));
  const planet = atlas.galaxy.systems[c].planets.find(({ name }) => name === "C.run");
  expect(planet).toMatchObject({ impacted: 1, impact: [[go, c, 1, 0]] });
  expect(atlas.module("c.py").impact.dependents[0].modules).toEqual([{ file: "go.py", certain: false }]);
  expect(atlas.module("go.py").impact.dependencies[0].modules).toContainEqual({ file: "c.py", certain: false });
});

test.each([
  ["classes and hooks", BILLING],
  ["requests, messages and tables", SHOP_SYSTEM],
])("for every symbol, the galaxy lights what impact lists, and its module's page holds it: %s", async (_, files) => {
  const graph = await graphOf(files);
  const [atlas, catalogue] = [atlasOf(graph), new Catalogue(graph, () => "")];
  let lit = 0;
  for (const [star, path] of atlas.modules.entries()) {
    const onPage = atlas.module(path).impact.dependents.flatMap(({ modules }) => modules.map(({ file }) => file));
    for (const { name, impact } of atlas.galaxy.systems[star].planets) {
      const listed = signatureImpactOf(catalogue, [`${path}#${name}`]).dependents(3).impact;
      const others = [...new Set(listed.map(({ file }) => file))].filter((file) => file !== path).sort();
      expect(impact.map(([other]) => atlas.modules[other]).sort()).toEqual(others);
      expect(onPage).toEqual(expect.arrayContaining(others));
      lit += others.length;
    }
  }
  expect(lit).toBeGreaterThan(0);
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

test("the galaxy says when it did not follow all the callers of a base", () => {
  const graph = sketch(
    `${repeat(1100, (at) => `use.ts#f${at} calls base.ts#run possible`)}\nsub.ts#run calls base.ts#run`,
  );
  graph.edges.find(({ file }) => file === "sub.ts").kind = "override";
  expect(atlasOf(graph).galaxy.systems[1].planets).toMatchObject([{ impacted: 1, cut: true }]);
});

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
