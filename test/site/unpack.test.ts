import { deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inflate } from "../../src/site/details/unpack.ts";

test("what is deflated against a dictionary inflates again, even if the dictionary starts inside a character", () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: "grapheme" }), fc.nat(400), async (text, repeats) => {
      const dictionary = Buffer.from(`é${text.repeat(repeats)}`).subarray(1, 32_000);
      expect(await inflate(deflateRawSync(text + text, { dictionary }), dictionary)).toBe(text + text);
    }),
    { seed: 3, numRuns: 25 },
  ));
