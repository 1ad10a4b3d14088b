import { append, memoize, unique } from "../../model/collections.ts";
import type { EntrySignal, Project } from "../../model/graph.ts";
import { baseNameOf, folderOf, foldersAbove, joinPath } from "../../model/paths.ts";
import type { EdgeRule } from "../../model/rules.ts";
import type { Tree } from "../../model/tree.ts";
import { type ModuleRef, type Resolution, UNRESOLVED, type Workspace } from "../contract/adapter.ts";
import type { Import } from "../contract/facts.ts";
import type { Outline } from "../contract/outline.ts";
import { ManifestReader } from "../shared/manifests.ts";
import { type CargoPackage, crateName, readPackages } from "./cargo.ts";
import type { ModulePosition } from "./module-positions.ts";
import { KNOWN_MACROS, MACRO_USE, macroKey, STANDARD_CRATES, STANDARD_MACROS } from "./standard.ts";
import { TextualMacros } from "./textual-macros.ts";

const DECLARES_MODULE = /^(mod|path|inner-path)$/;

const rootAt = (file: string): ModulePosition => ({ file, root: file, folder: folderOf(file), children: [] });

const moduleAt = (path: string, scope?: number): ModuleRef => ({ path, files: [path], scope });

function found(modules: ModuleRef[], rule: EdgeRule): Resolution {
  const distinct = [...new Map(modules.map((each) => [`${each.path} ${each.scope}`, each])).values()];
  return distinct.length > 0 ? { scope: "project", modules: distinct, rule } : UNRESOLVED;
}

export class RustWorkspace implements Workspace {
  readonly projects: Project[];
  readonly entries: EntrySignal[] = [];
  readonly warnings: Workspace["warnings"];
  private readonly packages: Map<string, CargoPackage>;
  private readonly places = new Map<string, ModulePosition[]>();
  private readonly owners = new Map<string, CargoPackage>();
  private readonly includers = new Map<string, string[]>();
  private readonly textualMacros: TextualMacros;
  private readonly macroCrates = memoize((root: string) =>
    (this.outlines.get(root)?.imports ?? []).filter(({ form }) => form === MACRO_USE),
  );
  /** The names of the files and folders that hold Rust. */
  private readonly pathNames: Set<string>;

  constructor(
    private readonly tree: Tree,
    private readonly outlines: ReadonlyMap<string, Outline>,
  ) {
    const reader = new ManifestReader(tree);
    const files = [...outlines.keys()];
    this.pathNames = new Set(files.flatMap((file) => file.replace(/\.rs$/, "").split("/").map(crateName)));
    this.packages = readPackages(reader, files);
    this.warnings = reader.warnings;
    this.projects = [...this.packages.values()].map((each) => each.project);
    for (const owner of this.packages.values()) {
      for (const { kind, name, file } of owner.targets) {
        this.owners.set(file, owner);
        this.placeRoot(file);
        const seenAt = { file: owner.project.manifest };
        if (kind === "lib")
          this.entries.push({ file, kind: "library", reason: `is the root of the crate ${name}`, seenAt });
        if (kind === "bin")
          this.entries.push({ file, symbol: "main", kind: "command", reason: `is the "${name}" binary`, seenAt });
      }
    }
    // Without a manifest, these names still mark a crate's root.
    for (const file of files)
      if (!this.places.has(file) && /^(lib|main)\.rs$/.test(baseNameOf(file))) this.placeRoot(file);
    this.textualMacros = new TextualMacros(outlines);
  }

