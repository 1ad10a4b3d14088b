import globals from "globals";
import type { BuiltinResult, BuiltinType, LookupRules } from "../contract/adapter.ts";
import { tableOf, words } from "../shared/tables.ts";

// Written out, since asking the running Node would make the graph depend on its version.
export const NODE_MODULES: ReadonlySet<string> = new Set(
  words(`assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain
    events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl
    stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib`),
);

const GLOBALS = new Set(
  [globals.builtin, globals.node, globals.browser, globals.worker, globals.jest, globals.mocha, globals.vitest]
    .flatMap((set) => Object.keys(set))
    .concat(
      words(
        `arguments import.meta Deno Bun Astro defineProps defineEmits defineExpose defineModel defineOptions defineSlots
        withDefaults $attrs $emit $event $listeners $nextTick $refs $slots $state $derived $effect $props $bindable $inspect
        $host $$props $$restProps $$slots`,
      ),
    ),
);

export const scriptRules: LookupRules = {
  memberOrder: "depth-first",
  instancesSeeStatics: false,
  overridesMayDropParameters: true,
  constructorNames: ["constructor"],
  callMember: "()",
  indexMember: "[]",
  mapElement: "entries",
  defaultExport: "default",
  wildcardTakes: (name) => name !== "default",
  isGlobal: (name) => GLOBALS.has(name),
  builtinTypes: tableOf<BuiltinType>({
    list: "Array ReadonlyArray Set ReadonlySet WeakSet Iterable IterableIterator AsyncIterable Generator AsyncGenerator ArrayLike",
    map: "Map ReadonlyMap WeakMap Record",
    promise: "Promise PromiseLike",
    first: "Readonly Partial Required NonNullable Pick Omit Exclude NoInfer",
    unknown: "ReturnType InstanceType Parameters Awaited Extract ThisType Object Function",
  }),
  builtinFunctions: tableOf<BuiltinResult>({
    same: "Object.freeze Object.seal structuredClone",
    proxy: "Proxy",
    elements: "Array.from Set",
    values: "Object.values",
    entries: "Object.entries",
    list: "Array WeakSet",
    map: "Map WeakMap",
    promise: "Promise Promise.resolve Promise.all Promise.race",
    unknown:
      "Object Object.assign Object.create Object.getPrototypeOf Object.defineProperty Object.setPrototypeOf JSON.parse Reflect.get Reflect.construct Reflect.apply eval",
  }),
  containerMethods: {
    list: tableOf<BuiltinResult>({
      same: "filter slice concat sort reverse splice toSorted toReversed",
      element: "find findLast pop shift at",
      elements: "values keys",
      numbered: "entries",
      list: "map flatMap flat",
    }),
    map: tableOf<BuiltinResult>({ value: "get", values: "values", keys: "keys", entries: "entries", same: "set" }),
    promise: tableOf<BuiltinResult>({ same: "finally", promise: "then catch" }),
  },
  elementCallbacks: new Set(words("map flatMap forEach filter find findLast findIndex some every sort toSorted then")),
  commonMembers: new Set(
    words(`push pop shift unshift slice splice concat join map flatMap filter reduce forEach find findIndex some every
      includes indexOf lastIndexOf sort reverse fill keys values entries get set has delete then catch finally call apply
      bind toString valueOf hasOwnProperty toFixed split replace replaceAll trim match test exec startsWith endsWith
      substring charAt charCodeAt toLowerCase toUpperCase log warn error addEventListener removeEventListener appendChild
      querySelector getAttribute setAttribute preventDefault on once emit write end next`),
  ),
  applications: new Set(
    words(`express fastify fastify.fastify koa hono.Hono @nestjs/core.NestFactory.create @hapi/hapi.server node:http.createServer
      node:https.createServer vue.createApp react-dom/client.createRoot react-dom/client.hydrateRoot react-dom.render svelte.mount
      @angular/platform-browser.bootstrapApplication @angular/platform-browser.platformBrowser
      @angular/platform-browser-dynamic.platformBrowserDynamic`),
  ),
};
