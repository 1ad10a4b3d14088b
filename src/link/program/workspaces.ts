import type { Included, LanguageFamily, ModuleRef, Resolution, Workspace } from "../../languages/contract/adapter.ts";
import type { Outline } from "../../languages/contract/outline.ts";
import { by, compareText, groupBy, memoize, unique } from "../../model/collections.ts";
import type { EntrySignal, Graph, Project } from "../../model/graph.ts";
import { type Cut, collectCuts, workingAt } from "../../model/limits.ts";
import { pairKey, pairOf } from "../../model/questions.ts";
import type { Setup } from "../../model/setup.ts";
import { trackedByKey } from "../../store/reads.ts";
import type { FileList, FileLists } from "./file-lists.ts";
import type { Inputs } from "./inputs.ts";
import type { LedgerQuestions } from "./questions.ts";

type SavedModule = Omit<ModuleRef, "files" | "submodule"> & { files: FileList; hasSubmodules?: boolean };

type InProject = Extract<Resolution, { scope: "project" }>;
type SavedResolution = Exclude<Resolution, InProject> | (Omit<InProject, "modules"> & { modules: SavedModule[] });

/**
 * What a family's workspace says of one file: where its imports lead, and which package and builds it is in.
 * `Workspace` explains each field.
 */
export interface FileContext {
  /** This and `erasedUnless` have an item for each import. */
  resolutions: SavedResolution[];
  erasedUnless?: (string[] | null)[];
  implicitNames: [request: number, name: string][];
  /**
   * The files whose names it sees without an import. It includes the file itself, so that a whole package shares one
   * list.
   */
  packageFiles?: FileList;
  included?: Included<FileList>;
  mergeKeys?: [written: string, key: string][];
  partition?: string;
  builds?: ReturnType<NonNullable<Workspace["buildsOf"]>>;
  providers?: string[];
  openedNamespaces?: string[];
  isConditional?: boolean;
  isInstalled?: boolean;
  entries?: EntrySignal[];
  setup?: Setup;
  /** Whether the workspace offers `declarersOf` and `autoloads`, whose results depend on a name and are saved apart. */
  hasDeclarers?: boolean;
  hasAutoloader?: boolean;
}

/** What a workspace says of its whole family. */
export interface WorkspaceSummary extends Pick<Graph, "packages" | "packageFolders" | "warnings"> {
  projects: Project[];
  /** What any of its files imports from outside, and the namespaces that any opens. */
  outsidePaths: string[];
  runnable: string[];
  cuts: Cut[];
}

interface ResolvedWorkspace {
  workspace: Workspace;
  resolutions: Map<string, Resolution[]>;
  contexts: Map<string, () => FileContext>;
  summary: Omit<WorkspaceSummary, "cuts">;
}

const EMPTY_SUMMARY: WorkspaceSummary = {
  projects: [],
  packages: [],
  packageFolders: [],
  warnings: [],
  outsidePaths: [],
  runnable: [],
  cuts: [],
};

export const outsidePathsOf = ({
  resolutions,
  openedNamespaces = [],
}: Pick<FileContext, "openedNamespaces"> & { resolutions: (Resolution | SavedResolution)[] }): string[] => [
  ...resolutions.flatMap((each) => (each.scope === "external" ? each.path : [])),
  ...openedNamespaces,
];

/** What the imports lead to besides files: outside packages, and folders that stand for several files. */
function importedPlaces(
  { id: family, rules }: LanguageFamily,
  outlines: ReadonlyMap<string, Outline>,
  all: ResolvedWorkspace["resolutions"],
  workspace: Workspace,
): Pick<Graph, "packages" | "packageFolders"> {
  const packages = new Map<string, Graph["packages"][number]>();
  const importedPaths = memoize((_name: string) => new Set<string>());
  const folders = new Map<string, string[]>();
  for (const [file, resolutions] of all) {
    for (const [index, resolution] of resolutions.entries()) {
      if (outlines.get(file)?.imports[index]?.silent) continue;
      if (resolution.scope === "external") {
        if (!resolution.standard) importedPaths(resolution.package).add(resolution.path);
        packages.set(resolution.package, { name: resolution.package, family, standard: resolution.standard });
      } else if (resolution.scope === "project" && !rules.importsByNaming) {
        for (const { path, files } of resolution.modules)
          if (files.length > 0 && !files.includes(path)) folders.set(path, files);
      }
    }
  }
  return {
    packages: [...packages.values()].map((each) => {
      const listed = [...importedPaths(each.name)].flatMap((path) => workspace.dependenciesProviding?.(path) ?? []);
      return listed.length > 0 ? { ...each, listedAs: unique(listed).sort(compareText) } : each;
    }),
    packageFolders: [...folders].map(([folder, files]) => ({ folder, files })).sort(by((each) => each.folder)),
  };
}

