import { KEYS_PER_PHRASE_SHARD, slotOf } from "../../site/search/format.ts";

/** With half of the keys unused, a look-up names a wrong module less than every second time. */
const POSTINGS_PER_SHARD = KEYS_PER_PHRASE_SHARD / 2;

/** From the hashes of each module's pairs of words. */
export function phraseShardsOf(hashesByModule: Uint32Array[]): number[][] {
  const total = hashesByModule.reduce((sum, hashes) => sum + hashes.length, 0);
  const shards = Array.from({ length: Math.ceil(total / POSTINGS_PER_SHARD) }, (): number[] => []);
  for (const [module, hashes] of hashesByModule.entries()) {
    for (const hash of hashes) {
      const { shard, key } = slotOf(hash, shards.length);
      shards[shard]?.push(key * hashesByModule.length + module);
    }
  }
  return shards.map((postings) => {
    const sorted = Float64Array.from(new Set(postings)).sort();
    return Array.from(sorted, (posting, at) => posting - (sorted[at - 1] ?? 0));
  });
}
