import { expect, test } from "vitest";
import { times } from "../support/limits.ts";
import { callsOf } from "../support/repository.ts";
import { routesOf } from "../support/services.ts";
import { atlasOf } from "../support/sketch.ts";

test("a name that a long loop of re-exports lacks is unresolved", async () => {
  const loop = Object.fromEntries(times(2500, (n) => [`m${n}.ts`, `export * from "./m${(n + 1) % 2500}";`]));
  expect(await callsOf({ ...loop, "main.ts": 'import { lost } from "./m0"; lost();' })).toEqual(["main.ts ?> lost"]);
});

test("modules far down a chain of imports get no journey, and are counted", () => {
  const { journeys } = atlasOf(["entry m0.ts command", ...times(149, (n) => `m${n}.ts -> m${n + 1}.ts`)].join("\n"));
  expect([journeys.index.length, journeys.omitted.modules]).toEqual([101, 49]);
});

test("a Rails concern that uses itself is read once", async () => {
  const routes = await routesOf(`
    === Gemfile
    gem "rails"
    === config/routes.rb
    Rails.application.routes.draw do
      concern :tree do
        resources :nodes, only: :index, concerns: :tree
      end
      concerns :tree
    end
  `);
  expect(routes).toEqual(["GET /nodes -> ?"]);
});
