import { expect, test } from "vitest";
import { ask } from "../../src/index.ts";
import { linkSystem } from "../../src/peers/link/link.ts";
import { parseSurface } from "../../src/pipeline/peers/parse.ts";
import { formatDiff } from "../../src/report/diff.ts";
import { write } from "../support/repository.ts";
import { diffAmong, findingsIn, linksAmong, saved, surfaceOf, surfacesOf } from "./support.ts";

const usedIn = (surfaces): string[] =>
  [...new Set(linkSystem(surfaces).crossings.flatMap(({ provider }) => provider.code?.split("#")[1] ?? []))].sort();

const used = async (lib, user) => usedIn(await surfacesOf({ lib, user }));

const KIT = {
  "package.json": '{"name":"kit","exports":"./index.ts"}',
  "index.ts": `
    class Request { url = ""; query() {} idle() {} }
    class Context { get req(): Request { return new Request(); } }
    type Handler<C extends Context = Context> = (c: C) => void;
    interface Routes { (path: string, ...handlers: Handler[]): void }
    type Options = { age?: number; idle?: number } & Partial<Flags>;
    interface Flags { secure: boolean; hooks: { onError(c: Context): void } }
    export class App { get: Routes; constructor(options?: Options) {} }
    export class Row { id = 1; size = 1; name = ""; length = 1 }
    export async function rows(): Promise<Row[]> { return []; }
    export function open() { return { close() {}, idle() {} }; }
    export function any<T>(): T { return null; }
  `,
};

const importing = (code: string) => ({ "a.ts": `import { App, any, open, rows } from "kit";\n${code}` });

test.each([
  ['new App().get("/", () => {}, (c) => c.req.query());', ["App.get", "Context.req", "Request.query"]],
  ["new App({ age: 1, secure: true, other: 1 });", ["Flags.secure", "Options.age"]],
  ["new App({ hooks: { onError: ({ req }) => req.url } });", ["Context.req", "Flags.hooks", "Request.url"]],
  ["for (const row of await rows()) row.id;", ["Row.id"]],
  ["rows().then((all) => all.filter((row) => row.size)[0].name + all.length);", ["Row.name", "Row.size"]],
  ["(await rows()).sort((a, b) => a.id - b.size);", ["Row.id", "Row.size"]],
  ["open().close();", ["open.close"]],
  ["any().idle(); new App().get((c) => c.idle()); rows({ age: 1 });", ["App.get"]],
])("a library's types show what %s uses", async (code, members) => {
  const found = await used(KIT, importing(code));
  expect(found.filter((name) => name.includes(".") && name !== "App.constructor")).toEqual(members);
});

test("a getter's type is followed where its setter stands first", async () => {
  const cursor = "export class Cursor { set row(row: Row) {} get row(): Row { return null; } }";
  const user = { "a.ts": 'import { Cursor } from "kit";\nnew Cursor().row.id;' };
  expect(await used({ ...KIT, "index.ts": KIT["index.ts"] + cursor }, user)).toContain("Row.id");
});

test.each([
  ["a function that only an object exports", "function find(): Row {}\nexport const api = { find };", "api.find().id"],
  [
    "a member beside many that have the type of their own parameter",
    `export function api<T extends { ${Array.from({ length: 40 }, (_, at) => `k${at}: T;`).join(" ")} row: Row }>(): T {}`,
    "api().row.id",
  ],
])("types are followed through %s", async (_, declared, code) => {
  const user = { "a.ts": `import { api } from "kit";\n${code};` };
  expect(await used({ ...KIT, "index.ts": KIT["index.ts"] + declared }, user)).toContain("Row.id");
});

test("an attribute that starts as None has the type of what is assigned later", async () => {
  const code =
    "class Row:\n  def go(self): ...\nclass Table:\n  def __init__(self): self.row = None\n  def load(self): self.row = Row()";
  const lib = { "pyproject.toml": '[project]\nname = "kit"', "kit/__init__.py": code };
  expect(await used(lib, { "a.py": "import kit\nkit.Table().row.go()" })).toContain("Row.go");
});

test("in Python: keywords of a data class, a lambda by keyword, attributes that are set, and overrides", async () => {
  const lib = `
    === pyproject.toml
    [project]
    name = "kit"
    === kit/__init__.py
    from dataclasses import dataclass
    from typing import Callable
    @dataclass
    class Row:
        id: int
        name: str
        idle: str
    class Table:
        def __init__(self, limit):
            self.limit = limit
            self.first = Row()
        def sort(self, reverse: bool, key: Callable[[Row], int]): ...
        def on_load(self): ...
    `;
  const user = `
    === a.py
    from kit import Row, Table
    class Mine(Table):
        def on_load(self): ...
        def own(self): ...
    Row(id=1)
    Table(limit=1).sort(key=lambda row: row.name)
    `;
  expect(await used(lib, user)).toEqual([
    "Row",
    "Row.id",
    "Row.name",
    "Table",
    "Table.__init__",
    "Table.on_load",
    "Table.sort",
  ]);
  expect(await used(lib, { "a.py": "import kit\ndef f(t: kit.Table):\n    t.first.id = 2\n" })).toEqual([
    "Row.id",
    "Table",
    "Table.first",
  ]);
});

