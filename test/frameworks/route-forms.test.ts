import { expect, test } from "vitest";
import { fullPath, optionalSegmentsOf } from "../../src/frameworks/assemble/paths.ts";
import { entitiesOf, routesOf, sortedRelationsOf } from "../support/services.ts";

test.each([
  ["/a/:id/:from-:to", "/a/{id}/{from}-{to}"],
  ["/a/:id(\\d+)/:rest*", "/a/{id}/{rest}"],
  ["/a/<int:id>/<path>", "/a/{id}/{path}"],
  ["/a/{id:[0-9]{3}}/{slug?}/{*rest}", "/a/{id}/{slug}/{rest}"],
  ["/files/{path...}", "/files/{path}"],
  ["/files/*path", "/files/{path}"],
  ["/files/**", "/files/{*}"],
  ["/jobs/{id}:cancel", "/jobs/{id}:cancel"],
  ["/{$}", "/"],
])("the path %s is spelt %s", (written, plain) => expect(fullPath([written])).toBe(plain));

test.each([
  ["/a/:b", 0],
  ["/a/:b?/:c(\\d+)?", 2],
  ["/a/{b:int?}", 1],
  ["{page=1}", 1],
  ["/a{/:b/c}", 2],
  ["/a/{b:regex(x=y)}/c", 0],
])("%s has %i optional segments", (path, count) => expect(optionalSegmentsOf(path)).toBe(count));

test("a request may leave an optional parameter out, or come under a path base", async () => {
  expect(
    await sortedRelationsOf(
      "consumes",
      `
=== api/Api.csproj
<Project Sdk="Microsoft.NET.Sdk.Web" />
=== api/Program.cs
var app = WebApplication.CreateBuilder(args).Build();
app.UsePathBase("/farm");
app.MapGet("/hens/{page?}", () => 1);
=== web/package.json
{}
=== web/a.js
export const short = () => fetch("/hens");
export const based = () => fetch("/farm/hens/2");
export const lookalike = () => fetch("/barn/hens");`,
    ),
  ).toEqual(["web/a.js#based consumes GET /hens/{page}", "web/a.js#short consumes GET /hens/{page}"]);
});

test("a route decorator that is applied by hand has its handler", async () => {
  expect(
    await routesOf(`
=== a.py
from flask import Flask
from fastapi import FastAPI
def one(): ...
def two(): ...
Flask(__name__).route("/one")(one)
FastAPI().post("/two")(two)`),
  ).toEqual(["GET /one -> a.py#one", "POST /two -> a.py#two"]);
});

test("a rare HTTP method is kept, and does not become ANY", async () => {
  expect(
    await routesOf({
      "dav.py": `import flask\n@flask.Flask("a").route("/files", methods=["PROPFIND", "GET"])\ndef files(): ...`,
    }),
  ).toEqual(["GET /files -> dav.py#files", "PROPFIND /files -> dav.py#files"]);
});

test("Slim's routes have the prefixes of their groups", async () => {
  expect(
    await routesOf(`
=== routes.php
<?php
use Slim\\App;
use Slim\\Routing\\RouteCollectorProxy;
class Show { function __invoke() {} function all() {} }
return function (App $app, $lookalike) {
    $app->get('/one', Show::class);
    $lookalike->get('/none', Show::class);
    $app->group('/api', function (RouteCollectorProxy $group) { $group->map(['PUT'], '/all', [Show::class, 'all']); });
};`),
  ).toEqual(["GET /one -> routes.php#Show.__invoke", "PUT /api/all -> routes.php#Show.all"]);
});

test("an OpenAPI server's variables have defaults, and a path item may be a reference", async () => {
  expect(
    await entitiesOf(
      "endpoint",
      `
=== a.py
pass
=== openapi.yaml
openapi: 3.1.0
servers: [{ url: "https://{host}/{stage}", variables: { stage: { default: beta } } }]
paths:
  /own: { $ref: "#/paths/~1other", post: {} }
  /other: { get: {} }`,
    ),
  ).toEqual(["GET /beta/other", "GET /beta/own", "POST /beta/own"]);
});
