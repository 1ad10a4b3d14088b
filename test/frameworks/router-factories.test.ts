import { expect, test } from "vitest";
import { routesOf } from "../support/services.ts";

test("Flask: each blueprint from a factory has its own prefix and routes, and those that the factory adds", async () => {
  expect(
    await routesOf(`
    === app.py
    from flask import Blueprint, Flask
    app = Flask(__name__)
    def section(name):
        bp = Blueprint(name, __name__, url_prefix=f"/{name}")
        @bp.get("/ping")
        def ping(): ...
        return bp
    users, orders = section("users"), section("orders")
    @users.get("/me")
    def me(): ...
    app.register_blueprint(users)
    app.register_blueprint(orders, url_prefix="/sales")
    `),
  ).toEqual([
    "GET /sales/ping -> app.py#section.ping",
    "GET /users/me -> app.py#me",
    "GET /users/ping -> app.py#section.ping",
  ]);
});

test("FastAPI: a factory gives a new router each time, unless it keeps the first", async () => {
  expect(
    await routesOf(`
    === app.py
    from functools import cache
    from fastapi import APIRouter, FastAPI
    app = FastAPI()
    def blank(): return APIRouter()
    users, orders = blank(), blank()
    @users.get("/me")
    def me(): ...
    @cache
    def kept(): return APIRouter()
    kept().add_api_route("/me", me)
    def listing(name):
        router = APIRouter()
        router.add_api_route(f"/{name}", me)
        return router
    app.include_router(users, prefix="/users")
    app.include_router(orders, prefix="/orders")
    app.include_router(kept(), prefix="/kept")
    app.include_router(listing("cats"), prefix="/v1")
    app.include_router(listing("dogs"), prefix="/v2")
    `),
  ).toEqual(["/kept/me", "/users/me", "/v1/cats", "/v2/dogs"].map((path) => `GET ${path} -> app.py#me`));
});

test("chi: routers from factories, also from those that mount them", async () => {
  expect(
    await routesOf(`
    === main.go
    package main
    import ("net/http"; "github.com/go-chi/chi/v5")
    func h(w http.ResponseWriter, r *http.Request) {}
    func base() chi.Router { r := chi.NewRouter(); r.Get("/ping", h); return r }
    func users() http.Handler { r := base(); r.Get("/me", h); return r }
    func section(r chi.Router, path string) chi.Router { s := chi.NewRouter(); r.Mount(path, s); return s }
    func admin(r chi.Router) chi.Router { s := chi.NewRouter(); r.Mount("/admin", s); return s }
    func main() {
      r, orders := chi.NewRouter(), base()
      orders.With(nil).Get("/open", h)
      r.Mount("/users", users())
      r.Mount("/orders", orders)
      section(r, "/a").Get("/1", h)
      section(r, "/b").Get("/2", h)
      admin(r).Get("/3", h)
    }
    `),
  ).toEqual(
    ["/a/1", "/admin/3", "/b/2", "/orders/open", "/orders/ping", "/users/me", "/users/ping"].map(
      (path) => `GET ${path} -> main.go#h`,
    ),
  );
});

test("Gin: a group from a factory has that call's parent and prefix", async () => {
  expect(
    await routesOf(`
    === main.go
    package main
    import "github.com/gin-gonic/gin"
    func h(c *gin.Context) {}
    func under(g *gin.RouterGroup, path string) *gin.RouterGroup { return g.Group(path) }
    func main() {
      r := gin.Default()
      under(r.Group("/v1"), "/users").GET("/me", h)
      under(r.Group("/v2"), "/orders").GET("/open", h)
    }
    `),
  ).toEqual(["GET /v1/users/me -> main.go#h", "GET /v2/orders/open -> main.go#h"]);
});
