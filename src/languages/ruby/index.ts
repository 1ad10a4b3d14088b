import { loadedLater } from "../../model/collections.ts";
import type { BuiltinResult, BuiltinType, LanguageFamily, LookupRules } from "../contract/adapter.ts";
import { mergeKeysOf, outlinedScope, plainOutline } from "../shared/outline.ts";
import { tableOf, words } from "../shared/tables.ts";
import { GEM_FILES } from "./gems.ts";
import { sharing } from "./sharing.ts";
import { COMMON_METHODS, CORE_CONSTANTS, KERNEL_METHODS } from "./standard.ts";
import { methodName } from "./walker.ts";
import { isRubySuite, isRubyTest, RubyWorkspace } from "./workspace.ts";

const rules: LookupRules = {
  memberOrder: "mixins",
  instancesSeeStatics: false,
  constructorNames: [methodName("initialize")],
  constructingMember: methodName("new"),
  callMember: methodName("call"),
  catchAllMember: methodName("method_missing"),
  untypedBuiltins: true,
  mapElement: "entries",
  wildcardTakes: () => true,
  isGlobal: (name) => (name.endsWith("()") ? KERNEL_METHODS.has(name.slice(0, -2)) : CORE_CONSTANTS.has(name)),
  builtinTypes: tableOf<BuiltinType>({ "no-base": "Object BasicObject Kernel Forwardable" }),
  builtinFunctions: new Map(),
  containerMethods: {
    list: tableOf<BuiltinResult>({
      same: "select reject sort sort_by reverse uniq compact dup to_a",
      element: "find detect fetch",
    }),
  },
  elementCallbacks: new Set(words("each each_with_index map flat_map select reject find detect any? all? sort_by")),
  commonMembers: COMMON_METHODS,
  applications: new Set(),
};

export const ruby: LanguageFamily = {
  id: "ruby",
  sharing,
  dialects: [
    {
      id: "ruby",
      label: "Ruby",
      extensions: [".rb", ".rake", ".ru"],
      parser: "tree-sitter-ruby",
      extract: loadedLater(async () => (await import("./extract.ts")).extractRuby),
      rules,
    },
    {
      id: "erb",
      label: "ERB",
      extensions: [".erb"],
      isTemplate: true,
      parser: "tree-sitter-ruby",
      extract: loadedLater(async () => (await import("./erb.ts")).extractErb),
      rules,
    },
  ],
  manifests: GEM_FILES,
  harmlessCycles: false,
  usage: {
    implicitNames:
      "^(initialize\\w*|method_missing|respond_to_missing\\?|const_missing|included|extended|prepended|inherited|to_\\w+|as_json|inspect|each|call|hash|eql\\?|coerce|marshal_(dump|load))$",
    accessors: "=$",
    callsByShape: true,
  },
  conventions: { markupExtensions: [".erb"] },
  isTest: isRubyTest,
  isSuite: isRubySuite,
  outline: (facts) => ({
    ...plainOutline(facts),
    exported: outlinedScope(facts, facts.exports),
    mergeKeys: mergeKeysOf(facts),
  }),
  workspace: (tree, outlines) => new RubyWorkspace(tree, outlines),
  rules,
};
