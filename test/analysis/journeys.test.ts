import fc from "fast-check";
import { expect, test } from "vitest";
import { findJourney } from "../../src/analysis/journeys/find.ts";
import { MAX_FRONTIER } from "../../src/analysis/journeys/gap.ts";
import { UserError } from "../../src/model/errors.ts";
import { formatJourney } from "../../src/report/journey.ts";
import { anyCallGraph, hops } from "../support/call-graphs.ts";
import { filesOf, graphOf } from "../support/repository.ts";
import { repeat, SEEDED, sketch } from "../support/sketch.ts";

const journey = (graph, from, to) => findJourney(typeof graph === "string" ? sketch(graph) : graph, { from, to });

test("a longer chain of calls is preferred to an import", () => {
  const found = journey(
    `a.ts -> c.ts
     a.ts#run calls b.ts#step
     b.ts#step calls c.ts#end`,
    "a.ts",
    "c.ts",
  );
  expect(hops(found.steps)).toEqual(["a.ts#run call b.ts#step", "b.ts#step call c.ts#end"]);
});

test("importing a module does not run its functions", () => {
  const graph = `entry a.ts command
    a.ts -> b.ts
    b.ts#unused calls c.ts#end`;
  expect(journey(graph, "a.ts", "b.ts").complete).toBe(true);
  expect(journey(graph, "a.ts", "b.ts#unused")).toMatchObject({ complete: false, gap: { reason: "unconnected" } });
  expect(hops(journey(graph, "a.ts", "c.ts").gap.approach)).toEqual(["b.ts#unused call c.ts#end"]);
});

test("a function's file has loaded its imports, but the function does not call what they call", async () => {
  const graph = await graphOf(`
    === a.py
    import b
    def handle(): pass
    === b.py
    def setup(): pass
    setup()
  `);
  expect(hops(journey(graph, "a.py#handle", "b.py").steps)).toEqual(["a.py import b.py"]);
  expect(journey(graph, "a.py#handle", "b.py#setup").complete).toBe(false);
});

test("a deferred import belongs to its function, and a package's initialiser loads with its module", async () => {
  const graph = await graphOf(`
    === main.py
    def used():
        import pkg.inner
    def unused():
        import other
    if __name__ == "__main__":
        used()
    === other.py
    === pkg/__init__.py
    === pkg/inner.py
  `);
  expect(hops(journey(graph, "main.py", "pkg/__init__.py").steps)).toEqual([
    "main.py call main.py#used",
    "main.py#used import pkg/__init__.py",
  ]);
  expect(journey(graph, "main.py", "other.py").complete).toBe(false);
});

test("a Go program starts in main, and an import loads the whole package", async () => {
  const graph = await graphOf(`
    === go.mod
    module shop
    === main.go
    package main
    import "shop/tax"
    func main() { run() }
    func run() { tax.Rate() }
    === tax/rate.go
    package tax
    func Rate() int { return 1 }
    === tax/table.go
    package tax
    var table = 1
  `);
  expect(hops(journey(graph, "main.go", "tax/rate.go").steps)).toEqual([
    "main.go#main call main.go#run",
    "main.go#run call tax/rate.go#Rate",
  ]);
  expect(journey(graph, "main.go", "tax/table.go").steps).toMatchObject([{ kind: "import", named: "tax", line: 2 }]);
});

test("a library starts from its exports and their public members, and from nothing private", async () => {
  const graph = await graphOf(`
    === package.json
    { "name": "shop", "main": "index.ts" }
    === index.ts
    export { Cart } from "./cart.ts";
    === cart.ts
    import { rate, secret } from "./tax.ts";
    export class Cart {
      total() { return rate(); }
      private hidden() { return secret(); }
    }
    === tax.ts
    export function rate() {}
    export function secret() {}
  `);
  expect(journey(graph, "index.ts", "tax.ts#rate")).toMatchObject({
    complete: true,
    origin: { id: "cart.ts#Cart.total" },
  });
  expect(journey(graph, "index.ts", "tax.ts#secret").complete).toBe(false);
});

test("an import of types alone is no step", () => {
  const found = journey("a.ts -> b.ts\nb.ts -> c.ts type", "a.ts", "c.ts");
  expect(found).toMatchObject({ complete: false, gap: { reason: "types", frontier: [] } });
  expect(hops(found.steps)).toEqual(["a.ts import b.ts"]);
});

test("the frontier holds only what leads toward the target, and is bounded", () => {
  const found = journey(
    `entry a.ts library 1
     a.ts#export0 calls b.ts#decoy possible
     ${repeat(9, (index) => `a.ts#export0 calls b.ts#way${index} possible\nb.ts#way${index} calls c.ts#end`)}`,
    "a.ts",
    "c.ts",
  );
  expect(found.gap.frontier.map(({ to }) => to)).toEqual([0, 1, 2, 3, 4].map((index) => `b.ts#way${index}`));
});

test("candidate tests are those in the target's impact, the certain and near ones first", () => {
  const graph = sketch(`
    near.ts test
    far.ts test
    guess.ts test
    other.ts test
    guess.ts#t calls c.ts#end possible
    far.ts#t calls b.ts#step
    near.ts#t calls c.ts#end
    other.ts#t calls c.ts#unrelated
    b.ts#step calls c.ts#end`);
  for (const file of graph.files) file.suite = file.test;
  expect(journey(graph, "b.ts", "c.ts#end").tests).toEqual([
    { file: "near.ts", line: 1, hops: 1, certain: true },
    { file: "far.ts", line: 1, hops: 2, certain: true },
    { file: "guess.ts", line: 1, hops: 1, certain: false },
  ]);
});

