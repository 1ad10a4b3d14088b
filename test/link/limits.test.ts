import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyze } from "../../src/index.ts";
import { lines, testLimits, times } from "../support/limits.ts";
import { graphOf, scratch, write } from "../support/repository.ts";

const files = (count, make) => Object.fromEntries(times(count, make));
const FLASK = "from flask import Flask\napp = Flask(__name__)\n";
const EXPRESS = 'import express from "express";\nconst app = express();\n';
const REQUESTS = "import requests\n";

const wildcardChain = (count) => ({
  ...files(count, (n) => [`m${n}.ts`, `export * from "./m${n + 1}";`]),
  [`m${count}.ts`]: "export function far() {}",
  "main.ts": 'import { far } from "./m0";\nfar();',
});
const alternatives = (count) => ({
  "a.py": `${lines(count, (n) => `def f${n}(): ...`)}for f in [${times(count, (n) => `f${n}`)}]: f()`,
});

const WARNINGS = [
  ["100 wildcard imports in a chain", 100, 101, wildcardChain],
  [
    "2,000 wildcard imports behind one name",
    50,
    2010,
    (count) => ({
      "all.ts": lines(count, () => 'export * from "./one";'),
      "one.ts": "export function far() {}",
      "main.ts": 'import { far } from "./all";\nfar();',
    }),
  ],
  [
    "150 nested steps through types and their aliases",
    50,
    200,
    (count) => ({
      "a.ts": `function f(a: A0) { a.use(); }\n${lines(count, (n) => `type A${n} = A${n + 1};`)}class A${count} { use() {} }`,
    }),
  ],
  [
    "20 members that are each assigned to the one before",
    20,
    21,
    (count) => ({ "a.js": `const a = {};\n${lines(count, (n) => `a${".b".repeat(n + 1)} = {};`)}` }),
  ],
  [
    "100 generations of base classes",
    50,
    110,
    (count) => ({ "a.ts": `${lines(count, (n) => `class C${n} extends C${n + 1} {}`)}class C${count} {}` }),
  ],
  [
    "300 embedded types",
    50,
    310,
    (count) => ({
      "a.go": `package a\ntype All struct {\n${lines(count, (n) => `T${n}`)}}\n${lines(count, (n) => `type T${n} struct{}`)}`,
    }),
  ],
  [
    "20 bases that hand a type argument on",
    10,
    25,
    (count) => ({
      "a.ts": `class Item { use() {} }\nclass C0<T> { item: T }\n${lines(count, (n) => `class C${n + 1}<T> extends C${n}<T> {}`)}function f(c: C${count}<Item>) { c.item.use(); }`,
    }),
  ],
  [
    "8 modules that export another whole",
    5,
    12,
    (count) => ({
      ...files(count, (n) => [`m${n}.js`, `module.exports = require("./m${n + 1}");`]),
      [`m${count}.js`]: "module.exports = function far() {};",
      "main.js": 'require("./m0")();',
    }),
  ],
  [
    "1,000 modules that an entry point exports from",
    10,
    1005,
    (count) => ({
      ...files(count, (n) => [`m${n}.ts`, ""]),
      "index.ts": lines(count, (n) => `export * from "./m${n}";`),
      "package.json": '{ "name": "a", "main": "index.ts" }',
    }),
  ],
  [
    "32 items in a list, map or other expression",
    32,
    33,
    (count) => ({ "a.js": `${EXPRESS}app.get([${times(count, (n) => `"/p${n}"`)}], () => {});` }),
  ],
  [
    "2,000 characters in a string",
    1900,
    2001,
    (count) => ({ "a.py": `${REQUESTS}requests.get("/${"a".repeat(count)}")` }),
  ],
  [
    "2,000 calls that lead through nested wrappers to one place",
    5,
    50,
    (count) => ({
      "a.py": `${REQUESTS}def inner(url): requests.get(url)\ndef outer(url):\n${lines(count, () => "  inner(url)")}${lines(count, (n) => `outer("http://a.test/${n}")`)}`,
    }),
  ],
  [
    "500 calls of one wrapper",
    500,
    501,
    (count) => ({
      "a.py": `${REQUESTS}def ask(url): requests.get(url)\n${lines(count, (n) => `ask("http://a.test/${n}")`)}`,
    }),
  ],
  [
    "500 turns of the loops around a call",
    22,
    23,
    (count) => {
      const words = `%w[${times(count, (n) => `p${n}`).join(" ")}]`;
      return {
        Gemfile: 'gem "rails"',
        "config/routes.rb": `Rails.application.routes.draw do\n${words}.each do |a|\n${words}.each do |b|\nget "#{a}/#{b}", to: "x#y"\nend\nend\nend`,
      };
    },
  ],
  [
    "100 ancestors of a class that a framework may use",
    50,
    110,
    (count) => ({
      "a.py": `from django.db import models\n${lines(count, (n) => `class B${n}: ...`)}class A(${times(count, (n) => `B${n}`)}, models.Model): ...`,
    }),
  ],
];

