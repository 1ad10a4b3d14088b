import { expect, test } from "vitest";
import { graphOf, importsOf } from "../support/repository.ts";

test("stylesheets and JSON resolve when they exist, with or without a bundler's query", async () => {
  expect(
    await importsOf(`
    === a.js
    import "./a.css";
    import data from "./data";
    import url from "./logo.svg?url";
    import "./gone.css";
    import "@/nowhere";
    === a.css
    === data.json
    === logo.svg
  `),
  ).toEqual([
    "a.js -> a.css",
    "a.js -> data.json",
    "a.js -> logo.svg deferred",
    "a.js ?> ./gone.css",
    "a.js ?> @/nowhere",
  ]);
});

test("an import in a function is deferred, unless the function is invoked at once", async () => {
  expect(
    await importsOf(`
    === a.js
    function later() { require("./b"); }
    (function () { require("./c"); }).call(this);
    import("./d.js");
    require(process.env.PLUGIN);
    === b.js
    === c.js
    === d.js
  `),
  ).toEqual(["a.js -> b.js deferred", "a.js -> c.js", "a.js -> d.js deferred", "a.js ?> process.env.PLUGIN"]);
});

test("re-exporting a type loads nothing; re-exporting a value does", async () => {
  expect(
    await importsOf(`
    === index.ts
    export { Shape } from "./shape";
    export { area } from "./area";
    import { Unit } from "./unit";
    import { hidden } from "./hidden";
    import "./effect";
    export { Unit };
    export const f = (hidden: number) => hidden;
    === shape.ts
    export interface Shape {}
    === area.ts
    export const area = 1;
    === unit.ts
    export type Unit = string;
    === hidden.ts
    export const hidden = 1;
    === effect.ts
  `),
  ).toEqual([
    "index.ts -> shape.ts type",
    "index.ts -> area.ts",
    "index.ts -> unit.ts type",
    "index.ts -> hidden.ts type",
    "index.ts -> effect.ts",
  ]);
});

test.each([
  [true, ""],
  [false, " type"],
])("an injected class is loaded only with emitDecoratorMetadata: %s", async (on, timing) => {
  expect(
    await importsOf(`
    === tsconfig.json
    { "compilerOptions": { "emitDecoratorMetadata": ${on} } }
    === app.ts
    import { Db } from "./db";
    import { Options } from "./options";
    @Injectable() export class App { constructor(db: Db, options: Options) {} }
    === db.ts
    export class Db {}
    === options.ts
    export interface Options {}
  `),
  ).toEqual([`app.ts -> db.ts${timing}`, "app.ts -> options.ts type"]);
});

test("paths come through a chain of extends, one link of it a workspace package", async () => {
  expect(
    await importsOf(`
    === package.json
    { "workspaces": { "packages": ["tools/*", "apps/*"] } }
    === tools/config/package.json
    { "name": "@x/config" }
    === tools/config/base.json
    { "compilerOptions": { "paths": { "~/*": ["\${configDir}/src/*"], "shared": ["../../lib/shared.ts"] } } }
    === apps/web/tsconfig.json
    { "extends": ["@tsconfig/strictest", "./middle"] }
    === apps/web/middle.json
    { "extends": "@x/config/base.json" }
    === apps/web/src/main.ts
    import "~/view";
    import "shared";
    import "~/gone";
    === apps/web/src/view/index.tsx
    === lib/shared.ts
  `),
  ).toEqual([
    "apps/web/src/main.ts -> apps/web/src/view/index.tsx",
    "apps/web/src/main.ts -> lib/shared.ts",
    "apps/web/src/main.ts ?> ~/gone",
  ]);
});

test("a package reaches itself by name and through its imports map, by the importer's condition", async () => {
  expect(
    await importsOf(`
    === package.json
    { "name": "kit", "dependencies": { "chalk": "5" },
      "exports": { ".": { "require": "./old.cjs", "import": "./new.js" }, "./private": null },
      "imports": { "#util/*": "./util/*.js", "#colour": "chalk" } }
    === a.js
    import "kit";
    require("kit");
    import "#util/text";
    import "#colour";
    import "kit/private";
    === old.cjs
    === new.js
    === private.js
    === util/text.js
  `),
  ).toEqual(["a.js -> new.js", "a.js -> old.cjs", "a.js -> util/text.js", "a.js -> [chalk]", "a.js ?> kit/private"]);
});

test("a namesake in the repository is not the dependency unless the workspace links it", async () => {
  expect(
    await importsOf(`
    === package.json
    { "workspaces": ["packages/*"] }
    === packages/app/package.json
    { "dependencies": { "left": "^1.0.0", "right": "^1.0.0", "fixture": "^1.0.0", "near": "file:../../other" } }
    === packages/app/a.js
    import "left";
    import "right";
    import "fixture";
    import "near";
    import "unlisted";
    === packages/left/package.json
    { "name": "left", "version": "1.2.0" }
    === packages/left/index.js
    === packages/right/package.json
    { "name": "right", "version": "2.0.0" }
    === packages/right/index.js
    === samples/fixture/package.json
    { "name": "fixture", "version": "1.0.0" }
    === samples/fixture/index.js
    === other/package.json
    { "name": "anything", "main": "start" }
    === other/start.js
  `),
  ).toEqual([
    "packages/app/a.js -> packages/left/index.js",
    "packages/app/a.js -> [right]",
    "packages/app/a.js -> [fixture]",
    "packages/app/a.js -> other/start.js",
    "packages/app/a.js ~> [unlisted]",
  ]);
});

