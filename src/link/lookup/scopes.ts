import type { Binding, Expr, Wildcard } from "../../languages/contract/facts.ts";
import { Limit } from "../../model/limits.ts";
import { inSpace, resolveSlots } from "../evaluation/bindings.ts";
import type { Evaluation, NameExpr, Space } from "../evaluation/evaluation.ts";
import { isCertain, type ResolvedValue, resolvedTo, UNKNOWN, type Value, viaRule } from "../evaluation/values.ts";
import {
  type CompilationUnit,
  declOf,
  isVariable,
  memberTable,
  type Slot,
  scopeTable,
  slotsAcross,
} from "../program/unit.ts";
import { globalName } from "./globals.ts";
import { opened, pastOpenedClasses } from "./opened-scopes.ts";

/** The position of code that runs after the whole scope has run, such as a function's body. */
const AFTERWARDS = Number.MAX_SAFE_INTEGER;

/** A name that more top-level bindings of other files share than this is left unresolved, and not guessed. */
const MOST_AMBIENT = 3;

type Order = Pick<Binding, "at" | "until" | "loop">;

/** The reaching definitions at a position: the last binding that must have run, and those that may have run since. */
function reaching<T>(candidates: T[], orderOf: (candidate: T) => Order, position: number): T[] {
  let settled = -1;
  for (const candidate of candidates) {
    const { at, until = AFTERWARDS } = orderOf(candidate);
    if (at !== undefined && at <= position && position <= until) settled = Math.max(settled, at);
  }
  return candidates.filter((candidate) => {
    const { at, loop } = orderOf(candidate);
    if (at === undefined) return true;
    return at <= position ? at >= settled : loop !== undefined && loop <= position && settled < loop;
  });
}

interface Search {
  evaluator: Evaluation;
  name: string;
  /** Wildcards may form loops. Holds each scope on the way, and what the finished ones gave. */
  visited?: Map<object, Slot[]>;
  /** It came through a wildcard that takes no private name. */
  publicOnly?: boolean;
  /** How many wildcards it came through. */
  depth?: number;
}

function slotsOfValue(search: Search, value: Value): Slot[] {
  if (value.is === "object") return slotsAt(search, value.unit, value.scope, AFTERWARDS);
  if (value.is === "class" && value.decl.declaration.kind === "enum" && value.decl.unit.rules.importsItems)
    return scopeTable(value.decl.unit, value.decl.declaration.statics ?? -1).get(search.name) ?? [];
  if (value.is !== "module") return [];
  return value.module.files.flatMap((path) => {
    const unit = value.family.units.get(path);
    if (!unit) return [];
    const { publicNames, exports, exportValue } = unit.facts;
    if (!(publicNames?.includes(search.name) ?? unit.rules.wildcardTakes(search.name))) return [];
    const slots = slotsAt(search, unit, exports, AFTERWARDS);
    return slots.length > 0 || !exportValue ? slots : slotsBehind(search, unit, exportValue);
  });
}

const WILDCARDS = new Limit(2000, "wildcard imports behind one name", "names beyond them are unresolved");
const WILDCARD_DEPTH = new Limit(100, "wildcard imports in a chain", "names beyond them are unresolved");

function slotsBehind(search: Search, unit: CompilationUnit, source: Expr): Slot[] {
  search.visited ??= new Map();
  const known = search.visited.get(source);
  const { depth = 0 } = search;
  if (known || WILDCARDS.isPassedBy(search.visited.size) || WILDCARD_DEPTH.isPassedBy(depth + 1)) return known ?? [];
  search.visited.set(source, []);
  search.depth = depth + 1;
  const slots = search.evaluator.evaluate(unit, source).flatMap(({ value, rule }) => {
    const found = slotsOfValue(search, value);
    return isCertain(rule) ? found : found.map((slot) => ({ ...slot, guessed: true }));
  });
  search.depth = depth;
  search.visited.set(source, slots);
  return slots;
}

function slotsThrough(search: Search, unit: CompilationUnit, wildcard: Wildcard): Slot[] {
  if (search.publicOnly && wildcard.private) return [];
  search.visited ??= new Map();
  return slotsBehind(wildcard.publicOnly ? { ...search, publicOnly: true } : search, unit, wildcard.of);
}

