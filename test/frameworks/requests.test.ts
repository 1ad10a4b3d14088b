import { expect, test } from "vitest";
import { fixedStartOf, rewritten } from "../../src/frameworks/protocols/http/proxies.ts";
import { graphOf } from "../support/repository.ts";
import { describeRelations, sortedRelationsOf } from "../support/services.ts";

const server = (folder, ...routes) => `
=== ${folder}/requirements.txt
fastapi
=== ${folder}/main.py
from fastapi import FastAPI
app = FastAPI()
${routes.map((route, at) => `@app.${route.split(" ")[0]}("${route.split(" ")[1]}")\ndef handler${at}(): ...`).join("\n")}`;

const API = server(
  "api",
  "get /api/seeds",
  "post /api/seeds",
  "get /api/seeds/{id}",
  "get /api/pots",
  "put /api/pots/{id}",
);
const web = (files) => `${API}\n=== web/package.json\n{}${files}`;
const consumed = (files) => sortedRelationsOf("consumes", files);

test("a call that looks like a request is one if its method and path fit, and nothing says otherwise", async () => {
  expect(
    await consumed(
      web(`
=== web/a.js
import settings from "some-settings";
const paths = { seed: (id) => "/api/seeds/" + id };
export const table = (ctx) => ctx.$http.get(paths.seed(1));
export const hook = () => useApi("/api/seeds");
export const options = (send) => send.request({ path: "/api/pots/{id}".replace("{id}", "1"), method: "PUT" });
export const short = (client) => client.postJson("/seeds", {});
export const xhr = (it) => it.open("POST", "/api/seeds");
export const wrongMethod = (client) => client.delete("/api/seeds");
export const route = (app) => app.get("/api/pots", () => {});
export const cached = (pageCache) => pageCache.get("/api/pots");
export const other = () => settings.get("/api/pots");
export const map = () => new Map().get("/api/pots");`),
    ),
  ).toEqual([
    "web/a.js#hook consumes GET /api/seeds (unknown-client)",
    "web/a.js#options consumes PUT /api/pots/{id} (unknown-client)",
    "web/a.js#short consumes POST /api/seeds (partial-path, unknown-client)",
    "web/a.js#table consumes GET /api/seeds/{id} (unknown-client)",
    "web/a.js#xhr consumes POST /api/seeds (unknown-client)",
  ]);
});

test("a call that matches no endpoint is an unmatched use only in a file where another call matches one", async () => {
  const { looseEnds } = await graphOf(
    web(`
=== web/a.js
export const found = (client) => client.get("/api/seeds");
export const gone = (client) => client.get("/api/weeds");
=== web/b.js
export const lookalike = (client) => client.get("/etc/hosts");`),
  );
  expect(looseEnds.map(({ from, text }) => `${from} ${text}`)).toEqual(["web/a.js#gone GET /api/weeds"]);
});

test("the requests of ky, Angular and reqwest have a known client", async () => {
  expect(
    await consumed(
      web(`
=== web/a.ts
import ky from "ky";
import { HttpClient } from "@angular/common/http";
const client = ky.create({ prefixUrl: "/api" });
export const based = () => client.get("pots");
export const angular = (http: HttpClient) => http.post("/api/seeds", {});
=== job/Cargo.toml
[package]
name = "job"
[dependencies]
reqwest = "0.12"
=== job/src/main.rs
fn main() { reqwest::Client::new().get("http://api/api/seeds"); }`),
    ),
  ).toEqual([
    "job/src/main.rs#main consumes GET /api/seeds",
    "web/a.ts#angular consumes POST /api/seeds",
    "web/a.ts#based consumes GET /api/pots",
  ]);
});

test("an address is followed into options that a helper destructures", async () => {
  expect(
    await consumed(
      web(`
=== web/a.ts
interface Options { url: string; method?: string }
const go = ({ url, method = "GET" }: Options) => fetch(url, { method });
export const read = () => go({ url: "/api/pots" });
export const add = () => go({ url: "/api/seeds", method: "POST" });`),
    ),
  ).toEqual(["web/a.ts#add consumes POST /api/seeds", "web/a.ts#read consumes GET /api/pots"]);
});

test("a base class's request belongs to the code that picked the instance", async () => {
  expect(
    await consumed(
      web(`
=== web/a.ts
abstract class Resource {
  abstract path: string;
  all() { return fetch(this.path); }
}
class Seeds extends Resource { path = "/api/seeds"; }
class Pots extends Resource { path = "/api/pots"; }
export const shelf = () => new Seeds().all();`),
    ),
  ).toEqual(["web/a.ts#Pots consumes GET /api/pots (inherited-request)", "web/a.ts#shelf consumes GET /api/seeds"]);
});