const APPROXIMATIONS = [
  [
    "13 subclasses that may set one text",
    5,
    14,
    (count) => ({
      "a.py": `${REQUESTS}class Base:\n  url = "http://a.test/"\n  def ask(self): requests.get(self.url)\n${lines(count, (n) => `class C${n}(Base):\n  url = "http://a.test/${n}"`)}`,
    }),
  ],
  ["12 alternatives for one value", 12, 13, alternatives],
  [
    "3 overloads that type one callback",
    3,
    4,
    (count) => ({
      "a.ts": `${lines(count, (n) => `class C${n} { use() {} }`)}${lines(count, (n) => `declare function on(f: (c: C${n}) => void): void;`)}on((c) => c.use());`,
    }),
  ],
  [
    "4 nested calls that an argument is followed through",
    4,
    5,
    (count) => ({
      "a.py": `${REQUESTS}def f0(x): return x\n${lines(count - 1, (n) => `def f${n + 1}(x): return f${n}(x)`)}requests.get(f${count - 1}("http://a.test/"))`,
    }),
  ],
  [
    "40 calls that may pass an object to one parameter",
    40,
    41,
    (count) => ({ "a.py": `${FLASK}def add(to): to.add_url_rule("/a")\n${lines(count, () => "add(app)")}` }),
  ],
  [
    "12 origins of one value",
    5,
    13,
    (count) => ({
      "a.py": `${REQUESTS}def url(x):\n${lines(count, (n) => `  if x: return "http://a.test/${n}"`)}requests.get(url())`,
    }),
  ],
  [
    "12 returned values of one function",
    12,
    13,
    (count) => ({
      "A.java": `class A { static String name(boolean x) {\n${lines(count, () => 'if (x) return "A";')}}\nvoid f() { System.getenv(name(true)); } }`,
    }),
  ],
  [
    "5,000 steps to trace one value",
    2,
    30,
    (count) => ({
      "a.py": `${REQUESTS}def f0(x): return x\n${lines(3, (n) => `def f${n + 1}(x):\n${lines(count, () => `  if x: return f${n}(x)`)}`)}requests.get(f3("http://a.test/"))`,
    }),
  ],
  [
    "5,000 steps to trace one value through recursive code",
    20,
    200,
    (count) => ({
      "a.py": `${REQUESTS}${lines(count, (n) => `def f${n}(x):\n${lines(30, () => `  f${(n + 1) % count}(x)`)}`)}  x.get(url)`,
    }),
  ],
];

testLimits("warnings", WARNINGS);
testLimits("approximations", APPROXIMATIONS);

test("a limit's warning names the first place, and counts the other files", async () => {
  const user = 'import { far } from "./m0";\n\nfar();';
  const { warnings } = await graphOf({
    ...wildcardChain(101),
    "main.ts": user,
    "other.ts": user.replaceAll("far", "b"),
    "third.ts": user.replaceAll("far", "c"),
  });
  expect(warnings).toEqual([
    {
      file: "main.ts",
      line: 3,
      message:
        "The limit of 100 wildcard imports in a chain was reached here and in 2 other files, such as other.ts, so names beyond them are unresolved.",
    },
  ]);
});

test("a long list or string that no rule reads cuts nothing", async () => {
  const graph = await graphOf({ "a.py": `${FLASK}DATA = [${times(50, String)}]\nTEXT = "${"a".repeat(3000)}"` });
  expect([graph.warnings, graph.approximations]).toEqual([[], []]);
});

test("an approximation is in the validation report, and is no warning", async () => {
  const { atlas, contentDir } = await analyze({ dir: write(alternatives(13)), out: scratch(), cache: false, jobs: 1 });
  expect(atlas.reports.validation.warnings).toEqual([]);
  expect(readFileSync(join(contentDir, "reports/validation.md"), "utf8")).toMatch(
    /Approximations\s+- a\.py:14: The limit of 12/,
  );
});
