import { indexed } from "../../graph/indexed.ts";
import { by, groupBy } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { groundedIn } from "../../model/grounding.ts";
import type { OutsideName } from "../../model/outgoing.ts";
import type { ImportedPackage } from "../../model/surface.ts";
import { maskedImportPath } from "../masks.ts";
import type { Subject } from "./subject.ts";

/** A framework's main names are in every file, and would be most of the surface. */
const MOST_SITES = 12;

/** An address, or a specifier with a query, is no package's name, and may hold a value. */
const NO_PACKAGE = /:\/\/|^data:|\?/;

type Named = OutsideName & { overrides?: true };

/** The members of classes that have an outside base. Only that package's surface can say which of them it declares too. */
function possibleOverrides(graph: Graph): Named[] {
  const { membersOf, symbol } = indexed(graph);
  const inherits = graph.edges.filter(({ kind }) => kind === "inherit");
  const heirs = groupBy(inherits, ({ to }) => to);
  return inherits.flatMap(({ from, to, scope, name: base }) => {
    if (scope !== "external" || !base) return [];
    const classes = new Set([from]);
    for (const id of classes) for (const heir of heirs.get(id) ?? []) classes.add(heir.from);
    return [...classes].flatMap((id) =>
      (symbol(id) ? membersOf(id) : []).flatMap(({ id: code, kind, name, file, line, signature }): Named | [] =>
        /^(method|property|field)$/.test(kind) &&
        /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name) &&
        !/\bprivate\b/.test(signature)
          ? { package: to, path: `${base}().${name}`, code, file, line, overrides: true }
          : [],
      ),
    );
  });
}

/** One site of each file comes before any file's second. */
function spread(sites: Named[]): Named[] {
  const ranked = [...groupBy(sites, ({ file }) => file).values()].flatMap((ofFile) =>
    ofFile.toSorted(by(({ code, file }) => Number(code === file))).map((site, rank) => ({ site, rank })),
  );
  return ranked.sort(by(({ rank }) => rank)).map(({ site }) => site);
}

export function importsOf(
  { graph, against, source }: Subject,
  serviceOf: (file: string) => string | undefined,
): ImportedPackage[] {
  const { languageOf, isTest } = indexed(graph);
  const familyOf = (file: string): string => languageOf(file)?.family ?? "";
  const standard = new Set(graph.packages.flatMap((each) => (each.standard ? `${each.family} ${each.name}` : [])));
  const isOffered = against?.some(({ offers }) => offers.packages.length > 0) ?? true;
  const names: Named[] = (isOffered ? [...(graph.outsideNames ?? []), ...possibleOverrides(graph)] : []).filter(
    ({ code, path }) => !NO_PACKAGE.test(path) && !isTest(code),
  );
  return [...groupBy(names, (each) => `${familyOf(each.file)} ${each.package}`)]
    .filter(([key]) => !standard.has(key))
    .sort(by(([key]) => key))
    .map(([, ofPackage]) => ({
      name: (ofPackage[0] as OutsideName).package,
      family: familyOf((ofPackage[0] as OutsideName).file),
      grounding: groundedIn("ast", "link/outside-package@v1"),
      names: [...groupBy(ofPackage, ({ path }) => path)].sort(by(([path]) => path)).map(([path, sites]) => {
        const kept = against ? sites : spread(sites).slice(0, MOST_SITES);
        return {
          path: source === "embed" ? path : maskedImportPath(path),
          sites: kept.map(({ code, file, line, overrides }) => ({
            service: serviceOf(file),
            code,
            file,
            line,
            overrides,
          })),
          isGuess: sites.every(({ isGuess }) => isGuess) || undefined,
          more: sites.length - kept.length || undefined,
        };
      }),
    }));
}
