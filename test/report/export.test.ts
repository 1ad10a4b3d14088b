import { expect, test } from "vitest";
import { findCycles } from "../../src/analysis/cycles.ts";
import type { Graph } from "../../src/model/graph.ts";
import { type ExportFormat, exportGraph } from "../../src/report/export.ts";
import { GraphBuilder, sketch } from "../support/sketch.ts";

const linesOf = (graph: Graph, format: ExportFormat): string[] => [...exportGraph(graph, findCycles(graph), format)];

const SHOP = sketch(`
  a.ts -> b.ts
  a.ts -> b.ts type
  b.ts -> a.ts
  b.ts -> c.ts possible
  c.ts -> a.ts
  a.ts#f calls c.ts#g
`);

test("jsonl lists files, symbols, edges and cycles, in that order", () => {
  const records = linesOf(SHOP, "jsonl").map((line) => JSON.parse(line));
  expect(records.map((record) => record.type[0]).join("")).toBe("fffsseeeeeec");
  expect(records[5]).toMatchObject({
    kind: "import",
    from: "a.ts",
    to: "b.ts",
    scope: "project",
    timing: "load",
    line: 1,
  });
  expect(records.at(-1)).toMatchObject({ type: "cycle", timing: "load", members: ["a.ts", "b.ts"] });
});

test("dot and mermaid draw each import once, marking load cycles and doubt", () => {
  expect(linesOf(SHOP, "dot").filter((line) => line.includes("->"))).toEqual([
    '  "a.ts" -> "b.ts" [color="#c0392b"];',
    '  "b.ts" -> "a.ts" [color="#c0392b"];',
    '  "b.ts" -> "c.ts" [style=dashed];',
    '  "c.ts" -> "a.ts";',
  ]);
  expect(linesOf(SHOP, "mermaid").map((line) => line.trim())).toEqual([
    "flowchart LR",
    'm0["a.ts"]',
    'm1["b.ts"]',
    'm2["c.ts"]',
    "m0 ==> m1",
    "m1 ==> m0",
    "m1 -.-> m2",
    "m2 --> m0",
  ]);
});

test("an imported package folder is drawn as a node", () => {
  expect(linesOf(sketch("main.go -> db/ \n db/db.go"), "dot")).toContain('  "main.go" -> "db/";');
});

test("names cannot break out of their quotes", () => {
  const builder = new GraphBuilder();
  builder.file('"]\n<b>\\.ts');
  const graph = builder.finish();
  expect(linesOf(graph, "dot")).toContain(String.raw`  "\"]\\u000a<b>\\.ts";`);
  expect(linesOf(graph, "mermaid")).toContain('  m0["#34;#93;#92;u000a#60;b#62;#92;.ts"]');
});
