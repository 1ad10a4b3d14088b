import { expect, test } from "vitest";
import { entitiesOf, relationsOf, routesOf } from "../support/services.ts";

test("Flask: blueprints, rules and views, but no other object's `route`", async () => {
  expect(
    await routesOf(`
    === shop/__init__.py
    from flask import Flask
    from flask_restful import Api, Resource
    from . import orders
    class Ping(Resource):
        def get(self): ...
    def create_app():
        app = Flask(__name__)
        app.register_blueprint(orders.bp)
        app.register_blueprint(orders.bp, url_prefix="/old", name="old")
        app.register_blueprint(orders.items)
        Api(app, prefix="/rest").add_resource(Ping, "/ping", "/pong")
        @app.route("/", methods=("GET", "post"))
        def home(): return app.config.get("/secret")
        app.add_url_rule("/about", "about", home)
        return app
    === shop/orders.py
    import flask
    from flask.views import MethodView
    from bus import Bus
    class Section(flask.Blueprint): ...
    bp = flask.Blueprint("orders", __name__, url_prefix="/orders")
    items = Section("items", __name__, url_prefix="/items")
    @bp.get("/<int:id>")
    def show(id): ...
    class Item(MethodView):
        def get(self): ...
        def delete(self): ...
    items.add_url_rule("/%s" % "one", view_func=Item.as_view("item"))
    def register(on, paths, view):
        for path in paths: on.add_url_rule(path, view_func=view)
    register(items, ["/two"], show)
    @Bus().route("/bus")
    def decoy(): ...
    `),
  ).toEqual([
    "DELETE /items/one -> shop/orders.py#Item.delete",
    "GET / -> shop/__init__.py#create_app.home",
    "GET /about -> shop/__init__.py#create_app.home",
    "GET /items/one -> shop/orders.py#Item.get",
    "GET /items/two -> shop/orders.py#show",
    "GET /old/{id} -> shop/orders.py#show",
    "GET /orders/{id} -> shop/orders.py#show",
    "GET /rest/ping -> shop/__init__.py#Ping.get",
    "GET /rest/pong -> shop/__init__.py#Ping.get",
    "POST / -> shop/__init__.py#create_app.home",
  ]);
});

test("FastAPI: mounted applications, added routes and schemas", async () => {
  const files = `
    === main.py
    from fastapi import APIRouter, Depends, FastAPI
    from pydantic import BaseModel
    class Order(BaseModel): ...
    class Draft(BaseModel): ...
    class User(BaseModel): ...
    class Plain: ...
    class Account(BaseModel): ...
    from typing import Annotated
    Me = Annotated[Account, Depends(object)]
    app, v2 = FastAPI(), FastAPI()
    router = APIRouter(prefix="/orders")
    @router.api_route("/", methods=["PUT", "PATCH"], response_model=list[Order])
    def save(draft: Draft, plain: Plain, me: Me, user: User = Depends(object)): ...
    def find() -> Order | None: ...
    router.add_api_route("/{id:int}", find)
    v2.include_router(router)
    app.mount("/v2", v2)
    def plugin(host: FastAPI): host.add_api_route("/find", find)
    app.state.cache.get("/decoy")
    `;
  expect(await routesOf(files)).toEqual([
    "GET /find -> main.py#find",
    "GET /v2/orders/{id} -> main.py#find",
    "PATCH /v2/orders/ -> main.py#save",
    "PUT /v2/orders/ -> main.py#save",
  ]);
  expect((await relationsOf("has-schema", files)).sort()).toEqual([
    "GET /find has-schema Order",
    "GET /v2/orders/{id} has-schema Order",
    "PATCH /v2/orders/ has-schema Draft",
    "PATCH /v2/orders/ has-schema Order",
    "PUT /v2/orders/ has-schema Draft",
    "PUT /v2/orders/ has-schema Order",
  ]);
});

