import { expect, test } from "vitest";
import { callsOf, graphOf, importsOf } from "../support/repository.ts";
import { conventionsOf } from "../support/services.ts";

const manifest = (...names: string[]) =>
  `=== package.json\n    ${JSON.stringify({ devDependencies: Object.fromEntries(names.map((name) => name.split("="))) }, (_, value) => value ?? "*")}`;

test("Vite's aliases are read through helpers, functions and merged configs, but never guessed from a condition", async () => {
  expect(
    await importsOf(`
    ${manifest("vite")}
    === base.js
    export default { resolve: { alias: [{ find: "ui", replacement: "/client/ui" }] } };
    === vite.config.ts
    import { defineConfig, mergeConfig } from "vite";
    import { resolve } from "node:path";
    import base from "./base.js";
    const at = (...parts) => resolve(__dirname, ...parts);
    export default defineConfig(({ mode }) => mergeConfig(base, { resolve: { alias: [
      { find: "@", replacement: at("client") },
      { find: "env", replacement: mode === "a" ? at("src") : at("client") },
    ] } }));
    === client/main.js
    import "@/money"; import "ui/knob"; import "@/other"; import "uix/knob"; import "env/money";
    === client/money.js
    === client/ui/knob.js
    === src/other.js
  `),
  ).toMatchInlineSnapshot(`
    [
      "client/main.js -> client/money.js",
      "client/main.js -> client/ui/knob.js",
      "client/main.js ?> @/other",
      "client/main.js ~> [uix]",
      "client/main.js ~> [env]",
      "vite.config.ts -> [vite]",
      "vite.config.ts -> [node:path]",
      "vite.config.ts -> base.js",
    ]
  `);
});

test("webpack's, SvelteKit's and Jest's aliases name their rule, and need the tool in the manifest", async () => {
  const files = `
    === config/webpack.dev.js
    const path = require("path");
    module.exports = { resolve: { alias: { store$: path.join(__dirname, "../src/store.js") }, modules: [path.resolve("src")] } };
    === svelte.config.js
    const config = { kit: { alias: { "$art/*": "art/*" }, files: { lib: "code" } } };
    export default config;
    === jest.config.json
    { "moduleNameMapper": { "^~t/(.*)$": "<rootDir>/art/$1" } }
    === main.js
    import "store"; import "store/x"; import "views/home"; import "$art/a"; import "$lib/b"; import "~t/c";
    === src/store.js
    === src/views/home.js
    === art/a.js
    === art/c.js
    === code/b.js
  `;
  expect(await conventionsOf(`\n    ${manifest("webpack", "@sveltejs/kit", "jest")}${files}`)).toMatchInlineSnapshot(`
    [
      "main.js import art/a.js (sveltekit/alias)",
      "main.js import art/c.js (jest/alias)",
      "main.js import code/b.js (sveltekit/alias)",
      "main.js import src/store.js (webpack/alias)",
      "main.js import src/views/home.js (webpack/modules)",
    ]
  `);
  expect(await conventionsOf(files)).toEqual([]);
});

test("globs, contexts and workers load files, and text imports run nothing", async () => {
  expect(
    await importsOf(`
    === main.js
    import text from "./a/one.js?raw";
    text();
    import.meta.glob(["./a/*.js", "!**/two.js"], { eager: true });
    import.meta.glob("/a/deep/*.js");
    require.context("./a", false, /two\\.js$/);
    require.context("./a", true, /(.*)*two/);
    const url = new URL("./job.js", import.meta.url);
    new Worker(url);
    new Worker("./a/two.js");
    other.glob("./*.js");
    import(\`./a/deep/\${name}.js\`);
    === a/one.js
    === a/two.js
    === a/deep/three.js
    === job.js
  `),
  ).toMatchInlineSnapshot(`
    [
      "main.js -> a/one.js deferred",
      "main.js -> a/one.js",
      "main.js -> a/deep/three.js deferred",
      "main.js -> a/two.js",
      "main.js ?> ./a/**",
      "main.js -> job.js deferred",
      "main.js ?> \`./a/deep/\${name}.js\` deferred",
      "main.js ~> a/deep/three.js deferred",
    ]
  `);
});

