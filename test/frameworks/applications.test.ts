import { expect, test } from "vitest";
import { graphOf } from "../support/repository.ts";
import { describeRelations, entitiesOf, sortedRelationsOf } from "../support/services.ts";

// These tests cover what only shows where the parts of an application meet: its services, stores and requests.

const servicesOf = async (files) =>
  (await graphOf(files)).entities
    .filter(({ kind }) => kind === "service")
    .map(({ name, folder }) => `${name} ./${folder}`);

async function requestsOf(files) {
  const graph = await graphOf(files);
  const sent = describeRelations(graph, "consumes").map((each) => each.replace(/ \(.*/, ""));
  return [...new Set(sent), ...graph.looseEnds.map(({ reason, text }) => `${reason} ${text}`)].sort();
}

const SERVER = `
=== api/package.json
{ "name": "api", "dependencies": { "express": "5" } }
=== api/server.js
import express from "express";
const app = express();
app.get("/api/pens", () => {});
app.post("/api/pens", () => {});
app.get("/api/farms/:id/pens", () => {});`;

test.each([
  ["COPY proxy /proxy", ["site ./web", "zoo ./api"]],
  ["COPY package.json .", ["api ./api", "site ./web", "zoo ./"]],
])(
  "an image with a server and a browser app runs the server, unless it copies the root project: %s",
  async (line, all) => {
    expect(
      await servicesOf(`${SERVER}
=== package.json
{ "name": "tools" }
=== compose.yml
services:
  zoo: { build: . }
=== Dockerfile
FROM node
COPY web /web
COPY api /api
${line}
=== proxy/Caddyfile
:80
=== web/package.json
{ "name": "site", "dependencies": { "vue": "3" } }
=== web/index.html
<p></p>`),
    ).toEqual(all);
  },
);

test.each([
  ["vue-router", ["zoo ./", "zoo-web ./resources/js"]],
  ["@inertiajs/vue3", ["zoo ./"]],
])("browser code in a server's project is a service if it has its own router: %s", async (dependency, all) => {
  expect(
    await servicesOf(`
=== composer.json
{ "name": "acme/zoo", "require": { "laravel/framework": "12" } }
=== routes/web.php
<?php
use Illuminate\\Support\\Facades\\Route;
Route::get('/pens', fn () => 1);
=== package.json
{ "dependencies": { "vue": "3", "${dependency}": "4" } }
=== resources/js/app.js
fetch("/pens");`),
  ).toEqual(all);
});

test("releases of one workload are one service, if their label says so", async () => {
  const workload = (name, app) => `
apiVersion: apps/v1
kind: Deployment
metadata: { name: ${name} }
spec: { template: { metadata: { labels: { app: ${app} } }, spec: { containers: [{ image: x }] } } }`;
  const all = [
    workload("pens-v1", "pens"),
    workload("pens-canary", "pens"),
    workload("feed-v2", "feed-v2"),
    workload("pens-mail", "pens"),
  ];
  expect(await entitiesOf("service", `=== a.py\npass\n=== all.yaml${all.join("\n---")}`)).toEqual([
    "feed-v2",
    "pens",
    "pens-mail",
  ]);
});

test("a YAML file of any name in a docker folder may be a Compose file", async () => {
  expect(
    await sortedRelationsOf(
      "depends-on",
      `
=== a.py
pass
=== src/docker/app.yml
services:
  zoo:
    image: zoo
    depends_on: [db]
  db:
    image: postgres
=== pipelines/app.yml
services:
  build:
    image: node
    depends_on: [db]`,
    ),
  ).toEqual(["zoo depends-on db"]);
});

const keeper = (name, settings) => `
=== ${name}/appsettings.json
${JSON.stringify(settings)}
=== ${name}/models.py
from sqlalchemy.orm import DeclarativeBase
class Base(DeclarativeBase): pass
class Animal(Base):
    __tablename__ = "animals"`;

const twoKeepers = (ours, theirs) => `
=== compose.yml
services:
  pens: { build: pens, depends_on: [db] }
  vets: { build: vets, depends_on: [db] }
  db: { image: postgres }
  logs: { image: seq }${keeper("pens", ours)}${keeper("vets", theirs)}`;

test.each([
  ["Server=db;Database=pens", "Server=db;Initial Catalog=vets;", 2],
  ["postgres://u:p@db:5432/pens", "jdbc:postgresql://db/vets?ssl=true", 2],
  ["Server=db;Database=zoo", "postgres://db/ZOO", 1],
  ["Server=db;Database=pens", "db:5432", 1],
])(
  "tables of one name on one server stay apart only if their databases' names differ: %s, %s",
  async (ours, theirs, count) => {
    expect(await entitiesOf("table", twoKeepers({ Main: ours }, { Main: theirs }))).toHaveLength(count);
  },
);

test("a service needs the containers that its own settings point at, and no value is kept", async () => {
  const graph = await graphOf(
    twoKeepers(
      { Sinks: [{ url: "http://logs:5341" }], Main: "Server=db;Database=hiddenname" },
      { AllowedOrigins: ["http://pens:80"], Title: "logs" },
    ),
  );
  expect(describeRelations(graph, "depends-on").filter((each) => !each.includes(" db"))).toEqual([
    "pens depends-on logs (configured-value)",
  ]);
  expect(JSON.stringify([graph.entities, graph.relations])).not.toContain("hiddenname");
});

test("Angular's inject gives an instance, and a request stays with its sender whoever sets its base", async () => {
  expect(
    await requestsOf(`${SERVER}
=== web/urls.ts
export class Urls {
  private prefix = "";
  setPrefix(prefix: string) { this.prefix = prefix; }
  of(path: string, part?: string) {
    if (part) return \`\${this.prefix}parts/\${part}/\${path}\`;
    return \`\${this.prefix}\${path}\`;
  }
}
=== web/pens.ts
import { HttpClient, HttpHeaders } from "@angular/common/http";
import { inject } from "@angular/core";
import { Urls } from "./urls";
export function start() { inject(Urls).setPrefix(BASE); }
export class Pens {
  private http = inject(HttpClient);
  private urls = inject(Urls);
  list() { return this.http.get(this.urls.of("api/pens")); }
  total(headers: HttpHeaders) { return headers.get("X-Total"); }
}`),
  ).toEqual(["web/pens.ts#Pens.list consumes GET /api/pens"]);
});

test("of a client's several bases, the one that fits is the request's", async () => {
  expect(
    await requestsOf(`${SERVER}
=== web/pens.js
import axios from "axios";
const client = axios.create({ baseURL: window.isApi ? "/api" : "/" });
export const add = () => client.post("/pens");
export const either = (all) => axios.get(all ? "/api/pens" : "/api/gone");`),
  ).toEqual([
    "unserved GET /api/gone",
    "web/pens.js#add consumes POST /api/pens",
    "web/pens.js#either consumes GET /api/pens",
  ]);
});

test("Refit's attributes give their methods, whatever else is opened, under the API's root", async () => {
  expect(
    await requestsOf(`${SERVER}
=== web/IPens.cs
using System.Net.Http.Json;
using Refit;
public interface IPens {
  [Get("/pens")] Task List();
  [Post("/pens")] Task Add();
}`),
  ).toEqual(["web/IPens.cs#IPens.Add consumes POST /api/pens", "web/IPens.cs#IPens.List consumes GET /api/pens"]);
});
