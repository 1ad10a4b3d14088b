import { expect, test } from "vitest";
import { entitiesOf, rolesOf } from "../support/services.ts";

test("commands and main guards are entries", async () => {
  expect(
    await rolesOf(
      "entry",
      `
    === cli.py
    import argparse, click, typer, bot
    @click.group()
    def cli(): ...
    @cli.command()
    def sync_all(): ...
    app = typer.Typer()
    @app.command("ls")
    def show(): ...
    @bot.command()
    def decoy(): ...
    def add(args): ...
    def parse():
        parser = argparse.ArgumentParser()
        parser.add_subparsers().add_parser("add").set_defaults(func=add)
        return parser.parse_args()
    def main(args): ...
    if __name__ == "__main__":
        main(parse())
    === shop/management/commands/prune.py
    from django.core.management.base import BaseCommand
    class Command(BaseCommand):
        def handle(self): ...
    `,
    ),
  ).toEqual([
    "cli.py#cli (cli)",
    "cli.py#sync_all (sync-all)",
    "cli.py#show (ls)",
    "cli.py#add (add)",
    "cli.py#parse",
    "cli.py",
    "cli.py#main",
    "shop/management/commands/prune.py#Command.handle (prune)",
  ]);
});

test("tests are those that pytest and unittest collect", async () => {
  expect(
    await rolesOf(
      "test",
      `
    === test_cart.py
    import pytest, unittest
    def test_total():
        def test_inner(): ...
    @pytest.fixture
    def test_data(): ...
    class TestCart:
        def test_add(self): ...
    class Helper:
        def test_nothing(self): ...
    class Old(unittest.TestCase):
        def setUp(self): ...
        def testRemove(self): ...
    === db.py
    def test_connection(): ...
    `,
    ),
  ).toEqual(["test_cart.py#test_total", "test_cart.py#TestCart.test_add", "test_cart.py#Old.testRemove"]);
});

test("Click drops a name's ending and Typer keeps it, and Typer takes a callback as an option", async () => {
  expect(
    await rolesOf(
      "entry",
      `
    === cli.py
    import bot, click, typer
    @click.command()
    def load_stock_command(): ...
    @click.command()
    def command_log(): ...
    def start(): ...
    def decoy(): ...
    app = typer.Typer(callback=start)
    @app.command()
    def send_cmd(name=typer.Option(callback=decoy)): ...
    bot.Typer(callback=decoy)
    `,
    ).then((roles) => roles.sort()),
  ).toEqual([
    "cli.py#command_log (command-log)",
    "cli.py#load_stock_command (load-stock)",
    "cli.py#send_cmd (send-cmd)",
    "cli.py#start",
  ]);
});

test("environment variables are read by name, and setting one is no read", async () => {
  expect(
    await entitiesOf(
      "env",
      `
    === config.py
    import environ as django_environ
    from os import environ, getenv
    from pydantic import BaseModel, Field
    from pydantic_settings import BaseSettings, SettingsConfigDict
    class Settings(BaseSettings):
        model_config = SettingsConfigDict(env_prefix="shop_")
        port: int = 80
        key: str = Field(alias="API_KEY")
    class Decoy(BaseModel):
        colour: str
    env = django_environ.Env()
    found = environ["A"], getenv("B"), environ.get("C").get("NO"), env("D"), env.int("E")
    environ["WRITTEN"] = "1"
    `,
    ),
  ).toEqual(["A", "API_KEY", "B", "C", "D", "E", "SHOP_PORT"]);
});

// MAIL_SENDER is read too, but where a `prefixed` block ends is not known, so nothing in it is named.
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