function slotsAt(search: Search, unit: CompilationUnit, scope: number, position: number): Slot[] {
  const own = scopeTable(unit, scope).get(search.name) ?? [];
  if (search.publicOnly && own.some((slot) => slot.binding.private)) return own.filter((slot) => !slot.binding.private);
  const wildcards = unit.facts.scopes[scope]?.wildcards;
  if (!wildcards && own.length === 1 && (own[0]?.binding.at ?? 0) <= position) return own;
  // Where order plays no part, a scope's own name hides a wildcard's.
  if (!wildcards || own.some((slot) => slot.binding.at === undefined)) {
    return own.length === 0 ? own : reaching(own, (slot) => slot.binding, position);
  }
  const likely = search.evaluator.barrelAt(unit, scope)?.wildcardsFor(search.name) ?? wildcards;
  const candidates = [
    ...own.map((slot) => ({ order: slot.binding as Order, slots: [slot] })),
    ...likely.map((wildcard) => ({ order: wildcard, slots: slotsThrough(search, unit, wildcard) })),
  ].filter((candidate) => candidate.slots.length > 0);
  return [...new Set(reaching(candidates, (each) => each.order, position).flatMap((each) => each.slots))];
}

export const finalSlots = (evaluator: Evaluation, unit: CompilationUnit, scope: number, name: string): Slot[] =>
  slotsAt({ evaluator, name }, unit, scope, AFTERWARDS);

/** What the `chosen` bindings of a name hold. `all` of its bindings in the scope tell whether it is reassigned. */
export function resolveInScope(evaluator: Evaluation, chosen: Slot[], all: Slot[], space: Space): ResolvedValue[] {
  if (all.length === 1 && chosen[0] === all[0]) return resolveSlots(evaluator, chosen, space);
  const rebound = inSpace(all, space).filter((slot) => !chosen.includes(slot));
  const annotated = chosen.some((slot) => slot.binding.type) ? undefined : rebound.find((slot) => slot.binding.type);
  let resolved = resolveSlots(evaluator, chosen, space);
  if (rebound.length === 0) return resolved;
  if (resolved.every(({ value, mention }) => !mention && (value.is === "unknown" || value.is === "external"))) {
    if (annotated) return evaluator.held(annotated, space);
    // `f = wrap(f)` most likely still leads to `f`.
    const wrapped = rebound.filter((slot) => {
      const decl = declOf(slot);
      return decl && !isVariable(decl);
    });
    resolved = [...resolved, ...viaRule(resolveSlots(evaluator, wrapped, space), "several-bindings")];
  }
  // Only a name that is bound once pins its object's class.
  return resolved.flatMap((each) => (each.value.is === "instance" ? viaRule([each], "declared-type") : each));
}

function sharedSlots(evaluator: Evaluation, unit: CompilationUnit, name: string): Slot[] {
  const { path: own, family, context, packageFiles } = unit;
  const { units, names, workspaces } = family;
  const paths = packageFiles
    ? names.filesFor(packageFiles, [name])
    : context.hasDeclarers
      ? workspaces.declarersOf(own, name)
      : [];
  return paths.flatMap((path) => {
    const sibling = path === own ? undefined : units.get(path);
    return sibling ? evaluator.slotsIn(sibling, sibling.facts.exports, name) : [];
  });
}

/**
 * Whether all of a scope's names are known: no wildcard leads outside the project, or into a file that was read in
 * part.
 */
export const isFullyKnown = (evaluator: Evaluation, unit: CompilationUnit, scope: number): boolean =>
  evaluator.barrelAt(unit, scope)?.isFullyKnown ?? hasOnlyKnownWildcards(evaluator, unit, scope);

export function hasOnlyKnownWildcards(evaluator: Evaluation, start: CompilationUnit, startScope: number): boolean {
  const seen = new Set<object>();
  const waiting: [unit: CompilationUnit | undefined, depth: number, scope?: number][] = [[start, 0, startScope]];
  for (const [unit, depth, scope = unit?.facts.exports ?? 0] of waiting) {
    if (!unit || unit.facts.problems.length > 0 || depth >= WILDCARD_DEPTH.most || seen.size > WILDCARDS.most)
      return false;
    const { wildcards = [] } = unit.facts.scopes[scope] ?? {};
    if (seen.has(wildcards)) continue;
    seen.add(wildcards);
    // A wildcard may name a member of its own scope, and a missing one leads back here.
    const sources = wildcards.flatMap((wildcard) =>
      evaluator.guarded(wildcard, () => evaluator.evaluate(unit, wildcard.of)),
    );
    for (const { value } of sources) {
      if (value.is === "object") waiting.push([value.unit, depth + 1, value.scope]);
      else if (value.is !== "module") return false;
      else for (const path of value.module.files) waiting.push([value.family.units.get(path), depth + 1]);
    }
  }
  return true;
}

