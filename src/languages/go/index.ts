import { loadedLater } from "../../model/collections.ts";
import type { BuiltinResult, LanguageFamily, LookupRules } from "../contract/adapter.ts";
import { plainOutline } from "../shared/outline.ts";
import { tableOf, words } from "../shared/tables.ts";
import { isExported } from "./walker.ts";
import { GoWorkspace, isGoTest } from "./workspace.ts";

const PREDECLARED = new Set(
  words(`any bool byte comparable complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune string uint
    uint8 uint16 uint32 uint64 uintptr append cap clear close complex copy delete imag len make max min new panic print
    println real recover`),
);

const rules: LookupRules = {
  memberOrder: "breadth-first",
  instancesSeeStatics: false,
  constructorNames: [],
  structuralInterfaces: true,
  callMember: "()",
  mapElement: "entries",
  wildcardTakes: isExported,
  isGlobal: (name) => PREDECLARED.has(name),
  builtinTypes: new Map(),
  builtinFunctions: tableOf<BuiltinResult>({ same: "append" }),
  containerMethods: {},
  elementCallbacks: new Set(),
  commonMembers: new Set(words("Error String Close Read Write Len Lock Unlock")),
  applications: new Set(),
};

export const go: LanguageFamily = {
  id: "go",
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
  isTest: isGoTest,
  isSuite: (path) => path.endsWith("_test.go") && !path.includes("testdata/"),
  outline: plainOutline,
  workspace: (tree, outlines) => new GoWorkspace(tree, outlines),
  rules,
};
