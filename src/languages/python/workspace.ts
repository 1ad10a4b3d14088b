import { groupBy, memoize, once, unique } from "../../model/collections.ts";
import type { EntrySignal, Project } from "../../model/graph.ts";
import { folderOf, foldersAbove, isInside, joinPath } from "../../model/paths.ts";
import type { EdgeRule } from "../../model/rules.ts";
import type { Tree } from "../../model/tree.ts";
import { type Resolution, UNRESOLVED, type Workspace } from "../contract/adapter.ts";
import type { Import } from "../contract/facts.ts";
import type { Outline } from "../contract/outline.ts";
import { ManifestReader } from "../shared/manifests.ts";
import { distributionFinder } from "./distributions.ts";
import { pythonEntries } from "./entries.ts";
import { ModuleFinder, type PythonModule } from "./modules.ts";
import { normalName, type PythonProject, readProjects } from "./projects.ts";
import { STANDARD_MODULES } from "./standard.ts";

export const isPythonTest = (path: string): boolean =>
  /(^|\/)(tests(_e2e|_integration|_unit)?|(e2e|integration|unit)_tests|test_[^/]*\.py|[^/]*_tests?\.py|tests\.py|conftest\.py)(\/|$)|^test(ing)?\//.test(
    path,
  );

interface Match {
  modules: PythonModule[];
  rule: EdgeRule;
}

export class PythonWorkspace implements Workspace {
  readonly projects: Project[];
  readonly entries: EntrySignal[];
  readonly warnings: Workspace["warnings"];
  readonly dependenciesProviding: (path: string) => string[];
  private readonly finder: ModuleFinder;
  private readonly manifests: PythonProject[];
  /** Folders that are first on the import path when a file in them is run. */
  private readonly scriptFolders: Set<string>;

  private readonly projectsAbove = memoize((folder: string) =>
    this.manifests.filter((each) => isInside(folder, each.folder)).sort((a, b) => b.folder.length - a.folder.length),
  );

  /** The roots that manifests declare for a folder, nearest first, and the repository's own. */
  private readonly declaredRoots = memoize((folder: string) =>
    unique([...this.projectsAbove(folder).flatMap((each) => each.roots), "", "src"]).filter(
      (root) => root === "" || !this.finder.isPackage(root),
    ),
  );

  /** The folders around a file that are in no package, nearest first: any of them may be put on the path. */
  private readonly outerFolders = memoize((folder: string) => {
    const chain = [folder, ...foldersAbove(folder)];
    const outermostPackage = chain.findIndex(
      (each, index) =>
        this.finder.isPackage(each) && !chain.slice(index + 1, index + 3).some((above) => this.finder.isPackage(above)),
    );
    return chain.slice(outermostPackage + 1);
  });

  /** When the analysed folder is itself a package, the name by which its files import it. */
  private readonly ownName = once((): string | undefined => {
    if (!this.finder.isPackage("")) return undefined;
    const tops = [...this.outlines.values()]
      .flatMap((each) => each.imports)
      .flatMap(({ specifier }) => {
        const [top = "", ...rest] = specifier.split(".");
        return top && rest.length > 0 && !STANDARD_MODULES.has(top) && this.finder.descend(this.finder.at(""), rest)
          ? top
          : [];
      });
    return [...groupBy(tops, (top) => top)].sort((a, b) => b[1].length - a[1].length)[0]?.[0];
  });

  constructor(
    tree: Tree,
    private readonly outlines: ReadonlyMap<string, Outline>,
  ) {
    const reader = new ManifestReader(tree);
    this.warnings = reader.warnings;
    this.finder = new ModuleFinder(tree);
    this.manifests = readProjects(reader);
    this.projects = this.manifests.map(({ roots: _, commands: __, ...project }) => project);
    this.dependenciesProviding = distributionFinder(unique(this.projects.flatMap((each) => each.dependencies)));
    const runnable = [...outlines].filter(
      ([path, each]) => each.runnable || /(^|\/)(test_[^/]*|conftest|__main__)\.py$/.test(path),
    );
    this.scriptFolders = new Set(
      runnable.map(([path]) => folderOf(path)).filter((folder) => !this.finder.isPackage(folder)),
    );
    this.entries = pythonEntries(
      this.manifests,
      this.finder,
      [...outlines].filter(([path]) => !isPythonTest(path)),
    );
  }

  providers(file: string): string[] {
    return foldersAbove(file)
      .map((folder) => joinPath(folder, "conftest.py"))
      .filter((path) => path !== file && this.outlines.has(path));
  }

  resolve(file: string, request: Import): Resolution {
    const dots = /^\.*/.exec(request.specifier)?.[0].length ?? 0;
    const names = request.specifier.slice(dots).split(".").filter(Boolean);
    const found = dots > 0 ? this.relative(file, dots, names) : this.absolute(file, names, request.member);
    if (found === undefined) {
      const [top = ""] = names;
      return { scope: "external", package: top, path: request.specifier, standard: STANDARD_MODULES.has(top) };
    }
    const rule = request.form === "dynamic" ? "guessed-path" : found.rule;
    const { member } = request;
    const submodules = member
      ? found.modules.flatMap((module) =>
          this.hasAttribute(module, member, file) ? [] : (module.submodule(member) ?? []),
        )
      : [];
    if (submodules.length > 0) return { scope: "project", modules: submodules, rule, tookMember: true };
    // A namespace package has nothing to give but submodules.
    const modules = member ? found.modules.filter((module) => module.files.length > 0) : found.modules;
    return modules.length > 0 ? { scope: "project", modules, rule } : UNRESOLVED;
  }

