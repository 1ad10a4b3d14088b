import { compareText, groupBy, memoize } from "../../../model/collections.ts";
import { asList, asRecord, type Data } from "../../../model/data.ts";
import { workingAt } from "../../../model/limits.ts";
import { baseNameOf, folderOf, joinPath } from "../../../model/paths.ts";
import type { Facts } from "../../contract/facts.ts";
import type { ManifestReader } from "../../shared/manifests.ts";
import type { FileFinder } from "../files.ts";
import type { Packages } from "../packages.ts";
import { ConfigValues } from "./values.ts";

const CONFIG =
  /^(?:(vite|vitest|jest|svelte|nuxt|astro|vue|craco|rsbuild)(?:\.[\w-]+)?\.config|(webpack|rspack)(?=\.))(?:\.[\w-]+)*\.(?:[cm]?[jt]s|json)$/;

/** The package that must be declared for a tool's config to count, where it is not the tool's own name. */
const SHOWN_BY: Record<string, string[]> = {
  vite: ["vite", "vitest", "vite-plus", "@sveltejs/kit"],
  jest: ["jest", "jest-expo", "ts-jest", "react-scripts"],
  svelte: ["@sveltejs/kit"],
  nuxt: ["nuxt", "nuxt3", "nuxt-edge", "nuxt-nightly"],
  vue: ["@vue/cli-service"],
  craco: ["@craco/craco"],
  rsbuild: ["@rsbuild/core"],
  rspack: ["@rspack/core", "@rspack/cli"],
  webpack: ["webpack", "webpack-cli"],
};

export interface Config {
  file: string;
  /** The folder that it governs, and that its paths start from. */
  folder: string;
  data: Data;
}

/** The configs of bundlers, frameworks and test runners, each read when it is first asked for. */
export class Configs {
  private readonly files: Map<string, string[]>;
  private readonly reading = new Set<string>();

  constructor(
    private readonly reader: ManifestReader,
    private readonly packages: Packages,
    private readonly finder: FileFinder,
    private readonly factsOf: (path: string) => Facts | undefined,
  ) {
    const toolOf = (file: string): string => CONFIG.exec(baseNameOf(file))?.slice(1).find(Boolean) ?? "";
    this.files = groupBy(reader.named(CONFIG), toolOf);
  }

  declares(folder: string, tool: string): boolean {
    return (SHOWN_BY[tool] ?? [tool]).some((name) => this.packages.declares(folder, name));
  }

  /** A tool's configs by the folder that they govern. */
  readonly of: (tool: string) => ReadonlyMap<string, Config[]> = memoize((tool: string) => {
    const files = (this.files.get(tool) ?? []).filter((file) => this.declares(folderOf(file), tool));
    const configs = files.flatMap((file) => {
      // webpack's configs often stand in a folder of their own, and are run from the package's.
      const folder = tool.endsWith("pack") ? (this.packages.above(folderOf(file))[0]?.folder ?? "") : folderOf(file);
      const exported = file.endsWith(".json") ? this.reader.json(file) : this.read(file, folder);
      return asList(exported ?? {}).map((data) => ({ file, folder, data: asRecord(data) }));
    });
    return groupBy([...configs, ...(tool === "jest" ? this.jestInManifests(configs) : [])], ({ folder }) => folder);
  });

  /** The folders that hold a tool's config, and those of the packages that depend on it. */
  readonly rootsOf: (tool: string) => string[] = memoize((tool: string) => {
    const names = SHOWN_BY[tool] ?? [tool];
    const users = this.packages.all.filter(({ dependencies }) => names.some((name) => dependencies.has(name)));
    return [...new Set([...this.of(tool).keys(), ...users.map(({ folder }) => folder)])].sort(compareText);
  });

  /** Jest needs no config of its own. */
  private jestInManifests(configs: Config[]): Config[] {
    const configured = new Set(configs.map(({ folder }) => folder));
    return this.packages.all
      .filter(({ folder, data, dependencies }) => {
        const isUsed = data.jest || dependencies.has("react-scripts") || (dependencies.has("jest") && folder === "");
        return isUsed && !configured.has(folder);
      })
      .map(({ manifest, folder, data }) => ({ file: manifest, folder, data: asRecord(data.jest) }));
  }

  settingsAt(tool: string, folder: string): Data {
    return this.of(tool).get(folder)?.[0]?.data ?? {};
  }

  private read(file: string, root: string, name?: string): unknown {
    const facts = this.reading.has(file) ? undefined : this.factsOf(file);
    if (!facts) return undefined;
    this.reading.add(file);
    workingAt(file);
    const value = new ConfigValues(file, facts, root, (specifier, imported) => {
      const other = specifier.startsWith(".") && this.finder.atPath(joinPath(folderOf(file), specifier), true);
      return other ? this.read(other, root, imported) : undefined;
    }).exported(name);
    this.reading.delete(file);
    return value;
  }
}

/** What is set for a folder, or else for the nearest one above it. */
export function nearestIn<T>(byFolder: ReadonlyMap<string, T>, start: string): T | undefined {
  if (byFolder.size === 0) return undefined;
  for (let folder = start; ; folder = folderOf(folder))
    if (byFolder.has(folder) || folder === "") return byFolder.get(folder);
}
