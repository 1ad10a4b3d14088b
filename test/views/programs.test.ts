import fc from "fast-check";
import { expect, test } from "vitest";
import { projectNameOf } from "../../src/analysis/conventions.ts";
import { shortNamesOf } from "../../src/model/short-names.ts";
import type { Atlas } from "../../src/views/schema.ts";
import { graphOf } from "../support/repository.ts";
import { atlasOf, repeat, SEEDED } from "../support/sketch.ts";

const arrowsOf = ({ programs }: Atlas): string[] =>
  programs?.system?.diagram.edges.map(({ from, to, meaning }) => `${from} ${meaning} ${to}`).sort() ?? [];

const folder = (path: string, count: number): string => repeat(count, (n) => `${path}/m${n}.ts`);

const APP_AND_SERVER = `
  === package.json
  { "name": "notes", "dependencies": { "express": "4", "pg": "8" } }
  === server.js
  import express from "express";
  import pg from "pg";
  const pool = new pg.Pool();
  express().get("/api/notes", () => pool.query("select * from note"));
  === schema.sql
  create table note (id int);
  === web/package.json
  { "name": "web", "private": true, "dependencies": { "react-dom": "1" } }
  === web/index.html
  <script type="module" src="/src/main.js"></script>
  === web/src/main.js
  fetch("/api/notes");
  === examples/bot/package.json
  { "name": "bot", "dependencies": { "express": "4" } }
  === examples/bot/index.js
  import express from "express";
  express().get("/hook", () => {});
`;

test("the system has the programs, their store and what passes between them, and no example", async () => {
  const atlas = atlasOf(await graphOf(APP_AND_SERVER));
  const { diagram, captions = [] } = atlas.programs?.system ?? {};
  expect(diagram?.nodes.map(({ label }) => label)).toEqual(["web", "notes", "PostgreSQL"]);
  expect(captions.map(({ text }) => text).sort()).toEqual(["reads 1 table", "requests 1 endpoint"]);
  expect(atlas.programs?.all.map(({ summary }) => summary)).toEqual([
    "Requests 1 endpoint.",
    "Serves 1 endpoint and uses 1 table (note).",
  ]);
  expect(atlas.components.map(({ name, program }) => [name, program])).toEqual([
    ["notes", "notes"],
    ["web", "web"],
    ["Examples and tooling", undefined],
  ]);
});

test("the system leaves out set-up jobs and the containers of tests, and an Astro site is a web app", async () => {
  const graph = await graphOf(`
    === compose.yml
    services:
      api:
        build: api
        depends_on:
          migrate: { condition: service_completed_successfully }
          import: { condition: service_completed_successfully }
          search: { condition: service_started }
      migrate: { image: flyway }
      import: { build: import }
      search: { image: meilisearch }
    === deploy/seed.yaml
    apiVersion: batch/v1
    kind: Job
    metadata: { name: seed }
    spec: { template: { spec: { containers: [{ image: curl, args: ["http://api:80"] }] } } }
    === packages/e2e_tests/compose.yml
    services:
      api: { depends_on: [mock] }
      mock: { image: wiremock }
    === api/main.py
    pass
    === import/main.py
    pass
    === landing/package.json
    { "name": "landing", "dependencies": { "astro": "5" } }
    === landing/src/pages/prices.ts
    export const GET = () => new Response("");
  `);
  const boxes = atlasOf(graph).programs?.system?.diagram.nodes.map(({ label, detail }) => `${label}: ${detail}`);
  expect(boxes?.sort()).toEqual([
    "api: Python service",
    "import: Python service",
    "landing: Astro web app",
    "search: meilisearch",
  ]);
  expect(graph.entities.filter(({ runsOnce }) => runsOnce).map(({ name }) => name)).toEqual([
    "import",
    "migrate",
    "seed",
  ]);
});

test("a lone library has no picture of a system", () => {
  const { programs } = atlasOf(`package . dates \n ${folder("src", 3)} \n entry src/m0.ts library`);
  expect(programs).toMatchObject({ all: [{ name: "dates", kind: "library" }] });
  expect(programs?.system).toBeUndefined();
});