test("the key changes with a file's hash, the start and the target, and a step's id with none", () => {
  const text = "a.ts -> c.ts\nb.ts -> c.ts\na.ts -> d.ts";
  const edited = sketch(text);
  edited.files[3].hash = "1";
  const all = [
    journey(text, "a.ts", "c.ts"),
    journey(edited, "a.ts", "c.ts"),
    journey(text, "b.ts", "c.ts"),
    journey(text, "a.ts", "d.ts"),
  ];
  expect(new Set(all.map(({ key }) => key)).size).toBe(4);
  expect(journey(text, "a.ts", "c.ts").key).toBe(all[0].key);
  expect(journey(`a.ts -> e.ts\n${text}`, "a.ts", "c.ts").steps).toMatchObject([{ id: all[0].steps[0].id, line: 2 }]);
});

test("an unknown start or target is the user's error", () => {
  expect(() => journey("a.ts -> b.ts", "a.ts", "z.ts")).toThrow(UserError);
  expect(() => journey("a.ts -> b.ts", "GET /z", "b.ts")).toThrow(UserError);
});

test("a journey that breaks off says where, in both wordings", async () => {
  const files = filesOf(`
    === main.py
    from store import Store
    def save(store: Store):
        store.put(
            1,
        )
    if __name__ == "__main__":
        save(None)
    === store.py
    class Store:
        def put(self, item): pass
    === disk.py
    from store import Store
    class Disk(Store):
        def put(self, item):
            flush()  # \u001b[2J
    def flush(): pass
  `);
  const found = findJourney(await graphOf(files), {
    from: "main.py",
    to: "disk.py#flush",
    textOf: (path) => files[path],
  });
  expect(formatJourney(found, "easy")).toMatchInlineSnapshot(`
    "No proven route leads from main.py to flush.

         It starts in main.py.
      1. Top-level code in main.py calls save.
         main.py:7
         │ save(None)

    The proof ends at save. From there, the source alone cannot tell what runs next.

    It might go on like this, but none of it is proven:
       ? save calls a method that Disk.put overrides, so it may end up there.
         main.py:3
         │ store.put(1,)

    The last stretch is known:
       - Disk.put calls flush.
         disk.py:4
         │ flush()  # \\u001b[2J

    No test comes within three steps of this code."
  `);
  const expert = formatJourney(found, "expert");
  for (const { id, file, line } of [...found.steps, ...found.gap.frontier, ...found.gap.approach])
    expect(expert).toContain(`${file}:${line}  [${id}]`);
  expect(expert).toContain("Breaks at save: only possible edges lead on.");
});

const anyQuestion = fc.tuple(anyCallGraph, fc.nat(), fc.nat()).map(([graph, from, to]) => {
  const ids = [...graph.files.map(({ path }) => path), ...graph.symbols.map(({ id }) => id)];
  return { graph, from: ids[from % ids.length], to: ids[to % ids.length] };
});
const MANY = { ...SEEDED, numRuns: 600 };
const fileOf = (id) => id.split("#")[0];
const runsForCertain = ({ certainty, timing }) => certainty === "certain" && timing !== "type";

test("every step is a certain edge of the graph, and leaves from where the last arrived", () => {
  let longest = 0;
  fc.assert(
    fc.property(anyQuestion, ({ graph, from, to }) => {
      const { origin, steps, complete, gap } = journey(graph, from, to);
      let at = origin.id;
      for (const step of steps) {
        const { kind, file, line } = step;
        expect(graph.edges.filter(runsForCertain)).toContainEqual(
          expect.objectContaining({ kind, from: step.from, to: step.to, file, line }),
        );
        expect(to === fileOf(to) ? [at, fileOf(at)] : [at]).toContain(step.from);
        at = step.to;
      }
      expect([at, fileOf(at)].includes(to)).toBe(complete);
      expect(gap === undefined).toBe(complete);
      if (complete) longest = Math.max(longest, steps.length);
    }),
    MANY,
  );
  expect(longest).toBeGreaterThan(2);
});

test("no complete journey needs a possible edge: without them all, it is the same", () => {
  fc.assert(
    fc.property(anyQuestion, ({ graph, from, to }) => {
      const found = journey(graph, from, to);
      const proven = journey({ ...graph, edges: graph.edges.filter(runsForCertain) }, from, to);
      expect(proven.complete).toBe(found.complete);
      if (found.complete) expect(proven.steps.length).toBe(found.steps.length);
    }),
    MANY,
  );
});

test("a frontier is possible edges, each from what is reached and each toward the target", () => {
  let seen = 0;
  fc.assert(
    fc.property(anyQuestion, ({ graph, from, to }) => {
      const { gap } = journey(graph, from, to);
      const trusting = { ...graph, edges: graph.edges.map((edge) => ({ ...edge, certainty: "certain" })) };
      expect(journey(trusting, from, to).complete).toBe(!gap || gap.reason === "possible");
      expect((gap?.frontier.length ?? 0) > 0).toBe(gap?.reason === "possible");
      expect(gap?.frontier.length ?? 0).toBeLessThanOrEqual(MAX_FRONTIER);
      for (const step of gap?.frontier ?? []) {
        seen++;
        expect(step.certain).toBe(false);
        expect(journey(graph, from, fileOf(step.from)).complete).toBe(true);
        expect(journey(trusting, step.to, to).complete).toBe(true);
      }
    }),
    MANY,
  );
  expect(seen).toBeGreaterThan(20);
});

test("the order of the graph's edges does not matter", () => {
  fc.assert(
    fc.property(anyQuestion, ({ graph, from, to }) => {
      const [one, other] = [graph, { ...graph, edges: graph.edges.toReversed() }].map((each) =>
        journey(each, from, to),
      );
      expect(other.complete).toBe(one.complete);
      if (one.complete) expect(other.steps).toEqual(one.steps);
    }),
    SEEDED,
  );
});
