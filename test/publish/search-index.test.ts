import fc from "fast-check";
import { expect, test } from "vitest";
import { phraseShardsOf } from "../../src/publish/search/phrases.ts";
import { distinctWords } from "../../src/publish/search/words.ts";
import { modulesAtKey, pairHashesOf, slotOf } from "../../src/site/search/format.ts";
import { SEEDED } from "../support/sketch.ts";

test("each word is indexed once, whole and in its parts", () => {
  expect(distinctWords(["full_dispatch(parseHTTPHeader, full)", "Full __init__ _", "f".repeat(200)])).toEqual([
    ...["fulldispatch", "full", "dispatch"],
    ...["parsehttpheader", "parse", "http", "header"],
    "init",
  ]);
});

test("a pair is two words with a space between them, in any case", () => {
  expect(pairHashesOf("# Never cache\tit, never cache\r\nf(a, b)")).toEqual(pairHashesOf("never cache"));
  expect(pairHashesOf("one two three")).toEqual([...pairHashesOf("one two"), ...pairHashesOf("two three")]);
});

test("the phrase index names every module that holds a pair", () => {
  const hashes = fc.uint32Array({ maxLength: 3000, size: "max" });
  fc.assert(
    fc.property(fc.array(hashes, { maxLength: 6 }), (byModule) => {
      const shards = phraseShardsOf(byModule);
      for (const [module, held] of byModule.entries()) {
        for (const hash of held.slice(0, 5)) {
          const { shard, key } = slotOf(hash, shards.length);
          expect(modulesAtKey(shards[shard], key, byModule.length)).toContain(module);
        }
      }
    }),
    { ...SEEDED, numRuns: 10 },
  );
});
