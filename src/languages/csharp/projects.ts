import picomatch from "picomatch";
import { by, compareText, groupBy, memoize, unique } from "../../model/collections.ts";
import { asRecord, asText, type Data } from "../../model/data.ts";
import type { Project } from "../../model/graph.ts";
import { baseNameOf, folderOf, isInside } from "../../model/paths.ts";
import type { ManifestReader } from "../shared/manifests.ts";
import { words } from "../shared/tables.ts";
import { readXml } from "../shared/xml.ts";
import { UNSETTLED } from "./directives.ts";
import type { Truth } from "./logic.ts";
import { type Evaluated, entriesOf, evaluateProject, type ProjectItem, pathFrom, UNKNOWN_PIECE } from "./msbuild.ts";
import { isTargetSymbol, type TargetFramework, targetDefines, targetNamed } from "./targets.ts";

/** A project as it is built for one target and one configuration. */
export interface BuildVariant {
  defines(symbol: string): Truth;
  compiles(file: string): Truth;
}

export interface CsProject {
  record: Project;
  folder: string;
  rootNamespace: string;
  /** The folders of the projects that it refers to. */
  references: string[];
  usings: string[];
  /** The types that its `Using` items give a name, or open under none. */
  typeUsings: { alias?: string; type: string }[];
  /** The namespaces that its SDK opens in every file. */
  implicitUsings: string[];
  builds: BuildVariant[];
  /** The files, or patterns, outside its folder that it compiles. */
  links: string[];
}

const BASE_USINGS = words(
  "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks",
);
export const WEB_USINGS = [
  ...BASE_USINGS,
  ...words(`System.Net.Http.Json Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting Microsoft.AspNetCore.Http
    Microsoft.AspNetCore.Routing Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection
    Microsoft.Extensions.Hosting Microsoft.Extensions.Logging`),
];

const isKnown = (value: string): boolean => !value.includes(UNKNOWN_PIECE);

/** MSBuild's only wildcards are `*` and `?`, and the systems that it mostly runs on ignore case. */
function pathMatcher(folder: string, written: string[]): (file: string) => boolean {
  const paths = written.map((each) => pathFrom(folder, each).toLowerCase());
  const plain = new Set(paths);
  const patterns = paths.filter((path) => /[*?]/.test(path)).map((path) => path.replace(/[()[\]{}!+@|]/g, "\\$&"));
  const matches = patterns.length > 0 ? picomatch(patterns, { dot: true, windows: false }) : undefined;
  return (file) => plain.has(file.toLowerCase()) || (matches?.(file.toLowerCase()) ?? false);
}

/** Neighbouring items that do the same are one step, since a project of the old style lists every file. */
function compiledBy(folder: string, items: ProjectItem[], byDefault: boolean): BuildVariant["compiles"] {
  const runs: ProjectItem[] = [];
  const isPlain = (item?: ProjectItem): item is ProjectItem =>
    item?.sure === true && item.remove.length + item.exclude.length === 0;
  for (const item of items) {
    const last = runs.at(-1);
    if (isPlain(last) && isPlain(item)) last.include.push(...item.include);
    else runs.push({ ...item, include: [...item.include] });
  }
  const steps = runs.map(({ include, remove, exclude, sure }) => ({
    adds: pathMatcher(folder, include),
    skips: pathMatcher(folder, exclude),
    removes: pathMatcher(folder, remove),
    sure,
  }));
  return (file) =>
    steps.reduce<Truth>((before, { adds, skips, removes, sure }) => {
      const after = removes(file) ? false : (adds(file) && !skips(file)) || before;
      return sure || after === before ? after : undefined;
    }, byDefault && isInside(file, folder));
}

function definedBy(evaluated: Evaluated, target: TargetFramework | undefined, isSdk: boolean): BuildVariant["defines"] {
  const listed = entriesOf(evaluated.property("DefineConstants")?.replace(/[\s,]+/g, ";"));
  const isOpen = evaluated.isOpen || listed.includes(UNKNOWN_PIECE);
  return (symbol) => {
    if (listed.includes(symbol)) return true;
    if (symbol.endsWith(UNSETTLED) || listed.includes(symbol + UNKNOWN_PIECE)) return undefined;
    if (!isSdk) return isOpen ? undefined : false;
    if (isTargetSymbol(symbol)) return target && targetDefines(target, symbol);
    if (symbol === "TRACE" || symbol === evaluated.property("Configuration")?.toUpperCase()) return true;
    return isOpen ? undefined : false;
  };
}

