export const words = (text: string): string[] => text.trim().split(/\s+/);

export const wordSet = (text: string): Set<string> => new Set(words(text));

/** The HTML elements that have no end tag. */
export const VOID_ELEMENTS = wordSet("area base br col embed hr img input link meta param source track wbr");

/** Builds a map from names to meanings, out of a shorter table that lists the names for each meaning. */
export function tableOf<Meaning extends string>(
  names: Partial<Record<Meaning, string>>,
  ...prefixes: string[]
): Map<string, Meaning> {
  const entries = Object.entries(names) as [Meaning, string][];
  return new Map(
    (prefixes.length > 0 ? prefixes : [""]).flatMap((prefix) =>
      entries.flatMap(([meaning, list]) => words(list).map((name): [string, Meaning] => [prefix + name, meaning])),
    ),
  );
}

// For the tables in which a language with overloads describes its standard types.

/** Each type with all its supertypes, from the direct ones. Several types may share a key. */
export function supertypesOf(direct: Record<string, string>): Map<string, Set<string>> {
  const all = new Map<string, Set<string>>();
  for (const [types, parents] of Object.entries(direct)) {
    const listed = words(parents).filter(Boolean);
    for (const type of words(types)) all.set(type, new Set([...(all.get(type) ?? []), ...listed]));
    for (const parent of listed) all.set(parent, all.get(parent) ?? new Set());
  }
  for (const above of all.values()) for (const each of above) for (const next of all.get(each) ?? []) above.add(next);
  return all;
}

/** Each type's names, where several types may share a key. */
export const namesByType = (names: Record<string, string>): Map<string, Set<string>> =>
  new Map(
    Object.entries(names).flatMap(([types, list]) => words(types).map((type) => [type, new Set(words(list))] as const)),
  );

/** Each type with its place in a list. */
export const numbered = (lists: string[]): Map<string, number> =>
  new Map(lists.flatMap((list, count) => words(list).map((type) => [type, count] as const)));