test("each large program is divided by itself, and namesakes say whose they are", () => {
  const parts = (root: string): string =>
    ["lib", "ui", "io"].map((name) => folder(`${root}/src/${name}x`, 10)).join("\n");
  const atlas = atlasOf(`
    package apps/shop shop \n package apps/admin admin
    ${parts("apps/shop")} \n ${parts("apps/admin")}
    apps/shop/src/uix/m0.ts -> apps/shop/src/libx/m0.ts
    apps/shop/src/uix/m0.ts -> apps/admin/src/libx/m0.ts
  `);
  const shop = atlas.programs?.all.find(({ id }) => id === "shop");
  expect(shop?.components.every((id) => id.startsWith("apps/shop/"))).toBe(true);
  expect(shop?.diagram?.edges.map(({ from, to }) => [from, to])).toEqual([["apps/shop/src/uix", "apps/shop/src/libx"]]);
  expect(atlas.components.map(({ name }) => name)).toEqual(expect.arrayContaining(["shop/uix", "admin/uix"]));
  expect(arrowsOf(atlas)).toEqual(["program:shop imports program:admin"]);
});

test("a component says where it is, and what the others take from it", () => {
  const components = ["ui", "db"].map((name) => ({ name, paths: [`src/${name}`] }));
  const calls =
    "src/ui/a.ts#f calls src/db/q.ts#save \n src/ui/b.ts#g calls src/db/q.ts#save \n src/ui/b.ts#g calls src/db/q.ts#load";
  const [, db] = atlasOf(`${calls} \n src/db/r.ts#f calls src/db/q.ts#connect`, { components }).components;
  expect(db).toMatchObject({ folder: "src/db", language: "typescript", summary: "Offers save and load." });
});

test("however many packages there are, each is a box or in a group, and the most used keeps its box", () => {
  const anyImports = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 300, size: "max" });
  const property = fc.property(fc.integer({ min: 2, max: 120 }), anyImports, (size, imports) => {
    const at = (n: number): string => `${["packages", "plugins", "adapters"][(n % size) % 3]}/p${n % size}`;
    const { programs, overview } = atlasOf(`
      ${repeat(size, (n) => `package ${at(n)} @big/p${n} \n ${at(n)}/index.ts -> ${at(0)}/index.ts`)}
      ${imports.map(([from, to]) => `${at(from)}/index.ts -> ${at(to)}/index.ts`).join("\n")}
    `);
    const { nodes = [], edges = [], groups = [], width } = programs?.system?.diagram ?? {};
    const shown = nodes.flatMap(({ id }) => groups.find((group) => group.id === id)?.members ?? id);
    expect(shown.sort()).toEqual(programs?.all.map(({ id }) => `program:${id}`).sort());
    expect(nodes.map(({ label }) => label)).toContain("@big/p0");
    expect(nodes.length).toBeLessThanOrEqual(32);
    expect(edges.length).toBeLessThanOrEqual(2 * nodes.length + 6);
    expect(width).toBeLessThanOrEqual(960);
    expect(overview.components.length).toBeLessThanOrEqual(24);
  });
  fc.assert(property, { ...SEEDED, numRuns: 8, endOnFailure: true });
});

test.each([
  ["github.com/usememos/memos", "memos"],
  ["github.com/go-chi/chi/v5", "chi"],
  ["symfony/console", "console"],
  ["excalidraw-monorepo", "excalidraw"],
  ["@shop/source", "shop"],
  ["@tanstack/query", "@tanstack/query"],
  ["Flask", "Flask"],
])("the project %s is called %s", (manifestName, name) => {
  expect(projectNameOf(manifestName)).toBe(name);
});

test.each([
  ["miniflux.app/v2", "go", "miniflux"],
  ["go.opencensus.io", "go", "opencensus"],
  ["go.uber.org/zap", "go", "zap"],
  ["socket.io", "javascript", "socket.io"],
])("%s, a project in %s, is called %s", (manifestName, family, name) => {
  expect(projectNameOf(manifestName, family)).toBe(name);
});

