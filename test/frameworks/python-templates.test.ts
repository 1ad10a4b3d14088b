import { expect, test } from "vitest";
import { diffOf, filesOf, graphOf } from "../support/repository.ts";
import { conventionsMatching } from "../support/services.ts";

test("a file is a template by its folder or extension, and other HTML files are left out", async () => {
  const { files } = await graphOf(`
    === web/manage.py
    === web/shop/templates/shop/cart.html
    === web/mail/welcome.txt.j2
    === web/docs/page.html
    === web/tests/fixtures/templates/saved.html
    === web/deploy/chart/Chart.yaml
    === web/deploy/chart/templates/NOTES.txt
    === web/roles/db/tasks/main.yml
    === web/roles/db/templates/pg.conf.j2
    === gateway/go.mod
    === gateway/templates/index.html
  `);
  expect(files.filter(({ language }) => language === "jinja").map(({ path }) => path)).toEqual([
    "web/mail/welcome.txt.j2",
    "web/shop/templates/shop/cart.html",
  ]);
});

test("code renders a template by its name, through a wrapper, by a pattern or by a view's convention", async () => {
  expect(
    await conventionsMatching(
      / call |unresolved/,
      `
    === shop/__init__.py
    === shop/models.py
    from django.db import models
    class Order(models.Model): ...
    === shop/views.py
    from django.shortcuts import render
    from django.template.loader import render_to_string
    from django.views.generic import DetailView, ListView
    from .models import Order
    def cart(request): return render(request, "shop/cart.html")
    def gone(request): return render(request, "shop/gone.html")
    def body(name): return render_to_string(name)
    def welcome(): return body("mail/welcome.txt")
    def any_mail(kind): return render_to_string(f"mail/{kind}.txt")
    def save(): open("shop/cart.html")
    class Orders(ListView):
        model = Order
    class One(DetailView):
        model = Order
        template_name = "shop/cart.html"
    === shop/templates/shop/cart.html
    === shop/templates/shop/order_list.html
    === shop/templates/shop/order_detail.html
    === shop/templates/mail/welcome.txt
  `,
    ),
  ).toEqual([
    "shop/views.py import shop/gone.html unresolved (templates/render)",
    "shop/views.py#One call shop/templates/shop/cart.html (templates/template-name)",
    "shop/views.py#Orders call shop/templates/shop/order_list.html (django/default-template)",
    "shop/views.py#any_mail call shop/templates/mail/welcome.txt? (templates/render)",
    "shop/views.py#cart call shop/templates/shop/cart.html (templates/render)",
    "shop/views.py#welcome call shop/templates/mail/welcome.txt (templates/render)",
  ]);
});

test("a template extends and includes others, but not from a comment", async () => {
  expect(
    await conventionsMatching(
      / import /,
      `
    === app.py
    import flask
    === templates/page.html
    {%- extends "wide.html" if wide else "base.html" %}
    {% include "parts/"|add:kind|add:".html" with title="old.html" %}
    {% from './forms.html' import field %}
    {# {% include "old.html" %} #}
    {% comment %}{% include "old.html" %}{% endcomment %}
    {% verbatim %}{% include "old.html" %}{% endverbatim %}
    <script>if (a) {{ b() }</script>{% include chosen %}{% static "cart.js" %}
    === templates/base.html
    === templates/wide.html
    === templates/forms.html
    === templates/old.html
    === templates/parts/a.html
    === static/cart.js
  `,
    ),
  ).toEqual([
    "templates/page.html import static/cart.js (templates/static-file)",
    "templates/page.html import templates/base.html (templates/include)",
    "templates/page.html import templates/forms.html (templates/include)",
    "templates/page.html import templates/parts/a.html? (templates/include)",
    "templates/page.html import templates/wide.html (templates/include)",
  ]);
});

test("a tag or a filter is the one of a library that the template has loaded", async () => {
  expect(
    await conventionsMatching(
      /^\S+html call/,
      `
    === shop/models.py
    from django.db import models
    class Order(models.Model):
        def total(self): ...
    === shop/templatetags/money.py
    from django import template
    register = template.Library()
    @register.filter
    def price(value): ...
    @register.simple_tag(name="vat")
    def tax(): ...
    def cut(value): ...
    register.filter("rounded", cut)
    === shop/templatetags/other.py
    from django import template
    register = template.Library()
    @register.filter
    def price(value): ...
    @register.filter
    def loud(value): ...
    === shop/templates/a.html
    {% load money %}{% load loud from other %}{{ order.total|price|rounded:2|loud|upper }}{% vat %}
    === shop/templates/b.html
    {{ page.total|price }}
  `,
    ),
  ).toEqual([
    "shop/templates/a.html call shop/models.py#Order.total? (django/template-variable)",
    "shop/templates/a.html call shop/templatetags/money.py#cut (django/template-tag)",
    "shop/templates/a.html call shop/templatetags/money.py#price (django/template-tag)",
    "shop/templates/a.html call shop/templatetags/money.py#tax (django/template-tag)",
    "shop/templates/a.html call shop/templatetags/other.py#loud (django/template-tag)",
  ]);
});

