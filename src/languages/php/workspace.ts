import { append, memoize } from "../../model/collections.ts";
import type { EntrySignal, Project } from "../../model/graph.ts";
import { folderOf, foldersAbove, isInside, joinPath, relativeTo } from "../../model/paths.ts";
import type { EdgeRule } from "../../model/rules.ts";
import type { Tree } from "../../model/tree.ts";
import { type ModuleRef, type Resolution, UNRESOLVED, type Workspace } from "../contract/adapter.ts";
import type { Import } from "../contract/facts.ts";
import type { Outline } from "../contract/outline.ts";
import { ManifestReader } from "../shared/manifests.ts";
import { isBuiltin } from "./builtins.ts";
import { autoloads, type ComposerPackage, packageSpeltLike, readPackage } from "./composer.ts";
import { keyOf, type NameKind } from "./names.ts";

export const isPhpTest = (path: string): boolean => /(^|\/)([Tt]ests?|spec)\/|[a-z\d]Test\.php$/.test(path);

const MOST_GUESSES = 3;

const moduleOf = (path: string): ModuleRef => ({ path, files: [path] });

const inProject = (files: string[], rule: EdgeRule, exported?: string): Resolution =>
  files.length > 0 ? { scope: "project", modules: files.map(moduleOf), rule, exported } : UNRESOLVED;

interface Declared {
  file: string;
  /** As under `if (!function_exists(…))`. */
  conditional: boolean;
}

export class PhpWorkspace implements Workspace {
  readonly projects: Project[];
  readonly entries: EntrySignal[];
  readonly warnings: Workspace["warnings"];
  /** By folder. */
  private readonly packages = new Map<string, ComposerPackage>();
  private readonly vendors = new Set<string>();
  private readonly declared = new Map<string, Declared[]>();
  private readonly namespaces = new Set<string>();

  private readonly packageOf = memoize((file: string): ComposerPackage | undefined =>
    foldersAbove(file)
      .map((folder) => this.packages.get(folder))
      .find(Boolean),
  );

  /** The folder of installed packages that a file lies in. */
  private readonly vendorOf = memoize((file: string): string | undefined =>
    foldersAbove(file).findLast((folder) => this.vendors.has(folder)),
  );

  /** A package, those of the repository that it requires, and those whose folders hold it. */
  private readonly reachOf = memoize((home: ComposerPackage): Set<ComposerPackage> => {
    const reach = new Set([home]);
    for (const { project } of reach) {
      for (const other of this.packages.values()) {
        const { name = "", folder } = other.project;
        if (project.dependencies.includes(name) || isInside(project.folder, folder)) reach.add(other);
      }
    }
    return reach;
  });

  constructor(
    private readonly tree: Tree,
    private readonly outlines: ReadonlyMap<string, Outline>,
  ) {
    const reader = new ManifestReader(tree);
    this.warnings = reader.warnings;
    // Outer manifests first, since they say which of the inner ones are only installed.
    for (const manifest of reader.named(/^composer\.json$/).sort((a, b) => a.length - b.length)) {
      if (foldersAbove(manifest).some((folder) => this.vendors.has(folder))) continue;
      const found = readPackage(reader, manifest);
      this.packages.set(found.project.folder, found);
      this.vendors.add(found.vendor);
    }
    this.projects = [...this.packages.values()].map((each) => each.project);
    this.entries = [...this.packages.values()].flatMap((each) => each.entries);
    for (const [file, { exported }] of outlines) {
      const isOwn = !this.isInstalled(file);
      for (const { name, conditional = false } of exported?.bindings ?? []) {
        append(this.declared, name, { file, conditional });
        const segments = isOwn ? name.slice(name.indexOf(" ") + 1).split("\\") : [];
        for (let length = 1; length < segments.length; length++)
          this.namespaces.add(segments.slice(0, length).join("\\"));
      }
      const inPackage = relativeTo(file, this.packageOf(file)?.project.folder ?? "");
      if (isOwn && /^((public|public_html|web|www|htdocs)\/)?index\.php$/.test(inPackage))
        this.entries.push({ file, kind: "app", reason: "is where a web server starts", seenAt: { file } });
    }
  }

  isInstalled(file: string): boolean {
    return this.vendorOf(file) !== undefined;
  }

  resolve(file: string, request: Import): Resolution {
    const { form: kind, specifier, member: fallback } = request;
    if (kind !== "class" && kind !== "function" && kind !== "const") return this.included(file, request);
    return (
      this.declaration(file, kind, specifier) ??
      (fallback === undefined ? undefined : this.declaration(file, kind, fallback)) ??
      this.undeclared(file, kind, fallback ?? specifier, request)
    );
  }

