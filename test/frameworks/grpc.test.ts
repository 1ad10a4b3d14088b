import { describe, expect, test } from "vitest";
import { filesOf, graphOf } from "../support/repository.ts";
import { describeRelations, routesOf, sortedRelationsOf } from "../support/services.ts";

const PROTO = `syntax = "proto3";
package zoo.v1;
service Keeper {
  rpc FeedAnimal(Meal) returns (Meal);
}
message Meal { string animal = 1; }
`;
const FEED = "RPC zoo.v1.Keeper/FeedAnimal";

/** Who serves the one RPC, and who calls it. */
async function serversAndClientsOf(files, proto = { "proto/zoo.proto": PROTO }) {
  const lines = await sortedRelationsOf("routes-to consumes", { ...proto, ...filesOf(files) });
  return lines
    .map((line) => line.replace(`${FEED} routes-to`, "served by").replace(`consumes ${FEED}`, "calls"))
    .sort();
}

describe("with stubs that the build generates", () => {
  test("Go: grpc-go and connect-go, through a field and a constructor", async () => {
    expect(
      await serversAndClientsOf(`
        === go.mod
        module example.com/zoo
        === main.go
        package main
        import (
          pb "example.com/zoo/gen/zoo/v1"
          "example.com/zoo/gen/zoo/v1/zoov1connect"
        )
        type keeper struct{ pb.UnimplementedKeeperServer }
        func (k *keeper) FeedAnimal() { k.feedAnimal() }
        func (k *keeper) feedAnimal() {}
        type spare struct{ pb.UnimplementedKeeperServer }
        func (s *spare) FeedAnimal() {}
        func newKeeper() pb.KeeperServer { return &keeper{} }
        func main() { pb.RegisterKeeperServer(nil, newKeeper()) }
        type rounds struct{ client pb.KeeperClient }
        func (r *rounds) morning() { r.client.FeedAnimal() }
        func noon() { zoov1connect.NewKeeperClient(nil, "").FeedAnimal() }
        type KeeperClient struct{}
        func (c KeeperClient) FeedAnimal() {}
        func lookalike() { KeeperClient{}.FeedAnimal() }
      `),
    ).toEqual(["main.go#noon calls", "main.go#rounds.morning calls", "served by main.go#keeper.FeedAnimal"]);
  });

  test("Python", async () => {
    expect(
      await serversAndClientsOf(`
        === app/__init__.py
        === app/gen/__init__.py
        === app/server.py
        from app.gen import zoo_pb2_grpc
        class Keeper(zoo_pb2_grpc.KeeperServicer):
            def FeedAnimal(self, request, context): ...
        class Volunteer:
            def FeedAnimal(self): ...
        === app/rounds.py
        from .gen.zoo_pb2_grpc import KeeperStub
        from .server import Volunteer
        class Rounds:
            def __init__(self, channel):
                self.stub = KeeperStub(channel)
            async def morning(self):
                await self.stub.FeedAnimal(None)
        def lookalike():
            Volunteer().FeedAnimal()
      `),
    ).toEqual(["app/rounds.py#Rounds.morning calls", "served by app/server.py#Keeper.FeedAnimal"]);
  });

  test("Java, with options on the stub", async () => {
    expect(
      await serversAndClientsOf(`
        === src/zoo/Feeding.java
        package zoo;
        import zoo.v1.KeeperGrpc;
        class Feeding extends KeeperGrpc.KeeperImplBase {
          public void feedAnimal(Object meal, Object observer) {}
        }
        === src/zoo/Rounds.java
        package zoo;
        import zoo.v1.KeeperGrpc;
        import zoo.v1.KeeperGrpc.KeeperBlockingStub;
        class Rounds {
          private KeeperBlockingStub stub;
          void morning() { stub.withDeadlineAfter(1, null).feedAnimal(null); }
          void noon() { KeeperGrpc.newFutureStub(null).feedAnimal(null); }
          void lookalike() { new Feeding().feedAnimal(null, null); }
        }
      `),
    ).toEqual([
      "served by src/zoo/Feeding.java#Feeding.feedAnimal",
      "src/zoo/Rounds.java#Rounds.morning calls",
      "src/zoo/Rounds.java#Rounds.noon calls",
    ]);
  });

  test("C#, with an injected client", async () => {
    expect(
      await serversAndClientsOf(`
        === Feeding.cs
        using Zoo.V1;
        namespace Zoo;
        public class Feeding : Keeper.KeeperBase {
          public override Task<Meal> FeedAnimal(Meal meal, object context) => null;
        }
        === Rounds.cs
        using Client = Zoo.V1.Keeper.KeeperClient;
        namespace Zoo;
        public class Rounds(Client client) {
          public async Task Morning() { await client.FeedAnimalAsync(null); }
          public void Noon() { new V1.Keeper.KeeperClient(null).FeedAnimal(null); }
          public void Lookalike() { new Feeding().FeedAnimal(null, null); }
        }
      `),
    ).toEqual([
      "Rounds.cs#Rounds.Morning calls",
      "Rounds.cs#Rounds.Noon calls",
      "served by Feeding.cs#Feeding.FeedAnimal",
    ]);
  });

  test("Rust's tonic", async () => {
    expect(
      await serversAndClientsOf(`
        === Cargo.toml
        [package]
        name = "zoo"
        [dependencies]
        tonic = "0.12"
        === src/main.rs
        use tonic::{Request, Response, Status};
        pub mod zoo { tonic::include_proto!("zoo.v1"); }
        use zoo::keeper_client::KeeperClient;
        use zoo::keeper_server::{Keeper, KeeperServer};
        #[derive(Default)]
        struct Feeding;
        #[tonic::async_trait]
        impl Keeper for Feeding {
            async fn feed_animal(&self, request: Request<zoo::Meal>) -> Result<Response<zoo::Meal>, Status> { todo!() }
        }
        struct Volunteer;
        impl Volunteer { fn feed_animal(&self) {} }
        struct Rounds { client: KeeperClient<tonic::transport::Channel> }
        impl Rounds { async fn noon(&self) { self.client.clone().feed_animal(()).await; } }
        async fn morning() -> Result<(), Status> {
            let mut client = KeeperClient::connect("http://keeper").await?;
            client.feed_animal(()).await?;
            Volunteer.feed_animal();
            Ok(())
        }
        fn main() { KeeperServer::new(Feeding::default()); }
      `),
    ).toEqual([
      "served by src/main.rs#Feeding.feed_animal",
      "src/main.rs#Rounds.noon calls",
      "src/main.rs#morning calls",
    ]);
  });

  test("PHP and Ruby", async () => {
    expect(
      await serversAndClientsOf(`
        === Feeding.php
        <?php
        use Zoo\\V1\\KeeperInterface;
        class Feeding implements KeeperInterface { public function FeedAnimal($context, $meal) {} }
        function morning() { (new \\Zoo\\V1\\KeeperClient("keeper", []))->FeedAnimal(null)->wait(); }
        function lookalike() { (new Feeding())->FeedAnimal(null, null); }
        === feeding.rb
        class Feeding < Zoo::V1::Keeper::Service
          def feed_animal(meal, _call); end
        end
        def morning
          stub = Zoo::V1::Keeper::Stub.new("keeper", :this_channel_is_insecure)
          stub.feed_animal(nil)
        end
      `),
    ).toEqual([
      "Feeding.php#morning calls",
      "feeding.rb#morning calls",
      "served by Feeding.php#Feeding.FeedAnimal",
      "served by feeding.rb#Feeding.feed_animal",
    ]);
  });

  test("JavaScript: proto-loader, Connect and NestJS", async () => {
    expect(
      await serversAndClientsOf(`
        === package.json
        { "name": "zoo" }
        === loader.js
        const grpc = require("@grpc/grpc-js");
        const { zoo } = grpc.loadPackageDefinition(definition);
        new grpc.Server().addService(zoo.v1.Keeper.service, { feedAnimal: (call, done) => done() });
        function morning() { new zoo.v1.Keeper("keeper").FeedAnimal({}); }
        === connect.ts
        import { type Client, type ConnectRouter, createClient } from "@connectrpc/connect";
        import { useQuery } from "@connectrpc/connect-query";
        import { Keeper } from "./gen/zoo_pb";
        export default (router: ConnectRouter) => router.service(Keeper, { async feedAnimal() {} });
        const client = createClient(Keeper, transport);
        export const noon = () => client.feedAnimal({});
        export const useMeal = () => useQuery(Keeper.method.feedAnimal, {});
        export const typed = (given: Client<typeof Keeper>) => given.feedAnimal({});
        export const lookalike = (other) => other.feedAnimal({});
        === nest.ts
        import { type ClientGrpc, GrpcMethod } from "@nestjs/microservices";
        interface Remote { feedAnimal(meal: object): unknown }
        export class Feeding {
          private remote: Remote;
          constructor(private client: ClientGrpc) {}
          onModuleInit() { this.remote = this.client.getService<Remote>("Keeper"); }
          @GrpcMethod("Keeper")
          feedAnimal() {}
          evening() { return this.remote.feedAnimal({}); }
        }
      `),
    ).toEqual([
      "connect.ts#noon calls",
      "connect.ts#typed calls",
      "connect.ts#useMeal calls",
      "loader.js#morning calls",
      "nest.ts#Feeding.evening calls",
      "served by connect.ts#default.feedAnimal",
      "served by loader.js#feedAnimal",
      "served by nest.ts#Feeding.feedAnimal",
    ]);
  });
});

