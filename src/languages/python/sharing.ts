import { folderOf, foldersAbove, joinPath, relativeTo } from "../../model/paths.ts";
import type { Sharing } from "../../model/sharing.ts";

export const sharing: Sharing = {
  moduleOf({ path, inProject, project, exists }) {
    const root = project?.folder ?? "";
    const outermost = foldersAbove(path).findLast(
      (folder) => folder.length >= root.length && exists(joinPath(folder, "__init__.py")),
    );
    // A project that is itself a package goes by its folder. Elsewhere, folders with no `__init__.py` are namespaces.
    const fromRoot =
      outermost === root ? relativeTo(path, folderOf(root)) : inProject.replace(/^(src|lib|python)\//, "");
    const name = fromRoot.replace(/(\/__init__)?\.pyi?$/, "").replaceAll("/", ".");
    return /\.pyi?$/.test(path) && /^[\p{L}\p{N}_.]+$/u.test(name) ? name : undefined;
  },
  openModule: /^def __getattr__\b|^from \S+ import \*/m,
  hidesNothing: true,
  hasKeywords: true,
};
