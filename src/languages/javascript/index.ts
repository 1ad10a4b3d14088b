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
  isTest: (path) =>
    /(^|\/)(tests?|specs?|e2e|cypress|__(tests|mocks|fixtures)__)\/|[.-](test|spec|test-d|e2e|e2e-spec|cy)\.\w+$|(^|\/)test\.\w+$/.test(
      path,
    ),
  isSuite,
  outline: plainOutline,
  workspace: (tree, _, factsOf) => new ScriptWorkspace(tree, factsOf),
  rules: scriptRules,
};
