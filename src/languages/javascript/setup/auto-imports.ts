import { append, memoize, unique } from "../../../model/collections.ts";
import { pascalCase, tagKey } from "../../../model/components.ts";
import { asList, asRecord, asText, asTexts, dig } from "../../../model/data.ts";
import { baseNameOf, folderOf, isInside, joinPath, relativeTo } from "../../../model/paths.ts";
import type { Resolution } from "../../contract/adapter.ts";
import type { Facts } from "../../contract/facts.ts";
import type { ApplicationSources, Applications } from "./applications.ts";
import { type Config, nearestIn } from "./configs.ts";
import { PRESETS, TEMPLATE_GLOBALS } from "./presets.ts";
import { ImportedValue, pathIn } from "./values.ts";

export interface ComponentFolder {
  folder: string;
  prefix?: string;
  /** The folders beneath it are part of a component's name. */
  namedByPath: boolean;
}

/** What a tool imports into a file that uses its name. */
export interface Offers {
  tool: string;
  components: ComponentFolder[];
  /** Each offers its exports. */
  scripts: string[];
  presets: string[];
  /** Only an import from `#imports` gives the scripts' names. */
  onRequestOnly?: boolean;
}

interface AutoImport {
  file: string;
  exported: string;
  /** The file only passes it on from another. */
  isPassedOn?: boolean;
}

const wordsIn = (name: string): string[] =>
  name.split(/[-_./\s]+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u).filter(Boolean);

