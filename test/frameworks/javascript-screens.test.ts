import { expect, test } from "vitest";
import { entriesOf } from "../../src/analysis/entries.ts";
import { findJourney } from "../../src/analysis/journeys/find.ts";
import { parseSettings } from "../../src/config/settings.ts";
import { callsOf, graphOf } from "../support/repository.ts";
import { conventionsOf, rolesOf, routesOf } from "../support/services.ts";

const needs = (name: string, range = "*") =>
  `=== package.json\n    { "private": true, "dependencies": { "${name}": "${range}" } }`;
const screensOf = async (files: string) => (await rolesOf("screen", files)).sort();
const loadsOf = async (files: string) => (await conventionsOf(files)).filter((edge) => edge.includes(" import "));

test("Nuxt's pages load their layout, middleware and plugins, and its server answers by folder", async () => {
  const files = `
    === app/pages/index.vue
    === app/pages/(shop)/cart.vue
    <script setup>definePageMeta({ layout: "bare", middleware: ["signed-in"] });</script>
    === app/pages/users.vue
    === app/pages/users/[id]-[[tab]].vue
    === app/pages/-draft.vue
    === app/layouts/default.vue
    === app/layouts/bare.vue
    === app/middleware/signedIn.ts
    === app/middleware/other.ts
    === server/api/users/[id].get.ts
    export default defineEventHandler(() => 1);
  `;
  const repository = `\n    ${needs("nuxt", "^4")}${files}`;
  expect(await screensOf(repository)).toMatchInlineSnapshot(`
    [
      "app/pages/(shop)/cart.vue#default (/cart)",
      "app/pages/index.vue#default (/)",
      "app/pages/users.vue#default (/users)",
      "app/pages/users/[id]-[[tab]].vue#default (/users/{id}-{tab})",
    ]
  `);
  expect(await loadsOf(repository)).toMatchInlineSnapshot(`
    [
      "app/pages/(shop)/cart.vue import app/layouts/bare.vue (nuxt/layout)",
      "app/pages/(shop)/cart.vue import app/middleware/signedIn.ts (nuxt/middleware)",
      "app/pages/index.vue import app/layouts/default.vue (nuxt/layout)",
      "app/pages/users.vue import app/layouts/default.vue (nuxt/layout)",
      "app/pages/users/[id]-[[tab]].vue import app/pages/users.vue (nuxt/layout)",
    ]
  `);
  expect(await routesOf(repository)).toEqual(["GET /api/users/{id} -> server/api/users/[id].get.ts#default"]);
  expect(await screensOf(`\n    ${needs("vue")}${files}`)).toEqual([]);
});

test("a screen is an entry point, from which journeys start", async () => {
  const graph = await graphOf(`
    ${needs("nuxt", "^2.17")}
    === nuxt.config.js
    export default { components: true, plugins: [{ src: "~/plugins/toast" }] };
    === pages/r/_slug/index.vue
    <template><Stars /></template>
    <script>export default defineComponent({ middleware: "cook" });</script>
    === components/Stars.vue
    === middleware/cook.js
    export default function () {}
    === plugins/toast.js
    === plugins/unlisted.js
  `);
  expect(entriesOf(graph, parseSettings(undefined, "archatlas.yml"))[0].reasons[0].text).toBe(
    "is the screen at /r/{slug}",
  );
  const reached = ["components/Stars.vue", "middleware/cook.js", "plugins/toast.js", "plugins/unlisted.js"].map(
    (to) => findJourney(graph, { from: "/r/{slug}", to }).complete,
  );
  expect(reached).toEqual([true, true, true, false]);
});

test("what a screen's script calls as it is set up lies on a journey from it", async () => {
  const graph = await graphOf(`
    ${needs("nuxt", "^3")}
    === pages/index.vue
    <script setup>const tide = useTide();</script>
    === composables/tide.ts
    export function useTide() {}
  `);
  const { complete, steps } = findJourney(graph, { from: "/", to: "composables/tide.ts#useTide" });
  expect([complete, steps.map(({ kind }) => kind)]).toEqual([true, ["call"]]);
});