test("in Go, one of several results, and in Java, a name written in full", async () => {
  const go = await used(
    {
      "go.mod": "module a.io/kit",
      "a.go": "package kit\ntype F struct{}\nfunc (F) Sync() {}\nfunc Open() (*F, error) { return nil, nil }",
    },
    { "go.mod": "module a.io/b", "a.go": 'package b\nimport "a.io/kit"\nfunc f() { f, _ := kit.Open(); f.Sync() }' },
  );
  expect(go).toEqual(["F.Sync", "Open"]);
  const java = await used(
    {
      "kit/Sum.java": "package kit;\npublic class Sum { public void add() {} }",
      "kit/Tax.java": "package kit;\npublic class Tax {}",
    },
    { "kit/till/Till.java": "package kit.till;\nimport kit.Tax;\nclass Till { void run(kit.Sum sum) { sum.add(); } }" },
  );
  expect(java).toEqual(["Sum", "Sum.add", "Tax"]);
});

test("under source: none, the keys and members of a user's own data are masked, and matched all the same", async () => {
  const user = {
    ...importing('new App({ age: 1, hush: 1, "a hush": 1 }).get("/", (c) => c.req.url + c.hushed);'),
    "archatlas.yml": "source: none",
  };
  const surfaces = await surfacesOf({ lib: KIT, user });
  expect(JSON.stringify(surfaces[1])).not.toContain("hush");
  expect(usedIn(surfaces)).toEqual(expect.arrayContaining(["Options.age", "Request.url"]));
});

test("the methods of promises and lists are followed where a surface masks their names", async () => {
  const user = importing("rows().then((all) => all.filter((row) => row.size).at(0).name);");
  const found = await used(KIT, { ...user, "archatlas.yml": "source: none" });
  expect(found.filter((name) => name.includes("."))).toEqual(["Row.name", "Row.size"]);
});

test("surfaces from before there were paths through types still open and match", async () => {
  const [lib, user] = await surfacesOf({ lib: KIT, user: importing("") });
  const at = { file: "index.ts", line: 1 };
  lib.offers.packages[0].modules[0].exports = [
    { name: "make", ...at, gives: "kit.Sum" },
    { name: "Sum", ...at, bases: ["kit.Base"] },
    { name: "Base", ...at },
    { name: "Base.cents", ...at },
  ];
  user.uses.packages[0].further = undefined;
  user.uses.packages[0].names = [{ path: "kit.make().cents=", sites: [{ file: "a.ts", line: 1 }] }];
  expect(usedIn([lib, user].map((each) => parseSurface(Buffer.from(JSON.stringify(each)))))).toEqual(["Base.cents"]);
});

test("a removed member that a peer may use unseen is named in the report and the queries", async () => {
  const till = importing("new App({ age: 1 });\nexport const show = (c) => c.req.url;");
  const lib = { ...KIT, "tool.ts": "export class Tool { run() {} }" };
  const after = {
    "index.ts": KIT["index.ts"].replace('url = ""; ', "").replace("age?: number; ", "").replace("options?", "options"),
    "tool.ts": "export class Tool {}",
  };
  const report = await diffAmong(lib, after, { till, other: { "a.ts": 'import "other";' } });
  expect(findingsIn(report)).toEqual([
    expect.stringMatching(/^warning removed-export: The export `kit.Options.age` was removed/),
    expect.stringMatching(/^warning changed-contract: The export `kit.App.new` has changed/),
  ]);
  expect(report.peers.map(({ mayUse }) => mayUse)).toEqual([{ members: ["Request.url"], count: 1 }, undefined]);
  for (const short of [false, true])
    expect(formatDiff(report, "markdown", { short })).toContain("**Not ruled out:** `till` may use `Request.url`");

  const options = { dir: write(lib), peers: [saved(await surfaceOf(till, "till"))], cache: false, jobs: 1 };
  const answerTo = async (question, name) => (await ask(question, { target: name }, options)).text;
  expect(await answerTo("callers", "Request.query")).toContain("A use in till is not ruled out");
  expect(await answerTo("impact", "Request")).toContain("A use in till is not ruled out");
  expect(await answerTo("callers", "Tool.run")).not.toContain("not ruled out");
});

test("an RPC reaches a server that has no contract, by the names that the generator gives", async () => {
  const web = {
    "shop.proto": 'syntax = "proto3";\npackage shop;\nmessage M {}\nservice Cart { rpc GetCart(M) returns (M); }',
    "requirements.txt": "grpcio",
    "a.py": "import shop_pb2_grpc\ndef f(channel):\n    shop_pb2_grpc.CartStub(channel).GetCart()\n",
  };
  const server = (base: string, method = "getCart") => ({
    "Impl.java": `import io.grpc.Server;\nclass Impl extends shop.${base} { public void ${method}() {} }`,
  });
  const cart = server("CartGrpc.CartImplBase");
  expect(await linksAmong({ web, cart, ads: server("AdGrpc.AdImplBase"), plain: server("CartImplBase") })).toEqual([
    expect.stringMatching(/^web a.py:3 -> cart RPC shop.Cart\/GetCart \[.*unnamed-peer/),
  ]);
  const cpp = {
    "shop.grpc.pb.h": "#include <grpcpp/grpcpp.h>\nclass Cart { public: class Service { virtual int GetCart(); }; };",
    "a.cpp": '#include "shop.grpc.pb.h"\nclass Impl : public Cart::Service { int GetCart() override { return 0; } };',
  };
  expect((await surfaceOf(cpp)).offers.rpcHandlers).toMatchObject([{ name: "Cart/GetCart", file: "a.cpp" }]);
  expect(findingsIn(await diffAmong(cart, server("CartGrpc.CartImplBase", "other"), { web }))).toEqual([
    expect.stringMatching(/^warning removed-endpoint: The endpoint `RPC shop.Cart\/GetCart` was removed/),
  ]);
});
