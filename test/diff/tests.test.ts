import fc from "fast-check";
import { expect, test } from "vitest";
import type { FoundChange } from "../../src/diff/changes.ts";
import { startsOf } from "../../src/diff/impact.ts";
import { findTests } from "../../src/diff/tests/find-tests.ts";
import { diffOf, filesOf, graphOf } from "../support/repository.ts";
import { SEEDED } from "../support/sketch.ts";

/** Reads a project once, and gives what `diff` would say of edits to the bodies of some of its symbols. */
async function projectOf(text: string) {
  const files = filesOf(text);
  const graph = await graphOf(files);
  const side = { graph, textOf: (path: string) => files[path] };
  const nothing = { symbols: [], edges: [] };
  const differing = { base: nothing, head: nothing };
  const comparison = { base: side, head: side, changedFiles: [], differing, inHead: (id: string) => id };
  const edit = (...ids: string[]) => {
    const changes = ids.map((id): FoundChange => {
      const { kind, file, line } = graph.symbols.find((symbol) => symbol.id === id);
      return { id, kind, file, line, change: "modified", test: false, spreads: true };
    });
    return findTests(comparison, changes, startsOf(comparison, changes), []);
  };
  return { graph, edit };
}

const djangoTest = (name: string, body: string) => `
  === shop/tests/test_${name}.py
  from django.test import TestCase
  from django.template import Template
  from django.urls import reverse
  from shop.tests.base import Base
  class Test(Base):
    ${body}`;

const DJANGO = `
  === requirements.txt
  django
  === manage.py
  import os
  os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shop.settings")
  === shop/__init__.py
  === shop/settings.py
  INSTALLED_APPS = ["shop"]
  ROOT_URLCONF = "shop.urls"
  MIDDLEWARE = ["shop.middleware.Timing"]
  === shop/middleware.py
  class Timing:
    def __call__(self, request): return self.next(request)
  === shop/urls.py
  from django.urls import path
  from shop import views
  urlpatterns = [
    path("cart/", views.cart, name="cart"),
    path("pay/", views.pay, name="pay"),
    path("thanks/", views.thanks, name="thanks"),
    path("orders/", views.Orders.as_view(), name="orders"),
    path("secret/", views.secret, name="secret"),
  ]
  === shop/views.py
  from django.shortcuts import redirect, render
  from django.views import View
  def cart(request): return render(request, "shop/cart.html")
  def pay(request): return redirect("thanks")
  def thanks(request): return 1
  def secret(request): return 1
  class Scoped:
    def get_queryset(self): return 1
  class Orders(Scoped, View):
    def post(self, request): return 1
  === shop/templates/shop/cart.html
  {% load money %}{{ total|euros }}
  === shop/templatetags/__init__.py
  === shop/templatetags/money.py
  from django import template
  register = template.Library()
  @register.filter
  def euros(value): return value
  === shop/tax.py
  def rate(): return 1
  === shop/tests/__init__.py
  === shop/tests/base.py
  from django.test import TestCase
  class Base(TestCase):
    def fetch(self, url): return self.client.get(url)
  === shop/tests/test_tax.py
  from shop.tax import rate
  def test_rate(): rate()${djangoTest("cart", `def test_it(self): self.fetch(reverse("cart"))`)}${djangoTest(
    "pay",
    `def test_it(self): self.client.post(reverse("pay"))`,
  )}${djangoTest(
    "orders",
    `def url(self): return reverse("orders")
    def test_it(self): self.client.post(self.url())`,
  )}${djangoTest("anywhere", "def test_it(self): self.client.get(reverse(self.name))")}${djangoTest(
    "markup",
    `def test_it(self): Template("{% include 'shop/cart.html' %}")`,
  )}
`;
const namesOf = ({ tests }) => tests.map((path: string) => /test_(\w+)/.exec(path)[1]).join(" ");

