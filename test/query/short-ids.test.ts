import fc from "fast-check";
import { expect, test } from "vitest";
import { ShortIds, stemOfName } from "../../src/analysis/agents/short-ids.ts";
import { SEEDED } from "../support/sketch.ts";

test.each([
  ["refund", "RFND"],
  ["__init__", "INT"],
  ["getQuery_set2", "GTQRYST2"],
  ["<=>", "OP"],
  ["größe", "GRÖSS"],
  ["a_very_long_name_of_many_words", "AVRYLNGNMFMN"],
])("the stem of %s is %s", (name, stem) => expect(stemOfName(name)).toBe(stem));

const named = (file, name) => ({ id: `f${file}.py#${name}`, name });
const shortIdsOf = (all) => {
  const ids = new ShortIds(all);
  return all.map((each) => ids.of(each));
};

// Few stems and many symbols, so that two characters often fail to tell them apart.
const symbols = fc.uniqueArray(
  fc.tuple(fc.nat(5000), fc.constantFrom("save", "sieve", "load", "+")).map(([file, name]) => named(file, name)),
  { selector: ({ id }) => id, minLength: 1, maxLength: 400, size: "max" },
);

test("short ids are unique, lead back to their symbols, and don't depend on order", () => {
  fc.assert(
    fc.property(symbols, (all) => {
      const [ids, shorts] = [new ShortIds(all), shortIdsOf(all)];
      expect(new Set(shorts).size).toBe(all.length);
      expect(shorts.slice(0, 10).map((short) => ids.find(short))).toEqual(all.slice(0, 10).map(({ id }) => [id]));
      expect(shortIdsOf(all.toReversed()).reverse()).toEqual(shorts);
    }),
    SEEDED,
  );
});

test("an addition changes no short id but one that it collides with, which only grows", () => {
  let collisions = 0;
  fc.assert(
    fc.property(symbols, ([added, ...rest]) => {
      const before = shortIdsOf(rest);
      const [newcomer, ...after] = shortIdsOf([added, ...rest]);
      const changed = before.filter((short, at) => short !== after[at]);
      expect(changed).toEqual(before.filter((short) => newcomer.startsWith(short)));
      expect(changed.length).toBeLessThanOrEqual(1);
      expect(after.every((short, at) => short.startsWith(before[at]))).toBe(true);
      collisions += changed.length;
    }),
    SEEDED,
  );
  expect(collisions).toBeGreaterThan(0);
});
