import fc from "fast-check";
import { expect, test } from "vitest";
import { findJourney } from "../../../src/analysis/journeys/find.ts";
import { modulesOn } from "../../../src/analysis/journeys/schema.ts";
import { groundedIn } from "../../../src/model/grounding.ts";
import { openJourneys } from "../../../src/views/journeys/schema.ts";
import { anyCallGraph, hops } from "../../support/call-graphs.ts";
import { graphOf } from "../../support/repository.ts";
import { atlasOf, repeat, SEEDED, sketch } from "../../support/sketch.ts";

const grounding = groundedIn("ast", "test/rule@v1");

const route = (label, target) => {
  const [file] = target.split("#");
  return { role: "route", target, targetFile: file, rule: "test/route@v1", file, line: 1, endLine: 1, label };
};

function withTables(graph, uses) {
  graph.entities = uses.map(([, , name]) => ({ id: `table:${name}`, kind: "table", name, seenAt: [], grounding }));
  graph.relations = uses.map(([from, kind, name]) => {
    const [file] = from.split("#");
    return { kind, from, to: `table:${name}`, file, line: 1, codeFile: file, grounding };
  });
  return graph;
}

const flowOf = ({ journeys }, start) => journeys.flows.find((flow) => flow.start === start);
const outline = ({ calls }) =>
  calls.map(({ id, depth, repeated }) => `${"  ".repeat(depth)}${id}${repeated ? " (again)" : ""}`);

test("each candidate for Home has its own journeys", () => {
  const atlas = atlasOf(`
    entry buy.ts command
    entry sell.ts command
    buy.ts -> cart.ts
    sell.ts -> stock.ts`);
  const journeys = openJourneys(atlas.journeys);
  expect(modulesOn(journeys.fromHome("cart.ts", "buy.ts"))).toEqual(["buy.ts", "cart.ts"]);
  expect(journeys.fromHome("cart.ts", "sell.ts").complete).toBe(false);
  expect(journeys.fromHome("stock.ts", "sell.ts").complete).toBe(true);
});

test("the index holds what a single question finds", () => {
  fc.assert(
    fc.property(anyCallGraph, (graph) => {
      const atlas = atlasOf(graph, { source: "none" });
      const journeys = openJourneys(atlas.journeys);
      for (const home of atlas.overview.home) {
        for (const to of atlas.modules) {
          const { start: _, gap, ...asked } = findJourney(graph, { from: home, to });
          expect(journeys.fromHome(to, home)).toMatchObject({ ...asked, gap: gap && { frontier: gap.frontier } });
        }
      }
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

test("snippets are stored only where source is embedded", () => {
  const snippets = (source) => atlasOf("a.ts -> b.ts", { source }).journeys.steps.map(({ snippet }) => snippet);
  expect(["embed", "link", "none"].map(snippets)).toEqual([["// a.ts"], [undefined], [undefined]]);
});

test("a route is followed down to its tables, and is an entry point to what Home misses", () => {
  const graph = sketch(`
    entry main.ts app
    api.ts#list calls db.ts#load
    api.ts#list calls audit.ts#note possible
    db.ts#load calls db.ts#load2
    db.ts#load2 calls db.ts#load
    db.ts#wipe calls db.ts#load`);
  graph.roles = [route("GET /orders", "api.ts#list")];
  const atlas = atlasOf(
    withTables(graph, [
      ["db.ts#load2", "reads", "orders"],
      ["audit.ts#note", "writes", "audit"],
      ["db.ts#wipe", "writes", "decoy"],
    ]),
  );
  const journeys = openJourneys(atlas.journeys);
  const flow = flowOf(atlas, "api.ts#list");
  expect(
    flow.touches.map(({ kind, entity, certain, steps }) => [
      kind,
      entity.name,
      certain,
      hops(steps.map(journeys.step)),
    ]),
  ).toEqual([
    ["reads", "orders", true, ["api.ts#list call db.ts#load", "db.ts#load call db.ts#load2"]],
    ["writes", "audit", false, ["api.ts#list call audit.ts#note"]],
  ]);
  expect(outline(flow)).toEqual([
    "api.ts#list",
    "  db.ts#load",
    "    db.ts#load2",
    "      db.ts#load (again)",
    "  audit.ts#note",
  ]);
  expect(journeys.to("db.ts").map(({ start, complete }) => [start.id, complete])).toEqual([
    ["main.ts", false],
    ["api.ts#list", true],
  ]);
  expect(atlas.reports.coverage.unreached).toEqual(["audit.ts"]);
  expect(findJourney(graph, { from: "GET /orders", to: "db.ts#load2" }).steps).toHaveLength(2);
});

test("handlers that are written in place each have a flow, and a request leads on to its handler", async () => {
  const atlas = atlasOf(
    await graphOf(`
      === app.js
      import express from "express";
      import { load } from "./load.js";
      const app = express();
      app.get("/stock", () => load());
      app.post("/orders", () => fetch("/stock"));
      === load.js
      export function load() {}
    `),
  );
  expect(flowOf(atlas, "app.js").handlers).toEqual(["app.js#GET /stock", "app.js#POST /orders"]);
  expect(outline(flowOf(atlas, "app.js#GET /stock"))).toEqual(["app.js#GET /stock", "  load.js#load"]);
  expect(flowOf(atlas, "app.js#POST /orders").touches).toMatchObject([
    { kind: "consumes", handler: "app.js#GET /stock" },
  ]);
});

test("a call tree is bounded, and counts what it leaves out", () => {
  const atlas = atlasOf(`
    entry index.ts library 30
    ${repeat(900, (index) => `index.ts#export${index % 30} calls work.ts#job${index}`)}`);
  const { calls, omittedRoots, reach } = flowOf(atlas, "index.ts");
  const roots = calls.filter(({ depth }) => depth === 0);
  expect(calls.length).toBeLessThanOrEqual(140);
  expect(roots.length + omittedRoots).toBe(30);
  expect(calls.length - roots.length + roots.reduce((sum, { omitted }) => sum + omitted, 0)).toBe(30 * roots.length);
  expect(reach.symbols).toBe(930);
});

test("past the bound, starts are counted and not stored", () => {
  const { starts, flows, omitted } = atlasOf(repeat(160, (index) => `entry tool${index}.ts main`)).journeys;
  expect([starts.length, flows.length, omitted.starts]).toEqual([150, 150, 10]);
});

test("modules far down a chain of imports get no journey, and are counted", () => {
  const { journeys } = atlasOf(`entry m0.ts command\n${repeat(149, (n) => `m${n}.ts -> m${n + 1}.ts`)}`);
  expect([journeys.index.length, journeys.omitted.modules]).toEqual([101, 49]);
});
