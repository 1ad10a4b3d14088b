import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { viewOfSystem } from "../../src/commands/system.ts";
import { buildSystem, init } from "../../src/index.ts";
import { scratch, write } from "../support/repository.ts";
import { SHOP } from "./shop.ts";
import { express, surfaceOf, surfacesOf } from "./support.ts";

const viewOf = (surfaces) => viewOfSystem({ surfaces, statuses: surfaces.map(({ name }) => ({ name })) });

test("a system has its links, its cycles, and each request followed to its end, whatever the order", async () => {
  const surfaces = await surfacesOf(SHOP);
  const view = viewOf(surfaces);
  expect(view.links.map(({ from, to, name }) => `${from} -> ${to} ${name}`)).toEqual([
    "mail -> orders placed",
    "orders -> stock GET /stock",
    "stock -> orders GET /orders/{id}",
    "web -> orders POST /orders",
  ]);
  expect(view.cycles.map(({ kind, hops }) => [kind, ...hops.map(({ from, site }) => `${from} ${site.line}`)])).toEqual([
    ["requests", "orders 5", "stock 3"],
  ]);
  const { flow } = view.repositories.flatMap(({ contracts }) => contracts).find(({ name }) => name === "POST /orders");
  expect(flow.steps.map(({ depth, receiver, contract }) => `${depth} ${receiver} ${contract.name}`)).toEqual([
    "0 stock GET /stock",
    "1 orders GET /orders/{id}",
    "0 mail placed",
  ]);
  expect(viewOf(surfaces.toReversed())).toEqual(view);
});

test("a large system falls into areas that each fit a picture and hold every member once", async () => {
  const template = JSON.stringify(
    await surfaceOf(express("SELF", 'app.get("/a", () => fetch("http://NEXT/a"));'), "SELF"),
  );
  const surfaces = Array.from({ length: 60 }, (_, at) =>
    JSON.parse(template.replaceAll("SELF", `s${at}`).replaceAll("NEXT", `s${at - (at % 6) + ((at + 1) % 6)}`)),
  );
  const { areas, diagram, cycles } = viewOf(surfaces);
  expect([diagram.nodes.length, cycles.length]).toEqual([10, 10]);
  expect(areas.map((area) => [area.diagram.nodes.length, area.diagram.edges.length])).toEqual(Array(10).fill([6, 6]));
  expect(new Set(areas.flatMap(({ members }) => members)).size).toBe(60);
});

test("a folder of surfaces is built though one is torn, and nothing is where none can be read", async () => {
  const [web, orders] = (await surfacesOf({ web: SHOP.web, orders: SHOP.orders })).map((each) => JSON.stringify(each));
  const dir = write({ "web.json": web, "orders/surface.json": orders, "stock.json": "{" });
  const { siteDir, links } = await buildSystem({ repositories: [dir], out: scratch() });
  expect(links).toHaveLength(1);
  for (const name of ["index.html", "llms.txt", "system.json"])
    expect(readFileSync(join(siteDir, name), "utf8")).toMatch(/stock.*cut short/);
  await expect(buildSystem({ repositories: [join(dir, "stock.json")], out: scratch() })).rejects.toThrow(
    "no repository could be read (stock:",
  );
});

test.each([
  [["shop"], "is not a repository"],
  [["acme/a b"], "is not a repository"],
  [["acme/a", "Acme/A"], "is there twice"],
])("init --system refuses %j", (system, words) =>
  expect(() => init({ dir: scratch(), action: "./", system })).toThrow(words),
);
