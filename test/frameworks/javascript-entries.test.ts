import { expect, test } from "vitest";
import { entitiesOf, rolesOf } from "../support/services.ts";

test("environment variables are found however they are read, and writing one is no read", async () => {
  expect(
    await entitiesOf(
      "env",
      `
    === a.ts
    import { env as own } from "./b";
    const { A, B: renamed = "x" } = process.env;
    const read = (name: string) => process.env[name];
    export const all = [read("C"), import.meta.env.VITE_D, import.meta.env.DEV, own.NO];
    process.env.WRITTEN = "1";
    delete process.env.DELETED;
    Deno.env.get("DENO") ?? Bun.env.BUN ?? Deno.env.set("NO", "1");
    === nest.ts
    import { ConfigService } from "@nestjs/config";
    import { NestFactory } from "@nestjs/core";
    export const read = (config: ConfigService) => config.get("INJECTED") ?? config.get("database.host");
    const app = await NestFactory.create(Root);
    app.get(ConfigService).getOrThrow("ASKED") ?? app.get(Cache).get("NO") ?? app.get("TOKEN");
    === b.ts
    export const env = { NO: 1 };
    const { NO } = env;
    `,
    ),
  ).toEqual(["A", "ASKED (conventional-name)", "B", "BUN", "C", "DENO", "INJECTED (conventional-name)", "VITE_D"]);
});

test("commands and main guards are entries", async () => {
  expect(
    await rolesOf(
      "entry",
      `
    === cli.js
    const { program } = require("commander");
    program.command("db").command("migrate <name>").option("-f").action(migrate);
    program.command("serve").action(() => {});
    require("mobx").action(migrate);
    function migrate() {}
    if (require.main === module) program.parse();
    `,
    ),
  ).toEqual(["cli.js#migrate (db migrate)", "cli.js#entry serve (serve)", "cli.js"]);
});

test("components have the ui role, and helpers that return markup do not", async () => {
  expect(
    await rolesOf(
      "ui",
      `
    === a.tsx
    import React, { forwardRef } from "react";
    export const List = () => <>{[1].map(() => <li />)}</>;
    export const Input = forwardRef(() => <input />);
    export class Old extends React.Component { render() { return <p />; } }
    export const renderRow = () => <tr />;
    export const COLUMNS = [<td />];
    export function Parser() {}
    === b.vue
    <template><p /></template>
    === c.svelte
    <p />
    === d.astro
    <p />
    `,
    ),
  ).toEqual(["a.tsx#List", "a.tsx#Input", "a.tsx#Old", "b.vue", "c.svelte", "d.astro"]);
});

test("a test block gives its file the role", async () => {
  expect(
    await rolesOf(
      "test",
      `
    === a.test.js
    import { it as should } from "vitest";
    should.each([1])("works", () => {});
    === b.test.js
    import test from "node:test";
    test("works", () => {});
    === c.spec.js
    describe("c", () => it("works", () => {}));
    === e2e/d.ts
    import { test as base } from "@playwright/test";
    const test = base.extend({});
    test("works", () => {});
    === e2e/helper.ts
    const test = (value) => /a/.test(value);
    test("a");
    === product.js
    test("no", () => {});
    `,
    ),
  ).toEqual(["a.test.js", "b.test.js", "c.spec.js", "e2e/d.ts"]);
});
