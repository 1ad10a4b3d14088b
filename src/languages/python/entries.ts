import type { EntrySignal } from "../../model/graph.ts";
import { baseNameOf, folderOf, foldersAbove, isInside } from "../../model/paths.ts";
import type { Outline } from "../contract/outline.ts";
import type { ModuleFinder } from "./modules.ts";
import type { PythonProject } from "./projects.ts";

/** `a.b.c` may be what users import; what lies deeper is seldom more than its parts. */
const DEEPEST_PUBLIC_PACKAGE = 3;

function commandEntries({ commands, roots }: PythonProject, finder: ModuleFinder): EntrySignal[] {
  return commands.flatMap(({ name, target, group, file, line }): EntrySignal[] => {
    const [path = "", symbol] = target.split(":").map((part) => part.trim());
    const [top = "", ...rest] = path.split(".");
    const module = finder.descend(finder.find(roots, top), rest);
    return module
      ? [
          {
            file: module.path,
            symbol: symbol?.split(/[.\s]/)[0],
            kind: group ? "subpackage" : "command",
            reason: group ? `is the "${name}" plugin of ${group}` : `is the "${name}" console script`,
            seenAt: { file, line },
          },
        ]
      : [];
  });
}

/** Console scripts, plugins, runnable packages, and the packages that a user would import. */
export function pythonEntries(
  projects: PythonProject[],
  finder: ModuleFinder,
  files: [string, Outline][],
): EntrySignal[] {
  const sites = files.flatMap(([file]) => (baseNameOf(file) === "manage.py" ? folderOf(file) : []));
  const isReusableApplication = (file: string, imports: Outline["imports"]): boolean =>
    baseNameOf(file) === "apps.py" &&
    imports.some(({ specifier }) => specifier.startsWith("django.apps")) &&
    !sites.some((folder) => isInside(file, folder));
  const packages = files.flatMap(([file, { exported, imports }]): EntrySignal[] => {
    const folder = folderOf(file);
    const outermost = [folder, ...foldersAbove(folder)].findLast((each) => finder.isPackage(each)) ?? folder;
    const names = [baseNameOf(outermost), ...folder.slice(outermost.length).split("/")].filter(Boolean);
    const name = names.join(".") || "the package";
    if (baseNameOf(file) === "__main__.py")
      return [{ file, kind: "main", reason: `is what python -m ${name} runs`, seenAt: { file } }];
    if (isReusableApplication(file, imports))
      return [
        {
          file,
          kind: "subpackage",
          reason: `sets up ${name}, which Django projects install by name`,
          seenAt: { file },
        },
      ];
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
