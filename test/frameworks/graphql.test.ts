import { describe, expect, test } from "vitest";
import { filesOf, graphOf } from "../support/repository.ts";
import { describeRelations, routesOf, sortedRelationsOf } from "../support/services.ts";

const SCHEMA = "type Query { openPens(size: Int): [Pen!]! }\ntype Mutation { lockPen: Pen }\ntype Pen { size: Int }\n";
const withSchema = (files) => ({ "schema.graphql": SCHEMA, ...filesOf(files) });

describe("schema first", () => {
  test("resolver maps that are spread, merged or loaded by folder", async () => {
    const filler = Array.from({ length: 200 }, (_, at) => `type Filler${at} { a: Int }`).join("\n");
    expect(
      await routesOf({
        "types.js": `import gql from "graphql-tag";
          export default gql\`${filler}
            type Query { _empty: Int, pens: Int, size: Int }
            \${more}
            type Subscription { id: ID, plan: String }\`;
          export const typeDefs = \`#graphql
            extend type Mutation { lock: Int, wash: Int }\`;`,
        "pens.js": "const mine = { pens() {} };\nexport default { Query: { ...mine }, Pen: { size() {} } };",
        "main.js": `import { ApolloServer } from "@apollo/server";
          import merge from "lodash/merge";
          function lock() {}
          const locks = { Mutation: { lock, undeclared() {} } };
          new ApolloServer({ resolvers: merge({}, [locks]) });`,
      }),
    ).toEqual([
      "MUTATION lock -> main.js#lock",
      "MUTATION wash (no-handler) -> ?",
      "QUERY pens -> pens.js#mine.pens",
      "QUERY size (no-handler) -> ?",
    ]);
  });

  test.each([
    [
      "gqlgen",
      `=== r.go
       package graph
       type queryResolver struct{}
       type penResolver struct{}
       func (r *queryResolver) OpenPens() {}
       func (r *penResolver) LockPen() {}`,
      "r.go#queryResolver.OpenPens",
    ],
    [
      "Ariadne",
      `=== r.py
       from ariadne import ObjectType, QueryType
       query, pen = QueryType(), ObjectType("Pen")
       @query.field("openPens")
       def pens(): ...
       @pen.field("lockPen")
       def lock(): ...`,
      "r.py#pens",
    ],
    [
      "Spring",
      `=== R.java
       import org.springframework.graphql.data.method.annotation.*;
       class R { @QueryMapping void openPens() {} @SchemaMapping(typeName = "Pen") void lockPen() {} }`,
      "R.java#R.openPens",
    ],
    [
      "DGS, with generated constants",
      `=== R.java
       import com.netflix.graphql.dgs.DgsData;
       import zoo.DgsConstants.QUERY;
       class R { @DgsData(parentType = QUERY.TYPE_NAME, field = QUERY.OpenPens) void pens() {} }`,
      "R.java#R.pens",
    ],
    [
      "Lighthouse",
      `=== app/GraphQL/Queries/OpenPens.php
       <?php class OpenPens { function __invoke() {} }
       === app/Models/LockPen.php
       <?php class LockPen { function __invoke() {} }`,
      "app/GraphQL/Queries/OpenPens.php#OpenPens.__invoke",
    ],
  ])("%s", async (_, files, handler) => {
    expect(await routesOf(withSchema(`       ${files}`))).toEqual([
      "MUTATION lockPen (no-handler) -> ?",
      `QUERY openPens -> ${handler}`,
    ]);
  });

  test("an endpoint has its line, its summary and its types, and a broken file gives a warning", async () => {
    const graph = await graphOf({
      "schema.graphql":
        'schema { query: Top }\r\ntype Top {\r\n"All pens." pens: [Pen!] }\r\ntype Pen { size: Int! }\r\ntype Query { no: Int }',
      "main.js": "",
      "broken.graphql": "type Query {\n  secret\n}",
    });
    expect(graph.entities).toMatchObject([
      { name: "QUERY pens", protocol: "graphql", summary: "All pens.", seenAt: [{ line: 3 }] },
      { name: "Pen", fields: [{ name: "size", type: "Int!" }] },
    ]);
    expect(graph.warnings).toMatchObject([{ file: "broken.graphql", line: 3 }]);
  });
});

