import type { Tree } from "../model/adapter.ts";
import { once } from "../model/collections.ts";
import type { Graph } from "../model/graph.ts";
import { type Cache, digest, NO_CACHE } from "../store/cache.ts";
import { pack, unpack } from "../store/packing.ts";

const RECORDS_PER_PART = 20_000;

interface Stored {
  /** Each file that linking read, with a hash of what it found. */
  read: [path: string, hash: string][];
  /** How many parts each of the graph's lists is stored in. */
  parts: Record<string, number>;
  scalars: Partial<Graph>;
}

const hashOfText = (tree: Tree, path: string): string => digest(tree.text(path) ?? "\0");

/** Where a graph is stored. One key may later hold another graph, made from other manifests, so the hash pins it. */
export interface GraphAddress {
  key: string;
  indexHash: string;
}

const addresses = new WeakMap<object, GraphAddress>();

export const addressOf = (graph: Graph): GraphAddress | undefined => addresses.get(graph);

function listOf(cache: Cache, key: string, index: string, list: string, count: number): unknown[] | undefined {
  const parts = Array.from({ length: count }, (_, part) => cache.get(digest(index, key, list, String(part))));
  return parts.includes(undefined) ? undefined : parts.flatMap((part) => unpack<unknown[]>(part as string));
}

function load(cache: Cache, key: string, tree: Tree): Graph | undefined {
  const index = cache.get(key);
  const stored: Stored | undefined = index && JSON.parse(index);
  if (!index || !stored?.read.every(([path, hash]) => hashOfText(tree, path) === hash)) return undefined;
  const graph: Record<string, unknown> = stored.scalars;
  for (const [list, count] of Object.entries(stored.parts)) {
    graph[list] = listOf(cache, key, index, list, count);
    if (!graph[list]) return undefined;
  }
  addresses.set(graph, { key, indexHash: digest(index) });
  return graph as unknown as Graph;
}

/** A list of a lazy graph was deleted or damaged before it was read. */
export class GraphGone extends Error {}

/** A stored graph whose lists are read when they are first used. The caller vouches that its files are unchanged. */
export function lazyGraph(cache: Cache, { key, indexHash }: GraphAddress): Graph | undefined {
  const index = cache.get(key);
  if (!index || digest(index) !== indexHash) return undefined;
  const { parts, scalars }: Stored = JSON.parse(index);
  for (const [list, count] of Object.entries(parts)) {
    const get = once(() => {
      const records = listOf(cache, key, index, list, count);
      if (!records) throw new GraphGone();
      return records;
    });
    Object.defineProperty(scalars, list, { get, enumerable: true });
  }
  return scalars as Graph;
}

function store(cache: Cache, key: string, graph: Graph, read: Stored["read"]): void {
  const lists = Object.entries(graph).filter((entry): entry is [string, object[]] => Array.isArray(entry[1]));
  const parts = Object.fromEntries(
    lists.map(([list, records]) => [list, Math.ceil(records.length / RECORDS_PER_PART)]),
  );
  const scalars = Object.fromEntries(Object.entries(graph).filter(([name]) => !(name in parts)));
  const index = JSON.stringify({ read, parts, scalars } satisfies Stored);
  for (const [list, records] of lists) {
    for (let part = 0; part * RECORDS_PER_PART < records.length; part++) {
      cache.set(
        digest(index, key, list, String(part)),
        pack(records.slice(part * RECORDS_PER_PART, (part + 1) * RECORDS_PER_PART)),
      );
    }
  }
  cache.set(key, index);
  addresses.set(graph, { key, indexHash: digest(index) });
}

/**
 * The graph for a fingerprint of the sources. Linking may read any file (a tsconfig can extend any other),
 * so the entry also remembers what it read, and only counts while all of that is unchanged.
 */
export async function cachedGraph(
  cache: Cache,
  key: string,
  tree: Tree,
  compute: (tree: Tree) => Promise<Graph>,
): Promise<Graph> {
  const cached = load(cache, key, tree);
  if (cached) return cached;
  const read = new Set<string>();
  const graph = await compute({
    ...tree,
    text: (path) => {
      read.add(path);
      return tree.text(path);
    },
  });
  // A failure to extract may be this machine's, and the next run should try again.
  const settled = graph.files.every((file) => file.reason !== "unreadable");
  if (settled && cache !== NO_CACHE)
    store(
      cache,
      key,
      graph,
      [...read].map((path) => [path, hashOfText(tree, path)]),
    );
  return graph;
}
