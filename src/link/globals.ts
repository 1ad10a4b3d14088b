import type { LinkageRules } from "../languages/contract/adapter.ts";
import type { Expr, Use } from "../languages/contract/facts.ts";
import { macroKey, openingKey, prefixOf } from "../languages/contract/linkage.ts";
import { unique } from "../model/collections.ts";
import { trackedOnce } from "../store/reads.ts";
import type { Evaluation, Space } from "./evaluation.ts";
import { inNamespace } from "./paths.ts";
import { entityOf, type Slot, type Unit } from "./program.ts";
import { answersInSight, slotsInSight, slotsOutOfSight, type Viewer } from "./sight.ts";
import { type Answer, answer, isUnknown, through, type Value } from "./values.ts";

// Names outside any function or class, where files include each other.

type Name = Extract<Expr, { is: "name" }>;

const rulesOf = (unit: Unit): LinkageRules => unit.rules.linkage as LinkageRules;

const filesWith = ({ family }: Unit, key: string): string[] => family.names.ambientIn(family.id, key);

/** Some namespaces, and those that they open in the files in sight. */
function withOpened(unit: Unit, prefixes: string[]): string[] {
  if (!rulesOf(unit).overloads) return prefixes;
  const all = new Set(prefixes);
  for (const prefix of all)
    for (const { binding } of slotsInSight({ unit }, openingKey(prefix), "value"))
      if (binding.value?.is === "namespace") all.add(binding.value.prefix);
  return [...all];
}

/** The namespaces that a scope sees, in groups of which the nearest comes first. */
function levelsAround(unit: Unit, start: number): string[][] {
  const levels: string[][] = [];
  for (let scope = unit.facts.scopes[start]; scope; scope = unit.facts.scopes[scope.parent ?? -1])
    if (scope.namespaces) levels.push(withOpened(unit, scope.namespaces));
  return levels;
}

/** What the nearest level has of a name: in the files in sight, or else as a guess in the others. */
function search(linker: Evaluation, viewer: Viewer, levels: string[][], name: string, space: Space): Answer[] {
  const { unit } = viewer;
  const sight = unit.family.placements.sightFrom(unit.path);
  const namespacesIn = (level: string[], isSeen: (path: string) => boolean): Answer[] =>
    (space === "type" ? level : [])
      .map((outer) => prefixOf(outer + name))
      .filter((prefix) => filesWith(unit, prefix).some(isSeen))
      .flatMap((prefix) => answer({ is: "namespace", unit, prefix }));
  for (const level of levels) {
    const slots = level.flatMap((prefix) => slotsInSight(viewer, prefix + name, space));
    const found =
      slots.length > 0 ? answersInSight(linker, viewer, slots, space) : namespacesIn(level, (path) => sight.has(path));
    if (found.length > 0) return found;
  }
  if (unit.rules.isGlobal(name)) return [];
  for (const level of levels) {
    const slots = level.flatMap((prefix) => slotsOutOfSight(unit, prefix + name, space));
    const found = slots.length > 0 ? answersInSight(linker, viewer, slots, space) : namespacesIn(level, () => true);
    if (found.length > 0) return found;
  }
  return [];
}

const isClosedFrom = new WeakMap<Unit, () => boolean>();

function unbound(unit: Unit, name: string): Answer[] {
  // In a macro's or a template's arguments, a name may stand for a namesake that no lookup finds.
  const { names, id } = unit.family;
  if (names.mayNameSymbol(id, name) || names.mayNameField(id, name)) return answer({ is: "unknown", why: "unbound" });
  let isClosed = isClosedFrom.get(unit);
  if (!isClosed) {
    const { family, path } = unit;
    isClosed = trackedOnce(() =>
      [...family.placements.sightFrom(path).keys()].every((each) => family.names.isAsBound(each)),
    );
    isClosedFrom.set(unit, isClosed);
  }
  return answer({ is: "unknown", why: "unbound", absent: isClosed() ? {} : undefined });
}

const takesArguments = (slot: Slot): boolean => entityOf(slot)?.declaration.kind === "function";