  private placeRoot(root: string): void {
    const pending: ModulePosition[] = [rootAt(root)];
    for (const place of pending) {
      if (this.places.get(place.file)?.some((each) => each.root === root)) continue;
      append(this.places, place.file, place);
      place.parent?.place.children.push(place);
      const { imports = [], scopes = [] } = this.outlines.get(place.file) ?? {};
      for (const [scope, { bindings }] of scopes.entries()) {
        for (const [position, { value, conditional = false }] of bindings.entries()) {
          const request = value?.is === "import" ? imports[value.import] : undefined;
          if (!request || !DECLARES_MODULE.test(request.form ?? "")) continue;
          const exposesMacros = request.member === MACRO_USE;
          const declaredBy = scope === 0 ? { position, exposesMacros, isConditional: conditional } : undefined;
          for (const file of this.filesOf(place, request)) {
            const besideItself = request.form !== "mod" || baseNameOf(file) === "mod.rs";
            const folder = besideItself ? folderOf(file) : file.replace(/\.rs$/, "");
            pending.push({ file, root, folder, parent: { place, scope }, declaredBy, children: [] });
          }
        }
      }
      // An included file is a part of the module that includes it.
      for (const request of imports.filter(({ form, computed }) => form?.startsWith("include") && !computed)) {
        const file = this.included(place.file, [place], request);
        if (!file || !this.outlines.has(file)) continue;
        append(this.includers, file, place.file);
        pending.push({ ...place, file, children: [] });
      }
    }
  }

  private included(file: string, places: ModulePosition[], { form, specifier }: Import): string | undefined {
    const folder = form?.endsWith("-from-package") ? this.packageOf(file, places)?.project.folder : folderOf(file);
    return folder === undefined || specifier.startsWith("/") ? undefined : this.tree.file(joinPath(folder, specifier));
  }

  packageFiles(file: string): string[] | undefined {
    return this.includers.get(file);
  }

  /** A macro that no `use` brings in: one that is in scope by the order of the modules, or by `#[macro_use] extern crate`. */
  private macro(file: string, places: ModulePosition[], name: string): Resolution {
    const exporting = (files: string[], exported: string, rule: EdgeRule): Resolution => ({
      scope: "project",
      modules: unique(files).map((each) => moduleAt(each)),
      rule,
      exported,
    });
    const sources = places.flatMap((place) => this.textualMacros.inScopeAt(place, name));
    if (sources.length > 0) return exporting(sources, macroKey(name), "relative-path");
    if (STANDARD_MACROS.has(name)) return { scope: "external", package: "", path: name, standard: true };

    const isIn = (root: string) => (other: string) => this.places.get(other)?.some((each) => each.root === root);
    const definers = this.textualMacros.definersOf(name);
    const crates = places
      .flatMap(({ root }) => this.macroCrates(root))
      .map(({ specifier }) => this.crate(file, places, specifier));
    const libraries = crates
      .flatMap((each) => (each.scope === "project" ? each.modules.map(({ path }) => path) : []))
      .filter((root) => definers.some(isIn(root)));
    if (libraries.length > 0) return exporting(libraries, name, "package-manifest");
    // A macro's body may name one that only comes into scope later, and a macro may declare modules unseen.
    const nearby = places.flatMap(({ root }) => definers.filter(isIn(root)));
    if (nearby.length > 0) return exporting(nearby, macroKey(name), "guessed-path");
    const known = crates.filter(
      (each) => each.scope === "external" && (each.path === name || KNOWN_MACROS.get(each.path)?.includes(name)),
    );
    const [only, ...others] = known.length > 0 ? known : crates;
    if (only?.scope === "project" && others.length === 0) return { ...only, exported: name };
    return only?.scope === "external" && others.length === 0 ? { ...only, path: `${only.path}.${name}` } : UNRESOLVED;
  }

  private filesOf({ file, folder }: ModulePosition, { form, specifier }: Import): string[] {
    const path = joinPath(form === "path" ? folderOf(file) : folder, specifier);
    return (form === "mod" ? [`${path}.rs`, `${path}/mod.rs`] : [path]).flatMap((each) => this.tree.file(each) ?? []);
  }

  /** The module that holds this one: an inline module of the same file, or else the one that declares the file. */
  private above({ place, scope }: NonNullable<ModulePosition["parent"]>): ModulePosition["parent"] {
    if (scope === 0) return place.parent;
    const holder = this.outlines
      .get(place.file)
      ?.scopes?.findIndex(({ bindings }) =>
        bindings.some(({ value }) => value?.is === "object" && value.scope === scope),
      );
    return { place, scope: Math.max(holder ?? 0, 0) };
  }

