import { expect, test } from "vitest";
import { callsOf, graphOf } from "../support/repository.ts";
import { entitiesOf, relationsOf, rolesOf, routesOf } from "../support/services.ts";

test("a router is followed through arguments, results and chains, and once for each mount", async () => {
  expect(
    await routesOf(`
    === app.js
    const express = require("express");
    const { makeOrders } = require("./orders");
    const app = express();
    const api = express.Router().use(express.json());
    require("./users")(api);
    api.use("/orders", auth, makeOrders());
    app.use("/v1", api).use("/v2", api);
    function auth() {}
    === users.js
    module.exports = (router) => router.get("/users/:id", show);
    function show() {}
    === orders.js
    const { Router } = require("express");
    exports.makeOrders = () => {
      const router = Router();
      router.route("/").get(list).post(add);
      return router;
    };
    function list() {}
    function add() {}
    `),
  ).toEqual([
    "GET /v1/orders -> orders.js#list",
    "GET /v1/users/{id} -> users.js#show",
    "GET /v2/orders -> orders.js#list",
    "GET /v2/users/{id} -> users.js#show",
    "POST /v1/orders -> orders.js#add",
    "POST /v2/orders -> orders.js#add",
  ]);
});

test("what is not known of a path is said, and a path that is not known makes no endpoint", async () => {
  const files = `
    === app.ts
    import express, { type Router } from "express";
    const app = express();
    const [spare, tenant, admin] = [express.Router(), express.Router(), express.Router()];
    const loose: Router = express.Router();
    loose.get("/loose", handle);
    const inner = express.Router();
    inner.get("/inner", handle);
    app.use(process.argv[2] + "", inner);
    app.get((process.env.BASE ?? "/base") + "/default", handle);
    for (const name of process.argv) app.get(\`/made/\${name}\`, handle);
    function handle() {}
    `;
  expect(await routesOf(files)).toEqual([
    "GET /base/default (default-value) -> app.ts#handle",
    "GET /inner (unknown-prefix) -> app.ts#handle",
    "GET /loose (never-mounted) -> app.ts#handle",
  ]);
  expect((await graphOf(files)).looseEnds).toMatchObject([{ kind: "route", reason: "computed", text: "GET /made/{}" }]);
});

test("routers that are mounted on each other end the search", async () => {
  expect(
    await routesOf(`
    === app.js
    import express from "express";
    const app = express(), a = express.Router(), b = express.Router();
    app.use("/app", a);
    a.use("/b", b);
    b.use("/a", a);
    b.get("/x", handle);
    function handle() {}
    `),
  ).toEqual(["GET /app/b/x -> app.js#handle"]);
});

const INLINE = (before: string) => `
    === app.js
    import express from "express";
    const app = express();${before}
    app.get("/a", (req, res) => load()); other();
    export function register() {
      app.post("/a", async () => save());
      app.post("/a", async () => {});
    }
    [1].map(() => other());
    function load() {}
    function save() {}
    function other() {}
    `;

test("an inline handler is a symbol that owns its calls, and keeps its id when code moves", async () => {
  const ids = ["app.js#GET /a (GET /a)", "app.js#register.POST /a (POST /a)", "app.js#register.POST /a~2 (POST /a)"];
  expect(await rolesOf("route", INLINE(""))).toEqual(ids);
  expect(await rolesOf("route", INLINE("\n    [2].map(() => {});"))).toEqual(ids);
  expect((await callsOf(INLINE(""))).filter((call) => !call.includes("["))).toEqual([
    "app.js#GET /a -> app.js#load",
    "app.js -> app.js#other",
    "app.js#register.POST /a -> app.js#save",
    "app.js -> app.js#other",
  ]);
});

test("a handler is found through wrappers, factories and bind", async () => {
  expect(
    await routesOf(`
    === app.js
    import express from "express";
    const app = express();
    const safely = (run) => (req, res, next) => run(req, res).catch(next);
    const named = safely(async () => {});
    function list() {}
    function listing(db) { return (req, res) => db.all(); }
    class Shop { show() {} }
    const shop = new Shop();
    app.get("/wrapped", safely(list));
    app.get("/named", named);
    app.get("/made", listing(null));
    app.get("/bound", shop.show.bind(shop));
    `),
  ).toEqual([
    "GET /bound -> app.js#Shop.show",
    "GET /made -> app.js#listing",
    "GET /named -> app.js#named",
    "GET /wrapped -> app.js#list",
  ]);
});

