import { memoize, unique } from "../../../model/collections.ts";
import { asList, asRecord, asText, asTexts, type Data, dig } from "../../../model/data.ts";
import { folderOf, isInside, joinPath } from "../../../model/paths.ts";
import type { Applications } from "./applications.ts";
import { type Config, type Configs, nearestIn } from "./configs.ts";
import { isPath, pathIn } from "./values.ts";

export interface Alias {
  /** The whole specifier, or its first segments. */
  name: string;
  isExact?: boolean;
  paths: string[];
  /** Whose setting it is. */
  tool: string;
}

/** Where each tool's config keeps its aliases. */
const PLACES: Record<string, string[]> = {
  vite: ["resolve.alias", "test.alias"],
  astro: ["vite.resolve.alias"],
  webpack: ["resolve.alias"],
  rspack: ["resolve.alias"],
  rsbuild: ["resolve.alias", "source.alias"],
  vue: ["configureWebpack.resolve.alias"],
  craco: ["webpack.alias"],
  vitest: ["resolve.alias", "test.alias"],
};

/** From a map, or from Vite's list of `find` and `replacement`. An alias of a package leads to nothing here. */
export function aliasesIn(written: unknown, tool: string, place: (target: string) => string | undefined): Alias[] {
  const pairs = Array.isArray(written)
    ? written.map((each): [unknown, unknown] => [dig(each, "find"), dig(each, "replacement")])
    : Object.entries(asRecord(written));
  return pairs.flatMap(([key, targets]) => {
    const name = asText(key)?.replace(/\/\*?$|(?<=.)\$$/, "");
    const paths = asTexts(targets).flatMap((target) => place(target.replace(/\/\*$/, "")) ?? []);
    return name && paths.length > 0 ? { name, isExact: /.\$$/.test(String(key)), paths, tool } : [];
  });
}

const statedIn = (tool: string, { folder, data }: Config): Alias[] =>
  (PLACES[tool] ?? []).flatMap((keys) =>
    aliasesIn(dig(data, ...keys.split(".")), tool, (target) => (isPath(target) ? pathIn(target, folder) : undefined)),
  );

/** Jest's keys are regular expressions, of which those of the form `^@/(.*)$` and `^name$` are plain enough. */
function mappedByJest({ folder, data }: Config): Alias[] {
  const entries = Object.entries(asRecord(data.moduleNameMapper)).flatMap(([pattern, target]) => {
    const [, name, rest] = /^\^([\w@~#/-]+?)(\/?\(\.[*+]\))?\$?$/.exec(pattern) ?? [];
    const path = /^<rootDir>([^$]*?)\/?(\$1)?$/.exec(asText(target) ?? "")?.[1];
    return name && path !== undefined ? [[rest ? name : `${name}$`, `./${path}`]] : [];
  });
  return aliasesIn(Object.fromEntries(entries), "jest", (target) => joinPath(folder, target));
}

const searchedBy = (data: Data, folder: string): string[] =>
  asList(dig(data, "resolve", "modules")).flatMap((each) => pathIn(each, folder) ?? []);

/** The aliases that a file's bundler, framework or test runner has. */
export class Aliases {
  constructor(
    private readonly configs: Configs,
    private readonly applications: Applications,
  ) {}

  /** A list for each tool, the one that builds the product first. */
  private readonly around = memoize((folder: string): Alias[][][] => {
    const { configs } = this;
    const near = (tool: string): Config[] => nearestIn(configs.of(tool), folder) ?? [];
    const cli = configs.rootsOf("vue").findLast((root) => isInside(folder, root));
    return [
      [this.applications.around(folder)?.aliases ?? []],
      ...Object.keys(PLACES).map((tool) => near(tool).map((config) => statedIn(tool, config))),
      [cli === undefined ? [] : [{ name: "@", paths: [joinPath(cli, "src")], tool: "vue-cli" }]],
      near("jest").map(mappedByJest),
    ].filter((lists) => lists.some((list) => list.length > 0));
  });

  /** Where a specifier leads. It may be several places where a tool has several configs. */
  expand(file: string, specifier: string): { tool: string; paths: string[] } | undefined {
    const fits = ({ name, isExact }: Alias): boolean =>
      specifier === name || (!isExact && specifier.startsWith(`${name}/`));
    for (const lists of this.around(folderOf(file))) {
      const found = lists.flatMap((list) => list.find(fits) ?? []);
      const paths = found.flatMap(({ name, paths }) =>
        paths.map((path) => joinPath(path, specifier.slice(name.length))),
      );
      if (found[0]) return { tool: found[0].tool, paths: unique(paths) };
    }
    return undefined;
  }

  /** The folders in which webpack looks for a bare specifier. */
  searchedFor(file: string): string[] {
    const configs = nearestIn(this.configs.of("webpack"), folderOf(file)) ?? [];
    return configs.flatMap(({ data, folder }) => searchedBy(data, folder));
  }
}
