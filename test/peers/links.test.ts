import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { globPattern, subjectPattern } from "../../src/frameworks/emit/messages.ts";
import { plainPattern } from "../../src/peers/link/channels.ts";
import {
  ASKS_ORDER,
  client,
  express,
  hears,
  kafka,
  linksAmong,
  queries,
  SHOW_ORDER,
  sends,
  surfaceOf,
} from "./support.ts";

const ORDERS = express("orders", SHOW_ORDER);

describe("a request", () => {
  test("is as sure as what says which repository is meant", async () => {
    const web = client(
      ASKS_ORDER,
      'fetch("http://orders.shop.svc.cluster.local/orders/1")',
      'fetch("https://orders.example.com/orders/1")',
      'fetch("/orders/1")',
      'fetch(base + "/orders/1")',
      'fetch("https://api.example.com/orders/1")',
      'fetch("http://orders/orders/1", { method: "DELETE" })',
    );
    expect(await linksAmong({ orders: ORDERS, web })).toEqual([
      "web api.js:1 -> orders GET /orders/{id} [exact]",
      "web api.js:2 -> orders GET /orders/{id} [exact]",
      "web api.js:3 -> orders GET /orders/{id} [high host-prefix]",
      "web api.js:4 -> orders GET /orders/{id} [high unnamed-peer]",
      "web api.js:5 -> orders GET /orders/{id} [medium unknown-base-url unnamed-peer]",
    ]);
  });

  test("goes to the namesake that its host names, and stays at home where it has none and is served there", async () => {
    const gateway = express("gateway", `app.get("/orders/:id", (id) => ${ASKS_ORDER});`, 'fetch("/orders/1");');
    expect(await linksAmong({ archive: express("archive", SHOW_ORDER), gateway, orders: ORDERS })).toEqual([
      "gateway app.js:3 -> orders GET /orders/{id} [exact]",
    ]);
  });

  test("follows a line of either side's config", async () => {
    const web = {
      ...client(
        'fetch("https://eu.example.com/orders/1")',
        'fetch("https://us.example.com/orders/1")',
        'fetch("/orders/1")',
      ),
      "archatlas.yml": "peers: [{ at: ../o, name: orders, hosts: [EU.example.com], paths: [/orders] }]",
    };
    const orders = { ...ORDERS, "archatlas.yml": "hosts: [us.example.com]" };
    expect(await linksAmong({ archive: express("archive", SHOW_ORDER), orders, web })).toEqual(
      [1, 2, 3].map((line) => `web api.js:${line} -> orders GET /orders/{id} [exact]`),
    );
  });

  test("leaves through its own proxy", async () => {
    const web = {
      ...client('fetch("/api/orders/1")'),
      "vite.config.js":
        'export default { server: { proxy: { "/api": { target: "http://orders:80", rewrite: (path) => path.replace(/^\\/api/, "") } } } };',
    };
    expect(await linksAmong({ orders: ORDERS, web })).toEqual(["web api.js:1 -> orders GET /orders/{id} [exact]"]);
  });

  test("of gRPC goes to the server, and not to another client's copy of the contract", async () => {
    const proto = {
      "zoo.proto": 'syntax = "proto3";\npackage zoo;\nservice Keeper { rpc Feed(M) returns (M); }\nmessage M {}\n',
    };
    const caller = {
      ...proto,
      "a.py": "import zoo_pb2_grpc\ndef go():\n    zoo_pb2_grpc.KeeperStub(None).Feed(None)\n",
    };
    const keeper = {
      ...proto,
      "s.py": "import zoo_pb2_grpc\nclass K(zoo_pb2_grpc.KeeperServicer):\n    def Feed(self): ...\n",
    };
    expect(await linksAmong({ day: caller, keeper, night: caller })).toEqual([
      "day a.py:3 -> keeper RPC zoo.Keeper/Feed [exact]",
      "night a.py:3 -> keeper RPC zoo.Keeper/Feed [exact]",
    ]);
  });
});