test("a route's name has the namespaces of the lists that include it", async () => {
  expect(
    await conventionsMatching(
      /named-route/,
      `
    === urls.py
    from django.urls import include, path
    from rest_framework.routers import DefaultRouter
    from shop import views
    router = DefaultRouter()
    router.register("orders", views.Orders, basename="order")
    urlpatterns = [path("eu/", include("shop.urls", namespace="eu")), path("api/", include((router.urls, "api")))]
    === shop/urls.py
    from django.urls import path
    from . import views
    app_name = "shop"
    urlpatterns = [path("cart/", views.cart, name="cart"), path("pay/", views.Pay.as_view(), name="pay")]
    === shop/views.py
    from django.shortcuts import redirect
    from django.urls import reverse
    from django.views import View
    class Pay(View): ...
    class Orders: ...
    def cart(request): return redirect("eu:pay")
    def lost(request): return reverse("cart"), redirect("/cart/"), reverse("admin:index")
    === shop/templates/a.html
    {% url 'shop:cart' %} {% url "api:order-detail" 1 %}
  `,
    ),
  ).toEqual([
    "shop/templates/a.html reference shop/views.py#Orders (django/named-route)",
    "shop/templates/a.html reference shop/views.py#cart (django/named-route)",
    "shop/views.py#cart reference shop/views.py#Pay (django/named-route)",
    "shop/views.py#lost reference cart unresolved (django/named-route)",
  ]);
});

test("Flask and FastAPI render templates, and give them filters and routes", async () => {
  expect(
    await conventionsMatching(
      / (call|reference) /,
      `
    === shop.py
    from flask import Blueprint, render_template, url_for
    bp = Blueprint("shop", __name__)
    @bp.app_template_filter("price")
    def money(value): ...
    @bp.get("/cart")
    def cart(): return render_template("cart.html", back=url_for(".cart"))
    === api.py
    from fastapi import FastAPI
    from fastapi.templating import Jinja2Templates
    app, pages = FastAPI(), Jinja2Templates(directory="templates")
    @app.get("/")
    def home(request): return pages.TemplateResponse(request, "cart.html")
    === templates/cart.html
    {{ total|price }} {{ url_for('shop.cart') }} {{ request.url_for("home") }} {{ url_for('static', filename='a') }}
  `,
    ),
  ).toEqual([
    "api.py#home call templates/cart.html (templates/render)",
    "shop.py#cart call templates/cart.html (templates/render)",
    "templates/cart.html call shop.py#money (jinja/template-filter)",
    "templates/cart.html reference api.py#home (jinja/named-route)",
    "templates/cart.html reference shop.py#cart (jinja/named-route)",
  ]);
});

test("a router's url_path_for means its own route of that name, and else any namesake", async () => {
  const routes = (name) => `
    === ${name}.py
    from fastapi import APIRouter
    router = APIRouter()
    @router.get("/${name}")
    def get_all(): ...
    def first_page(): return router.url_path_for("get_all")`;
  const { edges } = await graphOf(`${routes("foods")}${routes("units")}
    === main.py
    from fastapi import FastAPI
    app = FastAPI()
    def anywhere(): return app.url_path_for("get_all")
  `);
  const named = edges.filter(({ rule }) => rule.startsWith("jinja/named-route"));
  expect(named.map(({ from, to, certainty }) => `${from} ${to} ${certainty}`).sort()).toEqual([
    "foods.py#first_page foods.py#get_all certain",
    "main.py#anywhere foods.py#get_all possible",
    "main.py#anywhere units.py#get_all possible",
    "units.py#first_page units.py#get_all certain",
  ]);
});

const SITE = filesOf(`
  === urls.py
  from django.urls import path
  import views
  urlpatterns = [path("cart/", views.cart, name="cart"), path("help/", views.help, name="help")]
  === views.py
  from django.shortcuts import render
  def cart(request): return render(request, "cart.html")
  def help(request): return 1
  === test_cart.py
  from django.urls import reverse
  def test_cart(client): client.get(reverse("cart"))
  === test_help.py
  from django.urls import reverse
  def test_help(client): client.get(reverse("help"))
  === templates/cart.html
  {% extends "base.html" %}
  === templates/base.html
  <a href="{% url 'help' %}">Help</a>
`);

test("a change to a template reaches the views that render it, and their tests", async () => {
  const { impact, tests } = await diffOf(SITE, { "templates/base.html": "<p>Help</p>" });
  expect(impact.map(({ id }) => id)).toEqual(expect.arrayContaining(["templates/cart.html", "views.py#cart"]));
  expect(tests).toEqual(["test_cart.py"]);
});

test("a change within a view reaches no page that only links to it", async () => {
  const { impact, tests } = await diffOf(SITE, { "views.py": SITE["views.py"].replace("return 1", "return 2") });
  expect(impact.filter(({ id }) => id.startsWith("templates/"))).toEqual([]);
  expect(tests).toEqual(["test_help.py"]);
});

test("renaming a route that a template still names is a warning", async () => {
  const { findings } = await diffOf(SITE, { "urls.py": SITE["urls.py"].replace('name="help"', 'name="faq"') });
  expect(findings.map(({ level, file }) => `${level} ${file}`)).toContain("warning templates/base.html");
});

test("removing a template that is still extended is a finding", async () => {
  const { findings } = await diffOf(SITE, { "templates/base.html": "DELETE" });
  expect(findings.map(({ rule, file }) => `${rule} ${file}`)).toEqual(["dangling-reference templates/cart.html"]);
});
