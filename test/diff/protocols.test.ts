import { expect, test } from "vitest";
import { diffOf } from "../support/repository.ts";

const proto = (...methods) =>
  `syntax = "proto3";\npackage zoo;\nservice Keeper {\n${methods.map((name) => `rpc ${name}(M) returns (M);\n`).join("")}}\nmessage M {}\n`;
const server = (...methods) =>
  `import zoo_pb2_grpc\nclass Keeper(zoo_pb2_grpc.KeeperServicer):\n${methods.map((name) => `    def ${name}(self): ...\n`).join("")}`;

const ZOO = {
  "zoo.proto": proto("Feed", "Wash"),
  "server.py": server("Feed", "Wash"),
  "rounds.py": "import zoo_pb2_grpc\ndef morning():\n    zoo_pb2_grpc.KeeperStub(None).Wash(None)\n",
  "schema.graphql": "type Query { pens: Int, size: Int }",
  "page.js": "export const list = () => useQuery(gql`{ pens }`);",
};

const findingsOf = async (change) =>
  (await diffOf(ZOO, change)).findings.map(({ rule, level, file, line }) => `${level} ${rule} ${file}:${line}`);

test("an RPC or a field that is removed while a client still asks for it is an error", async () => {
  expect(
    await findingsOf({
      "zoo.proto": proto("Feed"),
      "server.py": server("Feed"),
      "schema.graphql": "type Query { size: Int }",
    }),
  ).toEqual(["error removed-endpoint page.js:1", "error removed-endpoint rounds.py:3"]);
});

test("an RPC that only loses its handler is an error, and one that goes with its caller is not", async () => {
  expect(await findingsOf({ "server.py": server("Feed") })).toEqual(["error removed-endpoint rounds.py:3"]);
  const rounds = "def morning(): ...\n";
  expect(await findingsOf({ "zoo.proto": proto("Feed"), "server.py": server("Feed"), "rounds.py": rounds })).toEqual(
    [],
  );
});
