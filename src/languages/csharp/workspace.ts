import { append, memoize, unique } from "../../model/collections.ts";
import type { EntrySignal, Project } from "../../model/graph.ts";
import type { Tree } from "../../model/tree.ts";
import type { ModuleRef, Resolution, Workspace } from "../contract/adapter.ts";
import type { Import } from "../contract/facts.ts";
import type { Outline } from "../contract/outline.ts";
import { ManifestReader } from "../shared/manifests.ts";
import { facadeEntries } from "../shared/projects.ts";
import { GLOBAL_PREFIX, IMPORTS_PREFIX, OPENED_CLASSES, OWN_CLASS } from "./names.ts";
import { type CsProject, readProjects, WEB_USINGS } from "./projects.ts";
import { importsPrefixOf, isRazor, NAMESPACE_LEVELS, RAZOR_USINGS, RazorPlaces } from "./razor/places.ts";
import { Solution } from "./solution.ts";

export const isCsTest = (path: string): boolean =>
  /(^|[/.])(Unit|Integration|Functional)?Tests?\/|(^|\/)tests?\//.test(path);

const namespaceOf = (name: string): string => name.slice(0, Math.max(name.lastIndexOf("."), 0));

/** A namespace and those around it, innermost first, without the global one. */
const enclosing = (name: string): string[] => (name ? [name, ...enclosing(namespaceOf(name))] : []);

/** Several namespaces as one module. */
const joined = (path: string, modules: ModuleRef[]): ModuleRef => ({
  path,
  files: unique(modules.flatMap(({ files }) => files)),
  prefixes: unique(modules.flatMap(({ prefixes = [] }) => prefixes)),
  aliases: modules.flatMap(({ aliases = [] }) => aliases),
});

export class CsWorkspace implements Workspace {
  readonly projects: Project[];
  readonly entries: EntrySignal[];
  readonly warnings: Workspace["warnings"];
  private readonly solution: Solution;
  private readonly razor: RazorPlaces;
  /** The files that declare something in each namespace. A namespace that only holds others has none. */
  private readonly namespaces = new Map<string, string[]>([["", []]]);

  private readonly namesIn = memoize((file: string): string[] =>
    (this.outlines.get(file)?.exported?.bindings ?? []).map(({ name }) => this.mergeKey(name, file)),
  );

  /** The namespaces as one project sees them. */
  private readonly views = memoize((project: CsProject | undefined) => {
    const view: (name: string) => ModuleRef | undefined = memoize((name: string) =>
      this.namespaces.has(name)
        ? {
            path: name,
            files: this.visibleFiles(project, name),
            prefixes: [name && `${name}.`],
            submodule: (inner: string) => view(name ? `${name}.${inner}` : inner),
          }
        : undefined,
    );
    return view;
  });

  private readonly globalUsings = memoize((project: CsProject | undefined): string[] =>
    unique([...this.usingsIn(this.solution.filesOf(project), /^global/), ...(project?.usings ?? [])]),
  );

  readonly openedNamespaces = memoize((file: string): string[] => {
    const project = this.solution.homeOf(file);
    const all = [
      ...this.usingsIn([file, ...this.razor.importsFilesFor(file)], /^(global|using)/),
      ...this.globalUsings(project),
      ...(project?.implicitUsings ?? WEB_USINGS),
      ...(isRazor(file) ? RAZOR_USINGS : []),
    ];
    // A project may add to an outside namespace, but what it doesn't declare is never in one of its own.
    return unique(all).filter((name) => !this.namespaces.get(name)?.length || /^(Microsoft|System)\b/.test(name));
  });

  /** All that a project's global usings open, as one module. */
  private readonly globals = memoize((project: CsProject | undefined): ModuleRef => {
    const view = this.views(project);
    const opened = unique([...this.globalUsings(project), ...(project?.implicitUsings ?? [])]);
    const aliasing = this.namespaces.get(namespaceOf(GLOBAL_PREFIX)) ?? [];
    const named = (project?.typeUsings ?? []).map(
      ({ alias = OPENED_CLASSES, type }): ModuleRef => ({
        path: type,
        files: view(namespaceOf(type))?.files ?? [],
        aliases: [[alias, type]],
      }),
    );
    return joined(GLOBAL_PREFIX, [
      { path: "", files: aliasing.filter((file) => this.isOwn(project, file)), prefixes: [GLOBAL_PREFIX] },
      ...opened.flatMap((name) => view(name) ?? []),
      ...new Map(named.map((module) => [`${module.aliases}`, module])).values(),
    ]);
  });

  constructor(
    tree: Tree,
    private readonly outlines: ReadonlyMap<string, Outline>,
  ) {
    const reader = new ManifestReader(tree);
    const projects = readProjects(reader);
    this.warnings = reader.warnings;
    this.projects = projects.map(({ record }) => record);
    this.solution = new Solution(projects, [...outlines.keys()]);
    this.razor = new RazorPlaces(outlines, (file) => this.solution.homeOf(file));
    this.entries = facadeEntries(outlines, (file) => this.solution.homeOf(file), isCsTest);
    for (const file of outlines.keys()) {
      for (const name of unique(this.namesIn(file).map(namespaceOf))) {
        append(this.namespaces, name, file);
        for (const outer of enclosing(name)) if (!this.namespaces.has(outer)) this.namespaces.set(outer, []);
      }
    }
  }

