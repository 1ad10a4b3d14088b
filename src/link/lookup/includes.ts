import { by, groupBy } from "../../model/collections.ts";
import type { EdgeRule } from "../../model/rules.ts";
import { inSpace } from "../evaluation/bindings.ts";
import type { Evaluation, Space } from "../evaluation/evaluation.ts";
import { distinct, isCertain, type ResolvedValue, resolvedTo, viaRule, weaker } from "../evaluation/values.ts";
import { contradict, termsAt } from "../program/build-conditions.ts";
import {
  type CompilationUnit,
  declOf,
  isFunction,
  isPrototype,
  isVariable,
  type Slot,
  slotsAcross,
} from "../program/unit.ts";

// Finds the top-level declarations that are visible at a place in a file through its includes, and how certainly.

/** The place in a file from which a name is looked up. Without a position, the whole file is meant. */
export interface LookupSite {
  unit: CompilationUnit;
  at?: number;
  line?: number;
}

/** A guess among more files than this says nothing. */
const MOST_UNINCLUDED_FILES = 3;

function slotsIn({ family }: CompilationUnit, key: string, space: Space, keeps: (path: string) => boolean): Slot[] {
  const paths = family.names.ambientIn(family.id, key).filter(keeps);
  return inSpace(
    slotsAcross(family, paths, key, () => 0),
    space,
  );
}

const termsOf = (slot: Slot): string[] => termsAt(slot.unit.facts, declOf(slot)?.declaration.listing?.line);

/** The items that pass a test, or all of them if none does. */
export function preferring<T>(items: T[], test: (item: T) => boolean): T[] {
  const passed = items.length > 1 ? items.filter(test) : items;
  return passed.length > 0 ? passed : items;
}

export function visibleSlots({ unit, at, line }: LookupSite, key: string, space: Space): Slot[] {
  const visibleFiles = unit.family.workspaces.visibleFilesOf(unit.path);
  const terms = termsAt(unit.facts, line);
  const slots = slotsIn(unit, key, space, (path) => visibleFiles.has(path)).filter((slot) => {
    const { at: from = 0, until } = slot.binding;
    const holds = slot.unit === unit ? at === undefined || (from <= at && at <= (until ?? at)) : until === undefined;
    return holds && !contradict(terms, termsOf(slot));
  });
  // A header for another platform is included only where this file is not built.
  const isForeign = ({ unit: { path } }: Slot): boolean =>
    visibleFiles.get(path) !== "sure" && unit.rules.linkage?.areApart(unit.path, path) === true;
  return slots.every(isForeign) ? [] : slots;
}

/** A header may rely on what its includers have included, and C lets a function be called with no prototype. */
export function unincludedSlots(unit: CompilationUnit, key: string, space: Space): Slot[] {
  const visibleFiles = unit.family.workspaces.visibleFilesOf(unit.path);
  const slots = slotsIn(
    unit,
    key,
    space,
    (path) => !visibleFiles.has(path) && !unit.rules.linkage?.areApart(unit.path, path),
  ).filter(({ binding, unit: home }) => !binding.private && binding.until === undefined && (unit.test || !home.test));
  return new Set(slots.map((slot) => slot.unit)).size > MOST_UNINCLUDED_FILES ? [] : slots;
}

/** The definitions of a type that is only forward-declared. A pointer to it may be used where none is included. */
function forwardDeclared(
  evaluator: Evaluation,
  { unit }: LookupSite,
  { binding: { name }, unit: home }: Slot,
): ResolvedValue[] {
  const { workspaces } = unit.family;
  const all = slotsIn(unit, name, "type", () => true).filter((slot) => declOf(slot) && (unit.test || !slot.unit.test));
  const slots = preferring(all, (slot) => workspaces.visibleFilesOf(slot.unit.path).has(home.path));
  if (slots.length === 0) return resolvedTo({ is: "external", path: name.replaceAll("::", ".") });
  if (slots.length > MOST_UNINCLUDED_FILES) return resolvedTo({ is: "unknown" });
  return viaRule(
    slots.flatMap((slot) => evaluator.held(slot, "type")),
    slots.length > 1 ? "several-bindings" : "included",
  );
}

