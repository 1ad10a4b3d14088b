import { append } from "../model/collections.ts";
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

/** For each language family, all that some surfaces may mean as a module. */
export function modulesImportedBy(surfaces: Surface[]): Map<string, Set<string>> {
  const modules = new Map<string, Set<string>>();
  for (const { family, names } of surfaces.flatMap(({ uses }) => uses.packages)) {
    const own = modules.get(family) ?? new Set();
    modules.set(family, own);
    for (const { path } of names) for (const { name } of modulesIn(namesIn(path))) own.add(name);
  }
  return modules;
}

/** For each of such modules, the names that follow it in a longer one. */
export function namesAskedOf(modules: Iterable<string>): Map<string, string[]> {
  const asked = new Map<string, string[]>();
  for (const name of modules)
    append(asked, name.slice(0, Math.max(name.lastIndexOf("."), 0)), name.slice(name.lastIndexOf(".") + 1));
  return asked;
}
