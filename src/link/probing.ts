import type { Expr, Passing } from "../languages/contract/facts.ts";
import { groupBy, unique } from "../model/collections.ts";
import { folderOf } from "../model/paths.ts";
import type { Rule } from "../model/rules.ts";
import { answersOf, inSpace } from "./bindings.ts";
import type { Evaluation, Space } from "./evaluation.ts";
import { genericsOf } from "./generics.ts";
import { holdersOf, ownSlots } from "./holders.ts";
import { entityOf, type Slot, type Unit } from "./program.ts";
import { presenceOf } from "./traits-in-scope.ts";
import { type Answer, answer, anyOf, type ClassValue, MISSING, onEach, through, type Value } from "./values.ts";

// In some languages the place of a call has a say in which member it reaches: by the traits that are in scope there, by
// how the receiver is held, and by the builds that it is part of.

interface Site {
  linker: Evaluation;
  unit: Unit;
  expr: Extract<Expr, { is: "member" }>;
}

interface Candidate {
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

const OUT_OF_SCOPE = answer({ is: "unknown", why: "unbound" });

function traitsOf(linker: Evaluation, { implementation }: Slot): Answer[] {
  const trait = implementation?.block.trait;
  return trait ? linker.evaluate(implementation.unit, trait) : [];
}

function moduleAround({ facts: { scopes } }: Unit, start: number | undefined): number | undefined {
  let scope = start;
  while (scope !== undefined && scopes[scope]?.kind !== "module") scope = scopes[scope]?.parent;
  return scope;
}

/** Nothing for a member of a trait that is not in scope. */
function candidateFor({ linker, unit, expr }: Site, slot: Slot): Candidate[] {
  const { binding, implementation } = slot;
  const declaration = entityOf(slot)?.declaration;
  const { scope } = expr;
  const presence =
    implementation && scope !== undefined ? presenceOf(linker, unit, scope, traitsOf(linker, slot)) : "yes";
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
function offeredFromOutside(site: Site, own: Slot[], mayBeWrapped: boolean): Candidate[] {
  const { linker, unit, expr } = site;
  const traitOf = (slot: Slot): unknown => traitsOf(linker, slot)[0]?.mention?.named?.address;
  return unit.family.outsideMembers(expr.name).flatMap(({ slot, type }) => {
    const isWrapper = type !== undefined && unit.rules.builtinTypes.get(type) === "first";
    const { blanket } = slot.implementation?.block ?? {};
    // For a type that implements the trait itself, such a block can only pass the call on.
    if (blanket === "forwarding" || (blanket && own.some((each) => traitOf(each) === traitOf(slot)))) return [];
    if (!isWrapper) return blanket ? candidateFor(site, slot) : [];
    return mayBeWrapped
      ? candidateFor(site, slot).map((each) => ({ ...each, passing: "indirect", isUnproven: true, isDoubtful: true }))
      : [];
  });
}

/** Those that are tried, up to the first that is sure to be taken. At each turn a type's own come before a trait's. */
function triedIn(order: (Passing | undefined)[], candidates: Candidate[]): Candidate[] {
  const turns = groupBy(candidates, ({ passing, slot }) => 2 * order.indexOf(passing) + (slot.implementation ? 1 : 0));
  const tried: Candidate[] = [];
  for (const [turn, alike] of [...turns].sort(([a], [b]) => a - b)) {
    tried.push(...alike);
    if (turn >= 0 && alike.some(({ isDoubtful }) => !isDoubtful)) break;
  }
  return tried;
}

function chosenAmong(candidates: Candidate[], { is }: ClassValue, held: Passing | undefined): Candidate[] {
  if (is === "class")
    return triedIn(
      [undefined],
      candidates.map((each) => ({ ...each, passing: undefined })),
    );
  const methods = candidates.filter(({ passing }) => passing);
  const orders = held && held !== "indirect" ? [ORDERS[held]] : Object.values(ORDERS);
  return unique(orders.flatMap((order) => triedIn(order, methods)));
}

function ruleFor({ unit, expr }: Site, { is, knowledge }: ClassValue, held: Passing | undefined): Rule {
  if (is === "instance" && !held && unit.rules.wrapperMembers?.has(expr.name)) return "declared-type";
  return knowledge !== "exact" ? "final-member" : is === "class" ? "static-member" : "constructed-receiver";
}

/** Tries a type, and then the one that it delegates to. Nothing where the ordinary lookup gives the same. */
function probe(site: Site, receiver: ClassValue, held: Passing | undefined, isDelegate: boolean): Answer[] | undefined {
  const { linker, unit, expr } = site;
  const { entity } = receiver;
  const slots = inSpace(ownSlots(entity, expr.name, true), "value");
  const delegates = receiver.is === "instance" ? ownSlots(entity, unit.rules.delegateMember ?? "", true) : [];
  const offered = offeredFromOutside(site, slots, receiver.is === "instance" && !held);
  if (offered.length + delegates.length === 0 && !slots.some((slot) => slot.implementation)) return undefined;

  const chosen = chosenAmong([...slots.flatMap((slot) => candidateFor(site, slot)), ...offered], receiver, held);
  const generics = genericsOf(linker, receiver, entity);
  const found = chosen.map(({ slot }) => answersOf(linker, [slot], "value", generics));
  if (delegates.length > 0 && chosen.every(({ isDoubtful }) => isDoubtful)) {
    const behind = linker.guarded(entity, () =>
      onEach(answersOf(linker, delegates, "value"), (target) => memberFor(site, target, "value", true)),
    );
    if (chosen.length === 0) return behind;
    // An outside type may lack the member, which cannot be seen.
    found.push(behind.filter(({ mention }) => mention));
  }
  if (chosen.length === 0) return slots.length > 0 ? OUT_OF_SCOPE : undefined;
  // The type that delegates may have derived an outside trait, and so come first.
  const isUnproven = (each: Candidate): boolean =>
    each.isUnproven || (isDelegate && traitsOf(linker, each.slot).some(({ value }) => value.is === "external"));
  return through(anyOf(found), chosen.some(isUnproven) ? "unproven-trait" : ruleFor(site, receiver, held));
}

/** The project's members that an outside value has through a trait, or may have where its type is not known. */
function outsideMembers(site: Site, value: Extract<Value, { is: "external" | "container" }>): Answer[] | undefined {
  const { family } = site.unit;
  const { name } = site.expr;
  const offered = family.outsideMembers(name).filter(({ slot }) => candidateFor(site, slot).length > 0);
  if (offered.length === 0) return undefined;
  const own = value.is === "external" ? value.path.replace(/\(\)$/, "") : undefined;
  const exact = offered.filter(({ type }) => type && type === own);
  const isKnown = value.is === "external" && value.package !== undefined && (value.typed || !value.path.includes("()"));
  const guessed = family.rules.commonMembers.has(name) ? [] : offered.filter(({ type }) => !isKnown || !type);
  const slots = (exact.length > 0 ? exact : guessed).map(({ slot }) => slot);
  if (slots.length === 0) return undefined;
  if (slots.length > MOST_OUTSIDE_MEMBERS) return MISSING;
  // The outside type may have a member of its own by that name, which would come first.
  return through(answersOf(site.linker, slots, "value"), exact.length > 0 ? "declared-type" : "name-only");
}

/**
 * Whether what passes for a built-in value may be the project's after all: its type is one that nothing in sight
 * declares, or it comes from a generic built-in such as `parse`. A tracer may know where such a name is from.
 */
function mayBeOwn({ unit: { family, rules }, expr: { name } }: Site, value: Value): boolean {
  if (!rules.listsBuiltins || value.is !== "external" || value.package || !value.path.endsWith("()")) return false;
  if (value.typed) return !value.trace && /^\w+\(\)$/.test(value.path) && !rules.isGlobal(value.path.slice(0, -2));
  return !value.trace?.unboundIn && !rules.commonMembers.has(name) && family.names.count(family.id, name) > 0;
}

/** Where only some builds give a type a method, the others reach the one that it inherits. */
function inEveryBuild({ linker, unit, expr: { name } }: Site, receiver: ClassValue): Answer[] | undefined {
  if (!receiver.entity.declaration.bases || unit.placement.isConditional) return undefined;
  const [nearest, next] = holdersOf(linker.hierarchy.order(receiver.entity), name, false);
  const [only, ...twins] = nearest?.slots ?? [];
  if (!next || !only?.unit.placement.isConditional || twins.length > 0 || only.unit === nearest?.entity.unit)
    return undefined;
  const inherited: ClassValue = { is: "instance", entity: next.entity, knowledge: "declared" };
  return anyOf([linker.member(receiver, name, "value"), linker.member(inherited, name, "value")]);
}

/** A name that is not exported is another name in each package, so embedded types of other packages lack it. */
function inOwnPackage({ linker, unit, expr: { name } }: Site, { entity }: ClassValue): Answer[] | undefined {
  if (!entity.declaration.bases || unit.rules.wildcardTakes(name)) return undefined;
  const holders = holdersOf(linker.hierarchy.order(entity), name, false);
  const own = holders.find((each) => folderOf(each.entity.unit.path) === folderOf(unit.path));
  if (!own || (own === holders[0] && !own.shadowed)) return undefined;
  return linker.member({ is: "instance", entity: own.entity, knowledge: "declared" }, name, "value");
}

function decidedBySite(site: Site, value: Value, isDelegate: boolean): Answer[] | undefined {
  const { linker, unit, expr } = site;
  if (value.is === "external" || value.is === "container")
    return outsideMembers(site, value) ?? (mayBeOwn(site, value) ? MISSING : undefined);
  if (value.is !== "instance" && value.is !== "class") return undefined;
  if (expr.scope !== undefined && value.entity.declaration.kind !== "interface")
    return probe(site, value, isDelegate ? "value" : expr.held, isDelegate);
  if (!unit.rules.embedsTypes) return undefined;
  const instance: ClassValue = value.is === "class" ? { ...value, is: "instance", knowledge: "declared" } : value;
  return inEveryBuild(site, instance) ?? inOwnPackage(site, instance) ?? linker.member(instance, expr.name, "value");
}

const memberFor = (site: Site, value: Value, space: Space, isDelegate = false): Answer[] =>
  (space === "value" ? decidedBySite(site, value, isDelegate) : undefined) ??
  site.linker.member(value, site.expr.name, space);

/** The member that an expression names on one of the values of its receiver. */
export const memberAt = (linker: Evaluation, unit: Unit, expr: Site["expr"], value: Value, space: Space): Answer[] =>
  memberFor({ linker, unit, expr }, value, space);
