import fc from "fast-check";
import { expect, test } from "vitest";
import { findCycles } from "../../src/analysis/cycles.ts";
import type { Cycle } from "../../src/analysis/schema.ts";
import type { Edge, Graph, Timing } from "../../src/model/graph.ts";
import { anyGraph, repeat, SEEDED, sketch } from "../support/sketch.ts";

const groupsOf = (text: string): string[] =>
  findCycles(sketch(text)).map(({ timing, level, members }) => `${timing} ${level}: ${members.join(" ")}`);

test("a cycle has its loop, and its cuts best first", () => {
  const [cycle] = findCycles(
    sketch(`
      a.ts -> b.ts
      b.ts -> a.ts
      b.ts -> c.ts
      c.ts -> d.ts
      d.ts -> a.ts
      a.ts -> b.ts
    `),
  );
  expect(cycle?.loop.map(({ file, line, to }) => `${file}:${line} ${to}`)).toEqual(["a.ts:1 b.ts", "b.ts:1 a.ts"]);
  expect(cycle?.cuts.map(({ file, lines, freed }) => `${file}:${lines} frees ${freed}`)).toEqual([
    "a.ts:1,2 frees 4",
    "b.ts:2 frees 2",
    "c.ts:1 frees 2",
    "d.ts:1 frees 2",
  ]);
});

test("a wider group is reported beside the load cycle in it", () => {
  expect(
    groupsOf(`
      a.ts -> b.ts
      b.ts -> a.ts
      b.ts -> c.ts deferred
      c.ts -> a.ts
      c.ts -> d.ts type
      d.ts -> a.ts
    `),
  ).toEqual(["load file: a.ts b.ts", "deferred file: a.ts b.ts c.ts", "type file: a.ts b.ts c.ts d.ts"]);
});

test("a weaker import inside a load cycle makes no second cycle", () => {
  expect(groupsOf("a.ts -> b.ts \n b.ts -> c.ts \n c.ts -> a.ts \n b.ts -> a.ts type")).toEqual([
    "load file: a.ts b.ts c.ts",
  ]);
});

test("possible imports, calls and self-imports close no cycle", () => {
  expect(groupsOf("a.ts -> b.ts \n b.ts -> a.ts possible \n b.ts#f calls a.ts#g \n a.ts -> a.ts")).toEqual([]);
});

test("where cycles between files are harmless, they are coupling between packages, tests aside", () => {
  expect(
    groupsOf(`
      api/a.go -> db/
      db/b.go -> api/
      api/a.go -> log/
      log/log.go
      log/log_test.go test
      log/log_test.go -> api/
    `),
  ).toEqual(["deferred package: api db"]);
});

test("a chain and a ring of 10,000 files are handled", () => {
  expect(groupsOf(repeat(10_000, (n) => `${n}.ts -> ${n + 1}.ts`))).toEqual([]);
  const [ring] = findCycles(sketch(repeat(10_000, (n) => `${n}.ts -> ${(n + 1) % 10_000}.ts`)));
  expect([ring?.members.length, ring?.loop.length, ring?.cuts[0]?.freed]).toEqual([10_000, 10_000, 10_000]);
});

const TIMINGS: Timing[] = ["load", "deferred", "type"];

const importsUpTo = (graph: Graph, timing: Timing): Edge[] =>
  graph.edges.filter(
    (edge) =>
      edge.kind === "import" &&
      edge.certainty === "certain" &&
      edge.from !== edge.to &&
      TIMINGS.indexOf(edge.timing ?? "load") <= TIMINGS.indexOf(timing),
  );

/** The length of the shortest path of one import or more to each file. */
function distancesFrom(start: string, imports: Edge[]): Map<string, number> {
  const distances = new Map(imports.filter(({ from }) => from === start).map(({ to }) => [to, 1]));
  for (const [file, distance] of distances) {
    for (const { from, to } of imports) if (from === file && !distances.has(to)) distances.set(to, distance + 1);
  }
  return distances;
}

function bruteForceGroups(graph: Graph, timing: Timing): string[] {
  const imports = importsUpTo(graph, timing);
  const paths = graph.files.map((file) => file.path);
  const reaches = new Map(paths.map((path) => [path, distancesFrom(path, imports)]));
  const groups = paths.map((a) => paths.filter((b) => reaches.get(a)?.has(b) && reaches.get(b)?.has(a)).join("\n"));
  return [...new Set(groups)].filter(Boolean);
}

function forEachCycle(check: (cycle: Cycle, imports: Edge[]) => void): void {
  let seen = 0;
  const property = fc.property(anyGraph(9), (graph) => {
    for (const cycle of findCycles(graph)) {
      seen++;
      check(cycle, importsUpTo(graph, cycle.timing));
    }
  });
  fc.assert(property, SEEDED);
  expect(seen).toBeGreaterThan(50);
}

test("each strongly connected group is reported once, under the strongest timing that makes it", () => {
  const property = fc.property(anyGraph(9), (graph) => {
    const expected = new Map<string, Timing>();
    for (const timing of TIMINGS.toReversed())
      for (const group of bruteForceGroups(graph, timing)) expected.set(group, timing);
    const found = findCycles(graph).map(({ members, timing }) => [members.join("\n"), timing]);
    expect(found.sort()).toEqual([...expected].sort());
  });
  fc.assert(property, SEEDED);
});

test("a loop is a real path that needs its cycle's timing, and at load time none is shorter", () => {
  forEachCycle(({ loop, members, timing }, imports) => {
    for (const [position, hop] of loop.entries()) {
      expect(imports).toContainEqual(expect.objectContaining(hop));
      expect(hop.to).toBe(loop[(position + 1) % loop.length]?.from);
    }
    expect(loop.map((hop) => hop.timing)).toContain(timing);
    const shortest = Math.min(...members.map((member) => distancesFrom(member, imports).get(member) ?? Infinity));
    if (timing === "load") expect(loop).toHaveLength(shortest);
  });
});

test("cuts free exactly what they say, and no better cut exists", () => {
  forEachCycle(({ members, cuts }, imports) => {
    const freedWithout = (isRemoved: (edge: Edge) => boolean): number => {
      const left = imports.filter((edge) => !isRemoved(edge));
      return members.filter((member) => !distancesFrom(member, left).has(member)).length;
    };
    for (const { file, to, lines, freed } of cuts) {
      expect(freed).toBe(freedWithout((edge) => edge.file === file && edge.to === to && lines.includes(edge.line)));
    }
    const best = Math.max(
      ...imports.map(({ from, to }) => freedWithout((edge) => edge.from === from && edge.to === to)),
    );
    expect(cuts[0]?.freed ?? 0).toBe(best);
  });
});