test("React Native may load any platform's file, and the JSX runtime is imported implicitly", async () => {
  expect(
    await importsOf(`
    ${manifest("react-native", "preact")}
    === tsconfig.json
    { "compilerOptions": { "jsx": "react-jsx", "jsxImportSource": "preact" } }
    === a.tsx
    import "./buzz"; import "./plain";
    export const A = <p />;
    === b.tsx
    /** @jsxImportSource ./own */
    export const B = <p />;
    === own/jsx-runtime.ts
    === buzz.ios.ts
    === buzz.ts
    === plain.ts
  `),
  ).toMatchInlineSnapshot(`
    [
      "a.tsx ~> buzz.ios.ts",
      "a.tsx ~> buzz.ts",
      "a.tsx -> plain.ts",
      "a.tsx -> [preact]",
      "b.tsx -> own/jsx-runtime.ts",
    ]
  `);
});

test("Nuxt auto-imports components by path, and composables by export, in pages but not in its server", async () => {
  const repository = `
    ${manifest("nuxt=^4.0.0")}
    === nuxt.config.ts
    export default defineNuxtConfig({ extends: ["./base"], imports: { dirs: ["stores/**"] } });
    === app/app.vue
    <script setup lang="ts">
    defineProps<{ twice(): void }>();
    useTide(); seaLevel(); useCrew(); hidden(); ref(1);
    </script>
    <template><base-form-input /><LazyMap /><Logo /><FormInput /><NuxtPage />{{ twice() }}</template>
    === app/components/base/form/FormInput.vue
    === app/components/map/index.client.vue
    === base/components/Logo.vue
    === app/composables/index.ts
    export * from "./deep/tide";
    export * from "../stores/a/crew";
    === app/composables/deep/tide.ts
    export function useTide() {}
    === app/composables/deep/hidden.ts
    export function hidden() {}
    === app/utils/sea-level.ts
    export default function () {}
    export function twice() {}
    === app/stores/a/crew.ts
    export function useCrew() {}
    === server/api/a.ts
    useTide(); db();
    === server/utils/db.ts
    export function db() {}
  `;
  expect(await callsOf(repository)).toMatchInlineSnapshot(`
    [
      "app/app.vue -> app/composables/deep/tide.ts#useTide",
      "app/app.vue -> app/utils/sea-level.ts#default",
      "app/app.vue -> app/stores/a/crew.ts#useCrew",
      "app/app.vue ?> hidden",
      "app/app.vue -> [vue]",
      "app/app.vue#default -> app/components/base/form/FormInput.vue#default",
      "app/app.vue#default -> app/components/map/index.client.vue#default",
      "app/app.vue#default -> base/components/Logo.vue#default",
      "app/app.vue#default ?> <FormInput>",
      "app/app.vue#default -> [nuxt]",
      "app/app.vue#default ?> twice",
      "nuxt.config.ts#default -> [nuxt]",
      "server/api/a.ts ?> useTide",
      "server/api/a.ts -> server/utils/db.ts#db",
    ]
  `);
  expect(await conventionsOf(repository)).toContain("app/app.vue import app/utils/sea-level.ts (nuxt/auto-import)");
});

test("Nuxt 2 auto-imports components only when asked to, and no composables", async () => {
  const withConfig = (config: string) =>
    conventionsOf(`
    ${manifest("nuxt=^2.17.0")}
    === nuxt.config.js
    export default ${config};
    === components/Card.vue
    <template><base-button /></template><script>useTide();</script>
    === components/global/BaseButton.vue
    === composables/tide.js
    export function useTide() {}
  `);
  expect(await withConfig("{ components: true }")).toEqual([
    "components/Card.vue import components/global/BaseButton.vue (nuxt/component)",
  ]);
  expect(await withConfig("{}")).toEqual([]);
});