test("in an application, the list grows by what the framework may run, and no further", async () => {
  const { edit } = await projectOf(DJANGO);
  const EVERY = "anywhere cart markup orders pay tax";
  const expected = {
    "tax.py#rate": "tax",
    "middleware.py#Timing.__call__": EVERY,
    "views.py#cart": "anywhere cart",
    "views.py#thanks": "anywhere pay",
    "views.py#Orders.post": "anywhere orders",
    "views.py#Scoped.get_queryset": "anywhere orders",
    "templatetags/money.py#euros": "anywhere cart markup",
  };
  const ids = Object.keys(expected);
  expect(Object.fromEntries(ids.map((id) => [id, namesOf(edit(`shop/${id}`))]))).toEqual(expected);
  expect(ids.filter((id) => edit(`shop/${id}`).testsComplete)).toEqual(["tax.py#rate"]);
  expect(edit("shop/views.py#cart").testReasons[0].file).toBe("shop/tests/test_cart.py");
  expect(edit("shop/views.py#secret", "shop/views.py#Orders.post").untested).toEqual(["shop/views.py#secret"]);
});

test("a second change never takes a test off the list", async () => {
  const { graph, edit } = await projectOf(DJANGO);
  const ids = graph.symbols.flatMap(({ id, file }) => (file.includes("/tests/") ? [] : id));
  fc.assert(
    fc.property(fc.subarray(ids, { minLength: 2, maxLength: 3 }), (edited) => {
      const { tests, testReasons } = edit(...edited);
      expect(tests).toEqual(expect.arrayContaining(edited.flatMap((id) => edit(id).tests)));
      expect(testReasons.map(({ file }) => file).sort()).toEqual(tests);
    }),
    SEEDED,
  );
});

test("starting an application tests none of its handlers", async () => {
  const { edit } = await projectOf(`
    === package.json
    { "dependencies": { "express": "5", "supertest": "7" } }
    === app.js
    import express from "express";
    export function list(req, res) {}
    export function remove(req, res) {}
    export function makeApp() {
      const app = express();
      app.get("/notes", list);
      app.delete("/notes", remove);
      return app;
    }
    === list.test.js
    import request from "supertest";
    import { makeApp } from "./app.js";
    test("lists", () => request(makeApp()).get("/notes"));
  `);
  expect(edit("app.js#list", "app.js#remove").untested).toEqual(["app.js#remove"]);
  expect(edit("app.js#remove")).toMatchObject({ tests: ["list.test.js"], testsComplete: false });
});

test("a library's list is empty only where no test can load the change", async () => {
  const { edit } = await projectOf(`
    === alone.ts
    export function alone() {}
    === aliased.ts
    export function aliased() {}
    === aliased.test.ts
    import { aliased } from "~/deep/aliased";
    test("works", () => aliased());
    === torn.ts
    export function torn() {}
    === torn.test.ts
    import { torn } from "./torn" )(;
  `);
  expect(edit("alone.ts#alone")).toMatchObject({ tests: [], testsComplete: true, untested: ["alone.ts#alone"] });
  expect(edit("aliased.ts#aliased")).toMatchObject({ tests: ["aliased.test.ts"], testsComplete: false });
  expect(edit("torn.ts#torn")).toMatchObject({ tests: ["torn.test.ts"], testsComplete: false });
});

test("with no test file in sight, an empty list is not called complete", async () => {
  const { edit } = await projectOf("=== a.py\ndef f(): 1\n");
  expect(edit("a.py#f")).toMatchObject({ tests: [], testsComplete: false });
});

test("among tests that all start one app, the one about the change comes first", async () => {
  const starting = (name: string, title: string) => `
    === ${name}.test.ts
    import { app } from "./app";
    test("${title}", () => app());`;
  const { edit } = await projectOf(`
    === app.ts
    function insert() {}
    function rotate() {}
    const fromClipboard = () => insert();
    export const app = () => [fromClipboard, rotate];${starting("arrows", "draws")}${starting("clipboard", "reads")}${starting("shapes", "rotates")}
  `);
  expect(edit("app.ts#insert").testReasons[0].file).toBe("clipboard.test.ts");
  expect(edit("app.ts#rotate").testReasons[0].file).toBe("shapes.test.ts");
});

test("a file outside the graph asks for its project's tests, unless it is only for people", async () => {
  const before = { "package.json": "{}", "a.test.js": "", "b.test.js": 'read("guide.md");' };
  expect(await diffOf(before, { "yarn.lock": "x" })).toMatchObject({
    tests: ["a.test.js", "b.test.js"],
    testsComplete: false,
  });
  expect((await diffOf(before, { "guide.md": "x", "README.md": "x" })).tests).toEqual(["b.test.js"]);
});
