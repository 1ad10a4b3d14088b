import { loadedLater } from "../../model/collections.ts";
import type { LanguageFamily } from "../contract/adapter.ts";
import { plainOutline } from "../shared/outline.ts";
import { angularTemplates } from "./angular.ts";
import { scriptRules } from "./lookup.ts";
import { sharing } from "./sharing.ts";
import { isSuite } from "./suites.ts";
import { ScriptWorkspace } from "./workspace.ts";

const script = {
  parser: "oxc",
  extract: loadedLater(async () => (await import("./extract.ts")).extractScript),
  rules: scriptRules,
};

/** Most of a minified file stands on very long lines of dense code. One long line of data or prose doesn't make a file minified. */
function isMinified(path: string, text: string): boolean {
  if (!/\.[cm]?[jt]sx?$/.test(path)) return false;
  if (/[.-]min\.[cm]?js$/.test(path)) return true;
  const long = text
    .split("\n")
    .filter((line) => line.length > 2000 && (line.match(/[;{]/g)?.length ?? 0) > line.length / 100);
  return long.reduce((sum, line) => sum + line.length, 0) > text.length / 2;
}

export const javascript: LanguageFamily = {
  id: "javascript",
  sharing,
  dialects: [
    { id: "javascript", label: "JavaScript", extensions: [".js", ".jsx", ".mjs", ".cjs"], ...script },
    { id: "typescript", label: "TypeScript", extensions: [".ts", ".tsx", ".mts", ".cts"], ...script },
    { id: "vue", label: "Vue", extensions: [".vue"], ...script },
    { id: "svelte", label: "Svelte", extensions: [".svelte"], ...script },
    { id: "astro", label: "Astro", extensions: [".astro"], ...script },
    angularTemplates(scriptRules),
  ],
  manifests: /^(package(-lock)?\.json|lerna\.json|pnpm-(workspace|lock)\.yaml|(yarn|bun)\.lock|.*[tj]sconfig.*\.json)$/,
  harmlessCycles: false,
  usage: {
    implicitNames:
      "^(toString|toJSON|valueOf|then|handleEvent|(connected|disconnected|adopted|attributeChanged)Callback)$",
    ambientBlocks: "^(export )?declare ",
    callsByShape: true,
    exportsByName: true,
    toolPaths: "\\.(d|stories|story|config)\\.\\w+$",
  },
  conventions: {
    installFolders: ["node_modules", "bower_components", ".yarn"],
    indexStems: ["index"],
    pageStems: ["page", "+page", "route"],
    componentExtensions: [".vue", ".svelte", ".astro"],
    markupExtensions: [".html"],
    runsInBrowser: true,
  },
  isGenerated: (path) => /_pb\.[jt]s$/.test(path),
  isMinified,
  isTest: (path) =>
    /(^|\/)(tests?|specs?|e2e|cypress|__(tests|mocks|fixtures)__)\/|[.-](test|spec|test-d|e2e|e2e-spec|cy)\.\w+$|(^|\/)test\.\w+$/.test(
      path,
    ),
  isSuite,
  outline: plainOutline,
  workspace: (tree, _, factsOf) => new ScriptWorkspace(tree, factsOf),
  rules: scriptRules,
};
