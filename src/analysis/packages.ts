import { indexed } from "../graph/indexed.ts";
import { by, groupBy } from "../model/collections.ts";
import type { Graph } from "../model/graph.ts";
import type { OutsidePackage } from "./schema.ts";

// Registries treat `Flask_Login` and `flask-login` as one name.
const normalised = (name: string): string => name.toLowerCase().replace(/[_.]/g, "-");

/** The packages that the code imports and who imports each, most used first. */
export function listOutsidePackages(graph: Graph): OutsidePackage[] {
  const index = indexed(graph);
  const importsOf = groupBy(
    index.edgesOfKind("import").filter((edge) => edge.scope === "external"),
    (edge) => `${index.languageOf(edge.file)?.family} ${edge.to}`,
  );
  const declarations = groupBy(
    graph.projects.flatMap(({ family, manifest, dependencies }) =>
      dependencies.map((name) => ({ key: `${family} ${normalised(name)}`, manifest })),
    ),
    ({ key }) => key,
  );
  // An import path may name a folder within the package that a manifest lists.
  const manifestsListing = (family: string, name: string, listedAs: string[]): string[] => {
    const prefixes = name.split("/").map((_, last, parts) => parts.slice(0, last + 1).join("/"));
    const found = [...prefixes, ...listedAs].flatMap((each) => declarations.get(`${family} ${normalised(each)}`) ?? []);
    return [...new Set(found.map(({ manifest }) => manifest))].sort();
  };

  return graph.packages
    .map(({ name, family, standard, listedAs = [] }) => ({
      name,
      family,
      standard,
      declaredIn: manifestsListing(family, name, listedAs),
      users: [...groupBy(importsOf.get(`${family} ${name}`) ?? [], (edge) => edge.file)].map(([file, edges]) => ({
        file,
        line: edges[0]?.line ?? 1,
        test: index.file(file)?.test ?? false,
      })),
    }))
    .sort(
      by(
        (outside) => -outside.users.length,
        (outside) => outside.name,
        (outside) => outside.family,
      ),
    );
}
