import type { Facts } from "../../languages/contract/facts.ts";
import type { FileRecord } from "../../model/graph.ts";
import { extensionOf } from "../../model/paths.ts";
import type { Cache } from "../../store/cache.ts";
import { digest } from "../../store/digest.ts";
import { pack, unpack } from "../../store/packing.ts";
import { programFile } from "../../system/package-files.ts";
import { extractIsolated } from "./isolated.ts";
import extractBatch, { type ExtractionJob, type ExtractionResult, isPermanent } from "./worker.ts";

const BATCH_CHARACTERS = 150_000;

/** A thread takes as long to start as this much source takes to read. */
const CHARACTERS_PER_THREAD = 600_000;

function inBatches<T extends ExtractionJob>(jobs: T[]): T[][] {
  const batches: T[][] = [];
  let size = Infinity;
  for (const job of jobs) {
    if (size > BATCH_CHARACTERS) {
      batches.push([]);
      size = 0;
    }
    batches.at(-1)?.push(job);
    size += job.text.length;
  }
  return batches;
}

async function withThreads(threads: number, work: (run: typeof extractBatch) => Promise<void>): Promise<void> {
  if (threads < 2) return work(extractBatch);
  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({
    filename: programFile("extract-worker"),
    minThreads: threads,
    maxThreads: threads,
  });
  // The pool overlooks a thread that ends without an error, and would wait for it for ever.
  let isBroken = false;
  const underWay = new Set<(outcomes: []) => void>();
  const giveUp = (): void => {
    isBroken = true;
    for (const settle of underWay) settle([]);
  };
  pool.on("error", giveUp);
  for (const thread of pool.threads) thread.once("exit", giveUp);
  // A batch without results is read in a child process later, since it could crash this thread too.
  const run: typeof extractBatch = (jobs) =>
    new Promise((settle) => {
      underWay.add(settle);
      pool
        .run(jobs)
        .then(settle, giveUp)
        .finally(() => underWay.delete(settle));
    });
  try {
    await work((jobs) => (isBroken ? extractBatch(jobs) : run(jobs)));
  } finally {
    const destroyed = pool.destroy().catch(() => {});
    // It would wait for that thread to end a second time.
    if (!isBroken) await destroyed;
  }
}

type Identity = Pick<FileRecord, "path" | "language" | "hash">;

const keyOf = ({ path, language, hash }: Identity): string => digest("facts", language, extensionOf(path), hash);

/** The facts of a file that was parsed before, if the cache still has them. */
export function storedFacts(cache: Cache, file: Identity): Facts | undefined {
  const packed = cache.get(keyOf(file));
  return packed ? unpack<Facts>(packed) : undefined;
}

export interface ExtractOptions {
  cache: Cache;
  jobs: number;
  onProgress(done: number, total: number): void;
}

/** Each file's facts, from the cache or else from its adapter; or why it has none. */
export async function extractAll(
  files: (ExtractionJob & Identity)[],
  { cache, jobs, onProgress }: ExtractOptions,
): Promise<Map<string, Facts | string>> {
  const results = new Map<string, Facts | string>();
  const missing = files.filter((file) => {
    const cached = cache.get(keyOf(file));
    if (cached) results.set(file.path, unpack(cached));
    return !cached;
  });

  const characters = missing.reduce((sum, file) => sum + file.text.length, 0);
  const threads = Math.min(jobs, Math.floor(characters / CHARACTERS_PER_THREAD));
  const queue = inBatches(missing);
  // Files with the same text share an entry, and replacing one makes some file systems wait for the disk.
  const stored = new Set<string>();
  const keep = (file: (typeof files)[number], outcome: ExtractionResult): void => {
    const packed = "packed" in outcome ? outcome.packed : pack(outcome.failure);
    const key = keyOf(file);
    if (!stored.has(key) && ("packed" in outcome || isPermanent(outcome.failure))) cache.set(key, packed);
    stored.add(key);
    results.set(file.path, unpack(packed));
  };
  await withThreads(threads, async (run) => {
    const drain = async (): Promise<void> => {
      for (let batch = queue.shift(); batch; batch = queue.shift()) {
        const outcomes = await run(batch.map(({ path, language, text }) => ({ path, language, text })));
        for (const [index, file] of batch.entries()) {
          const outcome = outcomes[index];
          if (outcome) keep(file, outcome);
        }
        onProgress(results.size, files.length);
      }
    };
    // Two batches for each thread, so that none waits while this one stores results.
    await Promise.all(Array.from({ length: threads < 2 ? 1 : threads * 2 }, drain));
  });
  const left = missing.filter((file) => !results.has(file.path));
  const outcomes = await extractIsolated(left);
  for (const [index, file] of left.entries()) keep(file, outcomes[index] as ExtractionResult);
  return results;
}
