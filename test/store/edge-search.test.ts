import { expect, test } from "vitest";
import { indexed } from "../../src/graph/indexed.ts";
import { edgesThatMayHold } from "../../src/model/edge-search.ts";
import { filesOf } from "../support/repository.ts";
import { memoryCache, run } from "./memory.ts";

const FILES = filesOf(`
  === prix "é".py
  def coût(): ...
  def total(): return coût()
  === cart.py
  class Cart:
      def add(self): self.check()
      def check(self): unknown()
  === shop.py
  from cart import Cart
  Cart().add()
  === apart.py
  print(1)
`);

async function fromCache() {
  const states = memoryCache();
  await run(FILES, states);
  return (await run(FILES, states)).graph;
}

test("a search of the stored edges gives what the whole index does", async () => {
  const { graph: whole } = await run(FILES);
  for (const id of [...whole.symbols.map((symbol) => symbol.id), ...Object.keys(FILES)]) {
    const graph = await fromCache();
    expect(indexed(graph).edgesTo(id)).toEqual(indexed(whole).edgesTo(id));
    expect(indexed(graph).edgesFrom(id)).toEqual(indexed(whole).edgesFrom(id));
    expect(edgesThatMayHold(graph, id)).toBeDefined();
  }
});

test("only the files that hold the text are decoded, until all edges have been", async () => {
  const graph = await fromCache();
  const files = edgesThatMayHold(graph, "cart.py#Cart.add").map(({ file }) => file);
  expect([...new Set(files)]).toEqual(["cart.py", "shop.py"]);
  expect(graph.edges.length).toBeGreaterThan(files.length);
  expect(edgesThatMayHold(graph, "unknown")).toBeUndefined();
});
