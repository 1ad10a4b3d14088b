import { expect, test } from "vitest";
import { missingCompanions } from "../../src/diff/co-changes.ts";
import { diff, formatDiff } from "../../src/index.ts";
import { commitAll, diffOf, write } from "../support/repository.ts";

/** The report on replacing some text in one file. */
const edited = (files, file, from, to) => diffOf(files, { [file]: files[file].replace(from, to) });

const rowsOf = ({ contracts }) =>
  contracts.map(({ kind, name, change, breaking, possible, renamedTo, users }) =>
    [kind, name, change, breaking && (possible ? "?" : "!"), renamedTo && `-> ${renamedTo}`, ...users]
      .filter(Boolean)
      .join(" "),
  );

const SHOP = {
  "api.py": `import os
from fastapi import FastAPI
from pydantic import BaseModel
app = FastAPI()
class Maker(BaseModel):
    town: str
class Pen(BaseModel):
    ink: str
    maker: Maker
class Draft(BaseModel):
    text: str
def price(): return 1
@app.post("/pens/{id}")
def save(id: int, pen: Pen): return price()
`,
  "web.ts": 'export const save = () => fetch("/pens/1", { method: "POST" });\n',
  "schema.sql": "CREATE TABLE pen (id INT PRIMARY KEY, ink VARCHAR(10), nib TEXT);\n",
  "store.py": `import sqlite3
def inks(): return sqlite3.connect("a").execute("SELECT ink FROM pen")
def nibs(): return sqlite3.connect("a").execute("SELECT nib FROM pen")
`,
  "pens.proto": 'syntax = "proto3";\npackage pens;\nmessage Cap { string tint = 1; int32 size = 2; }\n',
  "jobs.ts": `import { Kafka } from "kafkajs";
export const tell = () => new Kafka({}).producer().send({ topic: "sold", messages: [] });
`,
};

test.each([
  [
    "api.py",
    "/pens/",
    "/nibs/",
    ["endpoint POST /pens/{id} removed ! -> POST /nibs/{id} web.ts#save", "endpoint POST /nibs/{id} added"],
  ],
  ["api.py", "{id}", "{key}", []],
  ["api.py", "town: str", "city: str", ["field Maker.town removed !", "field Maker.city added"]],
  ["api.py", "ink: str", "ink: int", ["field Pen.ink changed ?"]],
  ["api.py", "text: str", "body: str", []],
  ["api.py", "return 1", 'return os.environ["RATE"]', ["setting RATE added ? api.py#price"]],
  ["api.py", "return 1", 'return os.environ.get("RATE")', ["setting RATE added api.py#price"]],
  ["schema.sql", ", nib TEXT", "", ["column pen.nib removed ! store.py#nibs"]],
  ["schema.sql", "(10)", "(20)", ["column pen.ink changed store.py#inks"]],
  ["schema.sql", "(10)", "(5)", ["column pen.ink changed ! store.py#inks"]],
  ["schema.sql", "nib TEXT", "nib TEXT NOT NULL", ["column pen.nib changed ! store.py#nibs"]],
  ["schema.sql", "nib TEXT", "NIB text", []],
  ["schema.sql", "TABLE pen", "TABLE cap", ["table pen removed ! store.py#inks store.py#nibs", "table cap added"]],
  ["pens.proto", "tint", "hue", ["field pens.Cap.tint removed ! -> pens.Cap.hue", "field pens.Cap.hue added"]],
  ["pens.proto", "= 2", "= 3", ["field pens.Cap.size changed !"]],
  ["pens.proto", "int32", "string", ["field pens.Cap.size changed !"]],
  ["jobs.ts", "sold", "paid", ["channel sold removed ! jobs.ts#tell", "channel paid added jobs.ts#tell"]],
])("%s: %s becomes %s", async (file, from, to, rows) => {
  expect(rowsOf(await edited(SHOP, file, from, to))).toEqual(rows);
});

test("what a file that can no longer be read seems to lack is no certain break", async () => {
  const { contracts, blindSpots } = await edited(SHOP, "pens.proto", "message Cap {", "message {");
  expect(blindSpots).toMatchObject([{ file: "pens.proto" }]);
  expect(contracts.filter(({ possible }) => !possible)).toEqual([]);
});

test("an OpenAPI schema's properties are fields, and a new one that is required may break", async () => {
  const document = (pen) => ({
    "openapi.yaml": `openapi: 3.0.0
paths: { /pens: { post: { requestBody: { $ref: "#/components/schemas/Pen" } } } }
components: { schemas: { Pen: ${pen} } }`,
  });
  const report = await diffOf(
    document("{ properties: { ink: { type: string } } }"),
    document("{ allOf: [{ required: [nib], properties: { nib: { type: string }, cap: { type: string } } }] }"),
  );
  expect(rowsOf(report)).toEqual(["field Pen.ink removed !", "field Pen.nib added ?", "field Pen.cap added"]);
});

