import type { EntrySignal } from "../../model/graph.ts";
import { baseNameOf, folderOf, foldersAbove } from "../../model/paths.ts";
import type { Outline } from "../contract/outline.ts";
import type { ModuleFinder } from "./modules.ts";
import type { PythonProject } from "./projects.ts";

/** `a.b.c` may be what users import; what lies deeper is seldom more than its parts. */
const DEEPEST_PUBLIC_PACKAGE = 3;

function commandEntries({ commands, roots }: PythonProject, finder: ModuleFinder): EntrySignal[] {
  return commands.flatMap(({ name, target, file, line }): EntrySignal[] => {
    const [path = "", symbol] = target.split(":").map((part) => part.trim());
    const [top = "", ...rest] = path.split(".");
    const module = finder.descend(finder.find(roots, top), rest);
    return module
      ? [
          {
            file: module.path,
            symbol: symbol?.split(/[.\s]/)[0],
            kind: "command",
            reason: `is the "${name}" console script`,
            seenAt: { file, line },
          },
        ]
      : [];
  });
}

/** Console scripts, runnable packages, and the packages that a user would import. */
export function pythonEntries(
  projects: PythonProject[],
  finder: ModuleFinder,
  files: [string, Outline][],
): EntrySignal[] {
  const packages = files.flatMap(([file, { exported }]): EntrySignal[] => {
    const folder = folderOf(file);
    const outermost = [folder, ...foldersAbove(folder)].findLast((each) => finder.isPackage(each)) ?? folder;
    const names = [baseNameOf(outermost), ...folder.slice(outermost.length).split("/")].filter(Boolean);
    const name = names.join(".") || "the package";
    if (baseNameOf(file) === "__main__.py")
      return [{ file, kind: "main", reason: `is what python -m ${name} runs`, seenAt: { file } }];
    if (baseNameOf(file) !== "__init__.py" || names.some((each) => each.startsWith("_"))) return [];
    if (folder === outermost)
      return [{ file, kind: "library", reason: `is what importing ${name} gives`, seenAt: { file } }];
    const offersNames = exported?.bindings.length || exported?.hasWildcards;
    return offersNames && names.length <= DEEPEST_PUBLIC_PACKAGE
      ? [{ file, kind: "subpackage", reason: `is the public package ${name}`, seenAt: { file } }]
      : [];
  });
  return [...projects.flatMap((project) => commandEntries(project, finder)), ...packages];
}
