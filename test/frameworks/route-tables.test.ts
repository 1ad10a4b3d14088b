import { expect, test } from "vitest";
import { routesOf } from "../support/services.ts";

test("Python: each row of a table keeps its own method, path and handler", async () => {
  expect(
    await routesOf(`
    === app.py
    from flask import Blueprint, Flask
    app, x, y = Flask(__name__), Blueprint("x", __name__), Blueprint("y", __name__)
    def a(): ...
    def b(): ...
    for method, path, view in [("GET", "/a", a), ("POST", "/b", b)]:
        app.add_url_rule(path, view_func=view, methods=[method])
    VIEWS = {"/c": a, "/d": b}
    for path, view in VIEWS.items():
        x.add_url_rule(path, view_func=view)
    for path in VIEWS:
        y.add_url_rule(path, view_func=a)
    for blueprint, prefix in ((x, "/x"), (y, "/y")):
        app.register_blueprint(blueprint, url_prefix=prefix)
    `),
  ).toEqual([
    "GET /a -> app.py#a",
    "GET /x/c -> app.py#a",
    "GET /x/d -> app.py#b",
    "GET /y/c -> app.py#a",
    "GET /y/d -> app.py#a",
    "POST /b -> app.py#b",
  ]);
});

test("Go: rows of slices and maps, and groups that are made for each row or caller", async () => {
  expect(
    await routesOf(`
    === main.go
    package main
    import "github.com/gin-gonic/gin"
    func a(c *gin.Context) {}
    func b(c *gin.Context) {}
    type Route struct { Method, Path string; Run gin.HandlerFunc }
    var routes = []Route{{"GET", "/a", a}, {Method: "POST", Path: "/b", Run: b}}
    func list(g *gin.RouterGroup, path string) { g.Group(path).GET("/all", a) }
    func main() {
      r := gin.Default()
      for _, each := range routes { r.Handle(each.Method, each.Path, each.Run) }
      for path, run := range map[string]gin.HandlerFunc{"/c": a, "/d": b} { r.Group(path).PUT("/x", run) }
      list(r.Group("/v1"), "/cats")
      list(r.Group("/v2"), "/dogs")
    }
    `),
  ).toEqual([
    "GET /a -> main.go#a",
    "GET /v1/cats/all -> main.go#a",
    "GET /v2/dogs/all -> main.go#a",
    "POST /b -> main.go#b",
    "PUT /c/x -> main.go#a",
    "PUT /d/x -> main.go#b",
  ]);
});