test("Django: patterns through every kind of include", async () => {
  expect(
    await routesOf(String.raw`
    === site/settings.py
    ROOT_URLCONF = "site.urls"
    === site/urls.py
    from django.contrib import admin
    from django.urls import include, path, re_path
    from django.views.generic import TemplateView
    from shop import views
    extra = [path("a/", views.plain)]
    extra += [path("b/", views.plain)]
    def made(): return [path("c/", views.plain)]
    class Site(admin.AdminSite):
        def get_urls(self): return [path("tasks/", views.plain)]
    urlpatterns = [
        path("made/", include(made())),
        path("admin/", admin.site.urls),
        path("auth/", include("allauth.urls")),
        path("shop/", include(("shop.urls", "shop"))),
        path("extra/", include(extra)),
        path("in/", include([path("<slug:name>", TemplateView.as_view())])),
    ]
    urlpatterns += [re_path(r"^y/(?P<year>[0-9]{4})/(\d+)\.csv/?$", views.export)]
    === shop/urls.py
    from django.contrib.auth.decorators import login_required
    from django.urls import path
    from .views import Cart
    urlpatterns = [path("cart/", login_required(Cart.as_view()))]
    === shop/views.py
    from django.views.decorators.http import require_POST
    from django.views.generic import ListView
    def plain(request): ...
    @require_POST
    def export(request): ...
    class Cart(ListView):
        def post(self, request): ...
    === spare/urls.py
    from django.urls import path
    from shop.views import plain
    urlpatterns = [path("spare/", plain)]
    === decoy.py
    from maps import path
    urlpatterns = [path("decoy/", print)]
    `),
  ).toEqual([
    "ANY /extra/a/ -> shop/views.py#plain",
    "ANY /extra/b/ -> shop/views.py#plain",
    "ANY /made/c/ -> shop/views.py#plain",
    "ANY /spare/ (never-mounted) -> shop/views.py#plain",
    "GET /in/{name} -> ?",
    "GET /shop/cart/ -> shop/views.py#Cart",
    "POST /shop/cart/ -> shop/views.py#Cart.post",
    "POST /y/{year}/{arg1}.csv -> shop/views.py#export",
  ]);
});

test("REST framework: a router serves the actions that a viewset has", async () => {
  expect(
    await routesOf(`
    === settings.py
    ROOT_URLCONF = "urls"
    === urls.py
    from django.contrib import admin
    from django.urls import include, path
    from rest_framework import generics, routers, viewsets
    from rest_framework.decorators import action, api_view
    class Users(viewsets.ReadOnlyModelViewSet):
        lookup_field = "name"
        @action(detail=True, methods=["post"], url_path="set-password")
        def password(self, request): ...
    class Tags(viewsets.ViewSet):
        def list(self, request): ...
    class Notes(generics.ListCreateAPIView): ...
    @api_view(["PUT"])
    def reset(request): ...
    api = routers.DefaultRouter()
    api.register("users", Users)
    bare = routers.SimpleRouter(trailing_slash=False)
    bare.register("tags", Tags)
    admin.site.register("decoy", Tags)
    urlpatterns = [path("api/", include(api.urls)), path("notes", Notes.as_view()), path("reset", reset), path("t", Tags.as_view({"get": "list"}))]
    urlpatterns += bare.urls
    `),
  ).toEqual([
    "GET /api/users/ -> urls.py#Users",
    "GET /api/users/{name}/ -> urls.py#Users",
    "GET /notes -> urls.py#Notes",
    "GET /t -> urls.py#Tags.list",
    "GET /tags -> urls.py#Tags.list",
    "POST /api/users/{name}/set-password/ -> urls.py#Users.password",
    "POST /notes -> urls.py#Notes",
    "PUT /reset -> urls.py#reset",
  ]);
});

