import { packageKey } from "../../frameworks/assemble/services.ts";
import { append, groupBy, memoize } from "../../model/collections.ts";
import { type Fallback, restingOn, withFallbacks } from "../../model/grounding.ts";
import { symbolId } from "../../model/ids.ts";
import { isInside } from "../../model/paths.ts";
import { type Crossing, type Step, siteOf } from "../../model/peers.ts";
import type { ImportedPackage, OfferedExport, OfferedPackage, Surface } from "../../model/surface.ts";
import { CALL, modulesIn, namesIn } from "../import-paths.ts";

interface Owner {
  surface: Surface;
  offered: OfferedPackage;
}

type Module = OfferedPackage["modules"][number];

interface Found extends Owner {
  trail: Step[];
  offer: object;
  /** Nothing of the path is left over. */
  isWhole: boolean;
}

/** A package's exports by their full names. */
const exportsIn = ({ modules }: OfferedPackage): Map<string, OfferedExport> =>
  new Map(modules.flatMap(({ name, exports }) => exports.map((each) => [`${name}.${each.name}`, each] as const)));

/** A name of a module or a type, or else of the nearest base that has it. */
function memberOf(
  exports: Map<string, OfferedExport>,
  scope: string,
  name: string,
): { entry: OfferedExport; listedAs: string } | undefined {
  const types = new Set([scope]);
  for (const type of types) {
    const entry = exports.get(`${type}.${name}`);
    if (entry) return { entry, listedAs: `${type}.${name}` };
    for (const base of exports.get(type)?.bases ?? []) types.add(base);
  }
  return undefined;
}

/** Follows the names after a module as far as its exports go. A call leads on to the type that it gives. */
function follow(
  exports: Map<string, OfferedExport>,
  module: Module,
  names: string[],
  start: number,
): Pick<Found, "trail" | "offer"> {
  const trail: Step[] = [{ name: module.name, code: module.file, file: module.file, line: 1, depth: start }];
  let [scope, entry, isInferred]: [string, OfferedExport | undefined, boolean] = [module.name, undefined, false];
  let offer: object = module;
  for (let at = start; at < names.length; at++) {
    const name = names[at] as string;
    if (name === CALL) {
      // A module that is called is its default export.
      if (!entry) scope = `${scope}.default`;
      entry ??= exports.get(scope);
      isInferred ||= entry?.gives !== undefined;
      scope = entry?.gives ?? entry?.sameAs ?? scope;
      continue;
    }
    const fullName = `${scope}.${name}`;
    const found = memberOf(exports, scope, name);
    if (!found) break;
    entry = found.entry;
    const { file, line, symbol = entry.name } = entry;
    trail.push({
      name: fullName.replace(/[{}]/g, ""),
      code: symbol ? symbolId(file, symbol) : file,
      file,
      line,
      depth: at + 1,
      isInferred,
    });
    [scope, offer] = [entry.holds ?? entry.sameAs ?? found.listedAs, entry];
    isInferred ||= entry.holds !== undefined;
  }
  return { trail, offer };
}

class Exports {
  private readonly modules = new Map<string, (Owner & { module: Module })[]>();
  private readonly packages: Map<string, Owner[]>;
  private readonly exportsIn = memoize(exportsIn);
  private readonly listedBy = memoize(({ dependencies }: Surface) => new Set(dependencies));

  constructor(surfaces: Surface[]) {
    const owners = surfaces.flatMap((surface) => surface.offers.packages.map((offered) => ({ surface, offered })));
    this.packages = groupBy(owners, ({ offered }) => `${offered.family} ${offered.name}`);
    for (const owner of owners)
      for (const module of owner.offered.modules)
        append(this.modules, `${owner.offered.family} ${module.name}`, { ...owner, module });
  }

  /** Whether the import's own spelling, or the user's manifest, names the package. */
  private isNamed(user: Surface, imported: ImportedPackage, { family, name, modules }: OfferedPackage): boolean {
    const isSpelt = isInside(imported.name, name) && modules.some((each) => isInside(each.name, name));
    return isSpelt || this.listedBy(user).has(packageKey(family, name));
  }

