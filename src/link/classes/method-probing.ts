import type { Passing } from "../../languages/contract/facts.ts";
import { groupBy, unique } from "../../model/collections.ts";
import { folderOf } from "../../model/paths.ts";
import type { EdgeRule } from "../../model/rules.ts";
import { inSpace, resolveSlots } from "../evaluation/bindings.ts";
import type { Evaluation, MemberExpr, Space } from "../evaluation/evaluation.ts";
import { genericsOf } from "../evaluation/generics.ts";
import {
  anyOf,
  type ClassValue,
  MISSING,
  onEach,
  type ResolvedValue,
  resolvedTo,
  type Value,
  viaRule,
} from "../evaluation/values.ts";
import { traitVisibility } from "../lookup/traits-in-scope.ts";
import { type CompilationUnit, declOf, type Slot } from "../program/unit.ts";
import { holdersOf, ownSlots } from "./holders.ts";

// Method probing, as rustc calls it. In Rust and Go, which member an expression reaches also depends on where it
// stands: on the traits in scope, on how the receiver is held, and on the builds that the file is part of.

interface MemberAccess {
  evaluator: Evaluation;
  unit: CompilationUnit;
  expr: MemberExpr;
}

interface MethodCandidate {
  slot: Slot;
  /** How it takes the value, where it is called on one. */
  passing?: Passing;
  /** Its trait may be out of scope, or be implemented only for other types. */
  isUnproven: boolean;
  /** It may be passed over: it is unproven or private, or only some builds or type arguments have it. */
  isDoubtful: boolean;
}

/** For each way of holding a value, the ways of passing it in the order in which they are tried. */
const ORDERS: Record<Exclude<Passing, "indirect">, Passing[]> = {
  value: ["value", "shared", "mutable"],
  shared: ["shared", "value", "mutable"],
  mutable: ["mutable", "value", "shared"],
};

const MOST_OUTSIDE_MEMBERS = 3;

const OUT_OF_SCOPE = resolvedTo({ is: "unknown", why: "unbound" });

function traitsOf(evaluator: Evaluation, { implementation }: Slot): ResolvedValue[] {
  const trait = implementation?.block.trait;
  return trait ? evaluator.evaluate(implementation.unit, trait) : [];
}

function moduleAround({ facts: { scopes } }: CompilationUnit, start: number | undefined): number | undefined {
  let scope = start;
  while (scope !== undefined && scopes[scope]?.kind !== "module") scope = scopes[scope]?.parent;
  return scope;
}

/** Empty for a member of a trait that is not in scope. */
function candidateFor({ evaluator, unit, expr }: MemberAccess, slot: Slot): MethodCandidate[] {
  const { binding, implementation } = slot;
  const declaration = declOf(slot)?.declaration;
  const { scope } = expr;
  const presence =
    implementation && scope !== undefined ? traitVisibility(evaluator, unit, scope, traitsOf(evaluator, slot)) : "yes";
  if (presence === "no") return [];
  const mayBeHidden =
    binding.private &&
    (slot.unit.path !== unit.path || moduleAround(unit, declaration?.scope) !== moduleAround(unit, scope));
  const { borrowed, blanket } = implementation?.block ?? {};
  const passing =
    borrowed && binding.receiver ? (binding.receiver === "value" ? borrowed : "indirect") : binding.receiver;
  const isUnproven = presence === "maybe" || blanket !== undefined;
  return [{ slot, passing, isUnproven, isDoubtful: isUnproven || Boolean(mayBeHidden || binding.until !== undefined) }];
}

/** What blocks for any type, or for a smart pointer that the value may be held in, offer besides the type's own. */
function offeredFromOutside(access: MemberAccess, own: Slot[], mayBeWrapped: boolean): MethodCandidate[] {
  const { evaluator, unit, expr } = access;
  const traitOf = (slot: Slot): unknown => traitsOf(evaluator, slot)[0]?.mention?.named?.address;
  return unit.family.outsideMembers(expr.name).flatMap(({ slot, type }) => {
    const isWrapper = type !== undefined && unit.rules.builtinTypes.get(type) === "first";
    const { blanket } = slot.implementation?.block ?? {};
    // For a type that implements the trait itself, such a block can only pass the call on.
    if (blanket === "forwarding" || (blanket && own.some((each) => traitOf(each) === traitOf(slot)))) return [];
    if (!isWrapper) return blanket ? candidateFor(access, slot) : [];
    return mayBeWrapped
      ? candidateFor(access, slot).map((each) => ({ ...each, passing: "indirect", isUnproven: true, isDoubtful: true }))
      : [];
  });
}