const IDENTIFIERS = { NETFRAMEWORK: ".NETFramework", NETSTANDARD: ".NETStandard", NETCOREAPP: ".NETCoreApp" };

function readProject(reader: ManifestReader, contentOf: (file: string) => Data, manifest: string): CsProject {
  const folder = folderOf(manifest);
  const { Sdk } = contentOf(manifest);
  const sdk = asText(Sdk) ?? asText(asRecord(Sdk).Name);
  const plain = evaluateProject(reader.tree, contentOf, manifest);
  const known = (name: string): string | undefined =>
    [plain.property(name) ?? ""].find((each) => each && isKnown(each));
  const targets = unique(
    entriesOf(plain.property("TargetFramework") || plain.property("TargetFrameworks")).map((name) =>
      name.replaceAll(UNKNOWN_PIECE, ""),
    ),
  );
  const variants = (targets.length > 0 ? targets : [""]).flatMap((name) =>
    ["Debug", "Release"].map((configuration) => {
      const target = targetNamed(name);
      const evaluated = evaluateProject(reader.tree, contentOf, manifest, {
        configuration,
        platform: "AnyCPU",
        ...(target && { targetframework: name, targetframeworkidentifier: IDENTIFIERS[target.platform] }),
      });
      return { evaluated, target };
    }),
  );
  const itemsOf = (type: string): ProjectItem[] =>
    variants.flatMap(({ evaluated }) => evaluated.items.filter((item) => item.type === type));
  const included = (items: ProjectItem[]): string[] => unique(items.flatMap(({ include }) => include)).filter(isKnown);
  const usings = itemsOf("Using");
  const removed = usings.flatMap(({ remove }) => remove);
  const isOfType = ({ metadata }: ProjectItem): boolean =>
    Boolean(metadata.Alias) || /^true$/i.test(`${metadata.Static}`);
  const name = baseNameOf(manifest).replace(/\.csproj$/, "");
  // A file that is out of sight may turn them on, and code that leans on them compiles only if one does.
  const hasImplicit = !/^(disable|false)$/i.test(known("ImplicitUsings") ?? "");
  const ofSdk = sdk?.startsWith("Microsoft.NET.Sdk.Web") ? WEB_USINGS : BASE_USINGS;
  return {
    record: {
      manifest,
      folder,
      family: "csharp",
      name,
      description: known("Description"),
      version: known("Version"),
      dependencies: included(itemsOf("PackageReference")).sort(compareText),
    },
    folder,
    rootNamespace: known("RootNamespace") ?? name,
    references: included(itemsOf("ProjectReference")).map((path) => folderOf(pathFrom(folder, path))),
    usings: included(usings.filter((item) => !isOfType(item))).filter((each) => !removed.includes(each)),
    typeUsings: usings
      .filter(isOfType)
      .flatMap(({ include, metadata }) => include.map((type) => ({ alias: asText(metadata.Alias), type }))),
    implicitUsings: hasImplicit ? ofSdk.filter((each) => !removed.includes(each)) : [],
    builds: variants.map(({ evaluated, target }) => {
      const items = evaluated.items.filter(({ type }) => type === "Compile");
      const listsAll = !sdk || evaluated.property("EnableDefaultCompileItems")?.toLowerCase() === "false";
      const listed = items.flatMap(({ include }) => include);
      const byDefault = !listsAll || listed.length === 0 || !listed.every(isKnown) || evaluated.isOpen;
      return {
        defines: definedBy(evaluated, target, sdk !== undefined),
        compiles: compiledBy(folder, items, byDefault),
      };
    }),
    links: included(itemsOf("Compile"))
      .map((path) => pathFrom(folder, path))
      .filter((path) => !isInside(path, folder)),
  };
}

export function readProjects(reader: ManifestReader): CsProject[] {
  const withAttributes = { ignoreAttributes: false, attributeNamePrefix: "" };
  const contentOf = memoize((file: string) => readXml(reader, file, "Project", withAttributes));
  // Several project files in one folder build the same code for other targets, and the plainest name stands for them.
  return [...groupBy(reader.named(/\.csproj$/), folderOf).values()].flatMap((files) =>
    files
      .sort(by((file) => file.length))
      .slice(0, 1)
      .map((manifest) => readProject(reader, contentOf, manifest)),
  );
}
