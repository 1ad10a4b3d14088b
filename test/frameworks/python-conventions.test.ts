import { expect, test } from "vitest";
import { graphOf } from "../support/repository.ts";
import { conventionsMatching, conventionsOf } from "../support/services.ts";

test("a dotted path is certain in a setting or a call that imports it, and a logger's name is nothing", async () => {
  expect(
    await conventionsMatching(
      /dotted-path|computed/,
      `
    === shop/__init__.py
    === shop/settings.py
    MIDDLEWARE = ["django.middleware.common.CommonMiddleware", "shop.web.Timing", "shop.gone.Tracing"]
    LOGGING = {"loggers": {"shop.web": {}}}
    HOST = "shop.example.com"
    === shop/web.py
    import logging
    from importlib import import_module
    log = logging.getLogger("shop.web")
    class Timing:
        def start(self): ...
    def plugin(name): return import_module(f"shop.plugins.{name}"), print("shop.plugins.tax.rate")
    === shop/plugins/__init__.py
    === shop/plugins/tax.py
    def rate(): ...
    === test_web.py
    from unittest import mock
    @mock.patch("shop.web.Timing.start")
    def test_start(start): ...
  `,
    ),
  ).toEqual([
    "shop/settings.py reference shop.gone.Tracing unresolved (python/dotted-path)",
    "shop/settings.py reference shop/web.py (python/dotted-path)",
    "shop/settings.py#MIDDLEWARE reference shop/web.py#Timing (python/dotted-path)",
    "shop/web.py import shop/plugins/tax.py? (python/computed-import)",
    "shop/web.py#plugin reference shop/plugins/tax.py#rate? (python/dotted-path)",
    "test_web.py reference shop/web.py (python/dotted-path)",
    "test_web.py#test_start reference shop/web.py#Timing.start (python/dotted-path)",
  ]);
});

test("an installed application has its parts loaded, and names its models, commands and migrations", async () => {
  expect(
    await conventionsMatching(
      /django|celery/,
      `
    === settings.py
    from celery import Celery
    INSTALLED_APPS = ["django.contrib.auth", "shop"]
    INSTALLED_APPS += ["people"]
    Celery().autodiscover_tasks(["shop"])
    === shop/__init__.py
    === shop/tasks.py
    from django.core.management import call_command
    def nightly(): call_command("prune"), call_command("migrate")
    === shop/unused.py
    === shop/models.py
    from django.db import models
    class Order(models.Model):
        buyer = models.ForeignKey("crm.Person")
        parent = models.ForeignKey("self")
    === shop/management/commands/prune.py
    class Command:
        def handle(self): ...
    === shop/migrations/0001_initial.py
    from django.db import migrations
    class Migration(migrations.Migration):
        dependencies = [("crm", "0001_initial"), ("auth", "0001_initial")]
    === people/__init__.py
    === people/apps.py
    from django.apps import AppConfig
    class People(AppConfig):
        name, label = "people", "crm"
    === people/models.py
    from django.db import models
    class Person(models.Model): ...
    === people/migrations/0001_initial.py
    === spare/__init__.py
    === spare/admin.py
  `,
    ),
  ).toEqual([
    "people/apps.py reference people/migrations/0001_initial.py (django/installed-app)",
    "people/apps.py reference people/models.py (django/installed-app)",
    "settings.py reference people/__init__.py (django/installed-app)",
    "settings.py reference people/apps.py#People (django/installed-app)",
    "settings.py reference shop/__init__.py (django/installed-app)",
    "settings.py reference shop/management/commands/prune.py (django/installed-app)",
    "settings.py reference shop/migrations/0001_initial.py (django/installed-app)",
    "settings.py reference shop/models.py (django/installed-app)",
    "settings.py reference shop/tasks.py (celery/autodiscovery)",
    "shop/migrations/0001_initial.py reference people/migrations/0001_initial.py (django/migration-dependency)",
    "shop/models.py#Order reference people/models.py#Person (django/model-name)",
    "shop/tasks.py#nightly call shop/management/commands/prune.py#Command.handle (django/command-name)",
  ]);
});

test("a framework calls the hooks in subclasses of its classes, and the receivers of a signal", async () => {
  expect(
    await conventionsOf(`
    === shop.py
    from django import forms
    from django.contrib import admin
    from django.db import models
    from django.db.models.signals import post_save
    from django.dispatch import Signal, receiver
    from rest_framework import serializers
    class Order(models.Model):
        def total(self): ...
    class OrderForm(forms.Form):
        def clean_email(self): ...
        def helper(self): ...
    class Sweeper:
        def clean_floor(self): ...
    @admin.register(Order)
    class OrderAdmin(admin.ModelAdmin):
        list_display = ["id", "total", "age"]
        def age(self, order): ...
    class OrderSerializer(serializers.Serializer):
        tax = serializers.SerializerMethodField()
        def get_tax(self, order): ...
        def get_other(self, order): ...
        def validate_code(self, code): ...
    paid = Signal()
    @receiver(post_save, sender=Order)
    def saved(): ...
    def thank(): ...
    paid.connect(thank)
  `),
  ).toEqual([
    "shop.py#Order call shop.py#saved? (django/signal)",
    "shop.py#OrderAdmin call shop.py#Order.total (django/hook)",
    "shop.py#OrderAdmin call shop.py#OrderAdmin.age (django/hook)",
    "shop.py#OrderForm call shop.py#OrderForm.clean_email (django/hook)",
    "shop.py#OrderSerializer call shop.py#OrderSerializer.get_tax (django/hook)",
    "shop.py#OrderSerializer call shop.py#OrderSerializer.validate_code (django/hook)",
    "shop.py#paid call shop.py#thank? (django/signal)",
  ]);
});

test.each([
  ["pyproject.toml", '[project.scripts]\nrun = "cli:main"\n[project.entry-points."shop.tax"]\neu = "eu"\n'],
  ["setup.cfg", "[options.entry_points]\nconsole_scripts = run = cli:main\nshop.tax =\n  eu = eu\n[other]\na = cli\n"],
  ["setup.py", 'import setuptools\nsetup(entry_points={"console_scripts": ["run=cli:main"], "shop.tax": ["eu = eu"]})'],
])("%s names scripts and plugins", async (manifest, text) => {
  const { entrySignals } = await graphOf({ [manifest]: text, "cli.py": "def main(): ...", "eu.py": "" });
  expect(entrySignals.map(({ file, reason }) => `${file} ${reason}`)).toEqual([
    'cli.py is the "run" console script',
    'eu.py is the "eu" plugin of shop.tax',
  ]);
});
