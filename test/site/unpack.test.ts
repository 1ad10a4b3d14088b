import { deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { downloadDetails, inflate } from "../../src/site/details/unpack.ts";

test("what is deflated against a dictionary inflates again, even if the dictionary starts inside a character", () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: "grapheme" }), fc.nat(400), async (text, repeats) => {
      const dictionary = Buffer.from(`é${text.repeat(repeats)}`).subarray(1, 32_000);
      expect(await inflate(deflateRawSync(text + text, { dictionary }), dictionary)).toBe(text + text);
    }),
    { seed: 3, numRuns: 25 },
  ));

test("cached details whose dictionary a rebuild has removed are downloaded again", async () => {
  const [gone, present, dictionary] = ["a".repeat(12), "b".repeat(12), Buffer.from('"path"')];
  const details = deflateRawSync('{"path":"a.ts"}', { dictionary });
  const fetch = vi.spyOn(globalThis, "fetch").mockImplementation(async (href, { cache } = {}) => {
    if (href === "details.bin") return new Response(Buffer.concat([Buffer.from(cache ? present : gone), details]));
    return new Response(dictionary, { status: String(href).includes(present) ? 200 : 404 });
  });
  onTestFinished(() => fetch.mockRestore());
  expect(await downloadDetails("details.bin")).toEqual({ path: "a.ts" });
});
