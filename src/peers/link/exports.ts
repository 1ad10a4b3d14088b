import { packageKey } from "../../frameworks/assemble/services.ts";
import { append, groupBy, memoize } from "../../model/collections.ts";
import { type Fallback, restingOn, withFallbacks } from "../../model/grounding.ts";
import { isInside } from "../../model/paths.ts";
import { type Crossing, siteOf, type TrailStep } from "../../model/peers.ts";
import type { ImportedPackage, OfferedPackage, Surface } from "../../model/surface.ts";
import { modulesIn, namesIn, plainLength, stepsIn } from "../import-paths.ts";
import { ExportWalker } from "./walk.ts";

interface Owner {
  surface: Surface;
  offered: OfferedPackage;
}

type Module = OfferedPackage["modules"][number];

interface Found extends Owner {
  trail: TrailStep[];
  offer: object;
  /** Nothing of the path is left over. */
  isWhole: boolean;
}

class Exports {
  private readonly modules = new Map<string, (Owner & { module: Module })[]>();
  private readonly packages: Map<string, Owner[]>;
  private readonly walkerOf = memoize((offered: OfferedPackage) => new ExportWalker(offered));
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
    const names = stepsIn(path);
    for (const { name, length } of modulesIn(names)) {
      const owners = this.modules.get(`${imported.family} ${name}`)?.filter(({ surface }) => surface !== user) ?? [];
      const found = owners.map(({ surface, offered, module }): Found => {
        const followed = this.walkerOf(offered).follow(module, names, length);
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
    return namesIn(imported).flatMap(({ path, sites, isGuess, overrides }) => {
      const all = this.find(user, imported, path);
      const steps = stepsIn(path);
      const plain = plainLength(steps);
      const named = all.filter(({ offered }) => isNamed(offered));
      // Where no manifest names the package, a module's name alone is too weak, so one of its exports must fit too.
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
        const isDeadEnd = (plain < steps.length && !isWhole) || (isGuess && trail.length < 2);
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
            overrides,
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
