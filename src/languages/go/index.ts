import { loadedLater } from "../../model/collections.ts";
import type { BuiltinResult, BuiltinType, LanguageFamily, LookupRules } from "../contract/adapter.ts";
import { plainOutline } from "../shared/outline.ts";
import { tableOf, words } from "../shared/tables.ts";
import { sharing } from "./sharing.ts";
import { isExported, MEMBERS, PREDECLARED } from "./walker.ts";
import { GoWorkspace, isGoTest } from "./workspace.ts";

const rules: LookupRules = {
  memberOrder: "breadth-first",
  instancesSeeStatics: false,
  constructorNames: [],
  structuralInterfaces: true,
  embedsTypes: true,
  listsBuiltins: true,
  callMember: MEMBERS.call,
  indexMember: MEMBERS.index,
  delegateMember: MEMBERS.underlying,
  mapElement: "keys",
  wildcardTakes: isExported,
  isGlobal: (name) => PREDECLARED.has(name),
  builtinTypes: tableOf<BuiltinType>({ list: "iter.Seq", map: "iter.Seq2" }),
  builtinFunctions: tableOf<BuiltinResult>({
    same: "append min max slices.Clone slices.Collect slices.Compact slices.Delete slices.DeleteFunc slices.Insert slices.Sorted slices.SortedFunc slices.Values maps.Clone",
    keys: "maps.Keys",
    values: "maps.Values",
  }),
  containerMethods: {},
  elementCallbacks: new Set(),
  commonMembers: new Set(words("Error String Close Read Write Len Lock Unlock")),
  applications: new Set(),
};

export const go: LanguageFamily = {
  id: "go",
  sharing,
  dialects: [
    {
      id: "go",
      label: "Go",
      extensions: [".go"],
      parser: "tree-sitter-go",
      extract: loadedLater(async () => (await import("./extract.ts")).extractGo),
      rules,
    },
  ],
  manifests: /^go\.(mod|sum|work)$/,
  harmlessCycles: true,
  usage: {
    implicitNames:
      "^(main|init|_|Error|String|GoString|Format|Unwrap|Is|As|Len|Less|Swap|Push|Pop|Read|Write|Close|Seek|Flush|Scan|Value|ServeHTTP|RoundTrip|LogValue|(Unm|M)arshal\\w*)$",
    inertMarkers: "^go:(embed|generate|no\\w+)$",
    callsByShape: true,
    internalPaths: "(^|/)internal/",
  },
  testsShareFolder: true,
  conventions: { docStems: ["doc"], rootStems: ["main"], docFiles: ["doc.go"], namesProjectsByDomain: true },
  isGenerated: (path) => /\.pb(\.gw)?\.go$|(^|\/)vendor\//.test(path),
  isTest: isGoTest,
  isSuite: (path) => path.endsWith("_test.go") && !path.includes("testdata/"),
  outline: (facts) => ({ ...plainOutline(facts), buildCondition: facts.buildCondition }),
  workspace: (tree, outlines) => new GoWorkspace(tree, outlines),
  rules,
};
