import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LONGEST_TEXT, MOST_ITEMS, MOST_RETURNS } from "../../src/languages/contract/facts.ts";
import { lines, testLimits, times } from "../support/limits.ts";

const nest = (count, inner, wrap) => times(count, (n) => n).reduce(wrap, inner);
const EXPRESS = 'import express from "express";\nconst app = express();\nfunction h() {}\n';
const REQUESTS = "import requests\n";
const ALCHEMY = `from sqlalchemy import select, func\nfrom sqlalchemy.orm import DeclarativeBase, Session
class Base(DeclarativeBase): ...\nclass User(Base):\n  __tablename__ = "users"\ns = Session()\n`;
const rails = (routes) => ({
  Gemfile: 'gem "rails"',
  "config/routes.rb": `Rails.application.routes.draw do\n${routes}\nend`,
});
const go = (body) => ({
  "main.go": `package main\nimport "net/http"\nfunc h(w http.ResponseWriter, r *http.Request) {}\n${body}`,
});
const chi = (body) => ({
  "main.go": `package main\nimport "github.com/go-chi/chi/v5"\nfunc h() {}\nfunc main() {\n${body}\n}`,
});
const axum = (body) => ({
  "Cargo.toml": '[package]\nname = "a"\n[dependencies]\naxum = "0.7"',
  "src/main.rs": `use axum::{Router, routing::get};\nasync fn h() {}\nfn main() {\n${body}\n}`,
});
const spring = (path, settings) => ({
  "src/main/resources/application.yml": settings,
  "src/main/java/A.java": `import org.springframework.web.bind.annotation.*;
    @RestController class A { @GetMapping("${path}") void a() {} }`,
});
const activeRecord = (body) => ({
  Gemfile: 'gem "rails"',
  "app/models/user.rb": `class User < ActiveRecord::Base\nend\n${body}`,
});

