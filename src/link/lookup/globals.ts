import type { LinkageRules } from "../../languages/contract/adapter.ts";
import type { Expr, Use } from "../../languages/contract/facts.ts";
import { macroKey, openingKey, prefixOf } from "../../languages/contract/linkage.ts";
import { unique } from "../../model/collections.ts";
import { trackedOnce } from "../../store/reads.ts";
import type { Evaluation, NameExpr, Space } from "../evaluation/evaluation.ts";
import { isUnknown, type ResolvedValue, resolvedTo, type Value, viaRule } from "../evaluation/values.ts";
import { type CompilationUnit, declOf, type Slot } from "../program/unit.ts";
import { type LookupSite, resolveVisible, unincludedSlots, visibleSlots } from "./includes.ts";
import { inNamespace } from "./qualified-names.ts";

// Looks up names outside any function or class, in languages where files include each other, such as C and C++.

const rulesOf = (unit: CompilationUnit): LinkageRules => unit.rules.linkage as LinkageRules;

const filesWith = ({ family }: CompilationUnit, key: string): string[] => family.names.ambientIn(family.id, key);

/** Some namespaces, and those that they open with `using` in the included files. */
function withOpened(unit: CompilationUnit, prefixes: string[]): string[] {
  if (!rulesOf(unit).overloads) return prefixes;
  const all = new Set(prefixes);
  for (const prefix of all)
    for (const { binding } of visibleSlots({ unit }, openingKey(prefix), "value"))
      if (binding.value?.is === "namespace") all.add(binding.value.prefix);
  return [...all];
}

/** The namespaces that a scope sees, in groups of which the nearest comes first. */
function levelsAround(unit: CompilationUnit, start: number): string[][] {
  const levels: string[][] = [];
  for (let scope = unit.facts.scopes[start]; scope; scope = unit.facts.scopes[scope.parent ?? -1])
    if (scope.namespaces) levels.push(withOpened(unit, scope.namespaces));
  return levels;
}

/** Finds a name at the nearest level of namespaces: in the included files, or else as a guess in the others. */
function search(
  evaluator: Evaluation,
  site: LookupSite,
  levels: string[][],
  name: string,
  space: Space,
): ResolvedValue[] {
  const { unit } = site;
  const visibleFiles = unit.family.workspaces.visibleFilesOf(unit.path);
  const namespacesIn = (level: string[], isSeen: (path: string) => boolean): ResolvedValue[] =>
    (space === "type" ? level : [])
      .map((outer) => prefixOf(outer + name))
      .filter((prefix) => filesWith(unit, prefix).some(isSeen))
      .flatMap((prefix) => resolvedTo({ is: "namespace", unit, prefix }));
  for (const level of levels) {
    const slots = level.flatMap((prefix) => visibleSlots(site, prefix + name, space));
    const found =
      slots.length > 0
        ? resolveVisible(evaluator, site, slots, space)
        : namespacesIn(level, (path) => visibleFiles.has(path));
    if (found.length > 0) return found;
  }
  if (unit.rules.isGlobal(name)) return [];
  for (const level of levels) {
    const slots = level.flatMap((prefix) => unincludedSlots(unit, prefix + name, space));
    const found = slots.length > 0 ? resolveVisible(evaluator, site, slots, space) : namespacesIn(level, () => true);
    if (found.length > 0) return found;
  }
  return [];
}

const isClosedFrom = new WeakMap<CompilationUnit, () => boolean>();

function unbound(unit: CompilationUnit, name: string): ResolvedValue[] {
  // In a macro's or a template's arguments, a name may stand for a namesake that no lookup finds.
  const { names, id } = unit.family;
  if (names.mayNameSymbol(id, name) || names.mayNameField(id, name))
    return resolvedTo({ is: "unknown", why: "unbound" });
  let isClosed = isClosedFrom.get(unit);
  if (!isClosed) {
    const { family, path } = unit;
    isClosed = trackedOnce(() =>
      [...family.workspaces.visibleFilesOf(path).keys()].every((each) => family.names.isAsBound(each)),
    );
    isClosedFrom.set(unit, isClosed);
  }
  return resolvedTo({ is: "unknown", why: "unbound", absent: isClosed() ? {} : undefined });
}

const takesArguments = (slot: Slot): boolean => declOf(slot)?.declaration.kind === "function";