/**
 * The candidates that are tried, up to the first that is sure to be taken. At each step a type's own come before a
 * trait's.
 */
function triedIn(order: (Passing | undefined)[], candidates: MethodCandidate[]): MethodCandidate[] {
  const turns = groupBy(candidates, ({ passing, slot }) => 2 * order.indexOf(passing) + (slot.implementation ? 1 : 0));
  const tried: MethodCandidate[] = [];
  for (const [turn, alike] of [...turns].sort(([a], [b]) => a - b)) {
    tried.push(...alike);
    if (turn >= 0 && alike.some(({ isDoubtful }) => !isDoubtful)) break;
  }
  return tried;
}

function chosenAmong(candidates: MethodCandidate[], { is }: ClassValue, held: Passing | undefined): MethodCandidate[] {
  if (is === "class")
    return triedIn(
      [undefined],
      candidates.map((each) => ({ ...each, passing: undefined })),
    );
  const methods = candidates.filter(({ passing }) => passing);
  const orders = held && held !== "indirect" ? [ORDERS[held]] : Object.values(ORDERS);
  return unique(orders.flatMap((order) => triedIn(order, methods)));
}

function ruleFor({ unit, expr }: MemberAccess, { is, exactness }: ClassValue, held: Passing | undefined): EdgeRule {
  if (is === "instance" && !held && unit.rules.wrapperMembers?.has(expr.name)) return "declared-type";
  return exactness !== "exact" ? "final-member" : is === "class" ? "static-member" : "constructed-receiver";
}

/** Tries a type, and then the one that it dereferences to. Undefined where the ordinary lookup gives the same. */
function probe(
  access: MemberAccess,
  receiver: ClassValue,
  held: Passing | undefined,
  isDelegate: boolean,
): ResolvedValue[] | undefined {
  const { evaluator, unit, expr } = access;
  const { decl } = receiver;
  const slots = inSpace(ownSlots(decl, expr.name, true), "value");
  const delegates = receiver.is === "instance" ? ownSlots(decl, unit.rules.delegateMember ?? "", true) : [];
  const offered = offeredFromOutside(access, slots, receiver.is === "instance" && !held);
  if (offered.length + delegates.length === 0 && !slots.some((slot) => slot.implementation)) return undefined;

  const chosen = chosenAmong([...slots.flatMap((slot) => candidateFor(access, slot)), ...offered], receiver, held);
  const generics = genericsOf(evaluator, receiver, decl);
  const found = chosen.map(({ slot }) => resolveSlots(evaluator, [slot], "value", generics));
  if (delegates.length > 0 && chosen.every(({ isDoubtful }) => isDoubtful)) {
    const behind = evaluator.guarded(decl, () =>
      onEach(resolveSlots(evaluator, delegates, "value"), (target) => memberFor(access, target, "value", true)),
    );
    if (chosen.length === 0) return behind;
    // An outside type may lack the member, which cannot be seen.
    found.push(behind.filter(({ mention }) => mention));
  }
  if (chosen.length === 0) return slots.length > 0 ? OUT_OF_SCOPE : undefined;
  // The type that delegates may have derived an outside trait, and so come first.
  const isUnproven = (each: MethodCandidate): boolean =>
    each.isUnproven || (isDelegate && traitsOf(evaluator, each.slot).some(({ value }) => value.is === "external"));
  return viaRule(anyOf(found), chosen.some(isUnproven) ? "unproven-trait" : ruleFor(access, receiver, held));
}