testLimits("warnings", [
  [
    "3 wildcards in a pattern of topics",
    3,
    4,
    (n) => ({ "a.py": `from confluent_kafka import Consumer\nConsumer({}).subscribe(["^${"a.*".repeat(n)}"])` }),
  ],
  [
    "3 hashes in a binding key",
    3,
    4,
    (n) => ({
      "a.py": `import pika\nc = pika.BlockingConnection().channel()\nc.queue_bind(queue="q", exchange="e", routing_key="${"a.#.".repeat(n)}z")\nc.basic_consume("q", print)`,
    }),
  ],
  [
    "8 combinations of the pieces of a text",
    2,
    3,
    (n) => ({
      "a.py": `${REQUESTS}def p(x):\n${lines(n, (i) => `  if x: return "p${i}"`)}requests.get(f"http://a.test/{p()}/{p()}")`,
    }),
  ],
  ["100 calls in a chain", 20, 105, (n) => ({ "a.js": `${EXPRESS}app${'.get("/a", h)'.repeat(n)};` })],
  [
    "16 routers that one value may be",
    3,
    5,
    (n) =>
      axum(
        `${lines(n, (i) => `let a${i} = match x { ${times(n, () => "_ => Router::new()")} };`)}
        let b = match x { ${times(n, (i) => `_ => a${i}.layer(l)`)} };\nb.layer(l).route("/a", get(h));`,
      ),
  ],
  [
    "500 steps down the chains of calls on a router",
    5,
    510,
    (n) =>
      axum(
        `let a0 = Router::new();\n${lines(n, (i) => `let a${i + 1} = a${i}.${i % 30 ? "layer(l)" : 'route("/a", get(h))'};`)}a${n}.route("/a", get(h));`,
      ),
  ],
  [
    "200 steps back to the call that made a router",
    5,
    215,
    (n) =>
      chi(
        `a0 := chi.NewRouter()\n${lines(n, (i) => `a${i + 1} := a${i}.With(m)${i % 15 ? "" : `\na${i}.Get("/a", h)`}`)}`,
      ),
  ],
  ["24 calls in a row back to a query's model", 5, 30, (n) => activeRecord(`User${".spawn".repeat(n)}.first`)],
  [
    "4 adapters around a Go handler",
    4,
    5,
    (n) => go(`func main() { http.Handle("/a", ${nest(n, "h", (x) => `http.HandlerFunc(${x})`)}) }`),
  ],
  [
    "4 nested JAX-RS locators",
    4,
    5,
    (n) => ({
      "A.java": `import jakarta.ws.rs.*;\n@Path("/") ${lines(n, (i) => `class R${i} { @Path("p") public R${i + 1} next() { return null; } }`)}class R${n} { @GET public void get() {} }`,
    }),
  ],
  [
    "8 joined Spring request predicates",
    8,
    9,
    (n) => ({
      "A.java": `import org.springframework.web.reactive.function.server.*;
        class A { Object a() { return RouterFunctions.route(RequestPredicates.GET("/a")${".and(RequestPredicates.accept(x))".repeat(n)}, r -> null); } }`,
    }),
  ],
  [
    "12 nested keys in a Spring setting",
    12,
    13,
    (n) =>
      spring(
        "/a",
        nest(n, "1", (x) => `{ k: ${x} }`),
      ),
  ],
  ["20 placeholders in a Spring setting", 20, 21, (n) => spring("/\x24{k}".repeat(n), "k: a")],
  [
    "8 nested Click groups",
    7,
    10,
    (n) => ({
      "a.py": `import click\n@click.group()\ndef g0(): ...\n${lines(n, (i) => `@g${i}.group()\ndef g${i + 1}(): ...`)}`,
    }),
  ],
  [
    "8 groups that load one Laravel route file",
    8,
    9,
    (n) => ({
      "composer.json": '{ "require": { "laravel/framework": "*" } }',
      "routes/web.php": `<?php\nuse Illuminate\\Support\\Facades\\Route;\n${lines(n, (i) => `Route::prefix("p${i}")->group(base_path("routes/part.php"));`)}`,
      "routes/part.php": '<?php\nuse Illuminate\\Support\\Facades\\Route;\nRoute::get("/a", fn () => 1);',
    }),
  ],
  [
    "8 variants of a Rails path with optional parts",
    3,
    4,
    (n) => rails(`get "a${times(n, (i) => `(/p${i})`).join("")}", to: "a#b"`),
  ],
  [
    "40 nested blocks of Rails routes",
    30,
    45,
    (n) => rails(nest(n, 'get "a", to: "a#b"', (x) => `scope "p" do\n${x}\nend`)),
  ],
  [
    "50,000 calls in the Rails routes",
    2,
    16,
    (n) =>
      rails(
        `concern :c0 do\nend\n${lines(n, (i) => `concern :c${i + 1} do\nconcerns :c${i}\nconcerns :c${i}\nend`)}concerns :c${n}`,
      ),
  ],
  [
    "4 plugins around a Next.js config",
    4,
    5,
    (n) => ({
      "package.json": '{ "dependencies": { "next": "15" } }',
      "next.config.mjs": `import w from "plugin";\nexport default ${nest(n, '{ basePath: "/b" }', (x) => `w(${x})`)};`,
      "app/a/route.js": "export function GET() {}",
    }),
  ],
  [
    "4 nested relations in a Prisma query",
    4,
    5,
    (n) => ({
      "schema.prisma": "model User {\n  boss User\n}",
      "a.js": `import { PrismaClient } from "@prisma/client";\nnew PrismaClient().user.findMany(${nest(n, "true", (x) => `{ include: { boss: ${x} } }`)});`,
    }),
  ],
  [
    "8 nested jobs in a BullMQ flow",
    8,
    9,
    (n) => ({
      "a.js": `import { FlowProducer } from "bullmq";\nnew FlowProducer().add(${nest(n, "", (x) => `{ queueName: "q", children: [${x}] }`)});`,
    }),
  ],
  [
    "8 nested children in a NestJS RouterModule",
    8,
    10,
    (n) => ({
      "a.ts": `import { Controller, Get, Module } from "@nestjs/common";\nimport { NestFactory, RouterModule } from "@nestjs/core";
        @Controller() class A { @Get() a() {} }
        @Module({ controllers: [A], imports: [RouterModule.register([${nest(n, "", (x) => `{ path: "p", children: [${x}] }`)}])] }) class M {}
        NestFactory.create(M);`,
    }),
  ],
  [
    "48 prefixes before one route",
    48,
    49,
    (n) => ({
      "a.js": `${EXPRESS}const r0 = app;\n${lines(n, (i) => `const r${i + 1} = express.Router(); r${i}.use("/p", r${i + 1}); r${i + 1}.get("/a", h);`)}`,
    }),
  ],
  [
    "20,000 tokens in an SQL statement",
    10,
    10_001,
    (n) => ({ "a.py": "", "a.sql": `create view v as select ${"1,".repeat(n)}1 from orders;` }),
  ],
]);

