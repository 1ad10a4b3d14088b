import { append, by, compareText, groupBy, memoize, unique } from "../../model/collections.ts";
import { asList, asRecord, asText } from "../../model/data.ts";
import type { EntrySignal, Project } from "../../model/graph.ts";
import { baseNameOf, folderOf, joinPath } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import type { ModuleRef, Resolution, Workspace } from "../contract/adapter.ts";
import type { Import } from "../contract/facts.ts";
import type { Outline } from "../contract/outline.ts";
import { ManifestReader } from "../shared/manifests.ts";
import { facadeEntries, ModuleDistances } from "../shared/projects.ts";
import { words } from "../shared/tables.ts";
import { readXml } from "../shared/xml.ts";
import { GLOBAL_PREFIX } from "./walker.ts";

export const isCsTest = (path: string): boolean =>
  /(^|[/.])(Unit|Integration|Functional)?Tests?\/|(^|\/)tests?\//.test(path);

interface CsProject extends Project {
  /** The folders of the projects that it refers to. */
  references: string[];
  usings: string[];
  /** The namespaces that its SDK opens in every file. */
  implicitUsings: string[];
}

const BASE_USINGS = words("System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading");
const WEB_USINGS = [
  ...BASE_USINGS,
  ...words(`System.Net.Http.Json Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting Microsoft.AspNetCore.Http
    Microsoft.AspNetCore.Routing Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection
    Microsoft.Extensions.Hosting Microsoft.Extensions.Logging`),
];

function readProject(reader: ManifestReader, manifest: string): CsProject {
  const withAttributes = { ignoreAttributes: false, attributeNamePrefix: "" };
  const project = readXml(reader, manifest, "Project", withAttributes);
  const inGroups = (group: string, name: string): unknown[] =>
    asList(project[group]).flatMap((each) => asList(asRecord(each)[name]));
  const included = (item: string): string[] =>
    inGroups("ItemGroup", item).flatMap((each) => asText(asRecord(each).Include) ?? []);
  const property = (name: string): string | undefined =>
    inGroups("PropertyGroup", name)
      .map(asText)
      .find((value) => value && !value.includes("$"));
  const folder = folderOf(manifest);
  const ofSdk = asText(project.Sdk)?.startsWith("Microsoft.NET.Sdk.Web") ? WEB_USINGS : BASE_USINGS;
  return {
    manifest,
    folder,
    family: "csharp",
    name: baseNameOf(manifest).replace(/\.csproj$/, ""),
    description: property("Description"),
    version: property("Version"),
    dependencies: unique(included("PackageReference")).sort(compareText),
    references: included("ProjectReference").map((path) => folderOf(joinPath(folder, path.replaceAll("\\", "/")))),
    usings: included("Using"),
    // A file above the project may turn them on, and code that leans on them compiles only if one does.
    implicitUsings: /^(disable|false)$/i.test(property("ImplicitUsings") ?? "") ? [] : ofSdk,
  };
}

export class CsWorkspace implements Workspace {
  readonly projects: Project[];
  readonly entries: EntrySignal[];
  readonly warnings: Workspace["warnings"];
  private readonly distances: ModuleDistances<CsProject>;
  /** The files that declare something in each namespace. A namespace that only holds others has none. */
  private readonly namespaces = new Map<string, string[]>([["", []]]);

  /** The namespaces as one project sees them. */
  private readonly views = memoize((project: CsProject | undefined) => {
    const view: (name: string) => ModuleRef | undefined = memoize((name: string) => {
      // Without a project file, nothing says what is out of reach.
      const files = this.namespaces
        .get(name)
        ?.filter((file) => !project || this.distances.distance(project, file) < 2 || !this.distances.moduleOf(file));
      return (
        files && {
          path: name,
          files,
          prefixes: [name && `${name}.`],
          submodule: (inner: string) => view(name ? `${name}.${inner}` : inner),
        }
      );
    });
    return view;
  });

