import { expect, test } from "vitest";
import { analyze, exportGraph, readBundle } from "../../src/index.ts";
import { checkReferences } from "../../src/views/reports/validation.ts";
import { commitAll, filesOf, graphOf, scratch, write } from "../support/repository.ts";
import { describeRelations } from "../support/services.ts";
import { SHOP_SYSTEM } from "./shop.ts";

const graded = ({ id, grounding }) => `${id} ${grounding.source}/${grounding.quality}`;

test("a system's parts are found, merged and graded", async () => {
  const graph = await graphOf(SHOP_SYSTEM);
  expect(graph.entities.filter(({ kind }) => kind !== "env").map(graded)).toEqual([
    "channel:kafka:orders.placed ast/exact",
    "datastore:broker infra/exact",
    "datastore:db infra/exact",
    "datastore:sqlite ast/exact",
    "endpoint:mailer:GET /health ast/exact",
    "endpoint:orders:DELETE /api/orders/{orderId} declared/high",
    "endpoint:orders:GET /api/orders/{id} composite/high",
    "endpoint:orders:GET /health ast/exact",
    "endpoint:orders:POST /api/orders ast/exact",
    "schema:orders:Order declared/exact",
    "service:mailer infra/exact",
    "service:orders infra/exact",
    "service:web infra/exact",
    "table:public.Orders ast/exact",
  ]);
  expect(graph.entities.find(({ name }) => name === "GET /api/orders/{id}")).toMatchObject({
    summary: "One <b>order</b>",
    technology: "Express",
    aliases: ["GET /api/orders/{orderId}"],
    grounding: { evidence: { mergedFrom: ["endpoint:orders:GET /api/orders/{orderId}"] } },
  });
  expect(
    graph.entities.filter(({ dispute, grounding }) => dispute && grounding.needsReview).map(({ name }) => name),
  ).toEqual(["DELETE /api/orders/{orderId}"]);
  expect(describeRelations(graph, "depends-on consumes has-schema").sort()).toEqual([
    "GET /api/orders/{id} has-schema Order",
    "mailer depends-on SQLite",
    "mailer depends-on broker",
    "mailer depends-on db",
    "orders depends-on broker",
    "orders depends-on db",
    "web/cart.ts#load consumes GET /api/orders/{id}",
    "web/cart.ts#place consumes POST /api/orders (unknown-base-url)",
  ]);
});

test("no value of a setting reaches the export or the bundle, and readers stamp the commit", async () => {
  const dir = write(SHOP_SYSTEM);
  const commit = commitAll(dir);
  const { contentDir, atlas } = await analyze({ dir, out: scratch(), cache: false, jobs: 1 });
  const { services } = readBundle(contentDir);
  expect(services.entities.filter(({ kind }) => kind === "env").map(({ name }) => name)).toEqual([
    "API",
    "BROKERS",
    "DATABASE_URL",
    "DB_HOST",
    "OUTBOX",
    "SMTP_PASSWORD",
  ]);
  expect(JSON.stringify(services) + [...exportGraph(await graphOf(SHOP_SYSTEM))].join()).not.toContain("hunter2");
  expect(JSON.stringify(atlas.services)).not.toContain(commit);
  expect(new Set([...services.entities, ...services.relations].map((each) => each.grounding.lastSeenCommit))).toEqual(
    new Set([commit]),
  );
  expect(atlas.reports.validation.checks.flatMap(({ failures }) => failures)).toEqual([]);
});

test("documents with CRLF and a byte order mark read the same", async () => {
  const saved = Object.entries(filesOf(SHOP_SYSTEM)).map(([path, text]) => [
    path,
    `\ufeff${text.replaceAll("\n", "\r\n")}`,
  ]);
  const [clean, windows] = [await graphOf(SHOP_SYSTEM), await graphOf(Object.fromEntries(saved))];
  expect([windows.entities, windows.relations, windows.roles]).toEqual([clean.entities, clean.relations, clean.roles]);
});

test("validation rejects an unknown role, a missing target and a span out of range", async () => {
  const graph = await graphOf(SHOP_SYSTEM);
  const [role] = graph.roles;
  const roles = [role, { ...role, role: "hero" }, { ...role, target: "gone" }, { ...role, endLine: 999 }];
  const check = checkReferences({ ...graph, roles }, [], []).find(({ name }) => name.startsWith("Each role"));
  expect(check.failures).toHaveLength(3);
});

test("a broken Compose file is named without being quoted, and the rest still counts", async () => {
  const graph = await graphOf({ ...filesOf(SHOP_SYSTEM), "compose.yaml": "services:\n  a: [hunter2\n" });
  expect(graph.warnings).toMatchObject([
    { file: "compose.yaml", message: expect.stringMatching(/^Not valid YAML(?!.*hunter2)/) },
  ]);
  expect(graph.entities.filter(({ kind }) => kind === "service").map(({ name }) => name)).toEqual([
    "mailer",
    "orders",
    "web",
  ]);
});