test("a root alone names no peer, and a gRPC client with no contract says that it cannot see", async () => {
  expect(await linksAmong({ cart: express("cart", 'app.get("/", () => {});'), web: client('fetch("/")') })).toEqual([]);
  const orders = express("orders", 'app.get("/", () => {});', SHOW_ORDER);
  expect(await linksAmong({ orders, web: client('fetch("/")', 'fetch("/orders/1")') })).toHaveLength(2);
  expect((await surfaceOf({ "a.py": "import grpc\nimport zoo_pb2_grpc\n" })).unseen.rpcs).toBe(true);
});

describe("a listener", () => {
  test("hears its channel's publisher, by name or by pattern", async () => {
    const audit = {
      "a.py": 'from kafka import KafkaConsumer\ndef hear():\n    KafkaConsumer().subscribe(pattern="order.*")\n',
    };
    expect(
      await linksAmong({
        audit,
        mail: kafka("mail", hears("order.placed")),
        other: kafka("other", hears("paid")),
        shop: kafka("shop", sends("order.placed")),
      }),
    ).toEqual(["audit a.py:3 -> shop order.placed [high pattern-match]", "mail bus.js:3 -> shop order.placed [exact]"]);
  });

  test("has its pattern run only if that is plain", () => {
    for (const slow of ["^(a+)+$", "^(a|a)(a|a)$", "^.*a.*a.*a.*a$", "^a{1,9}", "^[^.]*[^.]*$", "^(", "^\\1"])
      expect(plainPattern(slow), slow).toBeUndefined();
    expect(plainPattern(/^shop(\/(order\.[^.]*|(.*\.)?paid))?$/.source)?.test("shop/order.placed")).toBe(true);
    const word = fc.constantFrom("a", "b-c", "*", "x?y", "$", "(");
    const property = fc.property(fc.array(word, { minLength: 1, maxLength: 4 }), (words) => {
      for (const { source } of [globPattern(words.join(".")), subjectPattern(`${words.join(".")}.>`)])
        expect(plainPattern(source)?.source).toBe(source);
    });
    fc.assert(property, { seed: 1 });
  });
});

test("a query goes to the repository that declares its table, unless its own does", async () => {
  const schema = { "schema.sql": "CREATE TABLE orders (id int, total int);" };
  const reports = queries("SELECT total FROM orders");
  const owner = { ...queries(), ...schema };
  expect(await linksAmong({ owner, reports })).toEqual(["reports db.js:3 -> owner orders [high shared-database]"]);
  expect(await linksAmong({ owner, reports: { ...reports, ...schema } })).toEqual([]);
  const stated = {
    ...reports,
    ...schema,
    "archatlas.yml": "peers: [{ at: ../o, name: owner, shares_database: true }]",
  };
  expect(await linksAmong({ owner, reports: stated })).toEqual(["reports db.js:3 -> owner orders [exact]"]);
});

const names = async (lib: string, user: string) =>
  [...new Set((await linksAmong({ lib, user })).map((link) => link.replace(/^.* -> lib /, "")))].sort();

