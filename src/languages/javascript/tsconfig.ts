import picomatch from "picomatch";
import { memoize } from "../../model/collections.ts";
import { asList, asRecord, asText, asTexts, type Data } from "../../model/data.ts";
import { baseNameOf, folderOf, foldersAbove, isInside, joinPath } from "../../model/paths.ts";
import type { ManifestReader } from "../shared/manifests.ts";

/** A tsconfig or jsconfig with what it extends merged in. Its paths are relative to the repository. */
export interface TsConfig {
  file: string;
  options: Data;
  baseUrl?: string;
  /** `base` is the folder of the config that lists them. */
  paths?: { base: string; patterns: Data };
  rootDir?: string;
  rootDirs?: string[];
  outDir?: string;
  declarationDir?: string;
  files?: string[];
  include?: string[];
  exclude?: string[];
  references: string[];
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: this is how a tsconfig spells it
export const CONFIG_DIR = "${configDir}";

const MOST_EXTENDS = 20;
/** A base that is installed, or that a framework writes into a hidden folder, is not expected in a repository. */
const GENERATED = /\/(node_modules|\.\w[^/]*)\//;

const withoutAbsent = <T extends object>(fields: T): Partial<T> =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<T>;

const covers = (patterns: string[]): ((path: string) => boolean) => {
  const globs = patterns.filter((pattern) => /[*?]/.test(pattern));
  const matches = picomatch(
    globs.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true, nobracket: true, noextglob: true, windows: false },
  );
  return (path) => patterns.some((pattern) => isInside(path, pattern)) || matches(path);
};

export class TsConfigs {
  private readonly raw = memoize((file: string) => this.reader.json(file));
  readonly load: (file: string) => TsConfig = memoize((file: string) => ({
    references: [],
    options: {},
    ...this.merged(file, folderOf(file), []),
    file,
  }));

  private readonly ownership = memoize((config: TsConfig): ((path: string) => boolean) => {
    const included = covers(config.include ?? (config.files ? [] : [folderOf(config.file)]));
    const excluded = covers(config.exclude ?? []);
    return (path) => config.files?.includes(path) || (included(path) && !excluded(path));
  });

  /** The config whose `include` covers a file: the nearest, one that it references, or one further up. */
  readonly of: (path: string) => TsConfig | undefined = memoize((path: string) => {
    const above = foldersAbove(path).flatMap((folder) => this.mainIn(folder));
    const projects = above.flatMap((config) => this.withReferences(config));
    const siblings = above.flatMap((config) =>
      this.under(folderOf(config.file)).filter((each) => folderOf(each.file) === folderOf(config.file)),
    );
    const owns = (config: TsConfig): boolean => this.ownership(config)(path);
    const nearest = above[0]
      ? [
          ...this.withReferences(above[0]),
          ...siblings.filter((each) => folderOf(each.file) === folderOf(above[0]?.file ?? "")),
        ]
      : [];
    // A file that no config covers, as tests often are, is still built with the nearest one's paths.
    return (
      nearest.find(owns) ??
      (above[0]?.paths ? above[0] : (projects.find(owns) ?? projects.find((each) => each.paths) ?? above[0]))
    );
  });

  /** Every config in a folder or below it. */
  readonly under: (folder: string) => TsConfig[] = memoize((folder: string) =>
    this.files.filter((file) => isInside(file, folder)).map(this.load),
  );

  private readonly mainIn = memoize((folder: string): TsConfig[] =>
    ["tsconfig.json", "jsconfig.json"]
      .flatMap((name) => this.reader.tree.file(joinPath(folder, name)) ?? [])
      .map(this.load),
  );

  private readonly withReferences = memoize((root: TsConfig): TsConfig[] => {
    const seen = new Set([root]);
    for (const config of seen) for (const file of config.references) seen.add(this.load(file));
    return [...seen];
  });

  private readonly files: string[];