/** A name that no function or class around it declares. Macros come first, as the preprocessor does. */
export function globalName(linker: Evaluation, unit: Unit, expr: Name, space: Space): Answer[] {
  const { name, scope, called } = expr;
  if (scope < 0) return answer({ is: "external", path: name });
  const viewer: Viewer = { unit, at: expr.at, line: expr.line };
  const declared = search(linker, viewer, levelsAround(unit, scope), name, space);
  const isDeclared = declared.some(({ rule }) => rule !== "name-only");
  // A macro with no parameters renames a declaration along with its users.
  const applies = (slot: Slot): boolean => (takesArguments(slot) ? called === true : !isDeclared);
  const macros = slotsInSight(viewer, macroKey(name), "value").filter(applies);
  if (macros.length > 0) {
    const expanded = answersInSight(linker, viewer, macros, "value");
    const isSure = expanded.length === 1 && expanded[0]?.mention?.rule === "included";
    return isSure || !isDeclared ? expanded : through([...expanded, ...declared], "conditional-build");
  }
  if (declared.length > 0) return declared;
  if (unit.rules.isGlobal(name)) return answer({ is: "external", path: name });
  const guessed = answersInSight(
    linker,
    viewer,
    slotsOutOfSight(unit, macroKey(name), "value").filter(applies),
    "value",
  );
  return guessed.length > 0 ? guessed : unbound(unit, name);
}

export function namespaceMember(
  linker: Evaluation,
  { unit, prefix }: Extract<Value, { is: "namespace" }>,
  name: string,
  space: Space,
): Answer[] {
  const found = search(linker, { unit }, [withOpened(unit, [prefix])], name, space);
  if (found.length > 0) return found;
  const outside = answer({ is: "external", path: (prefix + name).replaceAll("::", ".") });
  if (prefix.startsWith(rulesOf(unit).standardPrefix) || (!prefix && unit.rules.isGlobal(name))) return outside;
  if (!prefix || filesWith(unit, prefix).length > 0) return unbound(unit, name);
  return space === "type" ? outside : answer({ is: "unknown", why: "unbound" });
}

/** The functions of a name in the namespaces of a call's arguments. */
function byArguments(linker: Evaluation, unit: Unit, { target, args = [] }: Use): Answer[] {
  if (target.is !== "name" || unit.family.names.count(unit.family.id, target.name) === 0) return [];
  const prefixes = args
    .flatMap(({ value }) => linker.evaluate(unit, value))
    .flatMap(({ value }) => (value.is === "instance" ? (value.entity.declaration.namespace ?? []) : []));
  const viewer: Viewer = { unit, line: target.line };
  const slots = unique(prefixes).flatMap((prefix) => slotsInSight(viewer, prefix + target.name, "value"));
  return answersInSight(linker, viewer, slots, "value").filter(({ value }) => value.is === "function");
}

/** What a call may run, given what its name stands for. */
export function calledGlobally(linker: Evaluation, unit: Unit, use: Use, named: Answer[]): Answer[] {
  const { target } = use;
  if (target.is === "member" && target.of.is === "in" && isUnknown(named)) {
    const guessed = behindMacro(linker, unit, target);
    if (guessed.length > 0) return guessed;
  }
  if (named.some(({ value }) => value.is === "type-alias"))
    return inNamespace(linker, unit, { is: "in", space: "type", of: target });
  if (!rulesOf(unit).overloads) return named;
  const free = named.filter(
    ({ value }) =>
      value.is === "function" && value.entity.declaration.linkage && value.entity.declaration.kind === "function",
  );
  if (free.length < named.length && !named.every(({ value }) => value.is === "unknown" && value.why === "unbound"))
    return named;
  const keyOf = ({ value }: Answer): string => {
    const { names, signature } = (value.is === "function" && value.entity.declaration.linkage) || {};
    return `${names} ${signature}`;
  };
  const known = free.filter(({ rule }) => rule !== "name-only");
  const further = byArguments(linker, unit, use).filter((each) => !known.some((other) => keyOf(other) === keyOf(each)));
  return further.length > 0 ? [...known, ...further] : named;
}

/** A macro may open the outer namespace of a name, which is then bound without it. */
function behindMacro(linker: Evaluation, unit: Unit, target: Expr): Answer[] {
  const path: string[] = [];
  let step = target;
  for (; step.is === "member" || step.is === "in"; step = step.of) if (step.is === "member") path.unshift(step.name);
  if (step.is !== "name" || linker.evaluate(unit, step, "type").some(({ mention }) => mention)) return [];
  const slots = slotsInSight({ unit }, path.join("::"), "value").filter((slot) => slot.unit.facts.declaresMore);
  return through(answersInSight(linker, { unit }, slots, "value"), "name-only");
}