/** A name that no function or class around it declares. Macros come first, as the preprocessor does. */
export function globalName(
  evaluator: Evaluation,
  unit: CompilationUnit,
  expr: NameExpr,
  space: Space,
): ResolvedValue[] {
  const { name, scope, called } = expr;
  if (scope < 0) return resolvedTo({ is: "external", path: name });
  const site: LookupSite = { unit, at: expr.at, line: expr.line };
  const declared = search(evaluator, site, levelsAround(unit, scope), name, space);
  const isDeclared = declared.some(({ rule }) => rule !== "name-only");
  // A macro with no parameters renames a declaration along with its users.
  const applies = (slot: Slot): boolean => (takesArguments(slot) ? called === true : !isDeclared);
  const macros = visibleSlots(site, macroKey(name), "value").filter(applies);
  if (macros.length > 0) {
    const expanded = resolveVisible(evaluator, site, macros, "value");
    const isSure = expanded.length === 1 && expanded[0]?.mention?.rule === "included";
    return isSure || !isDeclared ? expanded : viaRule([...expanded, ...declared], "conditional-build");
  }
  if (declared.length > 0) return declared;
  if (unit.rules.isGlobal(name)) return resolvedTo({ is: "external", path: name });
  const guessed = resolveVisible(
    evaluator,
    site,
    unincludedSlots(unit, macroKey(name), "value").filter(applies),
    "value",
  );
  return guessed.length > 0 ? guessed : unbound(unit, name);
}

export function namespaceMember(
  evaluator: Evaluation,
  { unit, prefix }: Extract<Value, { is: "namespace" }>,
  name: string,
  space: Space,
): ResolvedValue[] {
  const found = search(evaluator, { unit }, [withOpened(unit, [prefix])], name, space);
  if (found.length > 0) return found;
  const outside = resolvedTo({ is: "external", path: (prefix + name).replaceAll("::", ".") });
  if (prefix.startsWith(rulesOf(unit).standardPrefix) || (!prefix && unit.rules.isGlobal(name))) return outside;
  if (!prefix || filesWith(unit, prefix).length > 0) return unbound(unit, name);
  return space === "type" ? outside : resolvedTo({ is: "unknown", why: "unbound" });
}

/** Argument-dependent lookup: the functions of a name in the namespaces of a call's arguments. */
function byArguments(evaluator: Evaluation, unit: CompilationUnit, { target, args = [] }: Use): ResolvedValue[] {
  if (target.is !== "name" || unit.family.names.count(unit.family.id, target.name) === 0) return [];
  const prefixes = args
    .flatMap(({ value }) => evaluator.evaluate(unit, value))
    .flatMap(({ value }) => (value.is === "instance" ? (value.decl.declaration.namespace ?? []) : []));
  const site: LookupSite = { unit, line: target.line };
  const slots = unique(prefixes).flatMap((prefix) => visibleSlots(site, prefix + target.name, "value"));
  return resolveVisible(evaluator, site, slots, "value").filter(({ value }) => value.is === "function");
}

/** What a call may run, given what its name stands for. */
export function calledGlobally(
  evaluator: Evaluation,
  unit: CompilationUnit,
  use: Use,
  named: ResolvedValue[],
): ResolvedValue[] {
  const { target } = use;
  if (target.is === "member" && target.of.is === "in" && isUnknown(named)) {
    const guessed = behindMacro(evaluator, unit, target);
    if (guessed.length > 0) return guessed;
  }
  if (named.some(({ value }) => value.is === "type-alias"))
    return inNamespace(evaluator, unit, { is: "in", space: "type", of: target });
  if (!rulesOf(unit).overloads) return named;
  const free = named.filter(
    ({ value }) =>
      value.is === "function" && value.decl.declaration.linkage && value.decl.declaration.kind === "function",
  );
  if (free.length < named.length && !named.every(({ value }) => value.is === "unknown" && value.why === "unbound"))
    return named;
  const keyOf = ({ value }: ResolvedValue): string => {
    const { names, signature } = (value.is === "function" && value.decl.declaration.linkage) || {};
    return `${names} ${signature}`;
  };
  const known = free.filter(({ rule }) => rule !== "name-only");
  const further = byArguments(evaluator, unit, use).filter(
    (each) => !known.some((other) => keyOf(other) === keyOf(each)),
  );
  return further.length > 0 ? [...known, ...further] : named;
}

/** A macro may open the outer namespace of a name, which is then bound without it. */
function behindMacro(evaluator: Evaluation, unit: CompilationUnit, target: Expr): ResolvedValue[] {
  const path: string[] = [];
  let step = target;
  for (; step.is === "member" || step.is === "in"; step = step.of) if (step.is === "member") path.unshift(step.name);
  if (step.is !== "name" || evaluator.evaluate(unit, step, "type").some(({ mention }) => mention)) return [];
  const slots = visibleSlots({ unit }, path.join("::"), "value").filter((slot) => slot.unit.facts.declaresMore);
  return viaRule(resolveVisible(evaluator, { unit }, slots, "value"), "name-only");
}
