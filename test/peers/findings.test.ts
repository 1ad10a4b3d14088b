import { expect, test } from "vitest";
import { ask, formatDiff } from "../../src/index.ts";
import { diffOf, write } from "../support/repository.ts";
import {
  ASKS_ORDER,
  client,
  diffAmong,
  express,
  findingsIn,
  hears,
  kafka,
  queries,
  SHOW_ORDER,
  saved,
  sends,
  surfaceOf,
  surfacesOf,
} from "./support.ts";

const HEALTH = 'app.get("/health", function health() {});';
const ORDERS = express("orders", SHOW_ORDER, HEALTH);
const findingsOf = async (...args: Parameters<typeof diffAmong>) => findingsIn(await diffAmong(...args));

test("a removed endpoint is an error for the peer that names it, and a warning for one that only fits", async () => {
  const peers = {
    app: client('fetch("/orders/1")'),
    idle: client('fetch("http://orders/health")'),
    web: client(ASKS_ORDER),
  };
  const report = await diffAmong(ORDERS, express("orders", HEALTH), peers);
  expect(findingsIn(report)).toEqual([
    "error removed-endpoint: The endpoint `GET /orders/{id}` was removed, but the peer `web` still requests it (`api.js:1` in c0ffeec).",
    "warning removed-endpoint: The endpoint `GET /orders/{id}` was removed, but the peer `app` still requests it (`api.js:1` in c0ffeec). The match is not certain.",
  ]);
  expect(report.findings[0]).toMatchObject({
    file: "app.js",
    line: 3,
    peerSites: [{ peer: "web", file: "api.js", line: 1 }],
  });
  expect(formatDiff(report, "markdown", { short: true })).toContain("**Peers:** `app` at c0ffeec, `idle` at c0ffeec");
});

test("an endpoint may rename its parameter or take any method, but not move under a prefix", async () => {
  const peers = { web: client(ASKS_ORDER, 'fetch(base + "/orders/1")') };
  const after = (route: string) => findingsOf(ORDERS, express("orders", route, HEALTH), peers);
  expect(await after('app.all("/orders/:key", function show() {});')).toEqual([]);
  expect(await after('app.get("/v2/orders/:id", function show() {});')).toEqual([
    "error removed-endpoint: The endpoint `GET /orders/{id}` was renamed to `GET /v2/orders/{id}`, but the peer `web` still requests the old name (`api.js:1` in c0ffeec, and 1 other line).",
  ]);
});

test("a new request that no peer serves is a warning, and one that a peer serves is not", async () => {
  const old = 'fetch("http://orders/old");';
  const added = [
    'fetch("http://orders/invoices");',
    'fetch("/orders/1");',
    'fetch("/nowhere");',
    'fetch("https://example.com/a");',
  ];
  expect(
    await findingsOf(express("web", HEALTH, old), express("web", HEALTH, old, ...added), { orders: ORDERS }),
  ).toEqual([
    "warning orphan-consumer: `app.js` requests `GET /invoices`, and the peer `orders` does not serve it.",
    "warning orphan-consumer: `app.js` requests `GET /nowhere`, and neither this repository nor a peer serves it.",
  ]);
});

test("a channel is checked from both ends, and one whose other end is a peer's is no orphan", async () => {
  const [shop, mail] = [kafka("shop", sends("placed")), kafka("mail", hears("placed"))];
  expect(await findingsOf(shop, kafka("shop"), { mail })).toEqual([
    "error removed-channel: The channel `placed` is no longer published to, but the peer `mail` still listens to it (`bus.js:3` in c0ffeec).",
  ]);
  expect(await findingsOf(shop, kafka("shop"), { mail, other: shop })).toEqual([]);
  expect(await findingsOf(mail, kafka("mail"), { shop })).toEqual([
    expect.stringMatching(/^warning orphan-producer: .* `shop` still publishes/),
  ]);
  expect([await findingsOf(kafka("shop"), shop, { mail }), await findingsOf(kafka("mail"), mail, { shop })]).toEqual([
    [],
    [],
  ]);
});

test("a column counts only where a peer names it", async () => {
  const schema = (columns: string) => ({ "a.js": "", "schema.sql": `CREATE TABLE orders (${columns});` });
  const before = schema("id int, total int, note text");
  const reports = {
    ...queries("SELECT id, total FROM orders WHERE id = 'note'"),
    "archatlas.yml": "source: link\nsource_url: https://example.com/{path}",
  };
  expect(await findingsOf(before, schema("id text"), { reports })).toEqual([
    "error removed-column: The column `orders.total` was removed, but the peer `reports` still names it (`db.js:3` in c0ffeec).",
    "warning changed-contract: The column `orders.id` has changed (was `int`, now `text`), and the peer `reports` names it (`db.js:3` in c0ffeec).",
  ]);
  expect(await findingsOf(before, { "schema.sql": "DELETE" }, { reports })).toEqual([
    expect.stringMatching(/^error removed-table/),
  ]);
});

test("a field that leaves an RPC's message is reported with its clients", async () => {
  const proto = (fields: string) => ({
    "zoo.proto": `syntax = "proto3";\npackage zoo;\nservice Keeper { rpc Feed(M) returns (M); }\nmessage M { ${fields} }\n`,
  });
  const before = proto("int32 kilos = 1;");
  const server = { "s.py": "import zoo_pb2_grpc\nclass K(zoo_pb2_grpc.KeeperServicer):\n    def Feed(self): ...\n" };
  const day = { ...before, "a.py": "import zoo_pb2_grpc\ndef go():\n    zoo_pb2_grpc.KeeperStub(None).Feed(None)\n" };
  expect(await findingsOf({ ...before, ...server }, proto(""), { day })).toEqual([
    expect.stringMatching(/^warning changed-contract: .*`zoo.M.kilos` was removed.*`day` requests it/),
  ]);
});

