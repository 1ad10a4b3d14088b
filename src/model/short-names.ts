import { groupBy } from "./collections.ts";
import { indexStems, pageStems } from "./conventions.generated.ts";
import { extensionOf, stemOf } from "./paths.ts";

/** Such a name says nothing without its folder. */
const isVague = (path: string): boolean =>
  extensionOf(path) !== "" && (indexStems.includes(stemOf(path)) || pageStems.includes(stemOf(path)));

/** The shortest end of each path that tells it from the others. */
export function shortNamesOf(paths: string[]): string[] {
  const endOf = (path: string, segments: number): string => path.split("/").slice(-segments).join("/");
  const names = new Map<string, string>();
  for (let [left, more] = [paths, 0]; left.length > 0; more++) {
    const groups = groupBy(new Set(left), (path) => endOf(path, more + (isVague(path) ? 2 : 1)));
    for (const [name, same] of groups) if (same.length === 1) names.set(same[0] as string, name);
    left = left.filter((path) => !names.has(path));
  }
  return paths.map((path) => names.get(path) ?? path);
}