  /** What a path leads to in the packages with the longest module that it starts with. */
  private find(user: Surface, imported: ImportedPackage, path: string): Found[] {
    const names = namesIn(path);
    for (const { name, length } of modulesIn(names)) {
      const owners = this.modules.get(`${imported.family} ${name}`)?.filter(({ surface }) => surface !== user) ?? [];
      const found = owners.map(({ surface, offered, module }): Found => {
        const followed = follow(this.exportsIn(offered), module, names, length);
        return { surface, offered, ...followed, isWhole: followed.trail.at(-1)?.depth === names.length };
      });
      // The package `chart.js` is no member of the package `chart`.
      const kept = found.filter(
        ({ offered, trail }) => !imported.name.startsWith(`${name}.`) || (trail.length > 1 && offered.name !== name),
      );
      if (kept.length > 0) return kept;
    }
    return (this.packages.get(`${imported.family} ${imported.name}`) ?? [])
      .filter(({ surface }) => surface !== user)
      .map((owner) => ({ ...owner, trail: [], offer: owner.offered, isWhole: false }));
  }

  link(user: Surface, imported: ImportedPackage): Crossing[] {
    const isNamed = memoize((offered: OfferedPackage) => this.isNamed(user, imported, offered));
    return imported.names.flatMap(({ path, sites, isGuess }) => {
      const all = this.find(user, imported, path);
      const firstCall = namesIn(path).indexOf(CALL);
      const named = all.filter(({ offered }) => isNamed(offered));
      // A module's name alone is too common to go by.
      const plausible = all.filter(({ offered, trail }) => !offered.application && trail.length > 1);
      const candidates = named.length > 0 ? named : plausible;
      const deepest = Math.max(...candidates.map(({ trail }) => trail.length));
      const found = candidates.filter(({ trail }) => trail.length === deepest);
      return found.flatMap(({ surface, offered, trail, offer, isWhole }) => {
        const last = trail.at(-1);
        const doubts: Fallback[] = [
          ...(named.length === 0 || found.length > 1 ? (["unnamed-peer"] as const) : []),
          ...(last?.isInferred ? (["returned-type"] as const) : []),
        ];
        const provider = { ...siteOf(last ?? offered), service: offered.service, surface };
        const grounding = withFallbacks(restingOn([imported.grounding, offered.grounding]), doubts);
        const isVague = trail.length < 2 && (offered.importsNoNames || !isWhole);
        const isDeadEnd = (firstCall >= 0 && (last?.depth ?? 0) <= firstCall) || (isGuess && trail.length < 2);
        return sites.map((use): Crossing => {
          const name = last?.name ?? offered.name;
          return {
            kind: "export",
            name,
            user: { ...use, surface: user },
            provider,
            use,
            offer,
            trail,
            isVague,
            isDeadEnd,
            grounding,
          };
        });
      });
    });
  }
}

/** Joins each imported name to the repository whose package offers it. With `focus`, only where that one may have a part. */
export function linkExports(surfaces: Surface[], focus?: Surface): Crossing[] {
  const exports = new Exports(surfaces);
  const rootOf = (family: string, name: string): string => `${family} ${/^@?[\w-]*/.exec(name)?.[0]}`;
  const roots = new Set(
    focus?.offers.packages.flatMap(({ family, name, modules }) =>
      [name, ...modules.map((each) => each.name)].map((each) => rootOf(family, each)),
    ),
  );
  const ofFocus = focus && new Exports([focus]);
  const concerns = (surface: Surface, imported: ImportedPackage): boolean =>
    [imported.name, ...imported.names.map(({ path }) => path)].some((name) =>
      roots.has(rootOf(imported.family, name)),
    ) && (ofFocus?.link(surface, imported).length ?? 0) > 0;
  return surfaces.flatMap((surface) =>
    surface.uses.packages.flatMap((imported) =>
      !focus || surface === focus || concerns(surface, imported) ? exports.link(surface, imported) : [],
    ),
  );
}
