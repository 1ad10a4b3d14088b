import { expect, test } from "vitest";
import { categoryFinder } from "../../src/analysis/categories.ts";
import { domainFinder } from "../../src/analysis/domains.ts";
import { graphOf } from "../support/repository.ts";

const WORK = "def work():\n    pass\n";

test("a category follows from a module's roles, declarations and place, and a lookalike gets none", async () => {
  const files = {
    "app/billing.py": ["core_logic", WORK],
    "app/things.py": [
      "data_model",
      "from pydantic import BaseModel\nclass Thing(BaseModel):\n    def check(self): ...\n",
    ],
    "web/shapes.ts": ["data_model", "export interface Shape { size: number }\n"],
    "web/orders.ts": ["api_endpoint", "export function list() {}\n"],
    "web/wiring.ts": [
      "router",
      'import express from "express";\nimport { list } from "./orders.ts";\nexpress().get("/orders", list);\n',
    ],
    "src/shop/UserController.java": ["api_endpoint", "class UserController { void list() {} }\n"],
    "app/auth/tokens.py": ["auth", WORK],
    "app/author.py": ["core_logic", WORK],
    "app/settings.py": ["config", "DEBUG = True\n"],
    "app/config_parser.py": ["core_logic", WORK],
    "app/utils/text.py": ["utility", WORK],
    "app/plugins/emoji/render.py": ["extension", WORK],
    "tests/test_billing.py": ["test", WORK],
    "app/migrations/0001_first.py": ["migration", WORK],
    "app/migrations/loader.py": ["core_logic", WORK],
    "cmd/shop/run.go": ["cli", "package main\nfunc run() {}\n"],
    "docs/conf.py": ["docs", WORK],
    "app/docs/render.py": ["core_logic", WORK],
    "app/limits.py": ["constants", "MOST = 5\nLEAST = 1\n"],
    "app/signals.py": ["core_logic", "from blinker import signal\nsaved = signal('saved')\n"],
    "app/faults.rb": ["exceptions", "module Shop\n  class SoldOutError < StandardError; end\nend\n"],
    "app/__init__.py": ["init", "from app.billing import work\n"],
    "app/engine/__init__.py": ["core_logic", `${WORK}def rest():\n    pass\n`],
  };
  const graph = await graphOf(Object.fromEntries(Object.entries(files).map(([path, [, text]]) => [path, text])));
  const categoryOf = categoryFinder(graph);
  expect(Object.keys(files).map((path) => `${path} ${categoryOf(path)}`)).toEqual(
    Object.entries(files).map(([path, [category]]) => `${path} ${category}`),
  );
});

test("tags come from imports and names, and a symbol has only those of what it uses itself", async () => {
  const graph = await graphOf({
    "a.py": "import requests\ndef pull(): requests.get('x')\ndef check_password(): ...\ndef author(requests): ...\n",
    "b.ts": 'import { readFileSync } from "node:fs";\nreadFileSync("a");\n',
    "c.go": 'package c\nimport "database/sql"\n',
    "D.java": "import java.net.http.HttpClient;\nclass D {}\n",
    "E.cs": "using Microsoft.EntityFrameworkCore;\nclass E {}\n",
    "ui/f.rb": 'require "json"\n',
  });
  const domains = domainFinder(graph);
  expect(graph.files.map(({ path }) => `${path} ${domains.ofModule(path)}`)).toEqual([
    "D.java HTTP",
    "E.cs DB",
    "a.py HTTP",
    "b.ts FS",
    "c.go DB",
    "ui/f.rb UI,PARSE",
  ]);
  const inPython = graph.symbols.filter(({ file }) => file === "a.py");
  expect(Object.fromEntries(inPython.map((symbol) => [symbol.name, domains.ofSymbol(symbol)]))).toEqual({
    pull: ["HTTP"],
    check_password: ["AUTH"],
    author: [],
  });
});