test("a declaration that overlaps unreadable syntax gets no role", async () => {
  expect(
    await rolesOf(
      "route",
      `
    === api.py
    from fastapi import FastAPI
    app = FastAPI()
    @app.get("/sound")
    def sound():
        return 1
    @app.get("/broken")
    def broken():
        return 1 +* $ 2
    `,
    ),
  ).toEqual(["api.py#sound (GET /sound)"]);
});

const SERVER = `
    === api/main.py
    from fastapi import FastAPI
    app = FastAPI()
    @app.get("/api/users/{id}")
    def user(id): ...
    @app.get("/api/users/me")
    def me(): ...
    @app.post("/api/users")
    def add(): ...`;

test("a request through the project's own wrapper is its caller's", async () => {
  expect(
    await relationsOf(
      "consumes",
      `${SERVER}
    === web/http.ts
    const ROOT = "/api";
    export const send = (method: string, path: string) => fetch(ROOT + path, { method });
    export const get = (path: string) => send("GET", path);
    const address = (path: string) => \`\${process.env.API}/api\${path}\`;
    export const built = () => fetch(address("/users/me"));
    === web/users.ts
    import { get, send } from "./http";
    export const one = (id: number) => get(\`/users/\${id}\`);
    export const mine = () => get("/users/me?full=1");
    export const add = () => send("POST", "/users");
    export const elsewhere = () => fetch("https://example.com/api/users/me");
    `,
    ),
  ).toEqual([
    "web/http.ts#built consumes GET /api/users/me (unknown-base-url)",
    "web/users.ts#one consumes GET /api/users/{id}",
    "web/users.ts#mine consumes GET /api/users/me",
    "web/users.ts#add consumes POST /api/users",
  ]);
});

test("a request that nothing serves is an unmatched use, without its credentials and query", async () => {
  const graph = await graphOf(`${SERVER}
    === web/a.ts
    export function a(url: string) {
      fetch("https://me:hunter2@example.com/x?key=hunter2");
      fetch("/api/gone", { method: "DELETE" });
      fetch(url);
    }
    `);
  expect(graph.looseEnds.map(({ reason, text }) => `${reason} ${text}`)).toEqual([
    "outside GET example.com/x",
    "unserved DELETE /api/gone",
    "computed GET /{}",
  ]);
});

test("names are followed through constants, objects, classes and a helper's arguments", async () => {
  expect(
    await entitiesOf(
      "channel",
      `
    === names.ts
    export const PREFIX = "shop";
    export const TOPICS = { paid: \`\${PREFIX}.paid\` } as const;
    export class Names { static readonly SENT: string = "shop.sent"; }
    === bus.ts
    import { Kafka, type Producer } from "kafkajs";
    import { Names, TOPICS } from "./names";
    export class Bus {
      constructor(private readonly producer: Producer) {}
      emit(topic: string) { return this.producer.send({ topic, messages: [] }); }
    }
    export function run(bus: Bus) {
      bus.emit(TOPICS.paid);
      bus.emit(Names.SENT);
    }
    `,
    ),
  ).toEqual(["shop.paid (possible-link)", "shop.sent (possible-link)"]);
});

test("routes that differ by a trailing slash stay two, and a request takes the one that ends as it does", async () => {
  const files = `
    === api/main.py
    from fastapi import FastAPI
    app = FastAPI()
    @app.get("/ping/{code}")
    def bare(code): ...
    @app.get("/ping/{code}/")
    def slashed(code): ...
    @app.get("/api")
    def root(): ...
    === web/a.ts
    export const ping = () => fetch("/ping/1/");
    export const anything = () => fetch("/api" + location.pathname);
    `;
  expect(await routesOf(files)).toHaveLength(3);
  expect(await relationsOf("consumes", files)).toEqual(["web/a.ts#ping consumes GET /ping/{code}/"]);
});

test("a name that every subclass sets is theirs, and not the base's default", async () => {
  expect(
    await entitiesOf(
      "table",
      `
    === tokens.py
    import sqlite3
    class Tokens:
        table = "unused"
        def all(self): sqlite3.connect("x").execute(f"SELECT * FROM {self.table}")
    class Invites(Tokens):
        table = "invites"
    class Resets(Tokens):
        table = "resets"
    `,
    ),
  ).toEqual(["invites", "resets"]);
});

test("SQL on a receiver that cannot be traced counts only in a file that imports a driver, and is less sure", async () => {
  const query = (table) => `export const read = (client) => client.query("SELECT * FROM ${table}");\n`;
  const files = {
    "a.js": `import "pg";\n${query("votes")}({ query() {} }).query("SELECT * FROM own");`,
    "b.js": query("elsewhere"),
  };
  expect(await entitiesOf("table", files)).toEqual(["votes (possible-link)"]);
});
