import {
  baseNameOf,
  extensionOf,
  folderOf,
  foldersAbove,
  isInside,
  joinPath,
  relativeTo,
} from "../../../model/paths.ts";
import type { Facts } from "../../contract/facts.ts";
import type { Outline } from "../../contract/outline.ts";
import { IMPORTS_PREFIX } from "../names.ts";
import type { CsProject } from "../projects.ts";

/** Each kind of Razor file, with the file whose directives hold for all of that kind below it. */
const IMPORTS_FILES = new Map([
  [".razor", "_Imports.razor"],
  [".cshtml", "_ViewImports.cshtml"],
]);

export const RAZOR_EXTENSIONS = [...IMPORTS_FILES.keys()];

export const RAZOR_USINGS = ["Microsoft.AspNetCore.Components"];

export const isRazor = (path: string): boolean => IMPORTS_FILES.has(extensionOf(path));

const asIdentifier = (name: string): string => name.replace(/[^\p{L}\d_]/gu, "_").replace(/^\d/, "_$&");

const classNameOf = (path: string): string => asIdentifier(baseNameOf(path).slice(0, -extensionOf(path).length));

/** Sets one imports file's names apart from another's. */
export const importsPrefixOf = (path: string): string => `<imports ${path.replaceAll(".", " ")}>.`;

/** Names a file's class, which is its first declaration. Only an imports file offers names to others. */
export function withNames(facts: Facts, path: string): Facts {
  const [[own, ...declarations], [top, ...scopes]] = [facts.declarations, facts.scopes];
  if (!own?.listing || !top) return facts;
  const name = classNameOf(path);
  const isImportsFile = IMPORTS_FILES.get(extensionOf(path)) === baseNameOf(path);
  const bindings = top.bindings.flatMap((binding) => {
    if (!binding.name.startsWith(IMPORTS_PREFIX)) return binding;
    return isImportsFile ? { ...binding, name: importsPrefixOf(path) + binding.name.slice(IMPORTS_PREFIX.length) } : [];
  });
  return {
    ...facts,
    declarations: [{ ...own, name, listing: { ...own.listing, signature: `partial class ${name}` } }, ...declarations],
    scopes: [{ ...top, bindings }, ...scopes],
  };
}

/** A file cannot see how deep its namespace is. This many of those around it get a scope each, and the rest share one. */
export const NAMESPACE_LEVELS = 5;

/** What follows from where a Razor file lies. */
export class RazorPlaces {
  constructor(
    private readonly outlines: ReadonlyMap<string, Outline>,
    private readonly projectOf: (file: string) => CsProject | undefined,
  ) {}

  /** Nearest first. */
  importsFilesFor(file: string): string[] {
    const name = IMPORTS_FILES.get(extensionOf(file));
    if (!name) return [];
    const root = this.projectOf(file)?.folder ?? "";
    return foldersAbove(file)
      .map((folder) => joinPath(folder, name))
      .filter((path) => path !== file && isInside(path, root) && this.outlines.has(path));
  }

  /** The full name of its class. A view's is one that no code can spell. */
  classOf(file: string): string {
    const project = this.projectOf(file);
    const naming = [file, ...this.importsFilesFor(file)].find((path) => this.outlines.get(path)?.packageName);
    const [root, folder] = naming
      ? [this.outlines.get(naming)?.packageName, folderOf(naming)]
      : [project?.rootNamespace, project?.folder ?? ""];
    const parts = [...(root ?? "").split("."), ...relativeTo(folderOf(file), folder).split("/")];
    const name = classNameOf(file) + (file.endsWith(".razor") ? "" : "<view>");
    return [...parts.filter(Boolean).map(asIdentifier), name].join(".");
  }
}