test("workspace packages depend on each other, and one that serves is a service", async () => {
  const graph = await graphOf(`
    === package.json
    { "workspaces": ["packages/*"] }
    === packages/api/package.json
    { "name": "@shop/api", "dependencies": { "@shop/tax": "*", "express": "5" } }
    === packages/api/app.js
    require("express")().get("/ping", () => {});
    === packages/tax/package.json
    { "name": "@shop/tax" }
    === packages/tax/index.js
    exports.rate = 1;
    `);
  expect(graph.entities.map(({ id }) => id)).toEqual([
    "endpoint:@shop/api:GET /ping",
    "package:@shop/tax",
    "service:@shop/api",
  ]);
  expect(describeRelations(graph, "depends-on")).toEqual(["@shop/api depends-on @shop/tax"]);
});

test("services that share no database keep their namesake tables apart", async () => {
  const service = (name) => ({
    [`${name}/pyproject.toml`]: `[project]\nname = "${name}"`,
    [`${name}/a.py`]: "",
    [`${name}/schema.sql`]: "CREATE TABLE users (id int);",
  });
  const tables = async (files) =>
    (await graphOf({ ...service("a"), ...service("b"), ...files })).entities
      .filter(({ kind }) => kind === "table")
      .map(({ id }) => id);
  expect(await tables({})).toEqual(["table:a:users", "table:b:users"]);
  const compose =
    "services:\n  a: { build: a, depends_on: [db] }\n  b: { build: b, depends_on: [db] }\n  db: { image: mysql }";
  expect(await tables({ "compose.yml": compose })).toEqual(["table:users"]);
});

test("a service that uses another database reads its own table of that name", async () => {
  const files = filesOf(SHOP_SYSTEM);
  const { relations } = await graphOf({
    ...files,
    "compose.yaml": files["compose.yaml"].replace('"DB_HOST=db", ', ""),
  });
  expect(relations.filter(({ kind, to }) => kind === "reads" && to.startsWith("table")).map(({ to }) => to)).toEqual([
    "table:mailer:orders",
  ]);
});

const attributes = (values) => Object.entries(values).map(([key, stringValue]) => ({ key, value: { stringValue } }));
const traced = (service, ...spans) =>
  JSON.stringify({
    resourceSpans: [{ resource: { attributes: attributes({ "service.name": service }) }, scopeSpans: [{ spans }] }],
  });

test("a trace that the config names confirms, adds and disputes", async () => {
  const server = (route) => attributes({ "http.request.method": "GET", "http.route": route, "url.query": "hunter2" });
  const files = {
    ...filesOf(SHOP_SYSTEM),
    "traces/run.jsonl": [
      traced("gateway", { traceId: "t", spanId: "1", kind: 3 }),
      traced(
        "orders",
        { traceId: "t", spanId: "2", parentSpanId: "1", kind: 2, attributes: server("/health") },
        { traceId: "t", spanId: "3", kind: "SPAN_KIND_SERVER", attributes: server("/metrics") },
        { kind: 3, attributes: attributes({ "db.collection.name": "orders", "db.operation.name": "INSERT" }) },
      ),
    ].join("\n"),
  };
  expect((await graphOf(files)).entities.map(({ id }) => id)).not.toContain("service:gateway");
  const graph = await graphOf({ ...files, "archatlas.yml": "traces: [traces/*.jsonl, missing.json]" });
  expect(graph.entities.filter(({ id }) => /gateway|orders:GET \/(health|metrics)/.test(id)).map(graded)).toEqual([
    "endpoint:orders:GET /health composite/high",
    "endpoint:orders:GET /metrics runtime/exact",
    "service:gateway runtime/exact",
  ]);
  expect(graph.entities.find(({ name }) => name === "GET /metrics").dispute).toMatch(/^A trace shows/);
  expect(describeRelations(graph, "consumes writes").filter((line) => !line.startsWith("web"))).toEqual([
    "gateway consumes GET /health",
    "orders writes public.Orders",
  ]);
  expect(graph.warnings.map(({ message }) => message)).toEqual(['The traces pattern "missing.json" matches no file.']);
  expect(JSON.stringify(graph)).not.toContain("hunter2");
});

test("an export is narrowed by grounding, and keeps both ends of each edge", async () => {
  const graph = await graphOf(SHOP_SYSTEM);
  const facts = (filter) =>
    [...exportGraph(graph, "jsonl", filter)]
      .map((line) => JSON.parse(line))
      .filter(({ type }) => type === "entity" || type === "edge")
      .map(({ kind, name, from }) => `${kind} ${name ?? from}`);
  expect(facts({ extractor: "fetch/request" })).toEqual([
    "endpoint GET /api/orders/{id}",
    "endpoint POST /api/orders",
    "consumes web/cart.ts#load",
    "consumes web/cart.ts#place",
  ]);
  expect(facts({ extractor: "fetch", qualityAtLeast: "exact" })).toHaveLength(2);
  expect(facts({ source: "runtime" })).toEqual([]);
});
