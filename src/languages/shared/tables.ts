export const words = (text: string): string[] => text.trim().split(/\s+/);

/** A lookup table written the short way round: each meaning, with the names that have it. */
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
