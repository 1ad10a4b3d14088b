import { groupBy } from "../model/collections.ts";
import type { Surface } from "../model/surface.ts";

export const CALL = "()";

/** No module's name has more, and a peer's path may have any number. */
const MOST_NAMES = 32;

/** A module's name with dots for whatever its language writes between names. A slash stays, as part of one name. */
export const dotted = (name: string): string => name.replace(/::|\\/g, ".");

export const namesIn = (path: string): string[] => dotted(path).replaceAll(CALL, `.${CALL}`).split(".");

/** The starts of a path that may be its module, longest first, each with its number of names. */
export function modulesIn(names: string[]): { name: string; length: number }[] {
  const firstCall = names.indexOf(CALL);
  const most = Math.min(firstCall < 0 ? names.length : firstCall, MOST_NAMES);
  return Array.from({ length: most }, (_, at) => ({ name: names.slice(0, most - at).join("."), length: most - at }));
}

/** What some surfaces import in one language family. */
export interface Imported {
  /** All that they may mean as a module, each with the names that they take from it. */
  modules: Map<string, Set<string>>;
  /** The names that they go on from, by a member or a call. */
  passed: Set<string>;
}

const known = new WeakMap<Surface[], Map<string, Imported>>();

/** By family. Both states of a change ask it of one list. */
export function importedBy(surfaces: Surface[]): Map<string, Imported> {
  const families = known.get(surfaces) ?? new Map<string, Imported>();
  if (known.has(surfaces)) return families;
  for (const [family, packages] of groupBy(
    surfaces.flatMap(({ uses }) => uses.packages),
    (each) => each.family,
  )) {
    const own: Imported = { modules: new Map(), passed: new Set(["default"]) };
    for (const path of new Set(packages.flatMap(({ names }) => names.map((each) => each.path)))) {
      const names = namesIn(path);
      for (const name of names.slice(0, -1)) own.passed.add(name);
      for (const { name, length } of modulesIn(names)) {
        const taken = own.modules.get(name) ?? new Set<string>();
        own.modules.set(name, taken);
        if (length < names.length) taken.add(names[length] as string);
      }
    }
    families.set(family, own);
  }
  known.set(surfaces, families);
  return families;
}
