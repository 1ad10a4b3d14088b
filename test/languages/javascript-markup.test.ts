import fc from "fast-check";
import { expect, test } from "vitest";
import { extractScript } from "../../src/languages/javascript/extract.ts";
import { callsOf, edgesOf, graphOf, importsOf } from "../support/repository.ts";

const usesIn = async (extension: string, text: string) =>
  (await extractScript(text, extension)).uses
    .filter(({ kind, name }) => kind !== "link" && name)
    .sort((a, b) => a.line - b.line || a.column - b.column);

test("a Vue template calls components, handlers and functions, and its own names hide the script's", async () => {
  expect(
    await callsOf(`
    === Cart.vue
    <script setup>
    import LineItem from "./LineItem.vue";
    import { price, pay, vFocus } from "./money";
    </script>
    <template>
      <line-item v-for="(line, at) in lines" :key="at" :total="price(line)" v-focus @paid="pay" />
      <p v-for="price of prices">{{ price() }}</p>
      <LineItem #default="{ pay }" @click="open = true; pay()">{{ pay() }}</LineItem>
      <p v-pre>{{ price(1) }}</p>
      <!-- <LineItem /> -->
    </template>
    <docs><LineItem /></docs>
    === LineItem.vue
    <template><li /></template>
    === money.js
    export function price() {}
    export function pay() {}
    export const vFocus = () => {};
  `),
  ).toMatchInlineSnapshot(`
    [
      "Cart.vue#default -> LineItem.vue#default",
      "Cart.vue#default -> money.js#price",
      "Cart.vue#default -> money.js#vFocus",
      "Cart.vue#default -> money.js#pay",
      "Cart.vue#default ?> price",
      "Cart.vue#default -> LineItem.vue#default",
      "Cart.vue#default -> money.js#pay",
      "Cart.vue#default ?> pay",
    ]
  `);
});

test("with the Options API, a template and `this` see what the options declare, and not the script's imports", async () => {
  expect(
    await callsOf(`
    === Order.vue
    <template><ticket-row :at="when()" @click="send" /><Hidden />{{ shout() }}{{ onPick() }}</template>
    <script>
    import Row from "./Row.vue";
    import Hidden from "./Row.vue";
    import { loud, onPick } from "./loud";
    export default defineComponent({
      components: { TicketRow: Row },
      mixins: [loud],
      props: ["onPick"],
      setup() { function when() {} return { when }; },
      mounted() { this.send(); },
      methods: { send() { this.when(); } },
    });
    </script>
    === Row.vue
    <script>export default { name: "Row" };</script>
    === loud.js
    export const loud = { methods: { shout() {} } };
    export function onPick() {}
  `),
  ).toMatchInlineSnapshot(`
    [
      "Order.vue#default -> Row.vue#default",
      "Order.vue#default -> Order.vue#default.setup.when",
      "Order.vue#default -> Order.vue#default.methods.send",
      "Order.vue#default ?> <Hidden>",
      "Order.vue#default -> loud.js#loud.methods.shout",
      "Order.vue#default ?> onPick",
      "Order.vue#default ?> defineComponent",
      "Order.vue#default -> Order.vue#default.setup",
      "Order.vue#default.mounted ~> Order.vue#default.methods.send",
      "Order.vue#default -> Order.vue#default.mounted",
      "Order.vue#default.methods.send ~> Order.vue#default.setup.when",
    ]
  `);
});

test("Svelte's blocks declare names, and its directives and stores use them", async () => {
  const repository = `
    === List.svelte
    <script>
      import Row from "./Row.svelte";
      import { cart, drag, label, load } from "./kit";
    </script>
    <ul use:drag title="of {label("}")}">
    {#each $cart as { label }, at (at)}<li>{label()}{:else}<li>{label()}{/each}
    </ul>
    {#await load() then Row}<Row />{/await}
    {#await import("./Late.svelte")}…{:then { default: Late }}<Late />{/await}
    {#snippet line(load)}{@const drag = load()}{drag()}{/snippet}
    <Row let:label onclick={load}>{label()}</Row>
    <style>p { color: red }</style>
    === Row.svelte
    === Late.svelte
    === kit.js
    export const cart = [];
    export function drag() {}
    export function label() {}
    export function load() {}
  `;
  expect(await callsOf(repository)).toMatchInlineSnapshot(`
    [
      "List.svelte#default -> kit.js#drag",
      "List.svelte#default -> kit.js#label",
      "List.svelte#default ?> label",
      "List.svelte#default -> kit.js#label",
      "List.svelte#default -> kit.js#load",
      "List.svelte#default ?> Row",
      "List.svelte#default ~> Late.svelte#default",
      "List.svelte#default ?> load",
      "List.svelte#default ?> drag",
      "List.svelte#default -> Row.svelte#default",
      "List.svelte#default -> kit.js#load",
      "List.svelte#default ?> label",
    ]
  `);
  expect(await edgesOf("reference", repository)).toContain("List.svelte#default -> kit.js#cart");
  expect(await importsOf(repository)).toContain("List.svelte -> Late.svelte deferred");
});

