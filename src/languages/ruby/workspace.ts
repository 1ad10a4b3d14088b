import { append, memoize, unique } from "../../model/collections.ts";
import type { EntrySignal, Project } from "../../model/graph.ts";
import { baseNameOf, folderOf, foldersAbove, isInside, joinPath } from "../../model/paths.ts";
import type { EdgeRule } from "../../model/rules.ts";
import type { Tree } from "../../model/tree.ts";
import { type Resolution, UNRESOLVED, type Workspace } from "../contract/adapter.ts";
import type { Import } from "../contract/facts.ts";
import type { Outline } from "../contract/outline.ts";
import { ManifestReader } from "../shared/manifests.ts";
import { applicationFinder } from "./applications.ts";
import { type Gem, readGems } from "./gems.ts";
import { qualifiedNames } from "./qualified.ts";
import { CORE_CONSTANTS, STANDARD_LIBRARIES } from "./standard.ts";

export const isRubySuite = (path: string): boolean => /(_(test|spec)|(^|\/)test_(?!helper)[^/]*)\.rb$/.test(path);

/** Under `lib` and `app`, a folder or file may be about tests without being one. */
export const isRubyTest = (path: string): boolean =>
  /(^|\/)(tests?|spec|features)\//.test(path.split(/(?:^|\/)(?:lib|app)\//)[0] ?? "") ||
  (isRubySuite(path) && !/(^|\/)(lib|app)\//.test(path));

/** `active_record`, `ActiveRecord` and `activerecord` are one name. */
const squashed = (name: string): string => name.toLowerCase().replace(/[-_/]/g, "");

const STANDARD_BY_CONSTANT = new Map([...STANDARD_LIBRARIES].map((name) => [squashed(name), name]));

const inProject = (paths: string[], rule: EdgeRule): Resolution => ({
  scope: "project",
  rule,
  modules: paths.map((path) => ({ path, files: [path] })),
});

export class RubyWorkspace implements Workspace {
  readonly projects: Project[];
  readonly entries: EntrySignal[];
  readonly warnings: Workspace["warnings"];
  private readonly gems: Gem[];
  private readonly outsideGems: Map<string, string>;
  private readonly fullNames: Map<string, string>;
  /** The files that declare each top-level constant or method. */
  private readonly declarers = new Map<string, string[]>();

  private readonly applicationOf: (file: string) => string | undefined;
  /** The full names that shared code declares. Any other class is its application's own. */
  private readonly sharedNames = new Set<string>();
  /** What any file requires, by the constant that it would be named by. */
  private readonly features = new Map<string, string>();

  private readonly gemsAt = memoize((folder: string): Gem[] => {
    const home = [folder, ...foldersAbove(folder)].find((each) => this.gems.some((gem) => gem.folder === each));
    return this.gems.filter((gem) => gem.folder === home);
  });

  private readonly required = memoize((file: string): string[] =>
    (this.outlines.get(file)?.imports ?? []).flatMap((request) => {
      const found = request.silent || request.computed ? undefined : this.resolve(file, request);
      return found?.scope === "project" && found.rule !== "guessed-path" ? found.modules.map(({ path }) => path) : [];
    }),
  );

  private readonly loadedBy = memoize((file: string): Set<string> => {
    const loaded = new Set([file]);
    for (const each of loaded) for (const next of this.required(each)) loaded.add(next);
    return loaded;
  });

  constructor(
    private readonly tree: Tree,
    private readonly outlines: ReadonlyMap<string, Outline>,
  ) {
    const reader = new ManifestReader(tree);
    this.warnings = reader.warnings;
    this.gems = readGems(reader);
    this.projects = this.gems.map(({ loadPaths: _, available: __, ...project }) => project);
    const own = new Set(this.gems.map((gem) => gem.name));
    const outside = this.gems.flatMap((gem) => gem.available).filter((name) => !own.has(name));
    this.outsideGems = new Map(outside.map((name) => [squashed(name), name]));
    this.fullNames = qualifiedNames(unique([...outlines.values()].flatMap(({ mergeKeys = [] }) => mergeKeys)));
    this.applicationOf = applicationFinder(this.gems, [...outlines.keys()]);
    for (const [path, { mergeKeys = [], imports }] of outlines) {
      if (this.applicationOf(path) === undefined)
        for (const key of mergeKeys) this.sharedNames.add(this.fullNameOf(key));
      for (const { form, specifier, computed } of imports)
        if (form === "require" && !computed && !specifier.includes("/"))
          this.features.set(squashed(specifier), specifier);
    }
    this.indexTopLevel();
    this.entries = [...this.gems.flatMap((gem) => this.entriesOf(gem)), ...this.rackEntries()];
  }

  private indexTopLevel(): void {
    const seen = new Set<string>();
    for (const [path, { exported }] of this.outlines) {
      for (const { name, merges } of exported?.bindings ?? []) {
        // Any one part of a class leads to all of it. A test's parts are hidden from the product.
        const part = merges ? `${isRubyTest(path)} ${this.applicationOf(path)}` : path;
        if (!seen.has(`${name} ${part}`)) append(this.declarers, name, path);
        seen.add(`${name} ${part}`);
      }
    }
  }

  private entriesOf({ name, manifest, loadPaths }: Gem): EntrySignal[] {
    const files = name ? unique([name, name.replaceAll("-", "/")]).flatMap((each) => this.find(loadPaths, each)) : [];
    const reason = `the main file of the "${name}" gem`;
    return files.map((file) => ({ file, kind: "library", reason, seenAt: { file: manifest } }));
  }

  private rackEntries(): EntrySignal[] {
    return [...this.outlines.keys()]
      .filter((file) => file.endsWith(".ru"))
      .map((file) => ({ file, kind: "app", reason: "starts a Rack application", seenAt: { file } }));
  }

  private find(folders: string[], feature: string): string[] {
    const name = /\.(rb|rake)$/.test(feature) ? feature : `${feature}.rb`;
    return unique(folders.flatMap((folder) => this.tree.file(joinPath(folder, name)) ?? []));
  }

  /** The declared gem with the longest name that a path starts with: `rack/test` is `rack-test` before it is `rack`. */
  private outside(path: string, standard: string | undefined): Resolution | undefined {
    const segments = path.split("/");
    const gem = segments
      .map((_, end) => this.outsideGems.get(squashed(segments.slice(0, end + 1).join(""))))
      .findLast(Boolean);
    const name = gem ?? standard;
    return name === undefined ? undefined : { scope: "external", package: name, path, standard: !gem };
  }

  private onLoadPath(file: string, feature: string): Resolution {
    const own = this.gemsAt(folderOf(file));
    const used = new Set(own);
    for (const gem of used)
      for (const other of this.gems) if (gem.available.includes(other.name ?? "")) used.add(other);
    // Test runners put their own folder on the path.
    const testRoot = /^(.*?\/)??(test|spec)(?=\/)/.exec(file)?.[0];
    const nearest = [...(testRoot ? [testRoot] : []), ...own.flatMap((gem) => gem.loadPaths)];
    for (const folders of [nearest, [...used].flatMap((gem) => gem.loadPaths)]) {
      const found = this.find(folders, feature);
      if (found.length > 0) return inProject(found, "source-root");
    }
    const [first = ""] = feature.replace(/\.(rb|so)$/, "").split("/");
    const siblings = this.gems.flatMap((gem) => (gem.name ? gem.loadPaths : []));
    const outside = this.outside(feature, STANDARD_LIBRARIES.has(first) ? first : undefined);
    if (outside) return outside;
    const inSibling = this.find(siblings, feature);
    if (inSibling.length > 0) return inProject(inSibling, "package-manifest");
    const above = foldersAbove(file);
    const guessed = this.find([...above.map((folder) => joinPath(folder, "lib")), ""], feature);
    if (guessed.length > 0) return inProject(guessed, "guessed-path");
    const isOwn =
      /^[./]/.test(feature) || [...nearest, ...siblings].some((each) => this.tree.isFolder(joinPath(each, first)));
    return isOwn || !first
      ? UNRESOLVED
      : { scope: "external", package: first, path: feature, standard: false, undeclared: true };
  }

  /** What a class or module statement at the top level adds to, if the language or a gem has made it before. */
  private reopened(file: string, name: string, isModule: boolean): Resolution {
    if (CORE_CONSTANTS.has(name)) return { scope: "external", package: "", path: name, standard: true };
    const [feature, gem] = [this.features.get(squashed(name)), this.outsideGems.get(squashed(name))];
    const required = feature === undefined ? undefined : this.onLoadPath(file, feature);
    if (required?.scope === "external" && !required.undeclared) return { ...required, path: name };
    // A model may well be named like some gem that another one needs.
    const isLoaded = gem && (isModule || this.gemsAt(folderOf(file)).some((own) => own.dependencies.includes(gem)));
    return isLoaded && required?.scope !== "project"
      ? { scope: "external", package: gem, path: name, standard: false }
      : UNRESOLVED;
  }

  resolve(file: string, { specifier, form }: Import): Resolution {
    if (form?.startsWith("reopened")) return this.reopened(file, specifier, form.endsWith("namespace"));
    if (form === "require") return this.onLoadPath(file, specifier);
    if (form === "constant") {
      const foreign = !this.declarers.has(specifier) && !CORE_CONSTANTS.has(specifier);
      return (foreign && this.outside(specifier, STANDARD_BY_CONSTANT.get(squashed(specifier)))) || UNRESOLVED;
    }
    const found = specifier.startsWith("/") ? [] : this.find([folderOf(file)], specifier);
    return found.length > 0 ? inProject(found, "relative-path") : UNRESOLVED;
  }

  implicitName(file: string, request: Import): string | undefined {
    return request.form === "constant" && this.resolve(file, request).scope === "external"
      ? request.specifier
      : undefined;
  }

  /** Constants are global. Scripts reuse the names of their top-level methods, so those must be required. */
  declarersOf(file: string, name: string): string[] {
    const others = (this.declarers.get(name) ?? []).filter((each) => each !== file);
    if (others.length === 0) return others;
    if (name.endsWith("()")) return others.filter((each) => this.loadedBy(file).has(each));
    const visible = isRubyTest(file) ? others : others.filter((each) => !isRubyTest(each));
    const home = this.applicationOf(file);
    if (home === undefined) return visible;
    return visible.filter((each) => (this.applicationOf(each) ?? home) === home || this.loadedBy(file).has(each));
  }

  private fullNameOf(written: string): string {
    return this.fullNames.get(written) ?? written;
  }

  mergeKey(written: string, file: string): string {
    const [name, home] = [this.fullNameOf(written), this.applicationOf(file)];
    return home === undefined || this.sharedNames.has(name) ? name : `${home}/ ${name}`;
  }

  /** An autoloader finds a constant in the file that is named after it, under `app` or in a gem that uses Zeitwerk. */
  autoloads(file: string, name: string): boolean {
    if (squashed(baseNameOf(file)) !== `${squashed(name)}.rb`) return false;
    return (
      /(^|\/)app\/[^/]+\//.test(file) ||
      this.gemsAt(folderOf(file)).some(
        (gem) => gem.dependencies.includes("zeitwerk") && gem.loadPaths.some((folder) => isInside(file, folder)),
      )
    );
  }
}
