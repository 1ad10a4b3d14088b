import { expect, test } from "vitest";
import { routesOf } from "../support/services.ts";

test("Express: only an application or a router has routes", async () => {
  expect(
    await routesOf(`
    === app.ts
    import express, { type Request } from "express";
    import cors from "cors";
    import other from "expression";
    const app = express();
    const router = express.Router();
    app.use(cors(), router);
    router.get(["/a", "/b/:id?"], [guard, show]);
    router.route("/c").all(guard).put(show);
    app.get("view engine");
    app.locals.cache.get("/cached", show);
    other().get("/other", show);
    new Map().get("/map", show);
    function guard(request: Request) { request.get("/header", show); }
    function show() {}
    `),
  ).toEqual(["GET /a -> app.ts#show", "GET /b/{id} -> app.ts#show", "PUT /c -> app.ts#show"]);
});

test("Express: routers from one factory, one base class or one table stay apart", async () => {
  expect(
    await routesOf(`
    === app.ts
    import express, { Router } from "express";
    const app = express();
    function make() { const router = Router(); router.get("/ping", show); return router; }
    const users = make(), orders = make();
    users.get("/me", show);
    orders.post("/", show);
    app.use("/users", users).use("/orders", orders);

    class Base { router = Router(); routes() { return this.router; } }
    class Cats extends Base { constructor() { super(); this.router.get("/purr", show); } }
    class Dogs extends Base { constructor() { super(); this.router.get("/bark", show); } }
    app.use("/cats", new Cats().router);
    app.use("/dogs", new Dogs().routes());

    const one = Router().get("/1", show), two = Router().get("/2", show);
    for (const { path, router } of [{ path: "/one", router: one }, { path: "/two", router: two }]) app.use(path, router);
    function show() {}
    `),
  ).toEqual(
    [
      "GET /cats/purr",
      "GET /dogs/bark",
      "GET /one/1",
      "GET /orders/ping",
      "GET /two/2",
      "GET /users/me",
      "GET /users/ping",
      "POST /orders",
    ].map((name) => `${name} -> app.ts#show`),
  );
});

test("Express: a factory's argument and a table's row go with their own route alone", async () => {
  expect(
    await routesOf(`
    === app.js
    const express = require("express");
    const app = express();
    function crud(name) { return express.Router().get(\`/\${name}\`, one); }
    app.use("/a", crud("cats")).use("/b", crud("dogs"));
    [{ path: "/1", run: one }, { path: "/2", run: two }].forEach((row) => app.get(row.path, row.run));
    app.use(require("config").get("prefix"), express.Router().get("/set", one));
    function one() {}
    function two() {}
    `),
  ).toEqual([
    "GET /1 -> app.js#one",
    "GET /2 -> app.js#two",
    "GET /a/cats -> app.js#one",
    "GET /b/dogs -> app.js#one",
    "GET /set (unknown-prefix) -> app.js#one",
  ]);
});

test("Fastify: a typed plugin that is registered twice serves twice", async () => {
  expect(
    await routesOf(`
    === app.ts
    import Fastify, { type FastifyPluginAsync } from "fastify";
    const plugin: FastifyPluginAsync = async (server) => { server.withTypeProvider().get("/x", show); };
    Fastify().register(plugin, { prefix: "/v1" }).register(plugin, { prefix: "/v2" });
    function show() {}
    `),
  ).toEqual(["GET /v1/x -> app.ts#show", "GET /v2/x -> app.ts#show"]);
});

test("Fastify: plugins get the prefixes that they are registered under", async () => {
  expect(
    await routesOf(`
    === app.js
    import Fastify from "fastify";
    import fp from "fastify-plugin";
    import users from "./users.js";
    const app = Fastify().withTypeProvider();
    app.register(async (api) => {
      api.register(users, { prefix: "/users" });
      api.register(import("./late.js"), { prefix: "/late" });
      api.register(fp(async (same) => same.get("/shared", show)), { prefix: "/ignored" });
      api.redis.get("/key", show);
    }, { prefix: "/v1" });
    app.route({ method: ["GET", "POST"], url: "/both", handler: show });
    app.put("/options", { schema: {}, handler: show });
    const lookalike = (fastify) => fastify.get("/never", show);
    function show() {}
    === users.js
    export default async function users(fastify) {
      fastify.get("/:id", { schema: {} }, one);
      more(fastify);
    }
    function more(server) { server.delete("/:id", one); }
    function one() {}
    === late.js
    export default async (fastify) => { fastify.get("/", async () => 1); };
    `),
  ).toEqual([
    "DELETE /v1/users/{id} -> users.js#one",
    "GET /both -> app.js#show",
    "GET /v1/late -> late.js#default.GET /",
    "GET /v1/shared -> app.js#show",
    "GET /v1/users/{id} -> users.js#one",
    "POST /both -> app.js#show",
    "PUT /options -> app.js#show",
  ]);
});