test("committed stubs are enough, and are neither servers nor clients themselves", async () => {
  const files = `
    === zoo_pb2_grpc.py
    class KeeperStub(object):
        def __init__(self, channel):
            self.FeedAnimal = channel.unary_unary('/zoo.v1.Keeper/FeedAnimal')
    class KeeperServicer(object):
        def FeedAnimal(self, request, context): raise NotImplementedError()
    def add_KeeperServicer_to_server(servicer, server): ...
    === server.py
    import zoo_pb2_grpc
    class Keeper:
        def FeedAnimal(self, request, context): ...
    zoo_pb2_grpc.add_KeeperServicer_to_server(Keeper(), None)
    def morning():
        zoo_pb2_grpc.KeeperStub(None).FeedAnimal(None)
  `;
  expect(await serversAndClientsOf(files, {})).toEqual([
    "served by server.py#Keeper.FeedAnimal",
    "server.py#morning calls",
  ]);
});

test.each([
  [
    "KeeperGrpc.java",
    `// by gRPC proto compiler\nclass KeeperGrpc { String SERVICE_NAME = "zoo.v1.Keeper"; String m = name(SERVICE_NAME, "FeedAnimal"); }`,
  ],
  [
    "ZooGrpc.cs",
    `// Generated by the protocol buffer compiler.\nclass K { string __ServiceName = "zoo.v1.Keeper"; M m = new M(__ServiceName,\n "FeedAnimal"); }`,
  ],
  ["zoo_services_pb.rb", `class Service\n self.service_name = 'zoo.v1.Keeper'\n rpc :FeedAnimal, Meal, Meal\nend`],
  ["zoo_pb.ts", "/** @generated from rpc zoo.v1.Keeper.FeedAnimal */"],
  ["zoo_grpc.pb.go", `package zoo\nconst Feed = "/zoo.v1.Keeper/FeedAnimal"`],
])("the stub %s declares its service", async (path, text) => {
  const lookalike = { "proto/paths.ts": `export const path = "/zoo.v1.Vet/Cure";` };
  expect(await routesOf({ [path]: text, ...lookalike })).toEqual([`${FEED} (no-handler) -> ?`]);
});