test.each([
  [
    "NestJS",
    `=== r.ts
     import { Mutation, Query, ResolveField } from "@nestjs/graphql";
     import { Query as Parameter } from "@nestjs/common";
     export class R {
       @Query(() => Int, { name: "openPens" }) pens() {}
       @Mutation(() => Int) lockPen() {}
       @ResolveField() size() {}
       @Parameter() other() {}
     }`,
    ["r.ts#R.lockPen", "r.ts#R.pens"],
  ],
  [
    "graphql-js",
    `=== r.js
     import { GraphQLObjectType, GraphQLSchema } from "graphql";
     function pens() {}
     function lock() {}
     const Pen = new GraphQLObjectType({ name: "Pen", fields: { size: { resolve: pens } } });
     const query = new GraphQLObjectType({ name: "Top", fields: () => ({ openPens: { type: Pen, resolve: pens } }) });
     new GraphQLSchema({ query, mutation: new GraphQLObjectType({ fields: { lockPen: { resolve: lock } } }) });`,
    ["r.js#lock", "r.js#pens"],
  ],
  [
    "Pothos",
    `=== r.ts
     import SchemaBuilder from "@pothos/core";
     const builder = new SchemaBuilder({});
     function pens() {}
     function lock() {}
     builder.queryField("openPens", (t) => t.field({ resolve: pens }));
     builder.mutationType({ fields: (t) => ({ lockPen: t.int({ resolve: lock }) }) });`,
    ["r.ts#lock", "r.ts#pens"],
  ],
  [
    "Nexus",
    `=== r.ts
     import { extendType, mutationField, objectType } from "nexus";
     function pens() {}
     function lock() {}
     extendType({ type: "Query", definition(t) { t.nonNull.list.field("openPens", { resolve: pens }); } });
     objectType({ name: "Pen", definition(t) { t.int("size"); } });
     mutationField("lockPen", { resolve: lock });`,
    ["r.ts#lock", "r.ts#pens"],
  ],
  [
    "Strawberry",
    `=== r.py
     import strawberry
     from strawberry.tools import merge_types
     def pens(): ...
     class Pens:
         open_pens: int = strawberry.field(resolver=pens)
     class Changes:
         @strawberry.mutation
         def lock_pen(self): ...
         def helper(self): ...
     strawberry.Schema(merge_types("Query", (Pens,)), mutation=Changes)`,
    ["r.py#Changes.lock_pen", "r.py#pens"],
  ],
  [
    "Graphene",
    `=== r.py
     import graphene
     class Lock(graphene.Mutation):
         def mutate(self, info): ...
     class Pens(graphene.ObjectType):
         open_pens = graphene.Int()
         def resolve_open_pens(self, info): ...
     class Query(Pens): ...
     class Changes(graphene.ObjectType):
         lock_pen = Lock.Field()
     graphene.Schema(query=Query, mutation=Changes)`,
    ["r.py#Lock.mutate", "r.py#Pens.resolve_open_pens"],
  ],
  [
    "Hot Chocolate",
    `=== R.cs
     using HotChocolate.Types;
     class Top { public int GetOpenPensAsync() => 1; private int Helper() => 1; }
     [ExtendObjectType(OperationTypeNames.Mutation)]
     class Changes { public int LockPen() => 1; [GraphQLIgnore] public int Other() => 1; }
     class Setup { void Run(object server) { server.AddQueryType<Top>(); } }`,
    ["R.cs#Changes.LockPen", "R.cs#Top.GetOpenPensAsync"],
  ],
  [
    "async-graphql",
    `=== Cargo.toml
     [package]
     name = "zoo"
     [dependencies]
     async-graphql = "7"
     === src/main.rs
     use async_graphql::{EmptySubscription, Schema};
     struct Top;
     struct Changes;
     impl Top { async fn open_pens(&self) {} fn helper() {} }
     impl Changes { async fn lock_pen(&self) {} }
     fn main() { Schema::build(Top, Changes::default(), EmptySubscription); }`,
    ["src/main.rs#Changes.lock_pen", "src/main.rs#Top.open_pens"],
  ],
  [
    "graphql-ruby",
    `=== r.rb
     require "graphql"
     class Lock < GraphQL::Schema::Mutation
       def resolve; end
     end
     class QueryType < GraphQL::Schema::Object
       field :open_pens, Integer
       def open_pens; end
     end
     class MutationType < GraphQL::Schema::Object
       field :lock_pen, mutation: Lock
     end
     class SubscriptionType < GraphQL::Schema::Object
       field :id, ID
     end`,
    ["r.rb#Lock.resolve", "r.rb#QueryType.open_pens"],
  ],
])("code first: %s", async (_, files, [lock, pens]) => {
  expect(await routesOf(`     ${files}`)).toEqual([`MUTATION lockPen -> ${lock}`, `QUERY openPens -> ${pens}`]);
});