/**
 * Runs each family's workspace, which resolves imports, and saves its results by file. A workspace keeps memos of its
 * own, which hide what one result depends on. So it is asked about all its files at once, whenever a path, a manifest
 * or an outline has changed.
 */
export class Workspaces {
  readonly contextOf: (path: string) => FileContext | null;
  readonly summaryOf: (family: string) => WorkspaceSummary;
  readonly declarersOf: (path: string, name: string) => string[];
  readonly autoloads: (path: string, name: string) => boolean;
  private readonly submodule: (way: string) => SavedModule | null;

  constructor(
    questions: LedgerQuestions,
    private readonly inputs: Inputs,
    private readonly lists: FileLists,
  ) {
    const outline = questions.saved("outline", (path) => {
      const file = inputs.file(path);
      return file ? file.language.family.outline(file.facts(), path) : null;
    });
    const resolved = questions.unsaved("workspace", (family) => {
      const outlines = new Map(inputs.paths(family).map((path) => [path, outline(path) as Outline]));
      const language = inputs.familyById.get(family);
      return language && collectCuts(() => this.resolveAll(language, outlines));
    });
    const around = (path: string): ResolvedWorkspace | undefined => {
      const fileInfo = inputs.fileInfo(path);
      return fileInfo ? resolved(fileInfo.family)?.[0] : undefined;
    };
    const byName = <T>(name: string, ask: (workspace: Workspace | undefined, path: string, name: string) => T) => {
      const question = questions.saved(name, (key) => {
        const [path, asked] = pairOf(key);
        return ask(around(path)?.workspace, path, asked);
      });
      return (path: string, asked: string): T => question(pairKey(path, asked));
    };
    this.contextOf = questions.saved("file context", (path) => around(path)?.contexts.get(path)?.() ?? null);
    this.summaryOf = questions.saved("workspace summary", (family) => {
      const [found, cuts = []] = resolved(family) ?? [];
      return found ? { ...found.summary, cuts } : EMPTY_SUMMARY;
    });
    this.declarersOf = byName("declarers", (workspace, path, name) => workspace?.declarersOf?.(path, name) ?? []);
    this.autoloads = byName("autoloads", (workspace, path, name) => workspace?.autoloads?.(path, name) ?? false);
    this.submodule = questions.saved("submodule", (way) => {
      const [path, request, choice, ...names] = JSON.parse(way) as [string, number, number, ...string[]];
      const resolution = around(path)?.resolutions.get(path)?.[request];
      const start = resolution?.scope === "project" ? resolution.modules[choice] : undefined;
      const found = names.reduce((module, name) => module?.submodule?.(name), start);
      return found ? this.saved(found) : null;
    });
  }

  /** How surely a file sees each of the files that it includes, and itself. */
  readonly visibleFilesOf = trackedByKey((path: string): ReadonlyMap<string, keyof Included> => {
    const visibleFiles = new Map<string, keyof Included>([[path, "sure"]]);
    const included = this.contextOf(path)?.included;
    for (const how of included ? (["sure", "conditional", "guessed"] as const) : [])
      for (const file of this.lists.read(included?.[how] ?? [])) visibleFiles.set(file, how);
    return visibleFiles;
  });

  private saved({ path, files, prefixes, aliases, scope, submodule }: ModuleRef): SavedModule {
    return { path, files: this.lists.save(files), prefixes, aliases, scope, hasSubmodules: submodule && true };
  }

