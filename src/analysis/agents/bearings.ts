import { by, groupBy } from "../../model/collections.ts";
import { moduleGraphOf } from "../module-graph.ts";
import { linesIn } from "../sizes.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Bearings } from "./schema.ts";

const MOST_DEPENDENCIES = 4;
const MOST_CENTRAL = 5;

const MOST_HOMES = 6;

/** `home` and `central` are paths, best first. */
export function takeBearings(
  catalogue: Catalogue,
  { title, home, central }: Pick<Bearings, "title" | "home" | "central">,
): Bearings {
  const { graph } = catalogue;
  const { files, links, symbolsIn } = moduleGraphOf(graph);
  const imports = groupBy(
    links.filter((link) => link.imported?.certain),
    (link) => link.from,
  );
  const shortIdAt = (node: number): string => catalogue.ref(files[node]?.path ?? "").short;
  const inLanguage = groupBy(files, (file) => file.language);
  return {
    version: 1,
    title,
    languages: graph.languages
      .filter(({ id }) => inLanguage.has(id))
      .sort(by(({ id }) => -linesIn(inLanguage.get(id) ?? [])))
      .map(({ label }) => label),
    symbols: graph.symbols.length,
    home: home.slice(0, MOST_HOMES),
    central: central.slice(0, MOST_CENTRAL),
    unread: graph.files.filter((file) => file.status !== "parsed").length,
    modules: files.map(({ path }, node) => {
      const used = (imports.get(node) ?? []).sort(by((link) => -link.uses));
      return {
        id: shortIdAt(node),
        file: path,
        category: catalogue.categoryOf(path),
        tags: catalogue.domainsOf(path),
        symbols: symbolsIn(path).length,
        dependencies: used.slice(0, MOST_DEPENDENCIES).map((link) => shortIdAt(link.to)),
        dependencyCount: used.length,
      };
    }),
  };
}