test("requests and httpx reach another service's endpoints, and a response's `get` reaches none", async () => {
  expect(
    await relationsOf(
      "consumes",
      `
    === api/pyproject.toml
    [project]
    name = "api"
    === api/main.py
    from flask import Flask
    app = Flask(__name__)
    @app.route("/orders/<id>", methods=["GET", "PUT", "DELETE"])
    def order(id): ...
    === api/test_main.py
    from main import app
    def test_order(): app.test_client().get("/orders/1")
    === job/pyproject.toml
    [project]
    name = "job"
    === job/run.py
    import httpx, requests
    from urllib.parse import urljoin
    BASE = "http://api:8000/"
    def read(id): return requests.get("{}/orders/{id}".format(BASE.rstrip("/"), id=id))
    def decoy(): read(1).json().get("/orders/1")
    def drop(id):
        with requests.Session() as session: session.request("DELETE", urljoin(BASE, "orders/%d" % id))
    async def save(id):
        async with httpx.AsyncClient(base_url=BASE + "orders") as client: await client.put(f"/{id}")
    `,
    ),
  ).toEqual([
    "api/test_main.py#test_order consumes GET /orders/{id}",
    "job/run.py#read consumes GET /orders/{id}",
    "job/run.py#drop consumes DELETE /orders/{id}",
    "job/run.py#save consumes PUT /orders/{id}",
  ]);
});

test("Django: translated patterns, and the language before them", async () => {
  expect(
    await routesOf(`
    === settings.py
    ROOT_URLCONF = "urls"
    === urls.py
    from django.conf.urls.i18n import i18n_patterns
    from django.urls import path, re_path
    from django.utils.translation import gettext_lazy as _
    from words import gettext_lazy
    def page(request): ...
    urlpatterns = [path(_("help/"), page), path(gettext_lazy("decoy/"), page)]
    urlpatterns += i18n_patterns(path("news/", page), re_path("^old/$", page))
    urlpatterns += i18n_patterns(path("shop/", page), prefix_default_language=False)
    `),
  ).toEqual([
    "ANY /help/ -> urls.py#page",
    "ANY /shop/ -> urls.py#page",
    "ANY /{language}/news/ -> urls.py#page",
    "ANY /{language}/old/ -> urls.py#page",
  ]);
});

test("a request that is only built reaches no endpoint", async () => {
  expect(
    await relationsOf(
      "consumes",
      `
    === api.py
    from flask import Flask
    app = Flask(__name__)
    @app.get("/orders")
    def orders(): ...
    === job.py
    import httpx, requests
    URL = "http://localhost/orders"
    def prepared(): requests.Session().send(requests.Request("GET", URL).prepare())
    def built(client: httpx.Client): client.send(client.build_request("GET", URL))
    def decoy(): return httpx.Response(200, request=httpx.Request("GET", URL))
    `,
    ),
  ).toEqual(["job.py#prepared consumes GET /orders", "job.py#built consumes GET /orders"]);
});

test("aiohttp's requests reach endpoints, and its server's `get` is no request", async () => {
  expect(
    await relationsOf(
      "consumes",
      `
      === api.py
      from fastapi import FastAPI
      app = FastAPI()
      @app.get("/orders/{id}")
      def show(id): ...
      === client.py
      import aiohttp
      from aiohttp import web
      async def by_session():
          async with aiohttp.ClientSession("http://localhost:8000") as session:
              await session.get("/orders/1")
      async def at_once():
          async with aiohttp.request("GET", "http://localhost:8000/orders/2"): ...
      def serve(response: aiohttp.ClientResponse):
          web.get("/orders/3", serve)
          response.headers.get("/orders/4")
      `,
    ),
  ).toEqual(["client.py#by_session consumes GET /orders/{id}", "client.py#at_once consumes GET /orders/{id}"]);
});

test("REST framework's serializers are schemas, and its fields are not", async () => {
  expect(
    await entitiesOf(
      "schema",
      `
      === serializers.py
      from rest_framework import serializers
      from itsdangerous import Serializer
      class Comment(serializers.Serializer): ...
      class Order(serializers.ModelSerializer): ...
      class Colour(serializers.CharField): ...
      class Signer(Serializer): ...
      `,
    ),
  ).toEqual(["Comment", "Order"]);
});
