import { expect, test } from "vitest";
import { entitiesOf, relationsOf } from "../support/services.ts";

test("environs, django-environ and decouple read variables by their whole names", async () => {
  expect(
    await entitiesOf(
      "env",
      `
      === settings.py
      import environ
      from decouple import Config, RepositoryEnv, config
      from environs import Env, env
      from options import config as lookalike
      env("PLAIN"), env.log_level("LEVEL")
      shop = Env(prefix="SHOP_")
      shop("HOST"), shop.int("PORT")
      def mail():
          with env.prefixed("MAIL_"):
              return env("SENDER")
      django = environ.Env()
      django("DEBUG"), django.db(), django.path("ROOT").path("media")
      config("KEY"), Config(RepositoryEnv(".env"))("TOKEN"), lookalike("COLOUR")
      `,
    ),
  ).toEqual(["DATABASE_URL", "DEBUG", "KEY", "LEVEL", "PLAIN", "ROOT", "SHOP_HOST", "SHOP_PORT", "TOKEN"]);
});

test("aiohttp's requests reach endpoints, and its server's `get` is none", async () => {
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

test.each([
  ["pymongo", ["MongoDB"]],
  ["mongomock", []],
])("a MongoClient from %s", async (from, stores) => {
  const files = { "db.py": `import pymongo\nfrom ${from} import MongoClient\nclient = MongoClient()\n` };
  expect(await entitiesOf("datastore", files)).toEqual(stores);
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