test("no two modules have one short name", () => {
  expect(shortNamesOf(["a/x/memo.go", "a/y/memo.go", "a/user.go", "b/index.ts"])).toEqual([
    "x/memo.go",
    "y/memo.go",
    "user.go",
    "b/index.ts",
  ]);
  const anyPath = fc
    .array(fc.constantFrom("a", "b", "index.ts"), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.join("/"));
  const property = fc.property(fc.uniqueArray(anyPath), (paths) => {
    expect(new Set(shortNamesOf(paths)).size).toBe(paths.length);
  });
  fc.assert(property, SEEDED);
});

test("databases that may each hold the same tables are one box, which names them", async () => {
  const atlas = atlasOf(
    await graphOf(`
      === package.json
      { "name": "notes", "dependencies": { "express": "4", "pg": "8", "mysql2": "3", "redis": "4" } }
      === server.js
      import express from "express";
      import mysql from "mysql2";
      import pg from "pg";
      import { createClient } from "redis";
      const [pool, other, cache] = [new pg.Pool(), mysql.createPool({}), createClient()];
      const db = new pg.Pool();
      express().get("/notes", () => db.query("select * from note"));
      express().post("/notes", () => db.query("insert into note values (1)"));
      === schema.sql
      create table note (id int);
    `),
  );
  expect(atlas.programs?.system?.diagram.nodes.map(({ label, detail }) => `${label}: ${detail}`).sort()).toEqual([
    "Database: 1 table in MySQL or PostgreSQL",
    "Redis: store",
    "notes: JavaScript server",
  ]);
  expect(arrowsOf(atlas)).toEqual([
    "program:notes depends on datastore:redis",
    "program:notes reads and writes 1 table tables",
  ]);
});

test("a container that runs several programs has no box, and each of them may need what it needs", async () => {
  const program = (name: string): string => `
      === apps/${name}/package.json
      { "name": "${name}", "private": true, "main": "index.js", "scripts": { "start": "node index.js" } }
      === apps/${name}/index.js
      console.log(1);`;
  const atlas = atlasOf(
    await graphOf(`
      === package.json
      { "name": "all", "private": true, "workspaces": ["apps/*"] }
      === Dockerfile
      FROM node
      COPY . .
      === compose.yml
      services:
        everything: { build: ., depends_on: [search] }
        search: { image: meilisearch }${program("mailer")}${program("indexer")}
    `),
  );
  expect(atlas.programs?.system?.diagram.nodes.map(({ label }) => label).sort()).toEqual([
    "indexer",
    "mailer",
    "search",
  ]);
  expect(arrowsOf(atlas)).toEqual([
    "program:indexer depends on service:search",
    "program:mailer depends on service:search",
  ]);
  expect(atlas.programs?.system?.diagram.edges.some(({ certain }) => certain)).toBe(false);
});

test("in a workspace, Home is an application's, a command is no service, and end-to-end tests are no program", async () => {
  const atlas = atlasOf(
    await graphOf(`
      === package.json
      { "name": "all", "private": true, "workspaces": ["apps/*", "packages/*"] }
      === apps/cli/package.json
      { "name": "cli", "bin": "main.js", "scripts": { "start": "node main.js" } }
      === apps/cli/main.js
      import "db";
      === packages/db/package.json
      { "name": "db", "private": true, "main": "index.js" }
      === packages/db/index.js
      import "./a.js";
      import "./b.js";
      ${repeat(50, (n) => `export const table${n} = 1;`)}
      === packages/db/a.js
      export const a = 1;
      === packages/db/b.js
      export const b = 1;
      === packages/e2e_tests/package.json
      { "name": "e2e", "main": "setup.js" }
      === packages/e2e_tests/setup.js
      import "db";
    `),
  );
  expect(atlas.programs?.all.map(({ name, kind }) => `${name}: ${kind}`)).toEqual(["cli: command", "db: library"]);
  expect(atlas.overview.home).toEqual(["apps/cli/main.js"]);
});
