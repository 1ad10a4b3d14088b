/** The positions of a list, grouped by a number that each has. Within a bucket they keep their order. */
export class Buckets {
  /** Bucket `key` is `positions` from `starts[key]` up to `starts[key + 1]`. */
  readonly starts: Int32Array;
  readonly positions: Int32Array;

  /** `keys` are below `size`. A position with a negative key is in no bucket. */
  constructor(size: number, keys: ArrayLike<number>) {
    const starts = new Int32Array(size + 1);
    for (let position = 0; position < keys.length; position++) {
      const key = keys[position] as number;
      if (key >= 0) starts[key] = (starts[key] as number) + 1;
    }
    for (let key = 1; key <= size; key++) starts[key] = (starts[key] as number) + (starts[key - 1] as number);
    const positions = new Int32Array(starts[size] as number);
    // Each bucket fills from its end, which leaves its counter at its start.
    for (let position = keys.length - 1; position >= 0; position--) {
      const key = keys[position] as number;
      if (key < 0) continue;
      starts[key] = (starts[key] as number) - 1;
      positions[starts[key] as number] = position;
    }
    this.starts = starts;
    this.positions = positions;
  }

  /** The records of one bucket, in a new list. None for a key that is negative or too large. */
  pick<T>(key: number, records: readonly T[]): T[] {
    const picked: T[] = [];
    if (key < 0 || key + 1 >= this.starts.length) return picked;
    for (let at = this.starts[key] as number; at < (this.starts[key + 1] as number); at++)
      picked.push(records[this.positions[at] as number] as T);
    return picked;
  }
}
