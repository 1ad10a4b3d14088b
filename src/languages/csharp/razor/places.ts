import {
  baseNameOf,
  extensionOf,
  folderOf,
  foldersAbove,
  isInside,
  joinPath,
  relativeTo,
} from "../../../model/paths.ts";
import type { Outline } from "../../contract/outline.ts";
import type { CsProject } from "../projects.ts";

/** Each kind of Razor file, with the file whose directives hold for all of that kind below it. */
const IMPORTS_FILES = new Map([
  [".razor", "_Imports.razor"],
  [".cshtml", "_ViewImports.cshtml"],
]);

export const RAZOR_EXTENSIONS = [...IMPORTS_FILES.keys()];

export const RAZOR_USINGS = ["Microsoft.AspNetCore.Components"];

export const isRazor = (path: string): boolean => IMPORTS_FILES.has(extensionOf(path));

export const isImportsFile = (path: string): boolean => IMPORTS_FILES.get(extensionOf(path)) === baseNameOf(path);

const asIdentifier = (name: string): string => name.replace(/[^\p{L}\d_]/gu, "_").replace(/^\d/, "_$&");

export const classNameOf = (path: string): string => asIdentifier(baseNameOf(path).slice(0, -extensionOf(path).length));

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