const LIBRARY = {
  "package.json": '{ "name": "pens", "main": "index.ts" }',
  "index.ts": 'export { fill, Pen } from "./pen";\n',
  "pen.ts": `export function fill(ink: string) {}
export function inner(a: number) {}
class Tool {}
export class Pen extends Tool { write() {} private dry() {} }
`,
};

test.each([
  ["index.ts", "fill, ", "", ["export fill removed !"]],
  ["pen.ts", "ink: string", "ink: string, amount = 1", ["export fill changed"]],
  ["pen.ts", "ink: string", "ink: string, amount: number", ["export fill changed ?"]],
  ["pen.ts", "write() {} ", "", ["export Pen.write removed !"]],
  ["pen.ts", /Tool \{\}([\s\S]*)write\(\) \{\}/, "Tool { write() {} }$1", []],
  ["pen.ts", "private dry() {}", "", []],
  ["pen.ts", "a: number", "", []],
])("a library's %s: %s becomes %s", async (file, from, to, rows) => {
  expect(rowsOf(await edited(LIBRARY, file, from, to))).toEqual(rows);
});

test.each([
  ["{ size: number; tip?: string }", "export fill changed"],
  ["{ size: number; tip: string }", "export fill changed ?"],
  ["{ size: string; tip?: string }", "export fill changed ?"],
])("an object type in an export's signature becomes %s", async (type, row) => {
  const pen = (text) => ({ "pen.ts": LIBRARY["pen.ts"].replace("ink: string", `ink: ${text}`) });
  expect(rowsOf(await diffOf({ ...LIBRARY, ...pen("{ size: number }") }, pen(type)))).toEqual([row]);
});

test("a private package has no exports to break", async () => {
  const files = { ...LIBRARY, "package.json": '{ "name": "pens", "main": "index.ts", "private": true }' };
  expect((await edited(files, "index.ts", "fill, ", "")).contracts).toEqual([]);
});

test("a change beneath a handler names its endpoint, and stands out for crossing to another service", async () => {
  const report = await diffOf(
    {
      "api/app.py": SHOP["api.py"],
      "api/requirements.txt": "",
      "web/package.json": "{}",
      "web/web.ts": SHOP["web.ts"],
    },
    { "api/app.py": SHOP["api.py"].replace("return 1", "return 2"), "notes.md": "", "web/a.gen.ts": "let a;" },
  );
  expect(report).toMatchObject({
    reachedEntries: [{ kind: "endpoint", name: "POST /pens/{id}", depth: 1, certain: true }],
    hotspots: [{ id: "api/app.py#price", reasons: ["crosses a service through `POST /pens/{id}`"] }],
    otherFiles: ["notes.md"],
    generatedFiles: ["web/a.gen.ts"],
  });
});

test("a companion is a file that changed in nearly all of another's commits, bulk commits aside", () => {
  const bulk = ["a", "bulk", ...Array.from({ length: 40 }, (_, at) => `file${at}`)];
  const history = [
    ...Array(5).fill(["a", "b", "c"]),
    ["a", "d"],
    ...Array(9).fill(bulk),
    ...Array(5).fill(["manifest", "lock"]),
  ];
  const found = (...paths) =>
    missingCompanions(
      paths.map((path) => ({ path, manifest: path === "manifest" ? { keys: ["scripts"] } : undefined })),
      history.map((files) => ({ files })),
      (path) => path === "b",
    );
  expect(found("a", "c")).toEqual([{ file: "b", with: "c", together: 5, commits: 5 }]);
  expect(found("d")).toEqual([]);
  // A test may be missed, but makes nothing else expected.
  expect(found("b")).toEqual([]);
  expect(found("manifest")).toEqual([]);
});

test("the comment names a companion from git's history, and an atlas's report does not", async () => {
  const dir = write({});
  for (let turn = 0; turn < 6; turn++) commitAll(write({ "a.py": `a = ${turn}`, "a b.md": `${turn}` }, dir));
  write({ "a.py": "a = 9" }, dir);
  const options = { dir, base: "HEAD", cache: false, jobs: 1 };
  expect(formatDiff(await diff(options), "markdown", { short: true })).toContain(
    "`a b.md` did not change, though it did in 5 of the last 5 commits to `a.py`.",
  );
  expect((await diff({ ...options, published: true })).missingCompanions).toBeUndefined();
});