test("unplugins auto-import what their options name", async () => {
  expect(
    await conventionsOf(`
    ${manifest("vite")}
    === vite.config.js
    import AutoImport from "unplugin-auto-import/vite";
    import Components from "unplugin-vue-components/vite";
    export default { plugins: [AutoImport({ dirs: ["src/hooks"] }), Components()] };
    === src/App.vue
    <template><Knob />{{ useTide() }}{{ other() }}</template>
    === src/components/deep/Knob.vue
    === src/hooks/tide.js
    export function useTide() {}
    === src/utils/other.js
    export function other() {}
  `),
  ).toEqual([
    "src/App.vue import src/components/deep/Knob.vue (unplugin-vue-components/component)",
    "src/App.vue import src/hooks/tide.js (unplugin-auto-import/auto-import)",
  ]);
});

test("a runner loads set-up files for the tests that it covers, and a mock where no factory is given", async () => {
  expect(
    await conventionsOf(`
    ${manifest("vitest", "jest", "axios")}
    === web/vite.config.js
    export default { test: { setupFiles: "./clock.js", include: ["src/**/*.{test,spec}.js"] } };
    === web/clock.js
    === web/src/a.test.js
    vi.mock(import("./rates")); vi.mock("./tax", () => ({}));
    === web/e2e/b.test.js
    === web/src/rates.js
    === web/src/tax.js
    === web/src/__mocks__/rates.js
    === web/src/__mocks__/tax.js
    === api/jest.config.js
    module.exports = { setupFilesAfterEnv: ["<rootDir>/boot", "outside/setup"] };
    === api/boot.js
    === api/c.test.js
    jest.mock("fs");
    === api/__mocks__/fs.js
    === api/__mocks__/axios.js
  `),
  ).toMatchInlineSnapshot(`
    [
      "api/c.test.js import api/__mocks__/axios.js? (jest/setup-file)",
      "api/c.test.js import api/__mocks__/fs.js (jest/manual-mock)",
      "api/c.test.js import api/boot.js (jest/setup-file)",
      "web/src/a.test.js import web/clock.js (vitest/setup-file)",
      "web/src/a.test.js import web/src/__mocks__/rates.js (vitest/manual-mock)",
    ]
  `);
});

test("a file is a suite if loading it runs a helper that declares tests", async () => {
  const { files } = await graphOf(`
    === test/own.js
    function check(name) { describe(name, () => {}); }
    ["a", "b"].forEach(check);
    === test/shared.js
    export function storeTests() { describe("store", () => {}); }
    === test/memory.js
    import { storeTests } from "./shared.js";
    storeTests();
    === test/pattern.js
    function fits(text) { return /a/.test(text); }
    fits("a");
  `);
  expect(files.filter(({ suite }) => suite).map(({ path }) => path)).toEqual(["test/memory.js", "test/own.js"]);
});

test("bundlers, Angular and a page's own imports name entry points", async () => {
  const { entrySignals } = await graphOf(`
    ${manifest("vite", "webpack")}
    === vite.config.js
    export default { build: { rollupOptions: { input: { admin: "admin/page.html" } } } };
    === webpack.config.js
    module.exports = { entry: { shop: { import: "./shop" }, both: ["core-js", "./both.js"] } };
    === angular.json
    { "projects": { "a": { "architect": { "build": { "options": { "browser": "main.ts", "polyfills": ["zone.js"] } } } } } }
    === admin/page.html
    <!-- <script src="/old.js"></script> -->
    <script type="module">import "/boot.js";</script>
    === boot.js
    === old.js
    === shop.js
    === both.js
    === main.ts
  `);
  expect(entrySignals.map(({ file, reason }) => `${file} ${reason}`)).toEqual([
    "boot.js is loaded by page.html",
    "both.js is an entry of webpack",
    `main.ts is the Angular build's "browser"`,
    "shop.js is an entry of webpack",
  ]);
});
