import { expect, test } from "vitest";
import { filesOf } from "../support/repository.ts";
import { memoryCache, run } from "./memory.ts";

const FERRY = filesOf(`
  === package.json
  { "dependencies": { "nuxt": "^3", "vue": "^3", "vitest": "*", "react-router": "*" } }
  === nuxt.config.ts
  export default { alias: { art: "./art" } };
  === vitest.config.ts
  export default { test: { setupFiles: ["./boot.ts"] } };
  === boot.ts
  === a.test.ts
  === pages/index.vue
  <script setup>import "art/map"; useTide();</script>
  <template><Deck /><Dial /></template>
  === composables/tide.ts
  export function useTide() {}
  === components/Deck.vue
  === art/map.ts
  === other/map.ts
  === other/Dial.vue
  === routes.jsx
  import { Route } from "react-router";
  import { Inner } from "./inner";
  <Route path="/a/*" element={<Inner />} />;
  === inner.jsx
  import { Route } from "react-router";
  const Tab = () => <p />;
  export const Inner = () => <Route path="b" element={<Tab />} />;
`);

test.each([
  ["an alias that leads elsewhere", { "nuxt.config.ts": 'export default { alias: { art: "./other" } };' }],
  ["a renamed composable", { "composables/tide.ts": "export function useWave() {}" }],
  ["a new component", { "components/Dial.vue": "" }],
  ["a new layout", { "layouts/default.vue": "" }],
  ["another set-up file", { "vitest.config.ts": 'export default { test: { setupFiles: ["./art/map.ts"] } };' }],
  ["a registration", { "boot.ts": 'import Dial from "./other/Dial.vue"; app.component("Dial", Dial);' }],
  ["a moved parent route", { "routes.jsx": FERRY["routes.jsx"].replace("/a/", "/z/") }],
])("after %s, a front end's warm graph is the cold one", async (_, changes) => {
  const states = memoryCache();
  const before = (await run(FERRY, states)).graph;
  const files = { ...FERRY, ...changes };
  const { graph } = await run(files, states);
  expect(JSON.stringify(graph)).toBe(JSON.stringify((await run(files)).graph));
  const seenFromPages = ({ edges, roles }) => [edges.filter(({ file }) => /^(pages|a\.test)/.test(file)), roles];
  expect(seenFromPages(graph)).not.toEqual(seenFromPages(before));
});
