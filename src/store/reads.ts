// Dependency tracking. A computation records what it reads here, however deep in its calls. All computations are
// synchronous, so one stack serves them all.

/**
 * Something that a computation can depend on: an entry of the ledger, or a memoised result that stands for all that it
 * read.
 */
export class ReadSource {
  /** The last computation that read it, which keeps most repeats out of a list of reads. */
  lastReader = 0;
  /** The last call of `flattenReads` that visited it. */
  lastWalk = 0;
  /** Its place in the saved state, once it has one. */
  position = -1;

  constructor(readonly parts: readonly ReadSource[]) {}
}

const reads: ReadSource[] = [];
let reader = 0;
let readers = 0;

export function noteRead(source: ReadSource | undefined): void {
  if (!source || reader === 0 || source.lastReader === reader) return;
  source.lastReader = reader;
  reads.push(source);
}

export interface Tracked<T> {
  value: T;
  /** All that the value depends on. Whoever uses the value must pass this to `noteRead`. */
  source: ReadSource | undefined;
}

/** Runs work and takes its reads off the stack. The reads of work that throws count for its caller. */
export function track<T>(work: () => T): Tracked<T> {
  const [outer, start] = [reader, reads.length];
  reader = ++readers;
  try {
    const value = work();
    const count = reads.length - start;
    return { value, source: count > 1 ? new ReadSource(reads.splice(start)) : count === 1 ? reads.pop() : undefined };
  } finally {
    reader = outer;
    if (outer === 0) reads.length = 0;
  }
}

/** Computes a value when it is first asked for. Every caller is recorded as depending on what that computation read. */
export function trackedOnce<T>(compute: () => T): () => T {
  let known: Tracked<T> | undefined;
  return () => {
    known ??= track(compute);
    noteRead(known.source);
    return known.value;
  };
}

/** As `trackedOnce`, for each key. */
export function trackedByKey<K, T>(compute: (key: K) => T): (key: K) => T {
  const all = new Map<K, Tracked<T>>();
  return (key) => {
    let known = all.get(key);
    if (!known) {
      known = track(() => compute(key));
      all.set(key, known);
    }
    noteRead(known.source);
    return known.value;
  };
}

let walks = 0;

/**
 * Expands sources into their parts until `isEnd` accepts them. Gives each once, in the order in which they were read.
 */
export function flattenReads(sources: readonly ReadSource[], isEnd: (source: ReadSource) => boolean): ReadSource[] {
  const walk = ++walks;
  const ends: ReadSource[] = [];
  const waiting = sources.toReversed();
  for (let source = waiting.pop(); source; source = waiting.pop()) {
    if (source.lastWalk === walk) continue;
    source.lastWalk = walk;
    if (isEnd(source)) ends.push(source);
    else for (let at = source.parts.length - 1; at >= 0; at--) waiting.push(source.parts[at] as ReadSource);
  }
  return ends;
}
