import { loadedLater } from "../../model/collections.ts";
import { foldersAbove, joinPath } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import type { Dialect, LookupRules } from "../contract/adapter.ts";

const WORKSPACE_FILES = ["angular.json", ".angular-cli.json", "ng-package.json", "nx.json"];

/** A component's template is named so, or lies beside its class in an Angular workspace. */
const claimsIn =
  (tree: Tree) =>
  (path: string): boolean => {
    if (!path.endsWith(".html") || /(^|\/)index\.html$/.test(path)) return false;
    const hasClass = tree.file(path.replace(/(\.ng)?\.html$/, ".ts")) !== undefined;
    const isNamed = /\.(component|ng)\.html$/.test(path);
    if (isNamed === hasClass) return isNamed;
    return foldersAbove(path).some((folder) => WORKSPACE_FILES.some((name) => tree.file(joinPath(folder, name))));
  };

export const angularTemplates = (rules: LookupRules): Dialect => ({
  id: "angular-html",
  label: "Angular template",
  extensions: [],
  claimsIn,
  isTemplate: true,
  parser: "archatlas",
  extract: loadedLater(async () => (await import("./angular-markup.ts")).extractAngularTemplate),
  rules,
});
