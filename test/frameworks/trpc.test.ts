import { expect, test } from "vitest";
import { graphOf } from "../support/repository.ts";
import { describeRelations, routesOf } from "../support/services.ts";

const APP = `
  === package.json
  { "name": "zoo" }
  === server/trpc.ts
  import { initTRPC } from "@trpc/server";
  const t = initTRPC.context<object>().create();
  export const { router: makeRouter, mergeRouters, procedure, createCallerFactory } = t;
  === server/pens.ts
  import { makeRouter, procedure } from "./trpc";
  export const lock = procedure.input(schema).mutation(async () => {});
  const more = { wash: procedure.mutation(() => {}) };
  export const pens = makeRouter({ lock, ...more, keys: { list: procedure.query(() => []) } });
  export const forgotten = makeRouter({ lost: procedure.query(() => {}) });
  export const lookalike = { other: procedure.query(() => {}) };
  === server/root.ts
  import { pens } from "./pens";
  import { makeRouter, mergeRouters, procedure } from "./trpc";
  export const root = mergeRouters(makeRouter({ pens }), makeRouter({ ping: procedure.query(() => 1) }));
  === web/api.ts
  import { createTRPCReact } from "@trpc/react-query";
  import { createTRPCContext } from "@trpc/tanstack-react-query";
  export const api = createTRPCReact();
  export const { useTRPC } = createTRPCContext();
  === web/pages.ts
  import { cache } from "react";
  import { createCallerFactory } from "../server/trpc";
  import { api, useTRPC } from "./api";
  export const Lock = () => api.pens.lock.useMutation().mutate();
  export const Keys = () => useQuery(useTRPC().pens.keys.list.queryOptions());
  export const Refresh = () => api.useUtils().ping.invalidate();
  export const Load = () => api.useUtils().ping.fetch();
  export const Stale = () => api.pens.gone.useQuery();
  export const Cached = async () => (await cache(makeHelpers)()).pens.keys.list.prefetch();
  export const Other = async () => (await cache(makeOther)()).pens.count.fetch();
  export const Direct = () => createCallerFactory(root)({}).pens.wash();
  export const Lookalike = (other) => other.pens.lock.useMutation();
`;

test("a procedure is named by its path through merged, nested and plain routers", async () => {
  expect(await routesOf(APP)).toEqual([
    "TRPC lost (never-mounted) -> server/pens.ts#forgotten.TRPC lost",
    "TRPC pens.keys.list -> server/pens.ts#pens.TRPC keys.list",
    "TRPC pens.lock -> server/pens.ts#lock.TRPC lock",
    "TRPC pens.wash -> server/pens.ts#more.TRPC wash",
    "TRPC ping -> server/root.ts#root.TRPC ping",
  ]);
});

test("a client names a procedure by the same path, and a path that no router has is an unmatched use", async () => {
  const graph = await graphOf(APP);
  expect(describeRelations(graph, "consumes")).toEqual([
    "web/pages.ts#Lock consumes TRPC pens.lock",
    "web/pages.ts#Keys consumes TRPC pens.keys.list",
    "web/pages.ts#Load consumes TRPC ping",
    "web/pages.ts#Cached consumes TRPC pens.keys.list (possible-link)",
    "web/pages.ts#Direct consumes TRPC pens.wash",
  ]);
  expect(graph.looseEnds).toMatchObject([{ text: "TRPC pens.gone", protocol: "trpc", reason: "unserved" }]);
});
