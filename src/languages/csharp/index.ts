import { loadedLater } from "../../model/collections.ts";
import type { BuiltinResult, BuiltinType, LanguageFamily, LookupRules } from "../contract/adapter.ts";
import { mergeKeysOf, outlinedScope, plainOutline, staticMethodsOf } from "../shared/outline.ts";
import { CONSTRUCTOR } from "../shared/static-types.ts";
import { tableOf, words } from "../shared/tables.ts";
import { OWN_CLASS } from "./names.ts";
import { RAZOR_EXTENSIONS, withNames } from "./razor/places.ts";
import { sharing } from "./sharing.ts";
import { overloading } from "./standard.ts";
import { CsWorkspace, isCsTest } from "./workspace.ts";

const rules: LookupRules = {
  memberOrder: "depth-first",
  instancesSeeStatics: true,
  constructorNames: [CONSTRUCTOR],
  overloading,
  importsByNaming: true,
  callMember: "()",
  indexMember: "[]",
  mapElement: "entries",
  wildcardTakes: () => true,
  // The libraries are out of sight, and what no scope declares is one of their types.
  isGlobal: (name) => /^\p{Lu}[^(]*$/u.test(name),
  builtinTypes: tableOf<BuiltinType>(
    {
      list: "List`1 IList`1 IEnumerable`1 ICollection`1 IReadOnlyList`1 IReadOnlyCollection`1 HashSet`1 ISet`1 Stack`1 Queue`1 Collection`1 IQueryable`1 IAsyncEnumerable`1 Span`1 ReadOnlySpan`1",
      map: "Dictionary`2 IDictionary`2 IReadOnlyDictionary`2 ConcurrentDictionary`2",
      tuple: "KeyValuePair`2",
      promise: "Task`1 ValueTask`1",
      callback: "Action Action`1 Action`2 Action`3 Func`1 Func`2 Func`3 Func`4 Predicate`1",
    },
    "",
    "System.",
    "System.Collections.Generic.",
    "System.Threading.Tasks.",
  ),
  builtinFunctions: new Map(),
  containerMethods: {
    list: tableOf<BuiltinResult>({
      same: "Where OrderBy OrderByDescending Skip Take Distinct ToList ToArray AsEnumerable",
      element: "First FirstOrDefault Last LastOrDefault Single SingleOrDefault Find Peek Pop Dequeue",
    }),
    map: tableOf<BuiltinResult>({ value: "GetValueOrDefault GetOrAdd" }),
    promise: tableOf<BuiltinResult>({ same: "ConfigureAwait GetAwaiter", element: "GetResult" }),
  },
  containerProperties: {
    map: tableOf<BuiltinResult>({ keys: "Keys", values: "Values" }),
    tuple: tableOf<BuiltinResult>({ first: "Key Item1", second: "Value Item2" }),
    promise: tableOf<BuiltinResult>({ element: "Result" }),
  },
  mapCallbacks: "entry",
  elementCallbacks: new Set(
    words(
      "Where Select SelectMany Any All Count First FirstOrDefault Single SingleOrDefault OrderBy GroupBy ForEach Find ToDictionary",
    ),
  ),
  commonMembers: new Set(
    words(
      "ToString Equals GetHashCode GetType Dispose Add Remove Clear Contains TryGetValue GetEnumerator MoveNext Invoke CompareTo",
    ),
  ),
  applications: new Set(["WebApplication.CreateBuilder", "Host.CreateDefaultBuilder", "Host.CreateApplicationBuilder"]),
};

export const csharp: LanguageFamily = {
  id: "csharp",
  sharing,
  dialects: [
    {
      id: "csharp",
      label: "C#",
      extensions: [".cs"],
      parser: "tree-sitter-c-sharp",
      extract: loadedLater(async () => (await import("./extract.ts")).extractCSharp),
      rules,
    },
    {
      id: "razor",
      label: "Razor",
      extensions: RAZOR_EXTENSIONS,
      isTemplate: true,
      parser: "tree-sitter-c-sharp",
      extract: loadedLater(async () => (await import("./razor/extract.ts")).extractRazor),
      named: withNames,
      rules,
    },
  ],
  manifests: /\.(csproj|props|targets|projitems)$/,
  harmlessCycles: true,
  usage: {
    implicitNames:
      "^(Main|Program|Startup|Dispose(Async)?|Deconstruct|Get(Async)?Enumerator|GetAwaiter|Configure(Services)?|Invoke(Async)?|ShouldSerialize\\w+)$",
    inertMarkers: "^(Obsolete|Serializable|Flags|MethodImpl|SuppressMessage|Pure|Debugger\\w+)$",
  },
  conventions: { markupExtensions: RAZOR_EXTENSIONS },
  isGenerated: (path) => /\.(Designer|g)\.cs$/.test(path),
  isTest: isCsTest,
  isSuite: (_, { uses }) =>
    uses.some(({ kind, name }) => kind === "type" && /^(Fact|Theory|Test|TestCase|TestMethod)$/.test(name)),
  outline: (facts) => ({
    ...plainOutline(facts),
    exported: outlinedScope(facts, facts.exports),
    conditions: facts.conditions?.map(({ terms }) => terms),
    mergeKeys: mergeKeysOf(facts).filter((key) => key.startsWith(OWN_CLASS)),
    isInternal: facts.declarations.every(({ listing }) => !listing?.exported) || undefined,
    staticMethods: staticMethodsOf(facts),
  }),
  workspace: (tree, outlines) => new CsWorkspace(tree, outlines),
  rules,
};