test("namesakes in two packages are told apart by the package that the code names", async () => {
  const files = {
    "v1/zoo.proto": PROTO,
    "v2/zoo.proto": PROTO.replace("v1", "v2"),
    "rounds.py": "from gen.zoo.v2.zoo_pb2_grpc import KeeperStub\nKeeperStub(None).FeedAnimal(None)",
  };
  expect(await sortedRelationsOf("consumes", files)).toEqual([
    "rounds.py consumes RPC zoo.v2.Keeper/FeedAnimal (no-handler)",
  ]);
});

const SYSTEM = `
  === compose.yaml
  services:
    keeper: { build: keeper }
    vet: { build: vet }
    gate: { build: gate }
  === zoo.proto
  syntax = "proto3";
  package zoo;
  service Keeper {
    // Feeds one animal. It may refuse.
    rpc Feed(Meal) returns (Meal.Rest) {
      option (google.api.http) = {
        post: "/v1/{name=pens/*/animals/*}:feed"
        additional_bindings { get: "/v1/meals/{meal.id}" }
      };
    }
    rpc Wash(Meal) returns (Meal);
  }
  service Vet { rpc Cure(Meal) returns (Meal); }
  service Shop { rpc Sell(Meal) returns (Meal); }
  message Meal {
    message Rest {}
    repeated string foods = 1;
    map<string, Rest> rests = 2;
    oneof when { int32 hour = 4; }
  }
  === gate/zoo.proto
  syntax = "proto3";
  package zoo;
  service Keeper { rpc Feed(Meal) returns (Meal); }
  message Meal { repeated string foods = 1; }
  === gate/health.proto
  syntax = "proto3";
  package grpc.health.v1;
  service Health { rpc Check(Ask) returns (Ask); }
  message Ask {}
  === keeper/main.py
  import zoo_pb2_grpc
  class Keeper(zoo_pb2_grpc.KeeperServicer):
      def Feed(self, request, context): ...
  === keeper/openapi.yaml
  swagger: "2.0"
  paths:
    /v1/{name}:feed: { post: { operationId: Keeper_Feed } }
    /v1/meals/{mealId}: { get: {} }
    /v1/{misspelt}/*: { get: { operationId: Keeper_Feed2 } }
    /zoo.Keeper/Wash: { post: {} }
  === vet/server.swift
  // final class Old: Zoo_ShopAsyncProvider {}
  final class Doctor: Zoo_VetAsyncProvider {}
`;