  private ancestor(place: ModulePosition, steps: number): ModuleRef[] {
    let at = place.parent;
    for (let step = 1; at && step < steps; step++) at = this.above(at);
    return at ? [moduleAt(at.place.file, at.scope || undefined)] : [];
  }

  private packageOf(file: string, [place]: ModulePosition[]): CargoPackage | undefined {
    return this.owners.get(place?.root ?? "") ?? foldersAbove(file).flatMap((each) => this.packages.get(each) ?? [])[0];
  }

  private crate(file: string, places: ModulePosition[], written: string): Resolution {
    const roots = unique(places.map(({ root }) => root));
    // `extern crate a as b` at the root names the crate for all its modules.
    const declared = roots.flatMap((root) => this.outlines.get(root)?.imports ?? []);
    const name = declared.find(({ form, member }) => form === "extern" && member === written)?.specifier ?? written;
    if (name === "self")
      return found(
        roots.map((root) => moduleAt(root)),
        "package-manifest",
      );
    const own = this.packageOf(file, places);
    const libraryOf = (owner: CargoPackage | undefined) => owner?.targets.find(({ kind }) => kind === "lib");
    const listed: CargoPackage["dependencies"] = own
      ? [...own.dependencies, { package: "", folder: own.project.folder }]
      : [];
    for (const dependency of listed) {
      const library = dependency.folder === undefined ? undefined : libraryOf(this.packages.get(dependency.folder));
      if (crateName(dependency.renamed ?? library?.name ?? dependency.package) !== name) continue;
      if (library) return found([moduleAt(library.file)], "package-manifest");
      return { scope: "external", package: dependency.package, path: crateName(dependency.package), standard: false };
    }
    // In the first edition, a `use` path starts at the crate's root.
    const children = own?.edition === "2015" ? roots.flatMap((root) => this.childOfRoot(root, name)) : [];
    if (children.length === 0 && STANDARD_CRATES.has(name))
      return { scope: "external", package: name, path: name, standard: true };
    // With no manifest to list the crates, a name that nothing in the repository goes by can only be an outside one.
    if (!own && !this.pathNames.has(name) && /^\p{Ll}/u.test(name))
      return { scope: "external", package: name, path: name, standard: false, undeclared: true };
    return found(children, "source-root");
  }

  private childOfRoot(root: string, name: string): ModuleRef[] {
    const request = this.outlines
      .get(root)
      ?.imports.find(({ form, specifier }) => form === "mod" && specifier === name);
    return request ? this.filesOf(rootAt(root), request).map((each) => moduleAt(each)) : [];
  }

  resolve(file: string, request: Import): Resolution {
    const places = this.places.get(file) ?? [];
    const { form = "", specifier } = request;
    if (DECLARES_MODULE.test(form)) {
      // A file that no crate reaches is taken for an ordinary module.
      const stray = { ...rootAt(file), folder: file.replace(/(\/|^)mod\.rs$|\.rs$/, "") };
      const files = (places.length > 0 ? places : [stray]).flatMap((place) => this.filesOf(place, request));
      return found(
        files.map((each) => moduleAt(each)),
        places.length > 0 ? "relative-path" : "guessed-path",
      );
    }
    if (form === "crate" || form === "extern" || form === MACRO_USE) return this.crate(file, places, specifier);
    if (form === "macro") return this.macro(file, places, specifier);
    if (/^(include|embed)/.test(form)) {
      const path = this.included(file, places, request);
      if (!path) return UNRESOLVED;
      const isCode = form.startsWith("include") && this.outlines.has(path);
      return isCode ? found([moduleAt(path)], "relative-path") : found([{ path, files: [] }], "embedded-file");
    }
    const modules = places.flatMap((place) =>
      form === "super"
        ? this.ancestor(place, specifier.split("::").length)
        : moduleAt(place.root, form === "root-scope" ? 0 : undefined),
    );
    return found(modules, "relative-path");
  }
}