testLimits("approximations", [
  [
    "8 nested pieces of a text",
    5,
    10,
    (n) => ({
      "a.py": `${REQUESTS}u0 = "http://a.test"\n${lines(n, (i) => `u${i + 1} = f"{u${i}}/p"`)}requests.get(u${n})`,
    }),
  ],
  [
    "8 texts that one value may be",
    8,
    9,
    (n) => ({
      "a.py": `${REQUESTS}def u(x):\n${lines(n, (i) => `  if x: return "http://a.test/${i}"`)}requests.get(u())`,
    }),
  ],
  [
    "3 nested wrappers that hand a text on",
    3,
    4,
    (n) => ({
      "a.py": `${REQUESTS}${lines(n, (i) => `def f${i + 1}(u): ${i ? `f${i}` : "requests.get"}(u)`)}f${n}("http://a.test/")`,
    }),
  ],
  [
    "4 wrappers around a handler",
    4,
    5,
    (n) => ({ "a.js": `${EXPRESS}import w from "wrap";\napp.get("/a", ${nest(n, "h", (x) => `w(${x})`)});` }),
  ],
  [
    "6 middleware calls around a Go router",
    2,
    8,
    (n) => ({
      "main.go": `package main\nimport "net/http"\nfunc main() {\nm := http.NewServeMux()\nhttp.Handle("/", ${nest(n, "m", (x) => `http.StripPrefix("/p", ${x})`)})\n}`,
    }),
  ],
  [
    "3 generic types around a FastAPI schema",
    3,
    4,
    (n) => ({
      "a.py": `from fastapi import FastAPI\nclass S: ...\n@FastAPI().get("/a")\ndef a() -> ${nest(n, "S", (x) => `list[${x}]`)}: ...`,
    }),
  ],
  [
    "12 calls back to an SQLAlchemy model",
    3,
    14,
    (n) => ({ "a.py": `${ALCHEMY}s.query(User)${".filter(1)".repeat(n)}.delete()` }),
  ],
  [
    "3 calls around an SQLAlchemy column",
    1,
    5,
    (n) => ({ "a.py": `${ALCHEMY}s.execute(select(${nest(n, "User.id", (x) => `func.f(${x})`)}))` }),
  ],
  [
    "3 decorators around a class-based view",
    3,
    5,
    (n) => ({
      "urls.py": `from django.urls import path\nfrom django.views import View\nfrom lib import w\nclass V(View): ...\nurlpatterns = [path("a", ${nest(n, "V.as_view()", (x) => `w(${x})`)})]`,
    }),
  ],
  [
    "2 lists or generic types around a model",
    2,
    3,
    (n) => ({
      "a.ts": `import { Repository } from "typeorm";\nclass User {}\nfunction f(r: Repository<User${"[]".repeat(n)}>) { r.find(); }`,
    }),
  ],
  [
    "10 places where one entity is seen",
    10,
    11,
    (n) => ({ "a.js": `${EXPRESS}${lines(n, () => 'app.get("/a", h);')}` }),
  ],
]);

test("the manual lists every limit with its value", () => {
  const manual = readFileSync("docs/limits.md", "utf8");
  const named = { LONGEST_TEXT, MOST_ITEMS, MOST_RETURNS };
  const limits = readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".ts"))
    .flatMap((path) => [...readFileSync(join("src", path), "utf8").matchAll(/new \w*Limit\(\s*(\w+),\s*"([^"]+)"/g)])
    .map(([, most, what]) => `${(named[most] ?? Number(most.replaceAll("_", ""))).toLocaleString("en-US")} ${what}`);
  expect(limits.length).toBeGreaterThan(50);
  expect(limits.filter((limit) => !manual.includes(`| ${limit} `))).toEqual([]);
});