  private declaration(file: string, kind: NameKind, name: string): Resolution | undefined {
    const key = keyOf(kind, name);
    const all = this.declared.get(key);
    if (!all) return undefined;
    const home = this.packageOf(file);
    const reach = home ? [...this.reachOf(home)] : [];
    const isLoaded = (each: Declared): boolean => reach.some((owner) => autoloads(owner, name, each.file));
    const isNear = (each: Declared): boolean =>
      !home || reach.includes(this.packageOf(each.file) ?? home) || isLoaded(each);
    // A test's stand-in for an outside class or a built-in function is not what the product runs with.
    let found = all.filter(
      (each) =>
        this.vendorOf(each.file) === this.vendorOf(file) &&
        (isPhpTest(file) || !isPhpTest(each.file) || (kind === "class" && isLoaded(each))),
    );
    const preferences: ((each: Declared) => boolean)[] = [
      (each) => each.file === file,
      isNear,
      isLoaded,
      (each) => this.packageOf(each.file) === home,
    ];
    for (const prefers of preferences) if (found.length > 1 && found.some(prefers)) found = found.filter(prefers);
    const [first] = found;
    if (!first) return all.map((each) => this.installed(each.file, name)).find(Boolean);
    // A polyfill only runs where PHP lacks the real thing.
    const sure = isNear(first) && !(first.conditional && isBuiltin(kind, name));
    const rule = !sure ? "guessed-path" : isLoaded(first) ? "package-manifest" : "named-type";
    return inProject([...new Set(found.map((each) => each.file))], rule, key);
  }

  private installed(file: string, path: string): Resolution | undefined {
    const vendor = this.vendorOf(file);
    if (vendor === undefined) return undefined;
    const segments = relativeTo(file, vendor).split("/");
    return {
      scope: "external",
      package: segments.length > 2 ? segments.slice(0, 2).join("/") : "composer",
      path,
      standard: false,
    };
  }

  private undeclared(file: string, kind: NameKind, name: string, { silent }: Import): Resolution {
    // Without a package a name is built in, and makes no edge. Only a `use` of it shows.
    if (isBuiltin(kind, name)) return { scope: "external", package: silent ? "" : "php", path: name, standard: true };
    const lower = name.toLowerCase();
    // `use App\Models;` only shortens the names that follow.
    if (kind === "class" && this.namespaces.has(lower)) return { scope: "project", modules: [], rule: "source-root" };
    const home = this.packageOf(file);
    const reach = home ? [...this.reachOf(home)] : [];
    const outside = (found: string, undeclared?: boolean): Resolution => ({
      scope: "external",
      package: found,
      path: name,
      standard: false,
      undeclared,
    });
    const locked = reach.flatMap((each) => each.locked).find(({ prefix }) => `${name}\\`.startsWith(prefix));
    if (locked) return outside(locked.name);
    const segments = name.split("\\");
    const isOwn =
      this.namespaces.has(lower.slice(0, Math.max(lower.lastIndexOf("\\"), 0))) ||
      reach.some(({ mappings }) => mappings.some(({ prefix }) => prefix && name.startsWith(prefix)));
    if (isOwn || segments.length === 1) return UNRESOLVED;
    const required = packageSpeltLike(
      name,
      reach.flatMap(({ project }) => project.dependencies),
    );
    return required ? outside(required) : outside(segments.slice(0, -1).slice(0, 2).join("\\"), true);
  }

  private included(file: string, { form, specifier }: Import): Resolution {
    const beside = joinPath(folderOf(file), specifier);
    const fromRoot = joinPath(this.packageOf(file)?.project.folder ?? "", specifier);
    const paths = form === "relative" ? [beside] : [beside, fromRoot];
    const installed =
      this.vendorOf(file) === undefined && paths.map((path) => this.installed(path, specifier)).find(Boolean);
    if (installed) return installed;
    if (form === "path-end") {
      const ending = `/${joinPath(specifier)}`;
      const fitting = [...this.outlines.keys()].filter(
        (path) => `/${path}`.endsWith(ending) && this.vendorOf(path) === this.vendorOf(file),
      );
      return inProject(fitting.length <= MOST_GUESSES ? fitting : [], "guessed-path");
    }
    if (specifier.startsWith("/")) return UNRESOLVED;
    const files = [...new Set(paths.flatMap((path) => this.tree.file(path) ?? []))];
    if (form === "relative") return inProject(files, "relative-path");
    // PHP looks beside the including file only for a bare path; `./` and `../` start from the working folder.
    return inProject(files, !specifier.startsWith(".") && this.tree.file(beside) ? "script-folder" : "guessed-path");
  }
}