test("Fastify: a folder that is loaded whole gives its names as prefixes", async () => {
  const plugin = (path) => `module.exports = async function (f) { f.get("${path}", show); }; function show() {}`;
  expect(
    await routesOf(`
    === app.js
    const AutoLoad = require("@fastify/autoload");
    const path = require("node:path");
    module.exports = async function (fastify, opts) {
      fastify.register(AutoLoad, { dir: path.join(__dirname, "routes"), routeParams: true, options: { prefix: "/api" } });
    };
    === routes/root.js
    ${plugin("/")}
    === routes/users/index.js
    ${plugin("/all")}
    === routes/users/beside.js
    ${plugin("/not-loaded")}
    === routes/users/_id/posts.js
    ${plugin("/posts")}
    === routes/misc/renamed.js
    ${plugin("/x")}
    module.exports.autoPrefix = "/other";
    === lib/outside.js
    ${plugin("/outside")}
    `),
  ).toEqual([
    "GET /api -> routes/root.js#show",
    "GET /api/other/x -> routes/misc/renamed.js#show",
    "GET /api/users/all -> routes/users/index.js#show",
    "GET /api/users/{id}/posts -> routes/users/_id/posts.js#show",
  ]);
});

test("Hono: base paths, chains, sub-applications and described routes", async () => {
  expect(
    await routesOf(`
    === app.ts
    import { Hono, type Context } from "hono";
    import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
    const books = new Hono().get("/:id{[0-9]+}", show).delete(show);
    const make = () => new OpenAPIHono();
    const tasks = make().openapi(createRoute({ method: "post", path: "/tasks/{id}" }), show);
    const app = make().basePath("/api");
    app.route("/books", books).route("/v2", tasks);
    app.on(["PUT", "PATCH"], "/edit", show);
    function show(c: Context) { c.get("user"); }
    `),
  ).toEqual(
    [
      "DELETE /api/books/{id}",
      "GET /api/books/{id}",
      "PATCH /api/edit",
      "POST /api/v2/tasks/{id}",
      "PUT /api/edit",
    ].map((name) => `${name} -> app.ts#show`),
  );
});

test("Koa: prefixes by option, by call and by nesting", async () => {
  expect(
    await routesOf(`
    === app.js
    const Koa = require("koa");
    const Router = require("@koa/router");
    const mount = require("koa-mount");
    const app = new Koa(), api = new Router({ prefix: "/api" }), users = require("koa-router")(), admin = new Router();
    users.prefix("/users");
    users.get("user", "/:id", show).del("/:id", show);
    admin.post("/reset", show);
    api.use("/v1", users.routes(), users.allowedMethods());
    app.use(api.routes()).use(api.allowedMethods()).use(mount("/admin", admin.routes()));
    app.context.get("/no", show);
    function show() {}
    `),
  ).toEqual(
    ["DELETE /api/v1/users/{id}", "GET /api/v1/users/{id}", "POST /admin/reset"].map(
      (name) => `${name} -> app.js#show`,
    ),
  );
});