test("a built entry is a guess at its source, unless several exports all have a source of their name", async () => {
  const repository = (exports) => `
    === package.json
    { "name": "kit", "exports": ${JSON.stringify(exports)} }
    === src/a.ts
    import "kit";
    === src/index.ts
  `;
  expect(await importsOf(repository({ ".": "./dist/index.js" }))).toEqual(["src/a.ts ~> src/index.ts"]);
  expect(await importsOf(repository({ ".": "./dist/index.js", "./a": "./dist/a.js" }))).toEqual([
    "src/a.ts -> src/index.ts",
  ]);
});

test("a component's text and comments are no code, and a name that the template uses is a value", async () => {
  const repository = `
    === App.vue
    <template><my-button /> import "./no"</template>
    <!-- <script>import "./no"</script> -->
    <script setup lang="ts" generic="T extends Array<string>">
    import MyButton from "./Button.svelte";
    import { Size } from "./size";
    let size: Size;
    </script>
    === Button.svelte
    <script context="module">import "./size";</script><script>import "./Page.astro"</script>
    <script type="application/ld+json">{ "a": 1 }</script>
    === Page.astro
    ---
    import { SMALL } from "./size";
    if (!Astro.props) return Astro.redirect("/");
    ---
    <p>{SMALL}</p>
    <script src="./client.js"></script>
    === size.ts
    export type Size = number;
    export const SMALL = 1;
    === client.js
    === no.js
  `;
  expect(await importsOf(repository)).toEqual([
    "App.vue -> Button.svelte",
    "App.vue -> size.ts type",
    "Button.svelte -> size.ts",
    "Button.svelte -> Page.astro",
    "Page.astro -> size.ts",
    "Page.astro -> client.js",
  ]);
  const graph = await graphOf(repository);
  expect(graph.edges.find(({ kind }) => kind === "import").line).toBe(4);
  expect(graph.files.filter((file) => file.status !== "parsed")).toEqual([]);
});

test("a bundle's own require is not Node's", async () => {
  expect(
    await importsOf(`
    === bundle.js
    load({ 1: function (require, module, exports) { require("./b"); } });
    === amd.js
    define(function (require, exports) { require("./b"); });
    === b.js
  `),
  ).toEqual(["amd.js -> b.js deferred"]);
});

test("a broken manifest and a loop of extends are warnings with their place", async () => {
  const { warnings } = await graphOf(`
    === package.json
    { "name": "a",
      "main" "x" }
    === tsconfig.json
    { "extends": "./tsconfig.json" }
    === a.ts
    import "b";
  `);
  expect(warnings.map(({ file, line }) => [file, line])).toEqual([
    ["package.json", 2],
    ["tsconfig.json", undefined],
  ]);
});

test("entry points come from bin, exports, scripts, pages, main guards and application objects", async () => {
  const { entrySignals } = await graphOf(`
    === package.json
    { "name": "kit", "bin": "cli.js", "exports": { ".": "./index.js", "./extra": "./extra.js" },
      "scripts": { "start": "node --watch server.js", "seed": "tsx tools/seed.ts && echo done" } }
    === index.html
    <script type="module" src="/web.js"></script>
    === cli.js
    === index.js
    export * from "./extra.js";
    === extra.js
    export function more() {}
    function hidden() {}
    === server.js
    === api.js
    import express from "express";
    const app = express();
    === lookalike.js
    const express = () => {};
    const app = express();
    === tools/seed.ts
    === guard.js
    if (require.main === module) run();
    === web.js
  `);
  expect(entrySignals.map(({ file, kind, exports }) => [file, kind, ...(exports ?? [])].join(" "))).toEqual([
    "api.js app",
    "cli.js command",
    "extra.js subpackage extra.js#more",
    "guard.js main",
    "index.js library extra.js#more",
    "server.js app",
    "tools/seed.ts script",
    "web.js app",
  ]);
});

test("a bundler's usual alias is a guess, but SvelteKit's own is not", async () => {
  const repository = (dependency) => `
    === package.json
    { "private": true, "devDependencies": { "${dependency}": "2" } }
    === src/routes/+page.svelte
    <script>import "$lib/api"; import "@/lib/api";</script>
    === src/lib/api.js
  `;
  expect(await importsOf(repository("vite"))).toEqual(["src/routes/+page.svelte ~> src/lib/api.js"]);
  expect(await importsOf(repository("@sveltejs/kit"))).toEqual(["src/routes/+page.svelte -> src/lib/api.js"]);
  expect((await graphOf(repository("@sveltejs/kit"))).entrySignals).toMatchObject([
    { file: "src/routes/+page.svelte", kind: "app" },
  ]);
});

test.each([
  [false, " type"],
  [true, ""],
])("a const enum is loaded only with isolatedModules: %s", async (isolated, timing) => {
  expect(
    await importsOf({
      "tsconfig.json": `{ "compilerOptions": { "isolatedModules": ${isolated} } }`,
      "a.ts": 'import { Flag } from "./flag"; export const on = Flag.On;',
      "flag.ts": "export const enum Flag { On }",
      "types.d.ts": 'import "./flag";',
    }),
  ).toEqual([`a.ts -> flag.ts${timing}`, "types.d.ts -> flag.ts type"]);
});
