import { loadedLater, once } from "../../model/collections.ts";
import { baseNameOf, folderOf, foldersAbove, joinPath } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import type { Dialect } from "../contract/adapter.ts";
import { pythonRules } from "./lookup.ts";
import { PYTHON_MANIFESTS } from "./projects.ts";

const IN_TEMPLATES = /^((?:.*?\/)??)(?:templates|jinja2)\/.*\.(?:html?|txt|xml|mjml)$/;
const BY_NAME = /\.(jinja2?|j2|djhtml)$/;
const NOT_WRITTEN_HERE = /(^|\/)(fixtures?|testdata|snapshots|static|site-packages|node_modules|_build|_site)\//;
/** Other tools keep a folder of this name too: Helm, Spring, Go programs, site generators. */
const OTHER_MANIFESTS =
  /^(Chart\.yaml|package\.json|go\.mod|pom\.xml|build\.gradle(\.kts)?|Cargo\.toml|composer\.json|Gemfile|mix\.exs)$|\.(go|java|rs)$/;

/** A template is Python's if the nearest code or manifest around its folder is. */
function claimsIn(tree: Tree): (path: string) => boolean {
  const isPythons = once(() => {
    const folders = new Map<string, boolean>();
    for (const path of tree.paths) {
      const [folder, name] = [folderOf(path), baseNameOf(path)];
      if (name.endsWith(".py") || PYTHON_MANIFESTS.test(name)) folders.set(folder, true);
      else if (OTHER_MANIFESTS.test(name) && !folders.has(folder)) folders.set(folder, false);
    }
    return folders;
  });
  return (path) => {
    const home = IN_TEMPLATES.exec(path)?.[1] ?? (BY_NAME.test(path) ? folderOf(path) : undefined);
    if (home === undefined || NOT_WRITTEN_HERE.test(path)) return false;
    const folders = foldersAbove(joinPath(home, "templates"));
    const isAnsibleRole = folders.some((folder) => tree.file(joinPath(folder, "tasks/main.yml")));
    return !isAnsibleRole && (folders.map((folder) => isPythons().get(folder)).find((is) => is !== undefined) ?? false);
  };
}

/** Django's templates and Jinja's, which one reader covers. */
export const jinja: Dialect = {
  id: "jinja",
  label: "Django or Jinja template",
  extensions: [],
  claimsIn,
  isTemplate: true,
  parser: "archatlas",
  extract: loadedLater(async () => (await import("../shared/templates/tags.ts")).extractTags),
  rules: pythonRules,
};
