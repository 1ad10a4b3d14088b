import { expect, onTestFinished, test } from "vitest";
import { javascriptFrameworks } from "../../src/frameworks/rules/javascript/index.ts";
import { lines } from "../support/limits.ts";
import { graphOf } from "../support/repository.ts";

const namesOf = ({ entities }, kind) => entities.filter((each) => each.kind === kind).map(({ name }) => name);
const EXPRESS = 'const express = require("express"); const app = express();\n';

test("a rule that throws stops no other rule, and gives one warning for the file", async () => {
  const emit = () => {
    throw new Error("secret");
  };
  javascriptFrameworks.push({
    id: "faulty",
    label: "Faulty",
    docs: "",
    rules: [
      { id: "call", call: "get", from: "express", emit },
      { id: "symbol", symbol: ({ name }) => name === "show", emit },
      { id: "file", file: /^app/, emit },
      { id: "document", document: /\.txt$/, emit },
    ],
  });
  onTestFinished(() => void javascriptFrameworks.pop());
  const graph = await graphOf({
    "app.js": `${EXPRESS}app.get("/a", show);\napp.get("/b", show);\nfunction show() {}`,
    "notes.txt": "",
  });
  expect(namesOf(graph, "endpoint")).toEqual(["GET /a", "GET /b"]);
  expect(graph.warnings.map(({ file, line, message }) => `${file}:${line} ${message.split(" ")[2]}`)).toEqual([
    "app.js:2 faulty/call@v1",
    "app.js:4 faulty/symbol@v1",
    "app.js:1 faulty/file@v1",
    "notes.txt:1 faulty/document@v1",
  ]);
  expect(JSON.stringify(graph.warnings)).not.toContain("secret");
});

test("a long loop of mounted routers gives paths of bounded length, and hides no neighbour", async () => {
  const graph = await graphOf({
    "app.js": `${EXPRESS}app.get("/near", h);
      ${lines(200, (n) => `const r${n} = express.Router(); r${n}.get("/x${n}", h);`)}
      app.use("/a", r0);
      ${lines(200, (n) => `r${n}.use("/p", r${(n + 1) % 200});`)}`,
  });
  const names = namesOf(graph, "endpoint");
  expect(names).toEqual(expect.arrayContaining(["GET /near", "GET /a/x0", "GET /a/p/p/x2"]));
  expect(Math.max(...names.map((name) => name.split("/").length))).toBeLessThan(55);
  expect(graph.warnings).toMatchObject([
    { file: "app.js", message: expect.stringContaining("24 routers mounted on each other") },
    { file: "app.js", message: expect.stringContaining("48 prefixes") },
  ]);
});

test.each([
  [16, 0],
  [17, 1],
])("a router that is mounted in %i ways gives %i warnings", async (ways, warnings) => {
  const graph = await graphOf({
    "app.js": `${EXPRESS}const r = express.Router(); r.get("/x", h); r.get("/y", h);
      ${lines(ways, (n) => `app.use("/v${n}", r);`)}`,
  });
  expect(namesOf(graph, "endpoint")).toHaveLength(32);
  expect(graph.warnings).toHaveLength(warnings);
});

test("documents that are too deep, too large or hold themselves are named, and the rest are read", async () => {
  const graph = await graphOf({
    "a.py": "",
    "compose.yml": "services:\n  db: &db { image: postgres, environment: [*db, { toString: 1 }] }",
    "deep/compose.yml": `services: ${"[".repeat(20_000)}`,
    "deep/openapi.json": `{"openapi":"3.0.0","paths":${"[".repeat(50_000)}${"]".repeat(50_000)}}`,
    "dump.sql": " ".repeat(9e6),
    "loop/openapi.yml": "openapi: 3.0.0\npaths:\n  /b: &b { get: { responses: *b } }",
    "openapi.json": '{\n"openapi": "3.0.0",\n"paths": {\n"/a": {\n"get": {} } } }',
    "schema.sql": `insert into a values ${"(1),".repeat(20_000)}(1); create table orders (id int);`,
  });
  expect([...new Set(graph.warnings.map(({ file }) => file))]).toEqual([
    "deep/compose.yml",
    "deep/openapi.json",
    "dump.sql",
    "loop/openapi.yml",
  ]);
  expect(["datastore", "endpoint", "table"].map((kind) => namesOf(graph, kind))).toEqual([
    ["db"],
    ["GET /a"],
    ["orders"],
  ]);
  expect(graph.relations.find(({ kind }) => kind === "exposes")).toMatchObject({ file: "openapi.json", line: 5 });
});
