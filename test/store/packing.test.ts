import fc from "fast-check";
import { expect, test } from "vitest";
import { pack, unpack } from "../../src/store/packing.ts";
import { SEEDED } from "../support/sketch.ts";

const roundTrip = (value) => JSON.stringify(unpack(Buffer.from(pack(value)).toString()));

test("packed data comes back as JSON would give it", () => {
  const value = fc.option(fc.jsonValue({ stringUnit: "binary" }), { nil: undefined });
  const records = fc.array(fc.dictionary(fc.constantFrom("a", "b", "c"), value));
  fc.assert(
    fc.property(records, (each) => {
      expect(roundTrip(each)).toBe(JSON.stringify(each));
    }),
    SEEDED,
  );
});

test.each([
  [0, -0, -1, 15, 16, 0.5, 2 ** 28 - 1, 2 ** 28, 2 ** 32, 2 ** 53, Number.NaN, Number.POSITIVE_INFINITY, undefined],
  ["", "\n", "\ud800", "1", 1, true, "true", null, "null"],
  [JSON.parse('{"__proto__":{"a":1},"\\"}); throw 1; ({\\"":2,"2":0,"1":0}')],
])("awkward numbers, texts and keys do too", (...values) => {
  expect(roundTrip(values)).toBe(JSON.stringify(values));
});

test("what is too deep to read back is not packed", () => {
  const nested = (depth) => Array.from({ length: depth }).reduce((of) => ({ of }), 0);
  expect(pack(unpack(pack(nested(2400))))).toBe(pack(nested(2400)));
  expect(() => pack(nested(2600))).toThrow(RangeError);
});