test("SvelteKit's pages load their scripts and the layouts that they do not leave out", async () => {
  const repository = `
    ${needs("@sveltejs/kit")}
    === src/routes/+layout.svelte
    === src/routes/(app)/+layout.server.ts
    === src/routes/(app)/[id=digits]/+page.svelte
    === src/routes/(app)/[id=digits]/+page.ts
    export function load() {}
    === src/routes/(app)/print/+page@.svelte
    === src/routes/(app)/print/Sheet.svelte
    === src/routes/old/+page.server.ts
    === src/routes/feed/[...rest]/+server.ts
    export const GET = () => {};
    === src/params/digits.ts
  `;
  expect(await screensOf(repository)).toMatchInlineSnapshot(`
    [
      "src/routes/(app)/[id=digits]/+page.svelte#default (/{id})",
      "src/routes/(app)/print/+page@.svelte#default (/print)",
      "src/routes/old/+page.server.ts (/old)",
    ]
  `);
  expect(await conventionsOf(repository)).toMatchInlineSnapshot(`
    [
      "src/routes/(app)/[id=digits]/+page.svelte import src/params/digits.ts (sveltekit/start-up)",
      "src/routes/(app)/[id=digits]/+page.svelte import src/routes/(app)/+layout.server.ts (sveltekit/layout)",
      "src/routes/(app)/[id=digits]/+page.svelte import src/routes/(app)/[id=digits]/+page.ts (sveltekit/load)",
      "src/routes/(app)/[id=digits]/+page.svelte import src/routes/+layout.svelte (sveltekit/layout)",
      "src/routes/(app)/[id=digits]/+page.svelte#default call src/routes/(app)/[id=digits]/+page.ts#load (sveltekit/load)",
      "src/routes/(app)/[id=digits]/+page.svelte#default call src/routes/+layout.svelte#default (sveltekit/layout)",
      "src/routes/(app)/print/+page@.svelte import src/routes/+layout.svelte (sveltekit/layout)",
      "src/routes/(app)/print/+page@.svelte#default call src/routes/+layout.svelte#default (sveltekit/layout)",
      "src/routes/old/+page.server.ts call src/routes/+layout.svelte#default (sveltekit/layout)",
      "src/routes/old/+page.server.ts import src/routes/+layout.svelte (sveltekit/layout)",
    ]
  `);
  expect(await routesOf(repository)).toEqual(["GET /feed/{rest} -> src/routes/feed/[...rest]/+server.ts#GET"]);
});

test("both of Next's routers, and Astro, make screens of pages alone", async () => {
  const repository = `
    ${needs("next")}
    === app/layout.tsx
    export default function Root() {}
    === app/error.tsx
    export default function Sorry() {}
    === app/(shop)/items/[...slug]/page.tsx
    export default function Item() {}
    === app/_private/page.tsx
    export default function Private() {}
    === pages/_app.tsx
    export default function App() {}
    === pages/index.tsx
    export default function Home() {}
    export function getServerSideProps() {}
    === pages/helper.ts
    export const a = 1;
    === pages/api/ping.ts
    export default function ping() {}
    === docs/package.json
    { "dependencies": { "astro": "*" } }
    === docs/src/pages/blog/[slug].astro
    === docs/src/pages/_part.astro
  `;
  expect(await screensOf(repository)).toMatchInlineSnapshot(`
    [
      "app/(shop)/items/[...slug]/page.tsx#Item (/items/{slug})",
      "docs/src/pages/blog/[slug].astro#default (/blog/{slug})",
      "pages/index.tsx#Home (/)",
    ]
  `);
  expect(await conventionsOf(repository)).toMatchInlineSnapshot(`
    [
      "app/(shop)/items/[...slug]/page.tsx import app/error.tsx (nextjs/layout)",
      "app/(shop)/items/[...slug]/page.tsx import app/layout.tsx (nextjs/layout)",
      "app/(shop)/items/[...slug]/page.tsx#Item call app/layout.tsx#Root (nextjs/layout)",
      "pages/index.tsx import pages/_app.tsx (nextjs/layout)",
      "pages/index.tsx#Home call pages/_app.tsx#App (nextjs/layout)",
      "pages/index.tsx#Home call pages/index.tsx#getServerSideProps (nextjs/data)",
    ]
  `);
});