test("an export that goes or changes is reported with its users, and one that moves or gains an option is not", async () => {
  const manifest = { "package.json": '{"name":"money","exports":"./index.ts"}' };
  const before = {
    ...manifest,
    "index.ts":
      "export const cents = 1;\nexport const idle = 1;\nexport function add(a) {}\nexport function round(a) {}\nexport class Sum { half() {} }\n",
  };
  const after = {
    "index.ts":
      'export function add(a, b) {}\nexport function round(a, to = 2) {}\nexport { Total as Sum } from "./sum";\n',
    "sum.ts": "export class Total {}\n",
  };
  const till = {
    "a.ts": 'import { add, round, Sum } from "money";\nnew Sum().half();\n',
    "b.ts": 'export { cents } from "money";\n',
  };
  expect((await findingsOf(before, after, { till })).map((line) => line.replace(/ in c0ffeec.*/, ""))).toEqual([
    "error removed-export: The export `money.cents` was removed, but the peer `till` still uses it (`b.ts:1`",
    "error removed-export: The export `money.Sum.half` was removed, but the peer `till` still uses it (`a.ts:2`",
    "warning changed-contract: The export `money.add` has changed (was `function add(a)`, now `function add(a, b)`), and the peer `till` uses it (`a.ts:1`",
  ]);
});

test("a peer's file that uses only what stays is not named", async () => {
  const manifest = { "package.json": '{"name":"money","exports":"./index.ts"}', "a.ts": "export const a = 1, b = 2;" };
  const till = { "one.ts": 'import { a } from "money";', "two.ts": 'import { b } from "money";' };
  const report = await diffAmong(
    { ...manifest, "index.ts": 'export { a, b } from "./a";' },
    { "index.ts": 'export { b } from "./a";' },
    { till },
  );
  expect(new Set(JSON.stringify(report).match(/(one|two)\.ts/g))).toEqual(new Set(["one.ts"]));
});

test("a Python name that its old module imports again is still there, and a module that goes is not", async () => {
  const before = {
    "pyproject.toml": '[project]\nname = "money"\n',
    "money/__init__.py": "",
    "money/tax.py": "def rate(): ...\n",
  };
  const till = { "a.py": "from money.tax import rate\n" };
  const moved = { "money/core.py": "def rate(): ...\n" };
  expect(await findingsOf(before, { ...moved, "money/tax.py": "from .core import rate\n" }, { till })).toEqual([]);
  expect(await findingsOf(before, { ...moved, "money/tax.py": "DELETE" }, { till })).toEqual([
    expect.stringMatching(/^error removed-export: The module `money.tax` was removed/),
  ]);
  expect(await findingsOf(before, { "money/tax.py": "def __getattr__(name): ...\n" }, { till })).toEqual([
    expect.stringMatching(/^warning removed-export/),
  ]);
});

test("an edit behind an endpoint reaches the peer that requests it", async () => {
  const after = express("orders", 'app.get("/orders/:id", function show() { return 1; });', HEALTH);
  const report = await diffAmong(ORDERS, after, { web: client(ASKS_ORDER, 'fetch("http://orders/health")') });
  expect(formatDiff(report, "markdown", { short: true })).toContain(
    "**Reaches other repositories:** `web` (by `GET /orders/{id}`).",
  );
});

test("a peer's text stays text in the report", async () => {
  const name = "@team <img src=x> `[a](https://example.com)\n# x";
  const surface = await surfaceOf(client(ASKS_ORDER), name);
  const peers = [saved({ ...surface, atlasUrl: "javascript:alert(1)", sourceUrl: "data:{path}" })];
  const report = await diffOf(ORDERS, express("orders", HEALTH), { peers });
  const { default: MarkdownIt } = await import("markdown-it");
  for (const short of [true, false]) {
    const html = new MarkdownIt({ html: true }).render(formatDiff(report, "markdown", { short }));
    expect(html).toContain("&lt;img");
    expect(html).not.toMatch(/<(a|img|h1)\b/);
  }
});

test("callers, impact and services cross, and impact goes on from peer to peer", async () => {
  const gateway = express("gateway", `app.get("/summary", function summary(id) { ${ASKS_ORDER}; });`);
  const surfaces = await surfacesOf({ gateway, web: client('fetch("http://gateway/summary")') });
  const options = { dir: write(ORDERS), cache: false, jobs: 1, peers: [...surfaces.map(saved), "lost=nowhere"] };
  const first = "gateway@c0ffeec app.js:3 summary by endpoint GET /orders/{id}";
  const callers = await ask("callers", { target: "show" }, options);
  expect(callers.text).toContain(`in other repositories (1):\n  ${first}\n`);
  expect(callers.json.notes).toContain(
    "The peer lost was not read, so its uses are not known. There is no such file or folder.",
  );
  expect((await ask("impact", { target: "show" }, options)).text).toContain(
    `in other repositories (2):\n  ${first}\n  web@c0ffeec api.js:1 call0 by endpoint GET /summary of gateway\n`,
  );
  expect((await ask("services", {}, options)).text).toContain(
    "gateway app.js:3 -> app.js:3 by endpoint GET /orders/{id} [exact]",
  );
  expect((await ask("callers", { target: "health" }, options)).json.peers).toEqual([]);
});
