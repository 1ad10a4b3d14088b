import { loadedLater } from "../../model/collections.ts";
import type { BuiltinResult, BuiltinType, Dialect, LanguageFamily, LookupRules } from "../contract/adapter.ts";
import { plainOutline } from "../shared/outline.ts";
import { CONSTRUCTOR } from "../shared/static-types.ts";
import { tableOf, words } from "../shared/tables.ts";
import { MANIFESTS } from "./builds/index.ts";
import { areApart, CPP_HEADERS, CPP_SOURCES, headerLanguageIn, isCTest, isSource } from "./files.ts";
import { INDEX, isStandardInC, isStandardInCpp, overloading } from "./standard.ts";
import { CWorkspace } from "./workspace.ts";

const ITERATORS = tableOf<BuiltinResult>({
  pointer: "iterator const_iterator reverse_iterator const_reverse_iterator",
});

const rules: LookupRules = {
  memberOrder: "depth-first",
  instancesSeeStatics: true,
  constructorNames: [CONSTRUCTOR],
  overloading,
  linkage: { overloads: true, standardPrefix: "std::", areApart },
  callMember: "operator()",
  indexMember: INDEX,
  mapElement: "entries",
  wildcardTakes: () => true,
  isGlobal: isStandardInCpp,
  builtinTypes: tableOf<BuiltinType>(
    {
      list: "vector list forward_list deque array set multiset unordered_set queue priority_queue stack span initializer_list",
      map: "map multimap unordered_map",
      tuple: "pair",
      promise: "unique_ptr shared_ptr weak_ptr auto_ptr optional atomic reference_wrapper",
    },
    "",
    "std.",
  ),
  builtinFunctions: new Map(),
  containerMethods: {
    list: tableOf<BuiltinResult>({
      element: "at front back top data emplace_back",
      pointer: "begin end cbegin cend rbegin rend find lower_bound upper_bound erase",
    }),
    map: tableOf<BuiltinResult>({
      value: "at",
      pointer: "begin end cbegin cend rbegin rend find lower_bound upper_bound erase",
    }),
    promise: tableOf<BuiltinResult>({ element: "get release value load", same: "lock" }),
  },
  containerProperties: {
    list: ITERATORS,
    map: ITERATORS,
    tuple: tableOf<BuiltinResult>({ first: "first", second: "second" }),
  },
  elementCallbacks: new Set(),
  commonMembers: new Set(
    words(`size length empty clear begin end data c_str str get reset release find count insert erase at front back push_back pop_back
    emplace_back push pop top append assign resize reserve swap substr compare lock unlock load store wait what value`),
  ),
  applications: new Set(),
};

const extract = loadedLater(async () => (await import("./extract.ts")).extractC);

const dialect = (id: "c" | "cpp", label: string, extensions: string[], own: LookupRules): Dialect => ({
  id,
  label,
  extensions,
  claimsIn: (tree) => {
    const languageOf = headerLanguageIn(tree);
    return (path) => languageOf(path) === id;
  },
  parser: "tree-sitter-cpp",
  extract,
  rules: own,
});

export const c: LanguageFamily = {
  id: "c",
  dialects: [
    dialect("c", "C", [".c"], {
      ...rules,
      isGlobal: isStandardInC,
      linkage: { overloads: false, standardPrefix: "std::", areApart },
    }),
    dialect("cpp", "C++", [...CPP_SOURCES, ...CPP_HEADERS], rules),
  ],
  manifests: MANIFESTS,
  sharesManifests: true,
  harmlessCycles: false,
  usage: {
    implicitNames:
      "^(w?main|_tmain|w?WinMain|DllMain|LLVMFuzzer\\w+|JNI_On\\w+|Java_\\w+|PyInit_\\w+|luaopen_\\w+|~.+|operator\\W.*|begin|end|swap|SetUp\\w*|TearDown\\w*)$",
  },
  conventions: {
    foreignDefinitionPaths: ["\\.(s|asm|m|mm|cu|inc|in|y|l|rs|zig|f\\d*)$"],
    configurableDialects: [
      ["c", "C files, such as those that end in .inc."],
      ["cpp", "C++ files, such as headers with no extension."],
    ],
  },
  isTest: isCTest,
  isSuite: (path, { main, declarations }) =>
    isSource(path) &&
    (main !== undefined || declarations.some(({ listing, name }) => listing?.test || name.startsWith("test"))),
  outline: plainOutline,
  workspace: (tree, outlines) => new CWorkspace(tree, outlines),
  rules,
};
