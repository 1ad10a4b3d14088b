import fc from "fast-check";
import { expect, test } from "vitest";
import { Ledger } from "../../src/store/ledger.ts";
import { keyOfState, stateAt, storeState } from "../../src/store/stored-states.ts";
import { memoryCache } from "./memory.ts";

// A spreadsheet stands in for a repository. A cell holds a number, or the names of the later cells that it adds up.

const totalOf = (cells, name) =>
  Array.isArray(cells[name]) ? cells[name].reduce((sum, each) => sum + totalOf(cells, each), 0) : (cells[name] ?? 0);

/** One run, which gets only bytes from the cache. It gives the state as the next run will read it. */
function run(cells, shown, cache, earlier) {
  const ledger = new Ledger(earlier);
  const cell = ledger.define("input", "cell", (name) => cells[name] ?? 0);
  const parts = ledger.define("unsaved", "parts", (name) => {
    const held = cell(name);
    return Array.isArray(held) ? held.map((each) => total(each).sum) : [held];
  });
  const total = ledger.define("saved", "total", (name) => ({ sum: parts(name).reduce((a, b) => a + b, 0) }));
  const saved = ledger.save({ shown: shown.map((name) => total.entry(name)) });
  const state = stateAt(cache, keyOfState(storeState(cache, saved)));
  return { saved, state, computed: ledger.computed.get("total") ?? [] };
}

const sumsIn = (state) => state.list("shown").map(({ sum }) => sum);

/** Cells that no test edits, which keep a patch small beside its base. */
const PADDING = Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`padding ${at}`, at]));
const PADDED = Object.keys(PADDING);

test("a small change is stored as a patch, and both states share the values that are the same", () => {
  const cache = memoryCache();
  const before = run({ ...PADDING, a: ["b"], b: 1 }, ["a", ...PADDED], cache).state;
  const { saved, state } = run({ ...PADDING, a: ["b"], b: 2 }, ["a", ...PADDED], cache, before);
  expect([sumsIn(before)[0], sumsIn(state)[0]]).toEqual([1, 2]);
  expect(state.patch.header.rows).toBeLessThan(6);
  expect(saved.list("shown")[5]).toBe(before.list("shown")[5]);
});

test("a large change is stored whole, without the answers that nothing needs", () => {
  const cache = memoryCache();
  const before = run({ ...PADDING, a: 1 }, ["a", ...PADDED], cache).state;
  const { state } = run({ a: 2 }, ["a"], cache, before);
  expect([state.patch, state.size, sumsIn(state)]).toEqual([undefined, 3, [2]]);
});

test("a patch whose base has left the cache is a miss", () => {
  const cache = memoryCache();
  const before = run({ ...PADDING, a: 1 }, ["a", ...PADDED], cache).state;
  const { state } = run({ ...PADDING, a: 2 }, ["a", ...PADDED], cache, before);
  cache.entries.delete(keyOfState(before));
  expect(stateAt(cache, keyOfState(state))).toBeUndefined();
});

test("an answer that one run did not need is not taken as current by the next", () => {
  const cache = memoryCache();
  const first = run({ ...PADDING, a: ["b"], b: 1, c: ["b"] }, ["a", "c", ...PADDED], cache).state;
  const second = run({ ...PADDING, a: ["b"], b: 2, c: ["b"] }, ["c", ...PADDED], cache, first).state;
  const third = run({ ...PADDING, a: ["b"], b: 2, c: ["b"] }, ["a", "c", ...PADDED], cache, second);
  expect([sumsIn(third.state).slice(0, 2), third.computed]).toEqual([[2, 2], ["a"]]);
});

test("any series of edits gives the sums that a fresh run does, and a repeat works out nothing", () => {
  const names = [..."abcdefgh"];
  const edit = fc.nat(names.length - 1).chain((at) =>
    fc.record({
      name: fc.constant(names[at]),
      held: fc.oneof(fc.nat(3), fc.subarray(names.slice(at + 1))),
      shown: fc.subarray(names),
    }),
  );
  fc.assert(
    fc.property(fc.array(edit, { minLength: 12, maxLength: 12 }), fc.nat(60), (edits, padding) => {
      const [cache, cells] = [memoryCache(), { ...PADDING }];
      let state = run(cells, [], cache).state;
      for (const { name, held, shown: chosen } of edits) {
        cells[name] = held;
        const shown = [...chosen, ...PADDED.slice(0, padding)];
        state = run(cells, shown, cache, state).state;
        expect(sumsIn(state)).toEqual(shown.map((each) => totalOf(cells, each)));
        expect(run(cells, shown, cache, state).computed).toEqual([]);
      }
    }),
    { seed: 22, numRuns: 60 },
  );
});