function ruleOf({ unit, line }: LookupSite, slot: Slot): EdgeRule {
  const how = unit.family.workspaces.visibleFilesOf(unit.path).get(slot.unit.path);
  if (!how) return "name-only";
  if (how === "guessed") return "guessed-path";
  const { name } = slot.binding;
  const decl = declOf(slot);
  // Where the project lacks a macro, function or variable of no namespace, the platform may have its own.
  const mayBeReplaced = name.startsWith("#") || (decl?.declaration.linkage && !name.includes("::"));
  if (!mayBeReplaced) return "included";
  const terms = termsAt(unit.facts, line);
  const isConditional = how === "conditional" || termsOf(slot).some((term) => !terms.includes(term));
  const standsIn = slot.unit !== unit && !decl?.declaration.linkage?.internal && unit.rules.isGlobal(name);
  return isConditional || standsIn ? "conditional-build" : "included";
}

/** One slot for each function or variable, however often it is declared: the surest, with its default arguments. */
function representatives(site: LookupSite, slots: Slot[]): Slot[] {
  const linkageOf = (slot: Slot) => declOf(slot)?.declaration.linkage;
  const goesByName =
    !site.unit.rules.linkage?.overloads ||
    slots.some((slot) => linkageOf(slot) && linkageOf(slot)?.signature === undefined);
  const groups = groupBy(slots, (slot) => {
    const linkage = linkageOf(slot);
    if (!linkage) return slot;
    const home =
      linkage.internal && linkage.defines && !slots.some((other) => linkageOf(other)?.defines === false)
        ? slot.unit.path
        : "";
    return `${home} ${slot.binding.name} ${goesByName ? "" : linkage.signature}`;
  });
  const order = by<Slot>(
    (slot) => Number(!isCertain(ruleOf(site, slot))),
    (slot) => -(declOf(slot)?.declaration.parameters?.filter(({ optional }) => optional).length ?? -1),
    (slot) => Number(!isPrototype(declOf(slot)?.declaration ?? { name: "", kind: "type" })),
  );
  return [...groups.values()].flatMap((group) => (group.length > 1 ? group.toSorted(order).slice(0, 1) : group));
}

/**
 * What some bindings of one name hold. Overloads are left for the call to choose among, and any others are
 * alternatives.
 */
export function resolveVisible(evaluator: Evaluation, site: LookupSite, all: Slot[], space: Space): ResolvedValue[] {
  const [first] = all;
  if (!first) return [];
  const defined = all.filter(({ binding }) => !binding.requirement);
  if (defined.length === 0) return forwardDeclared(evaluator, site, first);
  // A function or a variable hides a class of its name.
  const unhidden = preferring(defined, (slot) => space === "type" || slot.binding.space === "value");
  const slots = representatives(site, unhidden);
  const likely = preferring(slots, (slot) => !site.unit.rules.linkage?.areApart(site.unit.path, slot.unit.path));
  const resolved = distinct(
    likely.flatMap((slot) => {
      const decl = declOf(slot);
      const held = viaRule(evaluator.held(slot, space), ruleOf(site, slot));
      // To call a variable is to call whatever it points to.
      const isHolder = decl && isVariable(decl) && !slot.binding.name.startsWith("#");
      return isHolder
        ? held.map((each) => ({
            ...each,
            mention: { named: decl, rule: weaker(each.mention?.rule ?? "scope", ruleOf(site, slot)) },
          }))
        : held;
    }),
  );
  const areOverloads = resolved.every(
    ({ value }) => value.is === "function" && isFunction(value.decl) && value.decl.declaration.parameterKey,
  );
  if (likely.length < slots.length) return viaRule(resolved, "conditional-build");
  return resolved.length > 1 && !areOverloads ? viaRule(resolved, "several-bindings") : resolved;
}