/** The project's members that an outside value has through a trait, or may have where its type is not known. */
function outsideMembers(
  access: MemberAccess,
  value: Extract<Value, { is: "external" | "container" }>,
): ResolvedValue[] | undefined {
  const { family } = access.unit;
  const { name } = access.expr;
  const offered = family.outsideMembers(name).filter(({ slot }) => candidateFor(access, slot).length > 0);
  if (offered.length === 0) return undefined;
  const own = value.is === "external" ? value.path.replace(/\(\)$/, "") : undefined;
  const exact = offered.filter(({ type }) => type && type === own);
  const isKnown = value.is === "external" && value.package !== undefined && (value.typed || !value.path.includes("()"));
  const guessed = family.rules.commonMembers.has(name) ? [] : offered.filter(({ type }) => !isKnown || !type);
  const slots = (exact.length > 0 ? exact : guessed).map(({ slot }) => slot);
  if (slots.length === 0) return undefined;
  if (slots.length > MOST_OUTSIDE_MEMBERS) return MISSING;
  // The outside type may have a member of its own by that name, which would come first.
  return viaRule(resolveSlots(access.evaluator, slots, "value"), exact.length > 0 ? "declared-type" : "name-only");
}

/**
 * Whether a value that seems to be built in may be the project's after all: no visible file declares its type, or it
 * comes from a generic built-in such as `parse`. A tracer may know where such a name is from.
 */
function mayBeOwn({ unit: { family, rules }, expr: { name } }: MemberAccess, value: Value): boolean {
  if (!rules.listsBuiltins || value.is !== "external" || value.package || !value.path.endsWith("()")) return false;
  if (value.typed) return !value.trace && /^\w+\(\)$/.test(value.path) && !rules.isGlobal(value.path.slice(0, -2));
  return !value.trace?.unboundIn && !rules.commonMembers.has(name) && family.names.count(family.id, name) > 0;
}

/** Where only some builds give a type a method, the others reach the one that it inherits. */
function inEveryBuild(
  { evaluator, unit, expr: { name } }: MemberAccess,
  receiver: ClassValue,
): ResolvedValue[] | undefined {
  if (!receiver.decl.declaration.bases || unit.context.isConditional) return undefined;
  const [nearest, next] = holdersOf(evaluator.hierarchy.order(receiver.decl), name, false);
  const [only, ...twins] = nearest?.slots ?? [];
  if (!next || !only?.unit.context.isConditional || twins.length > 0 || only.unit === nearest?.decl.unit)
    return undefined;
  const inherited: ClassValue = { is: "instance", decl: next.decl, exactness: "declared" };
  return anyOf([evaluator.member(receiver, name, "value"), evaluator.member(inherited, name, "value")]);
}

/** A name that is not exported is another name in each package, so embedded types of other packages lack it. */
function inOwnPackage(
  { evaluator, unit, expr: { name } }: MemberAccess,
  { decl }: ClassValue,
): ResolvedValue[] | undefined {
  if (!decl.declaration.bases || unit.rules.wildcardTakes(name)) return undefined;
  const holders = holdersOf(evaluator.hierarchy.order(decl), name, false);
  const own = holders.find((each) => folderOf(each.decl.unit.path) === folderOf(unit.path));
  if (!own || (own === holders[0] && !own.shadowed)) return undefined;
  return evaluator.member({ is: "instance", decl: own.decl, exactness: "declared" }, name, "value");
}

function decidedByAccess(access: MemberAccess, value: Value, isDelegate: boolean): ResolvedValue[] | undefined {
  const { evaluator, unit, expr } = access;
  if (value.is === "external" || value.is === "container")
    return outsideMembers(access, value) ?? (mayBeOwn(access, value) ? MISSING : undefined);
  if (value.is !== "instance" && value.is !== "class") return undefined;
  if (expr.scope !== undefined && value.decl.declaration.kind !== "interface")
    return probe(access, value, isDelegate ? "value" : expr.held, isDelegate);
  if (!unit.rules.embedsTypes) return undefined;
  const instance: ClassValue = value.is === "class" ? { ...value, is: "instance", exactness: "declared" } : value;
  return (
    inEveryBuild(access, instance) ?? inOwnPackage(access, instance) ?? evaluator.member(instance, expr.name, "value")
  );
}

const memberFor = (access: MemberAccess, value: Value, space: Space, isDelegate = false): ResolvedValue[] =>
  (space === "value" ? decidedByAccess(access, value, isDelegate) : undefined) ??
  access.evaluator.member(value, access.expr.name, space);

/** The member that an expression names on one of the values of its receiver. */
export const memberAt = (
  evaluator: Evaluation,
  unit: CompilationUnit,
  expr: MemberAccess["expr"],
  value: Value,
  space: Space,
): ResolvedValue[] => memberFor({ evaluator, unit, expr }, value, space);