test("NestJS: global prefix, version, module path, class prefix and inherited methods", async () => {
  expect(
    await routesOf(`
    === main.ts
    import { Module, VersioningType } from "@nestjs/common";
    import { NestFactory, RouterModule } from "@nestjs/core";
    import { Cats, Health, Stats } from "./controllers";
    @Module({ controllers: [Stats] }) class Admin {}
    @Module({ imports: [Admin, RouterModule.register([{ path: "admin", module: Admin }])], controllers: [Cats, Health] })
    class Root {}
    async function start() {
      const app = await NestFactory.create(Root);
      app.setGlobalPrefix("api", { exclude: ["health"] });
      app.enableVersioning({ type: VersioningType.URI });
    }
    === controllers.ts
    import { Controller, Delete, Get as Read, Post, Version } from "@nestjs/common";
    import { Get } from "routing-controllers";
    class Crud { @Delete(":id") remove() {} }
    @Controller({ path: "cats", version: "1" })
    export class Cats extends Crud {
      @Read([":id", "by/:id"]) one() {}
      @Version("2") @Post() add() {}
      @Get("other") other() {}
    }
    @Controller("health") export class Health { @Read() check() {} }
    @Controller() export class Stats { @Read("stats") all() {} }
    @Controller("spare") export class Spare { @Read() all() {} }
    export class Plain { @Read("plain") all() {} }
    `),
  ).toEqual([
    "DELETE /api/v1/cats/{id} -> controllers.ts#Crud.remove",
    "GET /api/admin/stats -> controllers.ts#Stats.all",
    "GET /api/spare (never-mounted) -> controllers.ts#Spare.all",
    "GET /api/v1/cats/by/{id} -> controllers.ts#Cats.one",
    "GET /api/v1/cats/{id} -> controllers.ts#Cats.one",
    "GET /health -> controllers.ts#Health.check",
    "POST /api/v2/cats -> controllers.ts#Cats.add",
  ]);
});

test("Next.js: a file's path is its route, in a package that uses Next.js", async () => {
  expect(
    await routesOf(`
    === web/package.json
    { "dependencies": { "next": "15" } }
    === web/next.config.js
    module.exports = require("next-pwa")()({ basePath: "/shop" });
    === web/src/app/(admin)/api/posts/[id]/route.ts
    export async function GET() {}
    export const DELETE = async () => {};
    export function helper() {}
    === web/src/app/auth/[...rest]/route.ts
    import NextAuth from "next-auth";
    const handler = NextAuth({});
    export { handler as POST };
    === web/src/app/_private/route.ts
    export function GET() {}
    === web/pages/api/users/index.ts
    export default function users() {}
    === web/pages/api/shared.ts
    export const helper = 1;
    === other/package.json
    {}
    === other/app/route.ts
    export function GET() {}
    `),
  ).toEqual([
    "ANY /shop/api/users -> web/pages/api/users/index.ts#users",
    "DELETE /shop/api/posts/{id} -> web/src/app/(admin)/api/posts/[id]/route.ts#DELETE",
    "GET /shop/api/posts/{id} -> web/src/app/(admin)/api/posts/[id]/route.ts#GET",
    "POST /shop/auth/{rest} -> web/src/app/auth/[...rest]/route.ts#handler",
  ]);
});

test("Express: a setting that the application holds is no router", async () => {
  expect(
    await routesOf(`
    === app.js
    const app = require("express")();
    app.set("cache", cache).get("/yes", run);
    app.get("cache").delete("/no", run);
    function run() {}
    `),
  ).toEqual(["GET /yes -> app.js#run"]);
});

test("Fastify: each row of a table keeps its method, and a plugin is known by its declared type", async () => {
  expect(
    await routesOf(`
    === app.ts
    import Fastify, { type FastifyPluginAsync } from "fastify";
    import type { FastifyPluginAsyncZod } from "fastify-type-provider-zod";
    import type { Plugin } from "other";
    const app = Fastify();
    for (const row of [{ method: "GET", url: "/a", handler: a }, { method: "PUT", url: "/b", handler: b }]) app.route(row);
    const checked: FastifyPluginAsyncZod = async (inner) => inner.get("/c", a);
    app.register(checked, { prefix: "/v1" });
    export const spare: FastifyPluginAsync = async (inner) => inner.get("/d", a);
    export const lookalike: Plugin = async (inner) => inner.get("/no", a);
    function a() {}
    function b() {}
    `),
  ).toEqual([
    "GET /a -> app.ts#a",
    "GET /d (never-mounted) -> app.ts#a",
    "GET /v1/c -> app.ts#a",
    "PUT /b -> app.ts#b",
  ]);
});

test("with no manifest: Hono from JSR, and Next.js where a file beside the route imports it", async () => {
  expect(
    await routesOf(`
    === edge.ts
    import { Hono } from "jsr:@hono/hono";
    new Hono().get("/edge", function edge() {});
    === web/app/page.tsx
    import Link from "next/link";
    === web/app/ping/route.ts
    export function GET() {}
    === other/app/no/route.ts
    export function GET() {}
    `),
  ).toEqual(["GET /edge -> edge.ts#edge", "GET /ping -> web/app/ping/route.ts#GET"]);
});
