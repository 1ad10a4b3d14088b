import { compareText } from "../../model/collections.ts";
import { asText, asTexts } from "../../model/data.ts";
import type { EntrySignal, Project } from "../../model/graph.ts";
import { folderOf, isInside, joinPath, relativeTo } from "../../model/paths.ts";
import type { Setup } from "../../model/setup.ts";
import type { Tree } from "../../model/tree.ts";
import { type Resolution, UNRESOLVED, type Workspace } from "../contract/adapter.ts";
import type { Facts, Import } from "../contract/facts.ts";
import { ManifestReader } from "../shared/manifests.ts";
import { ToolConventions } from "./conventions.ts";
import { packageEntries, pageEntries } from "./entries.ts";
import { FileFinder, type ResolvedFile } from "./files.ts";
import { FORM } from "./forms.ts";
import { PRISMA_CLIENT, prismaOutputs } from "./generated.ts";
import { NODE_MODULES } from "./lookup.ts";
import { type NpmPackage, Packages, splitSpecifier, wildcardExportsOf } from "./packages.ts";
import { ApplicationSources } from "./setup/applications.ts";
import { Configs } from "./setup/configs.ts";
import { configEntries } from "./setup/entries.ts";
import { mappedPaths, TsConfigs } from "./tsconfig.ts";

const ALIAS_FOLDERS = new Map([
  ["@", ["src", "app", ""]],
  ["~", ["src", "app", ""]],
  ["~~", [""]],
  ["$lib", ["src/lib"]],
  ["", ["", "public"]],
]);

const inProject = ({ file, rule }: ResolvedFile): Resolution => ({
  scope: "project",
  rule,
  modules: [{ path: file, files: [file] }],
});

const projectOf = ({ manifest, folder, name, data, dependencies }: NpmPackage): Project => ({
  manifest,
  folder,
  family: "javascript",
  name,
  description: asText(data.description),
  version: asText(data.version),
  license: asText(data.license),
  private: data.private ? true : undefined,
  wildcardExports: wildcardExportsOf(data),
  dependencies: [...dependencies.keys()].sort(compareText),
});

/** A built-in module, or one that a runtime or a bundler provides under a prefix. */
function providedModule(specifier: string): Resolution | undefined {
  const [, scheme, rest = ""] = /^([a-z][a-z-]*):(.*)$/.exec(specifier) ?? [];
  const path = scheme === "node" ? rest : specifier;
  const root = path.split("/")[0] ?? "";
  if (scheme === "node" || (NODE_MODULES.has(root) && !path.endsWith("/"))) {
    return { scope: "external", package: `node:${root}`, path: `node:${path}`, standard: true };
  }
  if (!scheme) return undefined;
  const registryName =
    scheme === "npm" || scheme === "jsr" ? /^\/?(@?[^@/]+(?:(?<=@[^/]+)\/[^@/]+)?)/.exec(rest)?.[1] : undefined;
  const name = registryName ?? (rest.startsWith("//") ? specifier.split("/").slice(0, 3).join("/") : root);
  return { scope: "external", package: name, path: registryName ?? specifier, standard: scheme === "bun" };
}

export class ScriptWorkspace implements Workspace {
  readonly projects: Project[];
  readonly entries: EntrySignal[];
  readonly warnings: Workspace["warnings"];
  private readonly packages: Packages;
  private readonly configs: TsConfigs;
  private readonly finder: FileFinder;
  private readonly generatedFolders: string[];
  private readonly conventions: ToolConventions;