  private readonly globalUsings = memoize((project: CsProject | undefined): string[] => {
    const own = [...this.outlines].filter(([file]) => this.distances.moduleOf(file) === project);
    return unique([
      ...own.flatMap(([, { imports }]) =>
        imports.filter(({ form }) => form === "global").map(({ specifier }) => specifier),
      ),
      ...(project?.usings ?? []),
    ]);
  });

  readonly openedNamespaces = memoize((file: string): string[] => {
    const project = this.distances.moduleOf(file);
    const own = (this.outlines.get(file)?.imports ?? []).flatMap(({ specifier, silent }) => (silent ? [] : specifier));
    const all = [...own, ...this.globalUsings(project), ...(project?.implicitUsings ?? WEB_USINGS)];
    // A project may add to an outside namespace, but what it doesn't declare is never in one of its own.
    return unique(all).filter((name) => !this.namespaces.get(name)?.length || /^(Microsoft|System)\b/.test(name));
  });

  /** All that a project's `global using` directives open, as one module. */
  private readonly globals = memoize((project: CsProject | undefined): ModuleRef => {
    // Projects put extension methods in the web SDK's namespaces, so that they need no `using`.
    const implicit = project?.implicitUsings.filter((name) => name.startsWith("Microsoft.")) ?? [];
    const opened = unique([...this.globalUsings(project), ...implicit]).flatMap(
      (name) => this.views(project)(name) ?? [],
    );
    const aliasing = (this.namespaces.get(GLOBAL_PREFIX.slice(0, -1)) ?? []).filter(
      (file) => this.distances.moduleOf(file) === project,
    );
    return {
      path: GLOBAL_PREFIX,
      files: unique([...aliasing, ...opened.flatMap(({ files }) => files)]),
      prefixes: [GLOBAL_PREFIX, ...opened.flatMap(({ prefixes = [] }) => prefixes)],
    };
  });

  constructor(
    tree: Tree,
    private readonly outlines: ReadonlyMap<string, Outline>,
  ) {
    const reader = new ManifestReader(tree);
    // Several project files in one folder build the same code for other targets, and the plainest name stands for them.
    const manifests = [...groupBy(reader.named(/\.csproj$/), folderOf).values()].flatMap((files) =>
      files.sort(by((file) => file.length)).slice(0, 1),
    );
    const projects = manifests.map((manifest) => readProject(reader, manifest));
    this.warnings = reader.warnings;
    this.projects = projects.map(({ references: _, usings: __, implicitUsings: ___, ...project }) => project);
    this.distances = new ModuleDistances(projects, (project, other) => project.references.includes(other.folder));
    this.entries = facadeEntries(outlines, (file) => this.distances.moduleOf(file), isCsTest);
    for (const [file, { exported }] of outlines) {
      for (const name of unique(
        exported?.bindings.map((binding) => binding.name.split(".").slice(0, -1).join(".")) ?? [],
      )) {
        append(this.namespaces, name, file);
        for (let outer = name; outer.includes("."); ) {
          outer = outer.slice(0, outer.lastIndexOf("."));
          if (!this.namespaces.has(outer)) this.namespaces.set(outer, []);
        }
      }
    }
  }

  partitionOf(file: string): string {
    return this.distances.moduleOf(file)?.manifest ?? "";
  }

  resolve(file: string, { specifier, form = "" }: Import): Resolution {
    const project = this.distances.moduleOf(file);
    const [kind, prefix = ""] = form.split(" ");
    // A using inside a namespace may name another from there.
    const outer = prefix
      .split(".")
      .map((_, index, segments) => [...segments.slice(0, -1 - index), specifier].join("."));
    const module = kind === "globals" ? this.globals(project) : outer.map(this.views(project)).find(Boolean);
    if (module && (module.files.length > 0 || kind === "own" || kind === "globals")) {
      return { scope: "project", rule: kind === "chosen" ? "guessed-path" : "source-root", modules: [module] };
    }
    const listed = project?.dependencies.findLast((name) => `${specifier}.`.startsWith(`${name}.`));
    return {
      scope: "external",
      package: listed ?? specifier.split(".", 2).join("."),
      path: specifier,
      standard: !listed && /^System\b/.test(specifier),
    };
  }
}
