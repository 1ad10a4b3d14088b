import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeDuplicates } from "../../src/frameworks/merge.ts";
import {
  agreeing,
  FALLBACKS,
  fromModel,
  groundedIn,
  groundingOfEdge,
  groundingSchema,
  isAtLeast,
  isInferred,
  mergedGrounding,
  restingOn,
  withFallbacks,
} from "../../src/model/grounding.ts";

const grade = ({ source, quality }) => `${source}/${quality}`;
const parsed = groundedIn("ast", "a/x@v1");
const declared = groundedIn("declared", "b/x@v1");
const doubted = withFallbacks(parsed, ["default-value", "never-mounted"]);

test("a grounding's quality falls with fallbacks, and sources that agree make it composite", () => {
  expect(grade(parsed)).toBe("ast/exact");
  expect(doubted).toMatchObject({
    quality: "medium",
    evidence: { fallbacksApplied: ["default-value", "never-mounted"] },
  });
  expect(withFallbacks(doubted, ["default-value"])).toEqual(doubted);
  expect(grade(agreeing([parsed, declared]))).toBe("composite/high");
  expect(grade(agreeing([groundedIn("heuristic", "c/x@v1"), declared]))).toBe("composite/medium");
  expect(grade(agreeing([doubted, doubted]))).toBe("ast/medium");
  expect(agreeing([doubted, parsed])).toEqual(parsed);
  expect(mergedGrounding([parsed, doubted], ["gone"])).toMatchObject({
    quality: "medium",
    evidence: { mergedFrom: ["gone"] },
  });
});

test("the latest ten calls of a language model are kept, once each", () => {
  const calls = Array.from({ length: 14 }, (_, at) => ({ model: "m", promptHash: String(at % 12) }));
  const kept = fromModel("llm/x@v1", calls).evidence.llmCalls.map(({ promptHash }) => promptHash);
  expect(kept.join()).toBe("4,5,6,7,8,9,10,11,0,1");
});

test("an edge's grounding follows from its certainty and rule, and only a possible one has a badge", () => {
  const edges = [
    ["certain", "scope"],
    ["possible", "declared-type"],
    ["possible", "name-only"],
  ].map(([certainty, rule]) => ({ certainty, rule }));
  expect(edges.map((edge) => grade(groundingOfEdge(edge)))).toEqual(["ast/exact", "ast/medium", "heuristic/low"]);
  expect([...edges, { path: "a.ts" }, { grounding: parsed }].map(isInferred)).toEqual([false, true, true, false, true]);
});

const anyBlock = fc
  .tuple(
    fc.constantFrom("ast", "declared", "infra", "runtime", "heuristic"),
    fc.constantFrom("a/x@v1", "b/x@v1"),
    fc.subarray(Object.keys(FALLBACKS), { maxLength: 3 }),
  )
  .map(([source, rule, fallbacks]) => withFallbacks(groundedIn(source, rule), fallbacks));

test("combining groundings never gives a duplicate, an exact composite, or more than the weakest part of a chain", () => {
  fc.assert(
    fc.property(fc.array(anyBlock, { minLength: 1, maxLength: 5 }), (blocks) => {
      for (const block of [agreeing(blocks), restingOn(blocks), mergedGrounding(blocks, ["a", "a"])]) {
        groundingSchema.parse(block);
        expect(grade(block)).not.toBe("composite/exact");
        for (const list of Object.values(block.evidence)) expect(list?.length).toBe(list && new Set(list).size);
      }
      for (const { quality } of blocks) expect(isAtLeast(quality, restingOn(blocks).quality)).toBe(true);
    }),
    { seed: 5 },
  );
});

const anyDraft = fc.record({
  name: fc.constantFrom("a", "A", "b", "B"),
  grounding: anyBlock,
  line: fc.integer({ min: 1, max: 3 }),
  summary: fc.constantFrom(undefined, "one", "two"),
  mention: fc.boolean(),
});

test("merging gives the same whatever the order, and loses nothing that a draft knew", () => {
  const shuffled = fc
    .array(anyDraft, { minLength: 1, maxLength: 6 })
    .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));
  const merges = (all) =>
    mergeDuplicates(
      all.map(({ name, line, ...rest }) => ({
        ...rest,
        id: `table:${name}`,
        mergeKey: name.toLowerCase(),
        kind: "table",
        name,
        seenAt: [{ file: "f", line }],
      })),
      all.map(({ name, line, grounding }) => ({
        kind: "reads",
        from: "f#g",
        to: `table:${name}`,
        file: "f",
        line,
        codeFile: "f",
        grounding,
      })),
    );
  fc.assert(
    fc.property(shuffled, ([all, other]) => {
      const { entities, relations } = merges(all);
      expect(merges(other)).toEqual({ entities, relations });
      expect(relations.map(({ to }) => to).sort()).toEqual(entities.map(({ id }) => id));
      for (const { name, summary } of all) {
        const survivor = entities.find((entity) => [entity.name, ...(entity.aliases ?? [])].includes(name));
        expect(Boolean(survivor.summary) || !summary).toBe(true);
      }
    }),
    { seed: 5 },
  );
});

test("a fact with no grounding becomes a guess that needs review", () => {
  const [entity] = mergeDuplicates([{ id: "env:A", kind: "env", name: "A", seenAt: [] }], []).entities;
  expect(entity.grounding).toMatchObject({
    source: "heuristic",
    quality: "speculative",
    needsReview: true,
    evidence: { extractors: ["untagged@v1"] },
  });
});