/** `base/form/FormInput.vue` is `BaseFormInput`: the folders that a file's name starts with are not said twice. */
function componentName(path: string, { folder, prefix = "", namedByPath }: ComponentFolder): string {
  const folders = folderOf(relativeTo(path, folder))
    .split("/")
    .filter((name) => /^[^(]/.test(name));
  const stem = baseNameOf(path).replace(/(\.(client|server|global|island))*\.\w+$/, "");
  const own = wordsIn(stem.toLowerCase() !== "index" ? stem : namedByPath ? "" : (folders.at(-1) ?? ""));
  const before = [prefix, ...(namedByPath ? folders : [])].flatMap(wordsIn);
  const spelt = (parts: string[]): string => `${parts.join("/").toLowerCase()}/`;
  const repeated = before.findIndex((_, from) => spelt(own).startsWith(spelt(before.slice(from))));
  return [...(repeated < 0 ? before : before.slice(0, repeated)), ...own].map(pascalCase).join("");
}

/** See https://github.com/unplugin/unplugin-auto-import and https://github.com/unplugin/unplugin-vue-components. */
function unpluginOffers(around: ApplicationSources, { folder, data }: Config): Offers[] {
  const plugins = [data, data.vite, data.configureWebpack].flatMap((each) => asList(dig(each, "plugins"))).flat();
  return plugins.flatMap((plugin): Offers[] => {
    if (!(plugin instanceof ImportedValue) || !plugin.args) return [];
    const [tool = ""] = plugin.specifier.split("/");
    const options = asRecord(plugin.args[0]);
    const folders = (usual: string[]): string[] =>
      asList(options.dirs ?? usual).flatMap((each) => pathIn(asRecord(each).glob ?? each, folder) ?? []);
    if (tool === "unplugin-auto-import")
      return [
        {
          tool,
          components: [],
          scripts: folders([]).flatMap((each) => around.scriptsAt(each)),
          presets: asTexts(options.imports),
        },
      ];
    if (tool !== "unplugin-vue-components" || options.globs) return [];
    const namedByPath = options.directoryAsNamespace === true;
    const components = folders(["src/components"]).map((path) => ({
      folder: path.replace(/\/\*.*/, ""),
      prefix: asText(options.prefix),
      namedByPath,
    }));
    return [{ tool, components, scripts: [], presets: [] }];
  });
}

/** Finds what Nuxt or an unplugin would import for a name or a tag. */
export class AutoImports {
  constructor(
    private readonly surroundings: ApplicationSources,
    private readonly applications: Applications,
    private readonly factsOf: (path: string) => Facts | undefined,
  ) {}

  private readonly ofConfig = memoize((config: Config) => unpluginOffers(this.surroundings, config));

  private readonly offersIn = memoize((folder: string): Offers[] => {
    const app = this.applications.around(folder);
    if (app?.server?.folders.some((server) => isInside(folder, server))) return [app.server.offers];
    const configs = ["vite", "astro", "vue", "webpack"].flatMap(
      (tool) => nearestIn(this.surroundings.configs.of(tool), folder) ?? [],
    );
    return [...(app?.offers ? [app.offers] : []), ...configs.flatMap(this.ofConfig)];
  });

  /** A script's exports, with those that it passes on from its neighbours. */
  private exportsOf(script: string): AutoImport[] {
    const [files, offers] = [new Set([script]), new Map<string, AutoImport>()];
    for (const file of files) {
      const facts = this.factsOf(file);
      const { bindings = [], wildcards = [] } = facts?.scopes[facts.exports] ?? {};
      for (const { name, space, value } of bindings) {
        if (space === "type" || offers.has(name) || (name === "default" && file !== script)) continue;
        offers.set(name, { file: script, exported: name, isPassedOn: file !== script || value?.is === "import" });
      }
      for (const { of } of wildcards) {
        const specifier = of.is === "import" ? facts?.imports[of.import]?.specifier : undefined;
        const other =
          specifier?.startsWith(".") && this.surroundings.finder.atPath(joinPath(folderOf(file), specifier), true);
        if (other) files.add(other);
      }
    }
    return [...offers.values()];
  }

  private readonly tableOf = memoize(({ components, scripts }: Offers): Map<string, AutoImport[]> => {
    const table = new Map<string, AutoImport[]>();
    for (const file of unique(scripts)) {
      // A default export goes by its file's name.
      const stem = baseNameOf(file.replace(/(\/index)?\.\w+$/, "")).replace(/[-_.](\w)/g, (_, letter: string) =>
        letter.toUpperCase(),
      );
      for (const offer of this.exportsOf(file))
        append(table, offer.exported === "default" ? stem : offer.exported, offer);
    }
    const taken = new Set<string>();
    for (const each of components) {
      const found = new Map<string, AutoImport[]>();
      for (const file of this.surroundings.filesIn(each.folder, "**/*.{vue,js,ts,jsx,tsx}")) {
        if (taken.has(file) || /\.(d|test|spec|stories|story)\.\w+$/.test(file)) continue;
        taken.add(file);
        if (file.endsWith(".vue") || this.exportsOf(file).some(({ exported }) => exported === "default"))
          append(found, tagKey(componentName(file, each)), { file, exported: "default" });
      }
      for (const [key, offers] of found) if (!table.has(key)) table.set(key, offers);
    }
    return table;
  });

  /** `name` is a variable's, or a tag's key. It is `requested` where the file imports it from one of Nuxt's barrels. */
  find(file: string, name: string, requested = false): Resolution | undefined {
    const folder = folderOf(file);
    const isTag = name.startsWith("<");
    const offered = this.offersIn(folder).filter(({ onRequestOnly }) => isTag || requested || !onRequestOnly);
    for (const offers of offered) {
      const table = this.tableOf(offers);
      const found =
        table.get(name) ?? (offers.tool === "nuxt" ? table.get(name.replace(/^<Lazy(?=[A-Z])/, "<")) : undefined);
      if (!found) continue;
      // A barrel is no rival of the file that it passes a name on from.
      const own = found.filter(({ isPassedOn }) => !isPassedOn);
      const chosen = own.length > 0 ? own : found;
      const modules = chosen.map((each) => ({ path: each.file, files: [each.file] }));
      const convention = `${offers.tool}/${isTag ? "component" : "auto-import"}@v1`;
      return { scope: "project", rule: "path-mapping", convention, modules, exported: chosen[0]?.exported };
    }
    const plain = isTag ? name.slice(1, -1) : name;
    const { packages } = this.surroundings;
    const isGlobal = isTag || (name.startsWith("$") && file.endsWith(".vue"));
    const [library = offered.flatMap(({ presets }) => presets).find((each) => PRESETS.get(each)?.has(name))] =
      (isGlobal && TEMPLATE_GLOBALS.find(([each, names]) => names.test(plain) && packages.declares(folder, each))) ||
      [];
    return library ? { scope: "external", package: library, path: `${library}.${plain}`, standard: false } : undefined;
  }
}