  private isOwn(project: CsProject | undefined, file: string): boolean {
    return this.solution.distance(project, file) === 0;
  }

  private usingsIn(files: string[], forms: RegExp): string[] {
    return files
      .flatMap((file) => this.outlines.get(file)?.imports ?? [])
      .flatMap(({ specifier, form = "" }) => (forms.test(form) ? specifier : []));
  }

  /** A project's own type hides another's of that name, and another's stand-ins for standard types are its own affair. */
  private visibleFiles(project: CsProject | undefined, namespace: string): string[] {
    const inReach = (this.namespaces.get(namespace) ?? []).filter((file) => this.solution.distance(project, file) < 2);
    const own = new Set(inReach.filter((file) => this.isOwn(project, file)));
    if (!project || own.size === inReach.length) return inReach;
    const taken = new Set([...own].flatMap(this.namesIn));
    const isHidden = (file: string): boolean =>
      (/^System\b/.test(namespace) && this.outlines.get(file)?.isInternal) ||
      this.namesIn(file).every((name) => taken.has(name));
    return inReach.filter((file) => own.has(file) || !isHidden(file));
  }

  partitionOf(file: string): string {
    return this.solution.homeOf(file)?.record.manifest ?? "";
  }

  mergeKey(written: string, file: string): string {
    return written.startsWith(OWN_CLASS) ? this.razor.classOf(file) + written.slice(OWN_CLASS.length) : written;
  }

  implicitName(file: string, { specifier, form }: Import): string | undefined {
    return form === "class" ? this.mergeKey(specifier, file) : undefined;
  }

  buildsOf(file: string): ReturnType<NonNullable<Workspace["buildsOf"]>> {
    const whole = this.solution.buildsWith(file, []);
    const conditions = (this.outlines.get(file)?.conditions ?? []).map((terms) =>
      this.solution.buildsWith(file, terms),
    );
    return conditions.length > 0 || /[0?]/.test(whole) ? { file: whole, conditions } : undefined;
  }

  /** The namespaces around a Razor file's class, innermost first. */
  private namespacesAround(file: string): string[] {
    return [...enclosing(namespaceOf(this.razor.classOf(file))), ""];
  }

  private enclosingAt(file: string, level: number): ModuleRef {
    const view = this.views(this.solution.homeOf(file));
    const names = this.namespacesAround(file).slice(level, level < NAMESPACE_LEVELS ? level + 1 : undefined);
    const modules = names.flatMap((name) => view(name) ?? []);
    const submodule = (name: string): ModuleRef | undefined =>
      modules.map((each) => each.submodule?.(name)).find(Boolean);
    return modules.length === 1 ? (modules[0] as ModuleRef) : { ...joined(file, modules), submodule };
  }

  /** What the imports files above a Razor file open, with the global usings. */
  private razorGlobals(file: string): ModuleRef {
    const project = this.solution.homeOf(file);
    const files = this.razor.importsFilesFor(file);
    const around = this.namespacesAround(file);
    const opened = this.usingsIn(files, /^using/).map((name) =>
      around.map((outer) => this.views(project)(outer ? `${outer}.${name}` : name)).find(Boolean),
    );
    return joined(IMPORTS_PREFIX, [
      { path: "", files, prefixes: files.map(importsPrefixOf) },
      ...opened.filter((module) => module !== undefined),
      this.globals(project),
    ]);
  }

  private moduleFor(file: string, specifier: string, kind: string, prefix: string): ModuleRef | undefined {
    const project = this.solution.homeOf(file);
    if (kind === "enclosing") return this.enclosingAt(file, Number(specifier));
    if (kind === "globals") return isRazor(file) ? this.razorGlobals(file) : this.globals(project);
    // A using inside a namespace may name another from there.
    const around = isRazor(file) && kind === "using" ? namespaceOf(this.razor.classOf(file)) : prefix.slice(0, -1);
    return [...enclosing(around).map((outer) => `${outer}.${specifier}`), specifier]
      .map(this.views(project))
      .find(Boolean);
  }

  /** A using's form is its kind, the namespace that it stands in, and the terms under which it is compiled. */
  resolve(file: string, { specifier, form = "", silent }: Import): Resolution {
    const [kind = "", prefix = "", ...terms] = form.split(" ");
    if (kind === "class")
      return { scope: "project", rule: "source-root", modules: [{ path: file, files: [file] }], exported: OWN_CLASS };
    const module = this.moduleFor(file, specifier, kind, prefix);
    if (module && (module.files.length > 0 || silent)) {
      const isChosen = terms.length > 0 && /[0?]/.test(this.solution.buildsWith(file, terms));
      return { scope: "project", rule: isChosen ? "guessed-path" : "source-root", modules: [module] };
    }
    const { dependencies = [] } = this.solution.homeOf(file)?.record ?? {};
    const listed = dependencies.findLast((name) => `${specifier}.`.startsWith(`${name}.`));
    return {
      scope: "external",
      package: listed ?? specifier.split(".", 2).join("."),
      path: specifier,
      standard: !listed && /^System\b/.test(specifier),
    };
  }
}
