// localeCompare depends on the machine's locale, and a bundle's bytes must not.
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

type SortKey<T> = (item: T) => string | number;

/** A comparator over several keys, ascending. Negate a number to sort it descending. */
export function by<T>(...keys: SortKey<T>[]): (a: T, b: T) => number {
  return (a, b) => {
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at] as SortKey<T>;
      const left = key(a);
      const right = key(b);
      if (left !== right) return left < right ? -1 : 1;
    }
    return 0;
  };
}

export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export function groupBy<K, V>(items: Iterable<V>, keyOf: (item: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** The items that pass a test, or all of them if none does. */
export const preferring = <T>(items: T[], test: (item: T) => unknown): T[] =>
  items.length > 1 && items.some(test) ? items.filter(test) : items;

/** Remembers each answer of a function of one argument. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const answers = new Map<K, V>();
  return (key) => {
    const known = answers.get(key);
    if (known !== undefined || answers.has(key)) return known as V;
    const answer = compute(key);
    answers.set(key, answer);
    return answer;
  };
}

/** Like `map`, but each result is computed when it is first read. */
export function mapLazily<T, V>(items: readonly T[], compute: (item: T) => V): V[] {
  const results: V[] = [];
  for (const [at, item] of items.entries()) {
    let known: V | undefined;
    Object.defineProperty(results, at, { enumerable: true, get: () => (known ??= compute(item)) });
  }
  return results;
}

/** Computes a value when it is first asked for. */
export function once<V>(compute: () => V): () => V {
  let isKnown = false;
  let answer: V;
  return () => {
    if (!isKnown) answer = compute();
    isKnown = true;
    return answer;
  };
}

/** A function whose module is loaded when it is first called. Loading all would take half a second of every run. */
export function loadedLater<Args extends unknown[], Result>(
  load: () => Promise<(...args: Args) => Promise<Result>>,
): (...args: Args) => Promise<Result> {
  const loaded = once(load);
  return async (...args) => (await loaded())(...args);
}
