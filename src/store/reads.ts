// Work notes what it reads here, however deep in its calls. It is synchronous, so one stack serves all of it.

/** Something that can be read: an entry of the ledger, or a remembered result that stands for all that it read. */
export class Source {
  /** Spares most repeats in a list of reads. */
  lastReader = 0;
  /** The last walk that came by. */
  lastWalk = 0;
  /** Its place in the state that is being saved. */
  position = -1;

  constructor(readonly parts: readonly Source[]) {}
}

const reads: Source[] = [];
let reader = 0;
let readers = 0;

export function noteRead(source: Source | undefined): void {
  if (!source || reader === 0 || source.lastReader === reader) return;
  source.lastReader = reader;
  reads.push(source);
}

export interface Tracked<T> {
  value: T;
  /** All that the value rests on. Whoever uses the value must note it. */
  source: Source | undefined;
}

/** Runs work and takes its reads off the stack. The reads of work that throws count for its caller. */
export function track<T>(work: () => T): Tracked<T> {
  const [outer, start] = [reader, reads.length];
  reader = ++readers;
  try {
    const value = work();
    const count = reads.length - start;
    return { value, source: count > 1 ? new Source(reads.splice(start)) : count === 1 ? reads.pop() : undefined };
  } finally {
    reader = outer;
    if (outer === 0) reads.length = 0;
  }
}

/** Computes a value when it is first asked for. Everyone who asks rests on what that took. */
export function trackedOnce<T>(compute: () => T): () => T {
  let known: Tracked<T> | undefined;
  return () => {
    known ??= track(compute);
    noteRead(known.source);
    return known.value;
  };
}

/** The same, for each key. */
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

/** The sources beneath some others at which `isEnd` stops, each once, in the order that they were read. */
export function endsBeneath(sources: readonly Source[], isEnd: (source: Source) => boolean): Source[] {
  const walk = ++walks;
  const ends: Source[] = [];
  const waiting = sources.toReversed();
  for (let source = waiting.pop(); source; source = waiting.pop()) {
    if (source.lastWalk === walk) continue;
    source.lastWalk = walk;
    if (isEnd(source)) ends.push(source);
    else for (let at = source.parts.length - 1; at >= 0; at--) waiting.push(source.parts[at] as Source);
  }
  return ends;
}
