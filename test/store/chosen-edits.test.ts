// Edits that random ones seldom make. Each must change the graph, and give the same bytes warm as cold.
import { expect, test } from "vitest";
import { filesOf } from "../support/repository.ts";
import { memoryCache, run } from "./memory.ts";

/** Makes the edits one after another. `partOf` picks what each of them must change in the graph. */
async function expectEachEditSeen(first, edits, partOf) {
  const states = memoryCache();
  let [files, before] = [first, (await run(first, states)).graph];
  for (const edit of edits) {
    files = { ...files, ...edit };
    const [warm, cold] = [(await run(files, states)).graph, (await run(files)).graph];
    expect(JSON.stringify(warm)).toBe(JSON.stringify(cold));
    expect(partOf(warm)).not.toEqual(partOf(before));
    before = warm;
  }
}

const DEPLOYED = filesOf(`
  === compose.yml
  services:
    zoo: { build: zoo }
    logs: { image: seq }
  === zoo/main.py
  pass
`);

const DEPLOYMENT_EDITS = [
  { "zoo/appsettings.json": '{ "Logs": "http://logs:5341" }' },
  { "zoo/appsettings.json": '{ "Logs": "http://db:5432" }' },
  { "docker/stores.yml": "services:\n  db:\n    image: postgres" },
];

test("a change to a service's settings, or to its neighbours, changes the relations, warm as cold", () =>
  expectEachEditSeen(DEPLOYED, DEPLOYMENT_EDITS, ({ relations }) => relations));

const PROTOCOLS = filesOf(`
  === server.py
  import zoo_pb2_grpc
  class Keeper(zoo_pb2_grpc.KeeperServicer):
      def Feed(self): ...
  zoo_pb2_grpc.KeeperStub(None).Wash(None)
  === page.ts
  import { createTRPCClient } from "@trpc/client";
  import { usePensQuery } from "./generated";
  import { SIZE } from "./documents";
  export const list = () => [usePensQuery(), useQuery(SIZE), createTRPCClient({}).pens.list.query()];
  === documents.ts
  export const SIZE = gql\`{ size }\`;
  === pens.ts
  import { initTRPC } from "@trpc/server";
  export const t = initTRPC.create();
  export const pens = t.router({ list: t.procedure.query(() => 1) });
`);

/** Each changes what the map says of a file that it leaves alone. */
const PROTOCOL_EDITS = [
  { "zoo.proto": 'syntax = "proto3"; service Keeper { rpc Feed(M) returns (M); }' },
  { "zoo.proto": 'syntax = "proto3"; service Keeper { rpc Feed(M) returns (M); rpc Wash(M) returns (M); }' },
  { "zoo.proto": "service {" },
  { "zoo_pb2_grpc.py": "class KeeperServicer: ...\nPATH = '/zoo.Keeper/Feed'" },
  { "schema.graphql": "type Query { pens: Int, size: Int }" },
  { "pens.graphql": "query Pens { pens }" },
  { "documents.ts": "export const SIZE = gql`{ gone }`;" },
  { "root.ts": 'import { pens, t } from "./pens";\nexport const root = t.router({ pens });' },
];

test("a change to a contract, a stub, a document or a router changes the service map, warm as cold", () =>
  expectEachEditSeen(PROTOCOLS, PROTOCOL_EDITS, ({ relations, looseEnds, entities }) => [
    relations,
    looseEnds,
    entities,
  ]));

const FRONT_END = filesOf(`
  === package.json
  { "dependencies": { "nuxt": "^3", "vue": "^3", "vitest": "*", "react-router": "*" } }
  === nuxt.config.ts
  export default { alias: { art: "./art" } };
  === vitest.config.ts
  export default { test: { setupFiles: ["./boot.ts"] } };
  === boot.ts
  === a.test.ts
  === pages/index.vue
  <script setup>import "art/map"; useTide();</script>
  <template><Deck /><Dial /></template>
  === composables/tide.ts
  export function useTide() {}
  === components/Deck.vue
  === art/map.ts
  === other/map.ts
  === other/Dial.vue
  === routes.jsx
  import { Route } from "react-router";
  import { Inner } from "./inner";
  <Route path="/a/*" element={<Inner />} />;
  === inner.jsx
  import { Route } from "react-router";
  const Tab = () => <p />;
  export const Inner = () => <Route path="b" element={<Tab />} />;
`);

test.each([
  ["an alias that leads elsewhere", { "nuxt.config.ts": 'export default { alias: { art: "./other" } };' }],
  ["a renamed composable", { "composables/tide.ts": "export function useWave() {}" }],
  ["a new component", { "components/Dial.vue": "" }],
  ["a new layout", { "layouts/default.vue": "" }],
  ["another set-up file", { "vitest.config.ts": 'export default { test: { setupFiles: ["./art/map.ts"] } };' }],
  ["a registration", { "boot.ts": 'import Dial from "./other/Dial.vue"; app.component("Dial", Dial);' }],
  ["a moved parent route", { "routes.jsx": FRONT_END["routes.jsx"].replace("/a/", "/z/") }],
])("after %s, a front end's warm graph is the cold one", (_, edit) =>
  expectEachEditSeen(FRONT_END, [edit], ({ edges, roles }) => [
    edges.filter(({ file }) => /^(pages|a\.test)/.test(file)),
    roles,
  ]),
);

const CRATE = {
  "src/lib.rs": "#[macro_use] mod macros; mod jar; mod lids; mod prelude; mod user;",
  "src/macros.rs": "macro_rules! say { () => {} }",
  "src/jar.rs": "pub struct Jar; impl Jar { pub fn seal(&self) {} }",
  "src/lids.rs": "pub trait Seal {} impl Seal for crate::jar::Jar { fn seal(self) {} }",
  "src/prelude.rs": "pub use crate::lids::Seal as _;",
  "src/user.rs": 'use crate::{jar::Jar, prelude::*}; include!("more.rs"); fn run(j: Jar) { j.seal(); say!(); more() }',
  "src/more.rs": "fn more() {}",
};

const PACKAGE = {
  "a.go":
    "package a\n//go:embed web\nvar web FS\ntype B struct{}\nfunc (B) M() {}\ntype A struct{ B }\nfunc run(a A) { a.M() }",
  "own.go": "package a\nfunc (A) M() {}",
  "web/a.css": "",
};

test.each([
  ["a trait leaves a prelude", CRATE, { "src/prelude.rs": "" }],
  ["a trait's method borrows", CRATE, { "src/lids.rs": CRATE["src/lids.rs"].replace("(self)", "(&self)") }],
  ["a module stops lending macros", CRATE, { "src/lib.rs": CRATE["src/lib.rs"].replace("#[macro_use]", "") }],
  ["a macro is renamed", CRATE, { "src/macros.rs": "macro_rules! tell { () => {} }" }],
  ["included code changes", CRATE, { "src/more.rs": "fn less() {}" }],
  ["a file gets a build tag", PACKAGE, { "own.go": `//go:build linux\n\n${PACKAGE["own.go"]}` }],
  ["an embedded folder gains a file", PACKAGE, { "web/b.css": "" }],
])("the edges of an untouched file change, warm as cold, when %s", (_, first, edit) =>
  expectEachEditSeen(first, [edit], ({ edges }) => edges.filter(({ file }) => !(file in edit))),
);