  constructor(tree: Tree, factsOf: (path: string) => Facts | undefined) {
    const reader = new ManifestReader(tree);
    this.warnings = reader.warnings;
    this.packages = new Packages(reader);
    this.configs = new TsConfigs(reader, (specifier) => this.sharedConfig(specifier));
    this.finder = new FileFinder(tree, this.packages, this.configs);
    this.generatedFolders = prismaOutputs(tree);
    const configs = new Configs(reader, this.packages, this.finder, factsOf);
    const around = new ApplicationSources(tree, this.packages, this.finder, configs);
    this.conventions = new ToolConventions(around, this.configs, factsOf, (file, request) =>
      this.plainly(file, request),
    );
    this.projects = this.packages.all.map(projectOf);
    this.entries = [
      ...this.packages.all.flatMap((each) => packageEntries(each, this.finder, tree)),
      ...reader.named(/^index\.html$/).flatMap((page) => pageEntries(page, tree)),
      ...configEntries(around, reader),
      ...this.entryWithoutManifest(),
    ];
  }

  /** An import of types alone needs only their declarations: `@types/estree`, or `@types/babel__core`. */
  dependenciesProviding(path: string): string[] {
    const types = `@types/${splitSpecifier(path)?.name.replace(/^@(.+)\//, "$1__")}`;
    return this.packages.all.some((each) => each.dependencies.has(types)) ? [types] : [];
  }

  private entryWithoutManifest(): EntrySignal[] {
    const file = this.packages.at("")
      ? undefined
      : (this.finder.atPath("src", true, true) ?? this.finder.atPath("", true));
    return file ? [{ file, kind: "library", reason: "is the index of the source", seenAt: { file } }] : [];
  }

  private sharedConfig(specifier: string): string | undefined {
    const { name = "", subpath = "" } = splitSpecifier(specifier) ?? {};
    const [owner] = this.packages.named(name);
    return owner && joinPath(owner.folder, this.finder.mapTargets(owner.data.exports, subpath, [])[0] ?? subpath);
  }

  erasedUnless(file: string, request: Import): string[] | undefined {
    if (/\.d\.[cm]?ts$/.test(file)) return [];
    const config = this.configs.of(file);
    const options = config?.options ?? {};
    const keepsAll =
      options.verbatimModuleSyntax === true ||
      options.preserveValueImports === true ||
      /^(preserve|error)$/.test(String(options.importsNotUsedAsValues));
    // Only a compiler that sees the whole program can inline another file's constants.
    const inlines = config !== undefined && options.isolatedModules !== true;
    if (keepsAll || !request.erasedUnless || (request.readNames && !inlines)) return undefined;
    return [
      ...request.erasedUnless,
      ...(request.readNames ?? []),
      ...(options.emitDecoratorMetadata === true ? (request.metadataNames ?? []) : []),
    ];
  }

  implicitName(file: string, request: Import): string | undefined {
    return request.form === FORM.free && this.resolve(file, request).scope !== "unresolved"
      ? request.specifier
      : undefined;
  }

  setupOf(file: string, isTest: boolean): Setup | undefined {
    return this.conventions.setupOf(file, isTest);
  }

  resolve(file: string, request: Import): Resolution {
    return this.conventions.resolve(file, request) ?? this.plainly(file, request);
  }

