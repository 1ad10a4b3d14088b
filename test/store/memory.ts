import { createHash } from "node:crypto";
import { readSettings } from "../../src/pipeline/config-file.ts";
import { analyzeListing } from "../../src/pipeline/graph.ts";
import { NO_CACHE } from "../../src/store/cache.ts";

const idOf = (text) => createHash("sha1").update(text).digest("hex");

/** A commit that is held in memory. `reads` collects the paths that are read. */
export const listingOf = (files, reads = []) => ({
  files: new Set(Object.keys(files)),
  links: new Map(),
  submodules: [],
  unreadable: new Map(),
  sizesOf: (paths) => paths.map((path) => Buffer.byteLength(files[path])),
  read(path) {
    reads.push(path);
    return Buffer.from(files[path]);
  },
  objectIds: new Map(Object.entries(files).map(([path, text]) => [path, idOf(text)])),
  commit: idOf(JSON.stringify(files)),
});

/** A cache in memory. Each run gets only bytes from it, as a new process would. */
export function memoryCache() {
  const entries = new Map();
  return {
    entries,
    get: (key) => entries.get(key)?.toString(),
    set: (key, text) => void entries.set(key, Buffer.from(text)),
    getBytes: (key) => entries.get(key),
    setBytes: (key, bytes) => void entries.set(key, bytes),
  };
}

/** Facts depend on a file's text alone, so all runs may share them. */
const FACTS = new Map();

/** One run: its graph, the files that it read and decoded, and the keys of each kind of answer that it worked out. */
export async function run(files, states = NO_CACHE, facts = FACTS) {
  const [reads, decoded] = [[], new Map()];
  let computed = new Map();
  const onLinked = (ledger) => {
    computed = ledger.computed;
  };
  const listing = listingOf(files, reads);
  const caches = { states, facts, decoded, isShared: false, onLinked };
  const { graph } = await analyzeListing("/repository", listing, readSettings(listing), caches, { jobs: 1 });
  return {
    graph,
    reads: [...new Set(reads)].sort(),
    decoded: [...decoded.keys()].map((key) => key.replace(/^\S+ \S+ /, "")).sort(),
    computed: (kind) => (computed.get(kind) ?? []).toSorted(),
  };
}