  private revived(module: SavedModule, way: (string | number)[]): ModuleRef {
    const { path, prefixes, aliases, scope, hasSubmodules } = module;
    const submodule = (name: string): ModuleRef | undefined => {
      const found = this.submodule(JSON.stringify([...way, name]));
      return found ? this.revived(found, [...way, name]) : undefined;
    };
    const files = this.lists.read(module.files);
    return { path, files, prefixes, aliases, scope, submodule: hasSubmodules ? trackedByKey(submodule) : undefined };
  }

  resolutionsOf(path: string, { resolutions }: FileContext): Resolution[] {
    return resolutions.map((each, request) =>
      each.scope === "project"
        ? { ...each, modules: each.modules.map((module, choice) => this.revived(module, [path, request, choice])) }
        : each,
    );
  }

  private resolveAll(family: LanguageFamily, outlines: ReadonlyMap<string, Outline>): ResolvedWorkspace {
    const { tree } = this.inputs;
    let isResolving = true;
    const text = (path: string): string | undefined => {
      if (!isResolving) throw new Error(`a workspace reads ${path} after its imports are resolved`);
      return tree.text(path);
    };
    const workspace = family.workspace({ ...tree, text }, outlines, (path) =>
      outlines.has(path) ? this.inputs.file(path)?.facts() : undefined,
    );
    const entries = groupBy(workspace.entries, ({ file }) => file);
    const [resolutions, contexts]: [ResolvedWorkspace["resolutions"], ResolvedWorkspace["contexts"]] = [
      new Map(),
      new Map(),
    ];
    const outsidePaths = new Set<string>();
    for (const [path, { imports, mergeKeys }] of outlines) {
      workingAt(path);
      const found = imports.map(
        (request): Resolution => (request.computed ? { scope: "unresolved" } : workspace.resolve(path, request)),
      );
      const siblings = workspace.packageFiles?.(path);
      const included = workspace.includedBy?.(path);
      const context = {
        erasedUnless: workspace.erasedUnless && imports.map((each) => workspace.erasedUnless?.(path, each) ?? null),
        implicitNames: imports.flatMap((request, index): FileContext["implicitNames"] => {
          const name = workspace.implicitName?.(path, request);
          return name ? [[index, name]] : [];
        }),
        mergeKeys: mergeKeys?.map((written): [string, string] => [
          written,
          workspace.mergeKey?.(written, path) ?? written,
        ]),
        partition: workspace.partitionOf?.(path),
        builds: workspace.buildsOf?.(path),
        providers: workspace.providers?.(path),
        openedNamespaces: workspace.openedNamespaces?.(path),
        isConditional: workspace.isConditional?.(path) || undefined,
        isInstalled: workspace.isInstalled?.(path),
        entries: entries.get(path),
        setup: workspace.setupOf?.(path, this.inputs.fileInfo(path)?.test ?? false),
        hasDeclarers: workspace.declarersOf && true,
        hasAutoloader: workspace.autoloads && true,
      };
      for (const each of outsidePathsOf({ ...context, resolutions: found })) outsidePaths.add(each);
      resolutions.set(path, found);
      // The lists are saved while the file's own question runs. The ledger would drop them if nothing depended on them.
      contexts.set(path, () => ({
        ...context,
        resolutions: found.map((each) =>
          each.scope === "project" ? { ...each, modules: each.modules.map((module) => this.saved(module)) } : each,
        ),
        packageFiles: siblings && this.lists.save(unique([...siblings, path]).sort(compareText)),
        included: included && {
          sure: this.lists.save(included.sure),
          conditional: this.lists.save(included.conditional),
          guessed: this.lists.save(included.guessed),
        },
      }));
    }
    isResolving = false;
    const summary = {
      ...importedPlaces(family, outlines, resolutions, workspace),
      projects: workspace.projects,
      warnings: [...workspace.warnings],
      outsidePaths: [...outsidePaths].sort(compareText),
      runnable: [...outlines].flatMap(([path, { runnable }]) => (runnable ? path : [])),
    };
    return { workspace, resolutions, contexts, summary };
  }
}