test("Astro's expressions may hold markup", async () => {
  expect(
    await callsOf(`
    === Page.astro
    ---
    import Card from "./Card.astro";
    import { slug } from "./slug";
    ---
    {[1].map((n) => <Card id={slug(n)}>It's <br> here</Card><hr>)}
    {[slug].map((Card) => (<Card />))}
    {/* <Card /> */}
    <code is:raw>{slug()}</code>
    === Card.astro
    === slug.js
    export function slug() {}
  `),
  ).toMatchInlineSnapshot(`
    [
      "Page.astro#default -> Card.astro#default",
      "Page.astro#default -> slug.js#slug",
      "Page.astro#default ?> Card",
    ]
  `);
});

test.each([
  [".vue", `<template>\n  <é-b :a="'😀' &amp;&amp; one(two)"\n @x="three">{{\n four.five }}</é-b></template>`, 6],
  [".svelte", `😀\n<One a="b {two} c" {three} use:four />\n{#each five as x}{six(x)}{/each}`, 6],
  [".astro", `---\n---\n{one && <Two a={\`\${three}\`} b=\`\${four}\`>\n{five}</Two>}`, 5],
])("a use in %s has its true line and column", async (extension, text, count) => {
  const uses = await usesIn(extension, text);
  const written = uses.map(({ line, column, name }) => text.split("\n")[line - 1].slice(column, column + name.length));
  expect(written).toEqual(uses.map(({ name }) => name));
  expect(uses).toHaveLength(count);
});

test("a component goes by its file's name, and changes with its markup but not with layout or comments", async () => {
  const hashOf = async (markup: string) => {
    const { symbols, files } = await graphOf(`=== Tag.vue\n<template>${markup}</template>`);
    expect(symbols.map(({ id, name }) => [id, name])).toEqual([["Tag.vue#default", "Tag"]]);
    return `${symbols[0].bodyHash} ${files[0].codeHash}`;
  };
  const plain = await hashOf(`<b class="a b" :n="f(1,2)">on sale</b>`);
  expect(await hashOf(`<!-- x -->\n<b\n class='a  b' :n="f(1, 2)">\non sale\n</b>`)).toBe(plain);
  for (const other of [
    `<b class="ab" :n="f(1,2)">on sale</b>`,
    `<b class="a b" :n="f(1,3)">on sale</b>`,
    `<b class="a b" :n="f(1,2)">on</b> sale`,
  ])
    expect(await hashOf(other)).not.toBe(plain);
});

test("markup that cannot be read makes its file partial, and the rest still counts", async () => {
  const { files, edges } = await graphOf(`
    === A.vue
    <template lang="pug">B(:a="b")</template>
    === B.svelte
    <script>function go() {}</script>
    {a b}
    {go()}
  `);
  expect(files.map(({ status, problems }) => [status, problems[0].line])).toEqual([
    ["partial", 1],
    ["partial", 2],
  ]);
  expect(edges.map(({ to }) => to)).toEqual(["B.svelte#go"]);
});

test("any run of markup tokens is read to its end", async () => {
  const piece = fc.constantFrom(
    ...`<template>|<A|<a |>|/>|</a>|{|}|{{|}}|"|'|\`|\${|=|v-for="|#each |:then |{/each}| as |x|(|)|<!--|/| |@const |<script>`.split(
      "|",
    ),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(piece, { maxLength: 14 }),
      fc.constantFrom(".vue", ".svelte", ".astro"),
      async (pieces, extension) => {
        const { declarations } = await extractScript(pieces.join(""), extension);
        expect(declarations.some(({ listing }) => listing?.namedAfterFile)).toBe(true);
      },
    ),
    { seed: 16, numRuns: 600 },
  );
});

test("a tag or name is missing only where nothing could supply it", async () => {
  const { absentNames } = await graphOf(`
    === package.json
    { "dependencies": { "vue": "*" } }
    === main.js
    import Dial from "./Known.vue";
    app.component("Dial", Dial);
    === Known.vue
    <script setup lang="ts">defineProps<{ a: 1 }>();</script>
    <template><Dial />{{ a }}{{ gone }}</template>
    === Open.vue
    <script setup lang="ts">import type { Props } from "kit"; defineProps<Props>();</script>
    <template><Lost />{{ maybe }}</template>
  `);
  expect(absentNames.filter(({ file }) => file.endsWith(".vue")).map(({ name }) => name)).toEqual(["gone", "Lost"]);
});
