import type { LookupRules } from "../contract/adapter.ts";

/** The lookup rules of a language with scopes and nothing else: no built-ins, constructors or wildcards. Start from these. */
export const PLAIN_RULES: LookupRules = {
  memberOrder: "depth-first",
  instancesSeeStatics: false,
  constructorNames: [],
  callMember: "",
  mapElement: "values",
  wildcardTakes: () => false,
  isGlobal: () => false,
  builtinTypes: new Map(),
  builtinFunctions: new Map(),
  containerMethods: {},
  elementCallbacks: new Set(),
  commonMembers: new Set(),
  applications: new Set(),
};