  private plainly(file: string, request: Import): Resolution {
    const found = this.resolveAsWritten(file, request.specifier, request);
    // Bundlers take options after a `?`, and loaders before a `!`.
    const plain = request.specifier.replace(/^.*!/, "").replace(/(?<=.)[?#].*$/, "");
    return found.scope === "unresolved" && plain !== request.specifier
      ? this.resolveAsWritten(file, plain, request)
      : found;
  }

  private resolveAsWritten(file: string, specifier: string, request: Import): Resolution {
    const typescript = !/\.[cm]?jsx?$/.test(file);
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const path = joinPath(folderOf(file), specifier);
      const variants = this.conventions.onPlatforms(file, path, typescript);
      if (variants) return variants;
      const found = this.relative(file, specifier, typescript);
      return found
        ? inProject(found)
        : (this.generated([path]) ?? this.conventions.provided(file, specifier) ?? UNRESOLVED);
    }
    const config = this.configs.of(file);
    const mapped = config && mappedPaths(config, specifier);
    const provided = providedModule(specifier);
    const underBase = config?.baseUrl !== undefined && !provided ? [joinPath(config.baseUrl, specifier)] : [];
    for (const path of [...(provided && mapped?.pattern === "*" ? [] : (mapped?.targets ?? [])), ...underBase]) {
      const variants = this.conventions.onPlatforms(file, path, typescript);
      if (variants) return variants;
      const target = this.finder.atPath(path, typescript);
      if (target) return inProject({ file: target, rule: "path-mapping" });
    }
    const outside = provided ?? this.generated([...(mapped?.targets ?? []), ...underBase]);
    if (outside) return outside;
    const conditions = [
      request.form === "require" ? "require" : "import",
      ...asTexts(config?.options.customConditions),
    ];
    const found = this.throughPackages(file, specifier, conditions, mapped !== undefined && mapped.pattern !== "*");
    const isSettled =
      found.scope === "project" ? found.rule !== "guessed-path" : found.scope === "external" && !found.undeclared;
    return isSettled ? found : (this.conventions.aliased(file, specifier, typescript) ?? found);
  }

  private generated(paths: string[]): Resolution | undefined {
    const isIn = (folder: string): boolean => paths.some((path) => path === folder || isInside(path, folder));
    return this.generatedFolders.some(isIn) ? PRISMA_CLIENT : undefined;
  }

  private relative(file: string, specifier: string, typescript: boolean): ResolvedFile | undefined {
    const path = joinPath(folderOf(file), specifier);
    const folderOnly = /(^|\/)\.{0,2}$/.test(specifier);
    const found = this.finder.atPath(path, typescript, folderOnly);
    if (found) return { file: found, rule: "relative-path" };
    const rootDirs = this.configs.of(file)?.rootDirs ?? [];
    const root = rootDirs.findLast((each) => isInside(path, each));
    const merged =
      root === undefined
        ? undefined
        : rootDirs.map((each) => this.finder.atPath(joinPath(each, relativeTo(path, root)), typescript)).find(Boolean);
    if (merged) return { file: merged, rule: "path-mapping" };
    // A launcher such as `bin/cli.js` imports what the build makes, and `require("..")` a package's entry.
    const [owner] = this.packages.above(path);
    if (!owner) return undefined;
    if (owner.folder === path) return this.finder.inPackage(owner, "", ["require"]);
    const written = relativeTo(path, owner.folder);
    return this.finder.target(owner, written) ?? this.finder.guessTarget(owner, written);
  }

  private throughPackages(file: string, written: string, conditions: string[], isAlias: boolean): Resolution {
    const folder = folderOf(file);
    const above = this.packages.above(folder);
    const mapped =
      written.startsWith("#") && above[0] ? this.finder.inImportsMap(above[0], written, conditions) : undefined;
    if (typeof mapped === "object") return inProject(mapped);
    const specifier = mapped ?? written;
    const provided = mapped ? providedModule(mapped) : undefined;
    if (provided) return provided;

    const parts = splitSpecifier(specifier);
    if (!parts) return this.byUsualAlias(above[0]?.folder ?? "", specifier) ?? UNRESOLVED;
    const local = this.packages.find(folder, parts.name);
    if (local) {
      const found = this.finder.inPackage(local.package, parts.subpath, conditions);
      return found ? inProject(local.certain ? found : { ...found, rule: "guessed-path" }) : UNRESOLVED;
    }
    const declared = this.packages.declares(folder, parts.name);
    if (isAlias && !declared) return UNRESOLVED;
    return { scope: "external", package: parts.name, path: specifier, standard: false, undeclared: !declared };
  }

  /** Aliases that a bundler's config usually sets, for one that does not state them plainly. */
  private byUsualAlias(root: string, specifier: string): Resolution | undefined {
    const [, alias = "none", rest = ""] = /^(@|~~?|\$lib|)(?:\/(.*))?$/.exec(specifier) ?? [];
    const file = (ALIAS_FOLDERS.get(alias) ?? [])
      .map((folder) => this.finder.atPath(joinPath(root, folder, rest), true))
      .find(Boolean);
    return file ? inProject({ file, rule: "guessed-path" }) : undefined;
  }
}