  /** `inPackage` finds a file of a workspace package, for an `extends` that names one. */
  constructor(
    private readonly reader: ManifestReader,
    private readonly inPackage: (specifier: string) => string | undefined,
  ) {
    this.files = reader.named(/^[tj]sconfig(\..+)?\.json$/);
  }

  private configAt(path: string): string | undefined {
    const { tree } = this.reader;
    return tree.file(path) ?? tree.file(`${path}.json`) ?? tree.file(joinPath(path, "tsconfig.json"));
  }

  private merged(file: string, configDir: string, chain: string[]): Partial<TsConfig> {
    if (chain.includes(file) || chain.length > MOST_EXTENDS) {
      const end = chain.includes(file) ? `leads back to ${baseNameOf(file)}` : `ends a chain of over ${MOST_EXTENDS}`;
      this.reader.warn(file, `Its "extends" ${end}`);
      return {};
    }
    const data = this.raw(file);
    const folder = folderOf(file);
    const options = asRecord(data.compilerOptions);
    const place = (path: string): string =>
      path.startsWith(CONFIG_DIR)
        ? joinPath(configDir, path.slice(CONFIG_DIR.length))
        : joinPath(folder, path.replaceAll("\\", "/"));
    const one = (value: unknown): string | undefined => (typeof value === "string" ? place(value) : undefined);
    const many = (value: unknown): string[] | undefined =>
      Array.isArray(value) ? asTexts(value).map(place) : undefined;

    const bases = asTexts(data.extends).flatMap((specifier) => {
      const path = specifier.startsWith(".") ? joinPath(folder, specifier) : this.inPackage(specifier);
      const base = path === undefined ? undefined : this.configAt(path);
      if (!base && specifier.startsWith(".") && !GENERATED.test(specifier))
        this.reader.warn(file, `Its "extends" names ${specifier}, which is not among the analysed files`);
      return base ? this.merged(base, configDir, [...chain, file]) : [];
    });
    const own = withoutAbsent({
      baseUrl: one(options.baseUrl),
      paths: options.paths ? { base: folder, patterns: asRecord(options.paths) } : undefined,
      rootDir: one(options.rootDir),
      rootDirs: many(options.rootDirs),
      outDir: one(options.outDir),
      declarationDir: one(options.declarationDir),
      files: many(data.files),
      include: many(data.include),
      exclude: many(data.exclude),
    });
    const references = asList(data.references).flatMap(
      (each) => this.configAt(place(asText(asRecord(each).path) ?? "")) ?? [],
    );
    return Object.assign({}, ...bases, own, {
      references,
      options: Object.assign({}, ...bases.map((base) => base.options), options),
    });
  }
}

/** Where `paths` sends a specifier: an exact pattern, or else the one with the longest prefix. */
export function mappedPaths(config: TsConfig, specifier: string): { pattern: string; targets: string[] } | undefined {
  if (!config.paths) return undefined;
  const { base, patterns } = config.paths;
  const fits = Object.keys(patterns).flatMap((pattern) => {
    const [prefix = "", suffix] = pattern.split("*");
    if (suffix === undefined) return pattern === specifier ? { pattern, rank: Infinity, star: "" } : [];
    const matches =
      specifier.length >= pattern.length - 1 && specifier.startsWith(prefix) && specifier.endsWith(suffix);
    return matches
      ? { pattern, rank: prefix.length, star: specifier.slice(prefix.length, specifier.length - suffix.length) }
      : [];
  });
  const [best] = fits.sort((a, b) => b.rank - a.rank);
  if (!best) return undefined;
  const targets = asTexts(patterns[best.pattern]).map((target) => {
    const filled = target.replace("*", () => best.star);
    return filled.startsWith(CONFIG_DIR)
      ? joinPath(folderOf(config.file), filled.slice(CONFIG_DIR.length))
      : joinPath(config.baseUrl ?? base, filled);
  });
  return { pattern: best.pattern, targets };
}