describe("an import finds the export", () => {
  test("in JavaScript, under its public name, and not in a package with a longer one", async () => {
    expect(
      await names(
        `
        === package.json
        {"name":"chart","exports":{".":"./index.ts","./axis":"./axis.ts"}}
        === index.ts
        export { Plot as Chart, make } from "./plot";
        export const js = 1;
        === plot.ts
        export class Plot { draw() {} hide() {} }
        export function make(): Plot { return new Plot(); }
        === axis.ts
        export default function axis() {}
        `,
        `
        === package.json
        {"dependencies":{"chart":"1","chart.js":"1"}}
        === a.ts
        import { Chart, make } from "chart";
        import axis from "chart/axis";
        import { other } from "chart.js";
        new Chart().draw(); make().hide(); other();
        `,
      ),
    ).toEqual([
      "chart [exact]",
      "chart.Chart [exact]",
      "chart.Chart.draw [exact]",
      "chart.Chart.hide [high returned-type]",
      "chart.make [exact]",
      "chart/axis [exact]",
      "chart/axis.default [exact]",
    ]);
  });

  test("through a wildcard of exports, and through fields whose types no import names", async () => {
    const lib = {
      "package.json": '{"name":"kit","exports":{".":"./src/index.ts","./utils/*":"./src/utils/*.ts"}}',
      "src/index.ts":
        "class Request { url = ''; query() {} }\nexport class Context { req: Request; all: Request[]; }\n",
      "src/utils/url.ts": "export const merge = () => 1;\n",
    };
    const user = {
      "a.ts":
        'import type { Context } from "kit";\nimport { merge } from "kit/utils/url";\nconst f = (c: Context) => [c.req.url, c.all.query()];\n',
    };
    expect(await names(lib, user)).toEqual([
      "kit [exact]",
      "kit.Context [exact]",
      "kit.Context.all [exact]",
      "kit.Context.req [exact]",
      "kit.Request.url [high returned-type]",
      "kit/utils/url [exact]",
      "kit/utils/url.merge [exact]",
    ]);
  });

  test("in Python, where the manifest names the distribution", async () => {
    expect(
      await names(
        `
        === pyproject.toml
        [project]
        name = "Acme_Money"
        === src/money/__init__.py
        from .tax import rate
        === src/money/tax.py
        def rate(): ...
        def band(): ...
        `,
        `
        === requirements.txt
        acme-money==1
        === a.py
        import money
        from money.tax import band
        money.rate()
        `,
      ),
    ).toEqual(["money [exact]", "money.rate [exact]", "money.tax [exact]", "money.tax.band [exact]"]);
  });

  test("in Go, with the methods of what a function returns", async () => {
    expect(
      await names(
        `
        === go.mod
        module example.com/money/v2
        === money.go
        package money
        type Sum struct{}
        func New(n int) *Sum { return nil }
        === add.go
        package money
        func (s *Sum) Add() {}
        `,
        `
        === go.mod
        module example.com/till
        === main.go
        package main
        import "example.com/money/v2"
        func main() { money.New(1).Add() }
        `,
      ),
    ).toEqual([
      "example.com/money/v2 [exact]",
      "example.com/money/v2.New [exact]",
      "example.com/money/v2.Sum.Add [high returned-type]",
    ]);
  });

  test("in Java, inherited members too", async () => {
    expect(
      await names(
        `
        === pom.xml
        <project><artifactId>money</artifactId></project>
        === src/main/java/com/acme/Sum.java
        package com.acme;
        public class Sum extends Base { public static Sum of(int n) { return null; } }
        === src/main/java/com/acme/Base.java
        package com.acme;
        public class Base { public void add(int n) {} }
        `,
        `
        === pom.xml
        <project><dependencies><dependency><groupId>com.acme</groupId><artifactId>money</artifactId></dependency></dependencies></project>
        === src/main/java/till/Till.java
        package till;
        import com.acme.Sum;
        class Till { void run(Sum sum) { sum.add(1); Sum.of(2); } }
        `,
      ),
    ).toEqual(expect.arrayContaining(["com.acme.Sum [exact]", "com.acme.Sum.add [exact]", "com.acme.Sum.of [exact]"]));
  });

  test("in Java and C#, through a namespace that is imported whole", async () => {
    const java = await names(
      {
        "pom.xml": "<project><artifactId>money</artifactId></project>",
        "src/main/java/com/acme/Sum.java":
          "package com.acme;\npublic class Sum { public static int ZERO; public void add() {} }",
      },
      {
        "Till.java": "import com.acme.*;\nclass Till { int run(Sum sum, Other other) { sum.add(); return Sum.ZERO; } }",
      },
    );
    expect(java.map((each) => each.replace(/ .*/, ""))).toEqual([
      "com.acme.Sum",
      "com.acme.Sum.ZERO",
      "com.acme.Sum.add",
    ]);
    const csharp = await names(
      {
        "Acme.Money.csproj": "<Project></Project>",
        "Sum.cs": "namespace Acme.Money;\npublic class Sum { public void Add() {} }",
      },
      {
        "Till.csproj": '<Project><ItemGroup><PackageReference Include="Acme.Money" /></ItemGroup></Project>',
        "Till.cs": "using Acme.Money;\nclass Till { void Run(Sum sum) { sum.Add(); } }",
      },
    );
    expect(csharp).toEqual(["Acme.Money [exact]", "Acme.Money.Sum [exact]", "Acme.Money.Sum.Add [exact]"]);
  });

  test("in Rust, PHP and Kotlin", async () => {
    const found = await Promise.all([
      names(
        {
          "Cargo.toml": '[package]\nname = "acme-money"\n',
          "src/lib.rs": "pub mod tax;",
          "src/tax.rs": "pub fn rate() {}",
        },
        {
          "Cargo.toml": '[package]\nname = "till"\n[dependencies]\nacme-money = "1"\n',
          "src/main.rs": "use acme_money::tax::rate;\nfn main() { rate(); }",
        },
      ),
      names(
        {
          "composer.json": '{"name":"acme/money"}',
          "src/Sum.php": "<?php\nnamespace Acme\\Money;\nclass Sum { public function add() {} }",
        },
        {
          "composer.json": '{"require":{"acme/money":"1"}}',
          "a.php": "<?php\nuse Acme\\Money\\Sum;\n(new Sum())->add();",
        },
      ),
      names(
        {
          "pom.xml": "<project><artifactId>money</artifactId></project>",
          "src/main/kotlin/Tax.kt": "package com.acme\nfun rate() = 1\n",
        },
        { "a.kt": "import com.acme.rate\nfun main() { rate() }\n" },
      ),
    ]);
    expect(found.flat()).toEqual(
      expect.arrayContaining([
        "acme_money.tax.rate [exact]",
        "Acme.Money.Sum.add [exact]",
        "com.acme.rate [high unnamed-peer]",
      ]),
    );
  });

  test("but not in an application's module that shares a library's name", async () => {
    const lib = `
      === pyproject.toml
      [project]
      name = "shop"
      === redis/__init__.py
      def connect(): ...
      === main.py
      from flask import Flask
      app = Flask("a")
      @app.get("/")
      def home(): ...
      `;
    expect(await names(lib, { "a.py": "import redis\nredis.connect()\n" })).toEqual([]);
  });
});

test("under source: none, a surface holds no word of a request or a query, and is matched all the same", async () => {
  const web = {
    ...queries("SELECT total, hushcolumn FROM orders WHERE note = 'hushvalue'"),
    ...client(
      ASKS_ORDER,
      'fetch(base + "/hushpath")',
      'fetch("https://hooks.example.com/hushhook")',
      'fetch("http://hushhost/a")',
    ),
    "archatlas.yml": "source: none",
  };
  const surface = await surfaceOf(web);
  expect(JSON.stringify(surface)).not.toContain("hush");
  expect(surface.unseen.requests).toBe(1);
  expect(await linksAmong({ orders: { ...ORDERS, "schema.sql": "CREATE TABLE orders (total int);" }, web })).toEqual([
    "web api.js:1 -> orders GET /orders/{id} [exact]",
    "web db.js:3 -> orders orders [high shared-database]",
  ]);
});

test("a surface leaves tests out, and never holds a quoted value of a query", async () => {
  const files = {
    ...queries("SELECT total FROM orders WHERE note = 'hush'"),
    "a.test.js": 'import { hush } from "hush";\nfetch("http://orders/hush");',
  };
  expect(JSON.stringify(await surfaceOf(files))).not.toContain("hush");
});