export const lookUp = (evaluator: Evaluation, unit: CompilationUnit, expr: NameExpr, space: Space): ResolvedValue[] =>
  pastOpenedClasses(evaluator, unit, expr, space, nearest(evaluator, unit, expr, space));

/** Looks a name up through the enclosing scopes, then the file's package, then the language's globals. */
function nearest(evaluator: Evaluation, unit: CompilationUnit, expr: NameExpr, space: Space): ResolvedValue[] {
  const { name, scope: start, at } = expr;
  let deferred = at === undefined;
  const withWildcards = [0];
  /** A method that no scope has may be one of an outside base, or of an outside class that is opened. */
  let outside: ResolvedValue[] | undefined;
  /** Or one that only the subclasses have, as a mixin may expect. */
  let supplied: ResolvedValue[] | undefined;
  for (let index: number | undefined = start; index !== undefined; ) {
    const scope: CompilationUnit["facts"]["scopes"][number] | undefined = unit.facts.scopes[index];
    if (!scope) break;
    const all = scopeTable(unit, index).get(name) ?? [];
    if (all.length > 0 || scope.wildcards) {
      if (scope.wildcards && index > 0) withWildcards.push(index);
      const local = scope.kind === "function";
      // A closure may run at any point of the function around it.
      let chosen = deferred
        ? local
          ? all
          : evaluator.slotsIn(unit, index, name)
        : slotsAt({ evaluator, name }, unit, index, at ?? 0);
      if (chosen.length === 0 && local) chosen = all;
      chosen = inSpace(chosen, space);
      if (chosen.length > 0 && index === unit.facts.exports && (unit.packageFiles || unit.context.hasDeclarers))
        chosen = [...chosen, ...sharedSlots(evaluator, unit, name)];
      if (chosen.length > 0) return resolveInScope(evaluator, chosen, all, space);
    }
    for (const { value, rule } of opened(evaluator, unit, scope)) {
      const isClass = value.is === "instance" || value.is === "class";
      if (isClass && scope.ownOnly) {
        const own = memberTable(value.decl, "statics").get(name);
        if (own) return resolveSlots(evaluator, own, space);
        continue;
      }
      const found =
        isClass && !evaluator.hasMember(value, name, space) && !name.endsWith("()")
          ? UNKNOWN
          : viaRule(evaluator.member(value, name, space), rule);
      if (
        isClass
          ? evaluator.hasMember(value, name, space)
          : found.some((each) => each.mention || each.value.is === "module" || each.value.is === "class")
      )
        return found;
      if (!outside && /^(external|container-method)$/.test(found[0]?.value.is ?? "") && name.endsWith("()"))
        outside = found;
      if (isClass && found.some((each) => each.mention)) supplied ??= found;
    }
    if (scope.kind === "function") deferred = true;
    index = scope.parent;
  }
  if (unit.rules.linkage) return globalName(evaluator, unit, expr, space);
  const shared = inSpace(sharedSlots(evaluator, unit, name), space);
  if (shared.length > 0) return resolveSlots(evaluator, shared, space);
  if (unit.rules.isGlobal(name)) return resolvedTo({ is: "external", path: name });
  if (outside) return outside;
  if (supplied) return supplied;
  const { family } = unit;
  const everywhere = slotsAcross(family, family.names.ambientIn(family.id, name), name, () => 0);
  const ambient = inSpace(everywhere, space).filter((slot) => unit.test || !slot.unit.test);
  if (ambient.length > 0 && ambient.length <= MOST_AMBIENT)
    return viaRule(resolveSlots(evaluator, ambient, space), "name-only");
  const absent = withWildcards.every((scope) => isFullyKnown(evaluator, unit, scope)) ? {} : undefined;
  return resolvedTo({ is: "unknown", why: "unbound", absent });
}