  /** Whether a package's `__init__.py` gives the name to something other than the submodule of that name. */
  private hasAttribute({ path }: PythonModule, name: string, importer: string): boolean {
    const outline = path === importer ? undefined : this.outlines.get(path);
    return (outline?.exported?.bindings ?? []).some(({ name: bound, value, ordered }) => {
      if (bound !== name || !ordered || value?.is === "nothing") return false;
      const from = value?.is === "import" ? outline?.imports[value.import] : undefined;
      if (!from) return true;
      const own = from.specifier === "." || folderOf(path).endsWith(from.specifier.replaceAll(".", "/"));
      return from.member ? !(own && from.member === name) : !from.specifier.endsWith(`.${name}`);
    });
  }

  private relative(file: string, dots: number, names: string[]): Match {
    const folder = joinPath(folderOf(file), ...Array<string>(dots - 1).fill(".."));
    const module = folder.startsWith("..") ? undefined : this.finder.descend(this.finder.at(folder), names);
    return { modules: module ? [module] : [], rule: "relative-path" };
  }

  /** Nothing for an outside package; no modules for a name that starts in the project but leads nowhere. */
  private absolute(file: string, names: string[], member: string | undefined): Match | undefined {
    const [top = "", ...rest] = names;
    const folder = folderOf(file);
    const { finder } = this;
    let startsInProject = false;
    const under = (roots: string[], rule: EdgeRule): Match | undefined => {
      const start = finder.find(roots, top);
      // A module that is named like the package it wraps doesn't mean itself.
      if (!start || (start.path === file && start.folders.length === 0)) return undefined;
      const module = finder.descend(start, rest);
      startsInProject ||= start.files.length > 0 && rule !== "guessed-path";
      // A mere folder loses to an installed package of its name, unless what is asked for is in it.
      const empty =
        module?.files.length === 0 &&
        (member ? !module.submodule(member) : rest.length === 0 && this.isRequired(folder, top));
      return module && !empty ? { modules: [module], rule } : undefined;
    };

    const besideScript =
      this.scriptFolders.has(folder) && finder.find([folder], top)?.files.length
        ? under([folder], "script-folder")
        : undefined;
    if (besideScript || STANDARD_MODULES.has(top)) return besideScript;
    const roots = this.declaredRoots(folder);
    const outer = this.outerFolders(folder).filter((each) => !roots.includes(each));
    // The package that a file is in wins over a namesake elsewhere.
    const home = [...roots, ...outer].filter(
      (root) => isInside(folder, joinPath(root, top)) && finder.isPackage(joinPath(root, top)),
    );
    const found = under(home, "source-root") ?? under(roots, "source-root") ?? this.inOtherProjects(folder, top, under);
    if (found || this.isRequired(folder, top)) return found;

    for (const root of outer) {
      const proven =
        this.scriptFolders.has(root) ||
        (rest.length > 0 && finder.isPackage(joinPath(root, top))) ||
        isInside(folder, joinPath(root, top));
      const near = under([root], proven ? "source-root" : "guessed-path");
      if (near) return near;
    }
    const own = top === this.ownName() ? finder.descend(finder.at(""), rest) : undefined;
    if (own) return { modules: [own], rule: "guessed-path" };
    return startsInProject ? { modules: [], rule: "source-root" } : undefined;
  }

  private isRequired(folder: string, top: string): boolean {
    return this.projectsAbove(folder).some((each) => each.dependencies.includes(normalName(top)));
  }

  /** Another project's packages: certain where the importer depends on it, or it alone has a package of that name. */
  private inOtherProjects(
    folder: string,
    top: string,
    under: (roots: string[], rule: EdgeRule) => Match | undefined,
  ): Match | undefined {
    const own = this.projectsAbove(folder);
    const isDependency = ({ name }: PythonProject): boolean =>
      own.some((each) => name && each.dependencies.includes(normalName(name)));
    const others = this.manifests.filter(
      (each) => each.name && !own.includes(each) && (isDependency(each) || !this.isRequired(folder, top)),
    );
    const offers = others.flatMap((project) => {
      const match = under(project.roots, "guessed-path");
      return match ? { project, match } : [];
    });
    const wanted = offers.filter(({ project }) => isDependency(project));
    const chosen = wanted.length > 0 ? wanted : offers;
    const [only] = chosen;
    if (!only) return undefined;
    const isPackage = (this.finder.find(only.project.roots, top)?.folders.length ?? 0) > 0;
    const certain = chosen.length === 1 && (wanted.length > 0 || isPackage);
    return chosen.length > 3
      ? undefined
      : { modules: chosen.flatMap(({ match }) => match.modules), rule: certain ? "package-manifest" : "guessed-path" };
  }
}
