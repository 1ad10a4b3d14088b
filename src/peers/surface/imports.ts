import { indexed } from "../../graph/indexed.ts";
import { by, groupBy } from "../../model/collections.ts";
import { groundedIn } from "../../model/grounding.ts";
import type { OutsideName } from "../../model/outgoing.ts";
import type { ImportedPackage } from "../../model/surface.ts";
import { packed } from "../import-paths.ts";
import { maskedImportPath } from "../masks.ts";
import type { SurfaceInput } from "./input.ts";

/** A framework's main names are in every file, and would be most of the surface. */
const MOST_SITES = 12;

/** An address, or a specifier with a query, is no package's name, and may hold a value. */
const NO_PACKAGE = /:\/\/|^data:|\?/;

/** A path through an argument, an item or a constructor. */
const NEEDS_TYPES = /\([^)]|[[{]/;

/** One site of each file comes before any file's second. */
function spread(sites: OutsideName[]): OutsideName[] {
  const ranked = [...groupBy(sites, ({ file }) => file).values()].flatMap((ofFile) =>
    ofFile.toSorted(by(({ code, file }) => Number(code === file))).map((site, rank) => ({ site, rank })),
  );
  return ranked.sort(by(({ rank }) => rank)).map(({ site }) => site);
}

export function importsOf(
  { graph, against, source }: SurfaceInput,
  serviceOf: (file: string) => string | undefined,
): ImportedPackage[] {
  const { languageOf, isTest } = indexed(graph);
  const familyOf = (file: string): string => languageOf(file)?.family ?? "";
  const standard = new Set(graph.packages.flatMap((each) => (each.standard ? `${each.family} ${each.name}` : [])));
  const isOffered = against?.some(({ offers }) => offers.packages.length > 0) ?? true;
  const names = ((isOffered && graph.outsideNames) || []).filter(
    ({ code, path }) => !NO_PACKAGE.test(path) && !isTest(code),
  );
  const byPath = (found: OutsideName[]): ImportedPackage["names"] =>
    [...groupBy(found, ({ path }) => path)].sort(by(([path]) => path)).map(([path, sites]) => {
      const kept = against ? sites : spread(sites).slice(0, MOST_SITES);
      return {
        path: source === "embed" ? path : maskedImportPath(path),
        sites: kept.map(({ code, file, line }) => ({ service: serviceOf(file), code, file, line })),
        isGuess: sites.every(({ isGuess }) => isGuess) || undefined,
        more: sites.length - kept.length || undefined,
      };
    });
  return [...groupBy(names, (each) => `${familyOf(each.file)} ${each.package}`)]
    .filter(([key]) => !standard.has(key))
    .sort(by(([key]) => key))
    .map(([, ofPackage]) => {
      const isFurther = ({ path, overrides }: OutsideName): boolean => overrides ?? NEEDS_TYPES.test(path);
      const further = ofPackage.filter(isFurther);
      return {
        name: (ofPackage[0] as OutsideName).package,
        family: familyOf((ofPackage[0] as OutsideName).file),
        grounding: groundedIn("ast", "link/outside-package@v1"),
        names: byPath(ofPackage.filter((each) => !isFurther(each))),
        further:
          further.length > 0
            ? packed(
                byPath(further.filter(({ overrides }) => !overrides)),
                byPath(further.filter(({ overrides }) => overrides)),
              )
            : undefined,
      };
    });
}
