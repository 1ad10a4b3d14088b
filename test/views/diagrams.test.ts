import fc from "fast-check";
import { expect, test } from "vitest";
import { drawDiagram } from "../../src/views/shared/diagrams/draw.ts";
import type { Diagram } from "../../src/views/shared/diagrams/schema.ts";
import { atlasOf, repeat, SEEDED } from "../support/sketch.ts";

type Weighted = [from: number, to: number, weight: number];

function draw(labels: string[], arrows: Weighted[]): Diagram {
  const distinct = new Map(
    arrows.filter(([from, to]) => from !== to).map((arrow) => [`${arrow[0]} ${arrow[1]}`, arrow]),
  );
  return drawDiagram(
    labels.map((label, index) => ({
      id: `${index}`,
      kind: "module",
      label,
      detail: "9 lines",
      home: false,
      importance: -index,
    })),
    [...distinct.values()].map(([from, to, weight]) => ({ from, to, weight, imports: weight, certain: true })),
  );
}

const arrowsOf = ({ edges }: Diagram): string[] =>
  edges.map(({ from, to, backward }) => `${from} ${backward ? "~>" : "->"} ${to}`).sort();

test("an implied arrow is left out and counted", () => {
  const diagram = draw(
    ["ui", "core", "db"],
    [
      [0, 1, 5],
      [1, 2, 5],
      [0, 2, 5],
    ],
  );
  expect([arrowsOf(diagram), diagram.omittedEdges]).toEqual([["0 -> 1", "1 -> 2"], 1]);
});

test("an implied arrow stays when it far outweighs the path", () => {
  expect(
    arrowsOf(
      draw(
        ["ui", "log", "db"],
        [
          [0, 1, 1],
          [1, 2, 1],
          [0, 2, 50],
        ],
      ),
    ),
  ).toContain("0 -> 2");
});

test("of two boxes that import each other, the lighter import runs backward", () => {
  expect(
    arrowsOf(
      draw(
        ["db", "ui"],
        [
          [0, 1, 2],
          [1, 0, 9],
        ],
      ),
    ),
  ).toEqual(["0 ~> 1", "1 -> 0"]);
});

test("a router's many lazy imports of its pages are drawn, and not one import that runs against them", () => {
  const atlas = atlasOf(
    `
    ${repeat(16, (n) => `router/index.ts -> pages/p${n}.ts deferred \n pages/p${n}.ts -> lib/a.ts`)}
    ${repeat(8, (n) => `lib/a.ts#f${n} calls router/paths.ts#g${n}`)}
    lib/a.ts -> router/paths.ts
    lib/b.ts
  `,
    { components: ["router", "pages", "lib"].map((name) => ({ name, paths: [name] })) },
  );
  expect(arrowsOf(atlas.overview.diagram)).toEqual(["lib ~> router", "pages -> lib", "router -> pages"]);
});

test("no arrow is drawn against a heavier one that is left out", () => {
  const anyArrows = fc.array(fc.tuple(fc.nat(7), fc.nat(7), fc.integer({ min: 1, max: 60 })), {
    maxLength: 60,
    size: "max",
  });
  const property = fc.property(anyArrows, (arrows) => {
    const weights = new Map(arrows.map(([from, to, weight]) => [`${from} ${to}`, weight]));
    const { edges } = draw([..."abcdefgh"], arrows);
    const drawn = new Set(edges.map(({ from, to }) => `${from} ${to}`));
    const misleading = edges.filter(
      ({ from, to, imports }) => (weights.get(`${to} ${from}`) ?? 0) > imports && !drawn.has(`${to} ${from}`),
    );
    expect(misleading).toEqual([]);
  });
  fc.assert(property, { ...SEEDED, numRuns: 40 });
});

test("long names that differ only in the middle stay apart", () => {
  const { nodes } = draw(
    ["create", "delete"].map((verb) => `organisation_member_${verb}_request_handler.py`),
    [],
  );
  expect(nodes.map(({ label }) => label.slice(0, 7))).toEqual(["…create", "…delete"]);
});

test("only the most important of many boxes are drawn", () => {
  const diagram = draw(Array(40).fill("module.ts"), []);
  expect(diagram.omittedNodes).toBe(22);
  expect(Math.max(...diagram.nodes.map((node) => Number(node.id)))).toBe(17);
});

const anyDiagram = fc
  .array(fc.string({ minLength: 1, maxLength: 40, size: "max" }), { minLength: 1, maxLength: 22, size: "max" })
  .chain((labels) => {
    const box = fc.nat(labels.length - 1);
    const arrows = fc.array(fc.tuple(box, box, fc.integer({ min: 1, max: 60 })), { maxLength: 200, size: "max" });
    return arrows.map((weighted) => draw(labels, weighted));
  });

test("a diagram is narrow and sparse, boxes keep apart, and arrows join their borders without crossing a box", () => {
  const property = fc.property(anyDiagram, ({ width, height, nodes, edges }) => {
    expect(width).toBeLessThanOrEqual(960);
    expect(edges.length).toBeLessThanOrEqual(2 * nodes.length + 3);
    for (const a of nodes) {
      expect(a.x >= 0 && a.y >= 0 && a.x + a.width <= width && a.y + a.height <= height).toBe(true);
      expect(nodes.filter((b) => a.y === b.y && a.x < b.x + b.width && b.x < a.x + a.width)).toEqual([a]);
    }
    for (const { from, to, path, backward } of edges) {
      const stops = [...path.matchAll(/(\d+) (\d+)(?=[CL]|$)/g)].map(([, x, y]) => ({ x: Number(x), y: Number(y) }));
      const touched = stops.flatMap(({ x, y }) =>
        nodes.filter((node) => x >= node.x && x <= node.x + node.width && y >= node.y && y <= node.y + node.height),
      );
      expect(touched.map((node) => node.id)).toEqual([from, to]);
      expect((touched[0]?.y ?? 0) > (touched[1]?.y ?? 0)).toBe(backward);
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 40, endOnFailure: true });
});

test("the arrow that is most of what one box imports and of what imports another is drawn, even against the layers", () => {
  const diagram = draw(
    ["pages", "components", "router", "lib"],
    [
      [0, 1, 42],
      [0, 2, 12],
      [0, 3, 40],
      [1, 2, 30],
      [1, 3, 160],
      [2, 0, 11],
      [2, 3, 1],
    ],
  );
  expect(arrowsOf(diagram)).toContain("2 ~> 0");
});
