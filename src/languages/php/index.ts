import { loadedLater } from "../../model/collections.ts";
import type { BuiltinResult, LanguageFamily, LookupRules } from "../contract/adapter.ts";
import { outlinedScope, plainOutline } from "../shared/outline.ts";
import { tableOf, words } from "../shared/tables.ts";
import { INCLUSION } from "./includes.ts";
import { sharing } from "./sharing.ts";
import { isPhpTest, PhpWorkspace } from "./workspace.ts";

const rules: LookupRules = {
  memberOrder: "depth-first",
  instancesSeeStatics: true,
  constructorNames: ["__construct"],
  importsByNaming: true,
  callMember: "__invoke",
  indexMember: "offsetget",
  catchAllMember: "__call",
  untypedBuiltins: true,
  mapElement: "values",
  wildcardTakes: () => false,
  // Only variables are looked up in scopes; every other name is resolved in full.
  isGlobal: (name) => name === INCLUSION,
  builtinTypes: new Map(),
  builtinFunctions: tableOf<BuiltinResult>({
    same: "array_filter array_values array_reverse array_slice array_unique iterator_to_array",
    element: "array_pop array_shift current end reset",
  }),
  containerMethods: {},
  elementCallbacks: new Set(),
  commonMembers: new Set(words("getMessage getCode getPrevious format count current next valid rewind getIterator")),
  applications: new Set([
    "Symfony\\Component\\Console\\Application",
    "Illuminate\\Foundation\\Application",
    "Illuminate\\Foundation\\Application.configure",
    "Slim\\Factory\\AppFactory.create",
  ]),
};

export const php: LanguageFamily = {
  id: "php",
  sharing,
  dialects: [
    {
      id: "php",
      label: "PHP",
      extensions: [".php"],
      parser: "tree-sitter-php",
      extract: loadedLater(async () => (await import("./extract.ts")).extractPhp),
      rules,
    },
    {
      id: "blade",
      label: "Blade",
      extensions: [".blade.php"],
      isTemplate: true,
      parser: "tree-sitter-php",
      extract: loadedLater(async () => (await import("./blade.ts")).extractBlade),
      rules,
    },
    {
      id: "twig",
      label: "Twig",
      extensions: [".twig"],
      isTemplate: true,
      parser: "archatlas",
      extract: loadedLater(async () => (await import("../shared/templates/tags.ts")).extractTags),
      rules,
    },
  ],
  manifests: /^composer\.(json|lock)$/,
  harmlessCycles: true,
  usage: {
    implicitNames: "^(__\\w+|jsonSerialize|getIterator|offset(Get|Set|Exists|Unset))$",
    inertMarkers: "^\\\\?(Deprecated|Pure|ReturnTypeWillChange|AllowDynamicProperties)$",
    accessors: "^(get|set|is|has)[A-Z]",
    callsByShape: true,
  },
  conventions: { markupExtensions: [".twig", ".blade.php"] },
  isGenerated: (path) => path.startsWith("vendor/") && path.endsWith(".php"),
  isTest: isPhpTest,
  isSuite: (path) => /(Test|Cest|Spec)\.php$/.test(path),
  outline: (facts) => ({ ...plainOutline(facts), exported: outlinedScope(facts, facts.exports) }),
  workspace: (tree, outlines) => new PhpWorkspace(tree, outlines),
  rules,
};
