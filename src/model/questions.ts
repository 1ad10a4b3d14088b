/** What one file adds to an index under some key. */
export interface IndexEntry<T> {
  path: string;
  item: T;
}

/** What many files say, by key. A reader depends only on the keys that it looks up, empty ones included. */
export interface Index<T> {
  isEmpty(group: string): boolean;
  /** Defines one way to look keys up. `summarise` gets the items in the order of the files. */
  lookUp<Answer>(name: string, summarise: (found: IndexEntry<T>[]) => Answer): (group: string, key: string) => Answer;
}

/**
 * Work that is kept between runs, and done again only when something that it read has changed. An answer must follow
 * from its key and from what it asks of the program, and there must be one for a file that is gone.
 */
export interface Questions {
  /** The answer is plain data, which nobody alters. Its readers do not run again if it comes out the same. */
  saved<T>(name: string, compute: (key: string) => T): (key?: string) => T;
  /** The answer is anything, and is worked out in each run that needs it. */
  unsaved<T>(name: string, compute: (key: string) => T): (key?: string) => T;
  /** Each group, such as a language family, has its own files and keys. */
  index<T>(
    name: string,
    filesOf: (group: string) => readonly string[],
    itemsOf: (path: string, group: string) => readonly (readonly [key: string, item: T])[],
  ): Index<T>;
}

/** Joins two values into one key. The first must hold no NUL. */
export const pairKey = (first: string | number, second: string): string => `${first}\0${second}`;

export function pairOf(key: string): [first: string, second: string] {
  const end = key.indexOf("\0");
  return [key.slice(0, end), key.slice(end + 1)];
}
