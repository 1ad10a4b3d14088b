import { expect, test } from "vitest";
import { filesOf } from "../support/repository.ts";
import { memoryCache, run } from "./memory.ts";

const FIRST = filesOf(`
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
const EDITS = [
  { "zoo.proto": 'syntax = "proto3"; service Keeper { rpc Feed(M) returns (M); }' },
  { "zoo.proto": 'syntax = "proto3"; service Keeper { rpc Feed(M) returns (M); rpc Wash(M) returns (M); }' },
  { "zoo.proto": "service {" },
  { "zoo_pb2_grpc.py": "class KeeperServicer: ...\nPATH = '/zoo.Keeper/Feed'" },
  { "schema.graphql": "type Query { pens: Int, size: Int }" },
  { "pens.graphql": "query Pens { pens }" },
  { "documents.ts": "export const SIZE = gql`{ gone }`;" },
  { "root.ts": 'import { pens, t } from "./pens";\nexport const root = t.router({ pens });' },
];

test("a change to a contract, a stub, a document or a router gives the same bytes warm as cold", async () => {
  const states = memoryCache();
  let [files, before] = [FIRST, (await run(FIRST, states)).graph];
  for (const edit of EDITS) {
    files = { ...files, ...edit };
    const [warm, cold] = [(await run(files, states)).graph, (await run(files)).graph];
    expect(JSON.stringify(warm)).toBe(JSON.stringify(cold));
    expect([warm.relations, warm.looseEnds, warm.entities]).not.toEqual([
      before.relations,
      before.looseEnds,
      before.entities,
    ]);
    before = warm;
  }
});
