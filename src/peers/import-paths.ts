import { groupBy, memoize } from "../model/collections.ts";
import { idInFile, symbolId } from "../model/ids.ts";
import type { ImportedPackage, Surface } from "../model/surface.ts";

export const CALL = "()";

/** No module's name has more, and a peer's path may have any number. */
const MOST_NAMES = 32;

/** A module's name with dots for whatever its language writes between names. A slash stays, as part of one name. */
export const dotted = (name: string): string => name.replace(/::|\\/g, ".");

/** The names and other steps of a path. Go and Rust put a second dot before a tuple's item or a field, and an older surface has `=` after a member that is set. */
export const stepsIn = (path: string): string[] =>
  dotted(path)
    .replace(/\.\.(\d+)/g, "[$1]")
    .replace(/(?<=[^.])\.\.(?=\w)/g, ".")
    .replace(/\([^().]*\)|\[\d*\]/g, ".$&")
    .replace(/(?<=\w)=$/, "")
    .split(".");

export const isMemberName = (step: string): boolean => !step.startsWith("(") && !step.startsWith("[");

/** How many steps of a path are the plain names that it starts with. */
export function plainLength(steps: string[]): number {
  const first = steps.findIndex((step) => !isMemberName(step));
  return first < 0 ? steps.length : first;
}

/** The starts of a path that may be its module, longest first, each with its number of names. */
export function modulesIn(names: string[]): { name: string; length: number }[] {
  const most = Math.min(plainLength(names), MOST_NAMES);
  return Array.from({ length: most }, (_, at) => ({ name: names.slice(0, most - at).join("."), length: most - at }));
}

type ImportedName = ImportedPackage["names"][number] & { overrides?: true };
type Further = NonNullable<ImportedPackage["further"]>;

export function packed(uses: ImportedName[], overrides: ImportedName[]): Further {
  const places: Further["places"] = [];
  const indexOf = memoize((place: string) => places.push(place.split("\0")) - 1);
  const pack = (names: ImportedName[]): Further["uses"] =>
    Object.fromEntries(
      names.map(({ path, sites }) => [
        path,
        sites.flatMap(({ file, code = file, service, line }) => {
          const place = [file, code === file ? "" : idInFile(code, file), service ?? []].flat();
          return [indexOf(place.join("\0")), line];
        }),
      ]),
    );
  return { places, uses: pack(uses), overrides: pack(overrides) };
}

function unpacked({ places }: Further, paths: Further["uses"], overrides?: true): ImportedName[] {
  return Object.entries(paths).map(([path, numbers]) => ({
    path,
    overrides,
    sites: numbers.flatMap((index, at) => {
      const [file, symbol, service] = (at % 2 === 0 && places[index]) || [];
      const line = numbers[at + 1];
      return file && line ? { service, code: symbol ? symbolId(file, symbol) : file, file, line } : [];
    }),
  }));
}

const knownNames = new WeakMap<ImportedPackage, ImportedName[]>();

/** All that is named of a package. A site is the same object each time, since two states are compared by it. */
export function namesIn(imported: ImportedPackage): ImportedName[] {
  const { names, further } = imported;
  if (!further) return names;
  const all = knownNames.get(imported) ?? [
    ...names,
    ...unpacked(further, further.uses),
    ...unpacked(further, further.overrides, true),
  ];
  knownNames.set(imported, all);
  return all;
}

const pathsIn = ({ names, further }: ImportedPackage): string[] => [
  ...names.map(({ path }) => path),
  ...Object.keys(further?.uses ?? {}),
  ...Object.keys(further?.overrides ?? {}),
];

/** What some surfaces import in one language family. */
export interface FamilyImports {
  /** All that they may mean as a module, each with the names that they take from it. */
  modules: Map<string, Set<string>>;
  /** The names that their paths go on from. Some may be masked. */
  passed: Set<string>;
}

const known = new WeakMap<Surface[], Map<string, FamilyImports>>();

/** By language family. It is remembered, since both states of a change have the same peers. */
export function importedBy(surfaces: Surface[]): Map<string, FamilyImports> {
  const families = known.get(surfaces) ?? new Map<string, FamilyImports>();
  if (known.has(surfaces)) return families;
  for (const [family, packages] of groupBy(
    surfaces.flatMap(({ uses }) => uses.packages),
    (each) => each.family,
  )) {
    const own: FamilyImports = { modules: new Map(), passed: new Set(["default"]) };
    for (const path of new Set(packages.flatMap(pathsIn))) {
      const names = stepsIn(path);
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