test("Vue Router's routes nest, load lazily and may be many", async () => {
  const many = Array.from({ length: 40 }, (_, at) => `{ path: "/n${at}", component: Many }`);
  const screens = await screensOf(`
    === router.js
    import { createRouter } from "vue-router";
    import Shell from "./Shell.vue";
    import Many from "./Many.vue";
    const User = () => import("./User.vue");
    const extra = [{ path: "/about", component: () => import("./About.vue") }];
    export default createRouter({ routes: [
      { path: "/users", component: Shell, children: [{ path: "", component: User }, { path: ":id(\\\\d+)", component: User }] },
      ...extra, { path: "/old", redirect: "/" }, ${many}
    ] });
    other.createRouter({ routes: [{ path: "/no", component: Shell }] });
    === old.js
    import Router from "vue-router";
    new Router({ routes: [{ path: "/two", component: () => import("./About.vue") }] });
    === Shell.vue
    === Many.vue
    === User.vue
    === About.vue
  `);
  expect(screens.filter((each) => each.startsWith("Many"))).toHaveLength(40);
  expect(screens.filter((each) => !each.startsWith("Many"))).toMatchInlineSnapshot(`
    [
      "About.vue#default (/about)",
      "About.vue#default (/two)",
      "User.vue#default (/users)",
      "User.vue#default (/users/{id})",
    ]
  `);
});

test("React Router's routes come from objects and elements, through guards, and continue inside a component", async () => {
  expect(
    await screensOf(`
    === app.jsx
    import { lazy, Suspense } from "react";
    import { createBrowserRouter, Route, Routes } from "react-router-dom";
    import { Guard, Home, Shell, Tab } from "./parts";
    const Late = lazy(() => import("./late"));
    const Named = lazy(() => import("./parts").then((m) => ({ default: m.Named })));
    const PATHS = { late: "late/:id?" };
    createBrowserRouter([{ path: "/", element: <Shell />, children: [
      { index: true, element: <Guard><Home /></Guard> },
      { path: PATHS.late, element: <Suspense><Late /></Suspense> },
      { path: "named", Component: Named },
      { path: "data", lazy: () => import("./data") },
      { path: "settings/*", element: <Settings /> },
    ] }]);
    function Settings() {
      return <Routes><Route element={<Shell />}><><Route path="mail" element={<Tab />} /></></Route></Routes>;
    }
    === five.jsx
    import { Route } from "react-router";
    import { Home, Tab } from "./parts";
    export const Old = () => <div><Route path="/a" component={Home} /><Route path="/b"><Tab /></Route></div>;
    === own.jsx
    import { Home, Tab as Route } from "./parts";
    export const No = () => <Route path="/no" element={<Home />} />;
    === parts.jsx
    export const Guard = ({ children }) => children;
    export const Home = () => <><Tab /><Tab /></>;
    export const Shell = () => <main />;
    export const Tab = () => <p />;
    export const Named = () => <p />;
    === late.jsx
    export default function LatePage() { return <p />; }
    === data.jsx
    export function Component() { return <p />; }
    === app/routes.ts
    import { index, layout, prefix, route } from "@react-router/dev/routes";
    export default [layout("./frame.tsx", [...prefix("shop", [index("./list.tsx"), route(":id", "./list.tsx")])])];
    === app/frame.tsx
    === app/list.tsx
    export default function List() {}
  `),
  ).toMatchInlineSnapshot(`
    [
      "app/list.tsx#List (/shop)",
      "app/list.tsx#List (/shop/{id})",
      "data.jsx#Component (/data)",
      "late.jsx#LatePage (/late/{id})",
      "parts.jsx#Home (/)",
      "parts.jsx#Home (/a)",
      "parts.jsx#Named (/named)",
      "parts.jsx#Tab (/b)",
      "parts.jsx#Tab (/settings/mail)",
    ]
  `);
});

