import { by, groupBy } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import { baseNameOf, foldersAbove, isInside, joinPath } from "../../../model/paths.ts";
import { codeOf } from "../../picks.ts";
import { perProgram, saved } from "../shared/memos.ts";
import { loading, symbolIn } from "../shared/templates.ts";
import { moduleNameOf, PYTHON_FILE } from "./picks.ts";

const stemOf = (path: string): string => path.replace(/(\/__init__)?\.py$/, "");

const modulesByLastName = perProgram((program) =>
  groupBy(
    program.files.filter(({ path }) => PYTHON_FILE.test(path)),
    ({ path }) => baseNameOf(stemOf(path)),
  ),
);

const modulesEndingIn = saved("Python modules by last name", (program, name) =>
  (modulesByLastName(program).get(name) ?? []).map(({ path }) => path),
);

/** The module that a file could import by a name: one under a folder above that file, or at the top of a project. */
export function importableAs(name: string, from: SourceFile): SourceFile | undefined {
  const { program } = from;
  const stem = name.replaceAll(".", "/");
  const isPackage = (folder: string): boolean => folder !== "" && !!program.file(`${folder}/__init__.py`);
  const isOnPath = (root: string): boolean =>
    ![root, ...foldersAbove(root)].some(isPackage) &&
    (isInside(from.path, root) ||
      root === "src" ||
      program.projects.some(({ folder }) => root === folder || root === joinPath(folder, "src")));
  const candidates = modulesEndingIn(program, baseNameOf(stem))
    .filter((path) => `/${stemOf(path)}`.endsWith(`/${stem}`))
    .map((path) => ({ path, root: stemOf(path).slice(0, -stem.length).replace(/\/$/, "") }))
    .filter(({ root }) => isOnPath(root));
  const [nearest] = candidates.sort(by(({ root }) => (isInside(from.path, root) ? -root.length : 1)));
  return nearest && program.file(nearest.path);
}

export interface Named {
  module: SourceFile;
  /** The symbol that the rest of the name leads to. */
  code?: Code;
  /** The name goes on after its module's. */
  hasRest: boolean;
  /** That rest is something, though perhaps from outside. */
  exists: boolean;
}

/** What a dotted path such as `shop.cart.Cart` or `shop.wsgi:application` names in the project. */
export function namedBy(path: string, from: SourceFile): Named | undefined {
  const parts = path.split(/[.:]/);
  for (let length = parts.length; length > 0; length--) {
    const module = importableAs(parts.slice(0, length).join("."), from);
    const [first, ...rest] = parts.slice(length);
    if (!module) continue;
    if (first === undefined) return { module, hasRest: false, exists: true };
    const term = module.exported(first);
    const [outer] = term.flatMap((each) => (each.code?.id ? each.code : (each.constant ?? [])));
    const code = outer && rest.reduce((owner, name) => symbolIn(owner, name) ?? owner, outer);
    const exists = code !== undefined || term.some(({ paths, module }) => paths.length > 0 || module !== undefined);
    return { module, code, hasRest: true, exists };
  }
  return undefined;
}

/**
 * A file that names a module in a string refers to it, and leaves the importing to its framework. A guess is a possible
 * import, which says that the module may be loaded.
 */
export const namingModules = (...args: Parameters<typeof loading>): ReturnType<typeof loading> =>
  loading(...args).map((link) => (link.fallbacks?.length ? link : { ...link, kind: "reference" }));

export const OWN_DJANGO = /(^|\/)django\/(apps|contrib|core|db|dispatch|forms|shortcuts|template|urls|utils|views)\b/;

export const hasOwnDjango = ({ tree }: LinkedProgram): boolean =>
  tree.paths.some((path) => /(^|\/)django\/shortcuts\.py$/.test(path));

/** A copy of Django in the repository has the conventions of an installed one. */
const ownPaths = ({ file, name, parent }: Code): string[] =>
  OWN_DJANGO.test(file.path) ? [[moduleNameOf(file, file.program), parent?.name, name].filter(Boolean).join(".")] : [];

export const calleePathsOf = (site: Site): string[] => [...site.paths, ...codeOf(site.callee).flatMap(ownPaths)];

export const basePathsOf = (code: Code): string[] => [...code.outsideBases, ...code.ancestors.flatMap(ownPaths)];