test("copies are one contract, and each endpoint stands where it is served", async () => {
  const graph = await graphOf(SYSTEM);
  const endpoints = graph.entities.filter(({ kind }) => kind === "endpoint");
  expect(endpoints.map(({ id, grounding, dispute }) => [id, grounding.evidence.fallbacksApplied, dispute])).toEqual([
    ["endpoint::RPC zoo.Shop/Sell", ["no-handler"], undefined],
    ["endpoint:keeper:GET /v1/meals/{id}", undefined, undefined],
    ["endpoint:keeper:POST /v1/pens/{pen}/animals/{animal}:feed", undefined, undefined],
    ["endpoint:keeper:RPC zoo.Keeper/Feed", undefined, undefined],
    ["endpoint:keeper:RPC zoo.Keeper/Wash", ["no-handler"], "zoo.proto declares it, but Keeper has no method for it."],
    ["endpoint:vet:RPC zoo.Vet/Cure", ["unread-language"], undefined],
  ]);
  expect(endpoints[3]).toMatchObject({
    protocol: "grpc",
    operation: { method: "RPC", target: "zoo.Keeper/Feed" },
    summary: "Feeds one animal.",
    seenAt: [{ file: "zoo.proto", line: 5 }],
  });
  expect(describeRelations(graph, "routes-to").map((line) => line.split(" routes-to ")[1])).toEqual(
    Array(3).fill("keeper/main.py#Keeper.Feed"),
  );
  expect(describeRelations(graph, "has-schema")).toContain("zoo.Meal has-schema zoo.Meal.Rest");
  expect(graph.entities.filter(({ kind }) => kind === "schema").map(({ name, fields }) => [name, fields])).toEqual([
    [
      "zoo.Meal",
      [
        { name: "foods", number: 1, type: "repeated string" },
        { name: "rests", number: 2, type: "map<string, zoo.Meal.Rest>" },
        { name: "hour", number: 4, type: "int32" },
      ],
    ],
    ["zoo.Meal.Rest", []],
  ]);
});

test("a broken file gives a warning, and CRLF with a BOM gives none", async () => {
  const { warnings, entities } = await graphOf({
    "broken.proto": 'syntax = "proto3";\nservice Vet {\n  rpc Cure(Meal) secret\n}',
    "zoo.proto": `\uFEFF${PROTO.replaceAll("\n", "\r\n")}`,
    "main.py": "",
  });
  expect(warnings).toEqual([
    {
      file: "broken.proto",
      line: 3,
      message: "It cannot be read as Protocol Buffers, so what it declares may be missing from the service map.",
    },
  ]);
  expect(entities.find(({ name }) => name === FEED)?.seenAt).toEqual([{ file: "zoo.proto", line: 4 }]);
});

test.each([
  ["", true],
  ["app.get(paths.pens, () => {});", false],
  ['app.all("/v1/*", gateway);', false],
])("a document is disputed only where the routes could be read: %s", async (more, isDisputed) => {
  const { entities } = await graphOf({
    "app.js": `const app = require("express")();\napp.get("/v1/meals", () => {});\n${more}`,
    "openapi.yaml": 'openapi: "3.0.0"\npaths:\n  /v1/meals: { get: {} }\n  /v1/pens: { get: {} }',
  });
  const { dispute, grounding } = entities.find(({ name }) => name === "GET /v1/pens");
  expect([dispute !== undefined, grounding.evidence.fallbacksApplied]).toEqual([isDisputed, ["no-handler"]]);
});