test("Angular's routes load children and components lazily, also through modules", async () => {
  expect(
    await screensOf(`
    === main.ts
    import { provideRouter, Routes } from "@angular/router";
    import { Home } from "./pages";
    const routes: Routes = [
      { path: "", component: Home },
      { path: "help", component: Home, outlet: "side" },
      { path: "edit/:slug", loadComponent: () => import("./pages").then((m) => m.Editor) },
      { path: "user", loadChildren: () => import("./user.routes") },
      { path: "admin", loadChildren: () => import("./admin").then(({ AdminModule }) => AdminModule) },
      { path: "**", loadComponent: async () => (await import("./pages")).Lost },
    ];
    provideRouter(routes);
    === user.routes.ts
    import { Routes } from "@angular/router";
    export default [{ path: ":name", loadComponent: () => import("./pages") }] as Routes;
    === admin.ts
    import { NgModule } from "@angular/core";
    import { RouterModule } from "@angular/router";
    import { Editor } from "./pages";
    @NgModule({ imports: [RouterModule.forChild([{ path: "posts", component: Editor }])] })
    class AdminRouting {}
    @NgModule({ imports: [AdminRouting] })
    export class AdminModule {}
    === pages.ts
    export class Home {}
    export class Editor {}
    export class Lost {}
    export default class Profile {}
  `),
  ).toMatchInlineSnapshot(`
    [
      "pages.ts#Editor (/admin/posts)",
      "pages.ts#Editor (/edit/{slug})",
      "pages.ts#Home (/)",
      "pages.ts#Lost (/{*})",
      "pages.ts#Profile (/user/{name})",
    ]
  `);
});

test("a component that the application registers serves the templates of its package that do not bind the tag", async () => {
  const calls = await callsOf(`
    ${needs("vue")}
    === main.js
    import { createApp } from "vue";
    import Knob from "./Knob.vue";
    createApp({}).component("base-knob", Knob);
    export const plugin = { install(app) { app.component("Dial", Knob); } };
    === Knob.vue
    === A.vue
    <template><BaseKnob /><dial /></template>
    === B.vue
    <script setup>import Dial from "./A.vue";</script><template><Dial /></template>
    === other/package.json
    {}
    === other/C.vue
    <template><Dial /></template>
  `);
  expect(calls.filter((call) => !call.startsWith("main"))).toEqual([
    "A.vue#default -> Knob.vue#default",
    "A.vue#default -> Knob.vue#default",
    "B.vue#default -> A.vue#default",
    "other/C.vue#default ?> <Dial>",
  ]);
});

test("Expo Router's files are screens inside their layouts, and endpoints", async () => {
  const files = `
    === app/_layout.tsx
    export default function Root() {}
    === app/+not-found.tsx
    export default function Lost() {}
    === app/(tabs)/_layout.tsx
    export default function Tabs() {}
    === app/(tabs)/tags/[id].tsx
    export default function Tag() {}
    === app/index.web.tsx
    export default function Home() {}
    === app/tags/index+api.ts
    export function GET() {}
  `;
  const repository = `\n    ${needs("expo-router")}${files}`;
  expect(await screensOf(repository)).toEqual([
    "app/(tabs)/tags/[id].tsx#Tag (/tags/{id})",
    "app/index.web.tsx#Home (/)",
  ]);
  expect((await loadsOf(repository)).filter((edge) => edge.includes("[id]")).sort()).toEqual(
    ["(tabs)/_layout", "+not-found", "_layout"].map(
      (name) => `app/(tabs)/tags/[id].tsx import app/${name}.tsx (expo-router/layout)`,
    ),
  );
  expect(await routesOf(repository)).toEqual(["GET /tags -> app/tags/index+api.ts#GET"]);
  expect(await screensOf(`\n    ${needs("react-native")}${files}`)).toEqual([]);
});
