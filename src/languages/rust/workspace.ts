import { append, unique } from "../../model/collections.ts";
import type { EntrySignal, Project } from "../../model/graph.ts";
import { baseNameOf, folderOf, foldersAbove, joinPath } from "../../model/paths.ts";
import type { Rule } from "../../model/rules.ts";
import type { Tree } from "../../model/tree.ts";
import type { ModuleRef, Resolution, Workspace } from "../contract/adapter.ts";
import type { Import } from "../contract/facts.ts";
import type { Outline } from "../contract/outline.ts";
import { ManifestReader } from "../shared/manifests.ts";
import { type CargoPackage, crateName, readPackages } from "./cargo.ts";
import { STANDARD_CRATES } from "./standard.ts";

/** A file's place in one crate's module tree. A file may have several. */
interface Place {
  file: string;
  root: string;
  /** Where its `mod x;` items are looked for. */
  folder: string;
  /** The module that declares it: a scope of another file. */
  parent?: { place: Place; scope: number };
}

const DECLARES_MODULE = /^(mod|path|inner-path)$/;

const moduleAt = (path: string, scope?: number): ModuleRef => ({ path, files: [path], scope });

function found(modules: ModuleRef[], rule: Rule): Resolution {
  const distinct = [...new Map(modules.map((each) => [`${each.path} ${each.scope}`, each])).values()];
  return distinct.length > 0 ? { scope: "project", modules: distinct, rule } : { scope: "unresolved" };
}

export class RustWorkspace implements Workspace {
  readonly projects: Project[];
  readonly entries: EntrySignal[] = [];
  readonly warnings: Workspace["warnings"];
  private readonly packages: Map<string, CargoPackage>;
  private readonly places = new Map<string, Place[]>();
  private readonly owners = new Map<string, CargoPackage>();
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
        this.place({ file, root: file, folder: folderOf(file) });
        const seenAt = { file: owner.project.manifest };
        if (kind === "lib")
          this.entries.push({ file, kind: "library", reason: `is the root of the crate ${name}`, seenAt });
        if (kind === "bin")
          this.entries.push({ file, symbol: "main", kind: "command", reason: `is the "${name}" binary`, seenAt });
      }
    }
    // Without a manifest, these names still mark a crate's root.
    for (const file of files)
      if (!this.places.has(file) && /^(lib|main)\.rs$/.test(baseNameOf(file)))
        this.place({ file, root: file, folder: folderOf(file) });
  }

  private place(start: Place): void {
    const pending = [start];
    for (const place of pending) {
      if (this.places.get(place.file)?.some(({ root }) => root === place.root)) continue;
      append(this.places, place.file, place);
      const { imports = [], scopes = [] } = this.outlines.get(place.file) ?? {};
      for (const [scope, { bindings }] of scopes.entries()) {
        for (const { value } of bindings) {
          const request = value?.is === "import" ? imports[value.import] : undefined;
          if (!request || !DECLARES_MODULE.test(request.form ?? "")) continue;
          for (const file of this.filesOf(place, request)) {
            const besideItself = request.form !== "mod" || baseNameOf(file) === "mod.rs";
            const folder = besideItself ? folderOf(file) : file.replace(/\.rs$/, "");
            pending.push({ file, root: place.root, folder, parent: { place, scope } });
          }
        }
      }
    }
  }

  private filesOf({ file, folder }: Place, { form, specifier }: Import): string[] {
    const path = joinPath(form === "path" ? folderOf(file) : folder, specifier);
    return (form === "mod" ? [`${path}.rs`, `${path}/mod.rs`] : [path]).flatMap((each) => this.tree.file(each) ?? []);
  }

  /** The module that holds this one: an inline module of the same file, or else the one that declares the file. */
  private above({ place, scope }: NonNullable<Place["parent"]>): Place["parent"] {
    if (scope === 0) return place.parent;
    const holder = this.outlines
      .get(place.file)
      ?.scopes?.findIndex(({ bindings }) =>
        bindings.some(({ value }) => value?.is === "object" && value.scope === scope),
      );
    return { place, scope: Math.max(holder ?? 0, 0) };
  }

  private ancestor(place: Place, steps: number): ModuleRef[] {
    let at = place.parent;
    for (let step = 1; at && step < steps; step++) at = this.above(at);
    return at ? [moduleAt(at.place.file, at.scope || undefined)] : [];
  }

  private packageOf(file: string, [place]: Place[]): CargoPackage | undefined {
    return this.owners.get(place?.root ?? "") ?? foldersAbove(file).flatMap((each) => this.packages.get(each) ?? [])[0];
  }

  private crate(file: string, places: Place[], written: string): Resolution {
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
    const place = { file: root, root, folder: folderOf(root) };
    return request ? this.filesOf(place, request).map((each) => moduleAt(each)) : [];
  }

  resolve(file: string, request: Import): Resolution {
    const places = this.places.get(file) ?? [];
    const { form = "", specifier } = request;
    if (DECLARES_MODULE.test(form)) {
      // A file that no crate reaches is taken for an ordinary module.
      const stray = { file, root: file, folder: file.replace(/(\/|^)mod\.rs$|\.rs$/, "") };
      const files = (places.length > 0 ? places : [stray]).flatMap((place) => this.filesOf(place, request));
      return found(
        files.map((each) => moduleAt(each)),
        places.length > 0 ? "relative-path" : "guessed-path",
      );
    }
    if (form === "crate" || form === "extern") return this.crate(file, places, specifier);
    const modules = places.flatMap((place) =>
      form === "super"
        ? this.ancestor(place, specifier.split("::").length)
        : moduleAt(place.root, form === "root-scope" ? 0 : undefined),
    );
    return found(modules, "relative-path");
  }
}