test("a field's default is no constant", async () => {
  expect(
    await consumed(`${API}
=== job/requirements.txt
requests
=== job/run.py
import requests
class Seed:
    id: str = ""
    root: str = "/api"
def read(seed: Seed): requests.get(f"http://api{seed.root}/seeds/{seed.id}")`),
  ).toEqual(["job/run.py#read consumes GET /api/seeds/{id} (default-value)"]);
});

test.each([
  ["/api/", "^/api/(.*)$", "/$1", "/"],
  ["/api", "^\\/api", "", ""],
  ["/api/shop/", "^/api(/.*)", "/v2\\1", "/v2/shop/"],
  ["/api", "/api/(?<rest>.*)", "/x/$\\{rest}", "/x/"],
  ["/api", "^/other", "", "/api"],
])("the prefix %s is rewritten from %s to %s", (prefix, pattern, result, expected) => {
  expect(rewritten(prefix, pattern, result)).toBe(expected);
});

test.each([
  ["^/api/(.*)$", "/api/"],
  ["^\\/api", "/api"],
  ["^/api(/.*)", "/api"],
  ["/api/(?<rest>.*)", "/api/"],
  ["^/other(a+)+$", "/other"],
])("every match of %s starts with %s", (pattern, start) => {
  expect(fixedStartOf(pattern)).toBe(start);
});

const TWO = `${server("seeds", "get /list")}${server("pots", "get /list")}
=== web/package.json
{ "dependencies": { "next": "15" } }
=== web/a.js
export const list = () => fetch("/api/pots/list");`;

test.each([
  [
    "web/nginx.conf",
    "upstream up { server pots:80; }\nserver { location /api/pots/ { # a comment }\n proxy_pass http://up/; } }",
  ],
  ["web/nginx.conf", "location ~ ^/api/pots/ { rewrite ^/api/pots/(.*)$ /$1 break; proxy_pass http://pots; }"],
  [
    "web/envoy.yaml",
    `virtual_hosts: [{ routes: [{ match: { prefix: /api/pots/ }, route: { cluster: c, prefix_rewrite: / } }] }]
clusters: [{ name: c, load_assignment: { endpoints: [{ address: { socket_address: { address: pots } } }] } }]`,
  ],
  ["web/application.yml", "routes:\n- uri: lb://pots\n  predicates: [Path=/api/pots/**]\n  filters: [StripPrefix=2]"],
  [
    "web/vite.config.ts",
    `import { defineConfig } from "vite";
export default defineConfig(() => ({ server: { proxy: {
  "/api/pots": { target: "http://pots:80", rewrite: (path) => path.replace(/^\\/api\\/pots/, "") } } } }));`,
  ],
  [
    "web/webpack.config.js",
    `module.exports = { devServer: { proxy: { "/api/pots": { target: "http://pots", pathRewrite: { "^/api/pots": "" } } } } };`,
  ],
  [
    "web/next.config.mjs",
    `export default { async rewrites() { return [{ source: "/api/pots/:rest*", destination: "http://pots/:rest*" }]; } };`,
  ],
])("%s sends a request on, to the service that it names", async (path, text) => {
  const { relations } = await graphOf(`${TWO}\n=== ${path}\n${text}`);
  const requests = relations.filter(({ kind }) => kind === "consumes");
  expect(requests.map(({ to, grounding }) => [to, grounding.evidence.fallbacksApplied])).toEqual([
    ["endpoint:pots:GET /list", undefined],
  ]);
});

test("a proxy in another container is presumed, and depends on what its settings name", async () => {
  const graph = await graphOf(`${TWO}
=== compose.yml
services:
  pots: { build: pots }
  door:
    image: nginx
    volumes: [./conf/default.conf.template:/etc/nginx/templates/default.conf.template]
    environment: { BACK: "pots:80" }
=== conf/default.conf.template
location /api/pots/ { proxy_pass http://\${BACK}/; }`);
  expect(describeRelations(graph, "consumes depends-on").sort()).toEqual([
    "door depends-on pots",
    "web/a.js#list consumes GET /list (presumed-proxy)",
  ]);
});

test("a text that branches at every step is given up on, and listed as an approximation", async () => {
  const steps = Array.from({ length: 7 }, (_, at) => `const u${at + 1} = u${at}.replace(u${at}, u${at});`).join("\n");
  const { approximations } = await graphOf(web(`\n=== web/a.js\nconst u0 = "/api/pots";\n${steps}\nfetch(u7);`));
  expect(approximations.map(({ message }) => message)).toContainEqual(
    expect.stringContaining("pieces of a text in all"),
  );
});