describe("clients", () => {
  const requestsOf = async (files) =>
    (await sortedRelationsOf("consumes", withSchema(files))).map((line) =>
      line.replace(/ \(no-handler\)|no-handler, /, ""),
    );

  test("a tag's root fields are asked for by the code that sends it", async () => {
    const graph = await graphOf(
      withSchema(`
        === documents.js
        import { gql } from "@apollo/client";
        export const PENS = gql\`
          query { lockPen: openPens { size } ...More theme @client }
          fragment More on Query { gone }
          \${PARTS}\`;
        export const LOCK = gql\`mutation { lockPen { \${fields} } }\`;
        === pages.js
        import { LOCK, PENS } from "./documents.js";
        export const list = (client) => client.query({ query: PENS });
        export const peek = (client) => client.readQuery({ query: PENS });
        export const plain = () => fetch("/graphql", { body: JSON.stringify({ query: "query { openPens }" }) });
        export const lookalike = (db) => db.query("select openPens from pens");
      `),
    );
    expect(describeRelations(graph, "consumes").sort()).toEqual([
      "documents.js#LOCK consumes MUTATION lockPen (no-handler, unsent-document)",
      "pages.js#list consumes QUERY openPens (no-handler)",
      "pages.js#plain consumes QUERY openPens (no-handler)",
    ]);
    expect(graph.looseEnds.filter(({ protocol }) => protocol === "graphql")).toMatchObject([
      { text: "QUERY gone", from: "pages.js#list", reason: "unserved" },
    ]);
  });

  test("files of operations are sent by import, or by generated hooks that are committed or not", async () => {
    expect(
      await requestsOf(`
        === pens.graphql
        query Pens { openPens { size } }
        === lock.gql
        mutation lockIt { lockPen { size } }
        === hooks.ts
        export const PensDocument = { kind: "Document" };
        export function usePensQuery() { return useQuery(PensDocument); }
        === Lock.vue
        <script>
        import lock from "./lock.gql";
        export default { apollo: { lock: { query: lock } } };
        </script>
        === pages.ts
        import * as aliased from "src/generated-graphql";
        export const Aliased = () => aliased.usePensQuery();
        import { LockItDocument, useLockItMutation } from "./generated";
        import { usePensQuery } from "./hooks";
        import LOCK from "./lock.gql";
        export const List = () => usePensQuery();
        export const Button = () => useLockItMutation();
        export const send = (client) => client.mutate({ mutation: LockItDocument });
        export const imported = () => useMutation(LOCK);
        function usePensLazyQuery() {}
        export const Lookalike = () => usePensLazyQuery();
      `),
    ).toEqual([
      "Lock.vue consumes MUTATION lockPen",
      "pages.ts#Aliased consumes QUERY openPens",
      "pages.ts#Button consumes MUTATION lockPen",
      "pages.ts#List consumes QUERY openPens",
      "pages.ts#imported consumes MUTATION lockPen",
      "pages.ts#send consumes MUTATION lockPen",
    ]);
  });

  test("a document from Python's gql is sent by the code that executes it", async () => {
    expect(
      await requestsOf(`
        === client.py
        from gql import gql
        PENS = gql("""
          { openPens { size } }
        """)
        def pens(client):
            return client.execute(PENS)
      `),
    ).toEqual(["client.py#pens consumes QUERY openPens"]);
  });
});
