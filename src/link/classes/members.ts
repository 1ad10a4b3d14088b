import { unique } from "../../model/collections.ts";
import type { EdgeRule } from "../../model/rules.ts";
import { inSpace, resolveSlots } from "../evaluation/bindings.ts";
import { itemOf } from "../evaluation/containers.ts";
import type { Evaluation, Space } from "../evaluation/evaluation.ts";
import { genericsOf } from "../evaluation/generics.ts";
import { returnedBy } from "../evaluation/signatures.ts";
import {
  ABSENT_MEMBER,
  anyOf,
  type ClassValue,
  type ContainerValue,
  type ExternalValue,
  isCertain,
  isUnknown,
  LONGEST_PATH,
  MISSING,
  onEach,
  type ResolvedValue,
  resolvedTo,
  stepFromOutside,
  type Value,
  viaRule,
} from "../evaluation/values.ts";
import { namespaceMember } from "../lookup/globals.ts";
import { moduleMember } from "../lookup/modules.ts";
import { isFullyKnown } from "../lookup/scopes.ts";
import { type Decl, declOf, isFunction, type Slot } from "../program/unit.ts";
import { isPrivate } from "./access.ts";
import { isSealed, takesPlaceOf, visibleHolders } from "./hiding.ts";
import { type Ancestor, type ForeignBase, isDecl } from "./hierarchy.ts";
import { holdersInSubclasses, holdersOf, type MemberHolder, MOST_SUBCLASS_HOLDERS, ownSlots } from "./holders.ts";
import { rivalOrders } from "./mixins.ts";

const isCode = (slot: Slot): boolean => {
  const decl = declOf(slot);
  return decl !== undefined && (isFunction(decl) || decl.declaration.kind === "property");
};

function ruleFor(evaluator: Evaluation, receiver: ClassValue, holder: MemberHolder, name: string): EdgeRule {
  const onClass = receiver.is === "class";
  if (holder.shadowed) return "declared-type";
  if (!onClass && holder.decl.unit.rules.wrapperMembers?.has(name)) return "declared-type";
  if (receiver.exactness === "exact") return onClass ? "static-member" : "constructed-receiver";
  const sealed = receiver.decl.declaration.sealed || holder.slots.every((slot) => isSealed(evaluator, declOf(slot)));
  if (receiver.exactness === "declared") return sealed ? "final-member" : "declared-type";
  const overridden =
    !sealed &&
    holdersInSubclasses(evaluator, receiver.decl, name, onClass, holder.slots.map(declOf)[0]).some(
      (each) => each !== holder.decl,
    );
  const replaced = (extender: Decl): boolean =>
    holdersOf(evaluator.hierarchy.orderOn(extender, true), name, true)
      .slice(0, 1)
      .some(({ slots }) => slots[0] !== holder.slots[0]);
  return overridden || (!onClass && evaluator.hierarchy.extendedBy(receiver.decl).some(replaced))
    ? "overridden-self"
    : "self";
}

function throughDescriptors(evaluator: Evaluation, holder: Decl, resolved: ResolvedValue[]): ResolvedValue[] {
  const { descriptorMember } = holder.unit.rules;
  if (!descriptorMember) return resolved;
  return resolved.flatMap((each) => {
    const { value } = each;
    if (
      value.is !== "instance" ||
      holdersOf(evaluator.hierarchy.order(value.decl), descriptorMember, false).length === 0
    )
      return each;
    const read = onEach(evaluator.member(value, descriptorMember, "value"), (getter) =>
      getter.is === "function" ? returnedBy(evaluator, getter.decl, getter.generics) : MISSING,
    );
    return viaRule(read, "declared-type");
  });
}

/** A declaration, or another name for a member, as apart from a field that is assigned. */
const isFixed = (slot: Slot): boolean =>
  declOf(slot) !== undefined || (slot.binding.alias === true && slot.binding.value?.is === "member");

function heldIn(
  evaluator: Evaluation,
  receiver: ClassValue,
  holders: MemberHolder[],
  name: string,
  space: Space,
): ResolvedValue[] {
  let first: ResolvedValue[] | undefined;
  for (const { decl, slots } of holders) {
    let resolved = resolveSlots(evaluator, inSpace(slots, space), space, genericsOf(evaluator, receiver, decl));
    if (slots.some(isCode)) return first ? [...first, ...viaRule(resolved, "several-bindings")] : resolved;
    resolved = throughDescriptors(evaluator, decl, resolved);
    const assignedElsewhere = holders.length > 1 || evaluator.isWrittenFromOutside(decl.unit, name);
    if (assignedElsewhere && !slots.some(isFixed)) resolved = viaRule(resolved, "declared-type");
    // A field that a subclass only assigns to keeps the type that its base gave it.
    if (!isUnknown(resolved) || resolved.some((each) => each.mention)) return resolved;
    first ??= resolved;
  }
  return first ?? MISSING;
}

/** Where methods and fields may share a name, a method is bound with `()` after its own. */
const plainName = (name: string): string => (name.length > 2 && name.endsWith("()") ? name.slice(0, -2) : name);

const externalMember = (value: ExternalValue, name: string): ResolvedValue[] =>
  resolvedTo(
    value.path.length > LONGEST_PATH ? value : { ...value, path: `${value.path}.${plainName(name)}`, typed: false },
  );

/** The built-in container with type arguments that a class extends, as `Elements` may `List<Element>`. */
export function containerBehind(order: Ancestor[]): ContainerValue | undefined {
  const values = order.flatMap((each) => (isDecl(each) ? [] : (each.instances?.() ?? []))).map(({ value }) => value);
  return values.find((value): value is ContainerValue => value.is === "container" && value.parts.length > 0);
}

function foreignMember(order: Ancestor[], name: string): ResolvedValue[] {
  const foreign = order.filter((each): each is ForeignBase => !isDecl(each));
  const container = containerBehind(order);
  if (container) return resolvedTo({ is: "container-method", of: container, name: plainName(name) });
  const [external] = foreign.map((each) => each.external);
  return external && foreign.every((each) => each.external) ? externalMember(external, name) : MISSING;
}

const isOverloadable = (slot: Slot): boolean => declOf(slot)?.declaration.parameterKey !== undefined;

/** Every overload that a class has or inherits, less those that are overridden. The call chooses among them. */
function overloadsIn(
  evaluator: Evaluation,
  receiver: ClassValue,
  order: Ancestor[],
  holders: MemberHolder[],
  name: string,
  ruleOf: (holder: MemberHolder) => EdgeRule,
): ResolvedValue[] {
  const nearer: Decl[] = [];
  const resolved = holders.flatMap((holder) => {
    const visible = holder.slots.filter(
      (slot) => !nearer.some((each) => takesPlaceOf(evaluator, each, declOf(slot) ?? each)),
    );
    nearer.push(...holder.slots.flatMap((slot) => (isPrivate(slot) ? [] : (declOf(slot) ?? []))));
    const generics = genericsOf(evaluator, receiver, holder.decl);
    return visible.flatMap((slot) =>
      viaRule(evaluator.held(slot, "value", generics), ruleOf({ ...holder, slots: [slot] })),
    );
  });
  const outside = foreignMember(order, name);
  return outside === MISSING ? resolved : [...resolved, ...outside];
}

/** Whether a class can have no members but those that its source declares. */
function isClosed(evaluator: Evaluation, { decl }: ClassValue, name: string): boolean {
  const order = evaluator.hierarchy.order(decl);
  const isAsWritten = ({ declaration }: Decl): boolean =>
    !declaration.decorators || (declaration.traits?.includes("closed") ?? false);
  const isFullyRead = order.every((each) => isDecl(each) && isAsWritten(each) && each.unit.facts.problems.length === 0);
  return (
    isFullyRead &&
    !decl.unit.rules.openTypes &&
    holdersOf(order, decl.unit.rules.catchAllMember ?? "", false).length === 0 &&
    !evaluator.isWrittenFromOutside(decl.unit, name)
  );
}

/** The class as a callee. Code of the class itself may be making a subclass. */
function constructing(evaluator: Evaluation, receiver: ClassValue): ResolvedValue[] {
  const { decl, exactness } = receiver;
  if (decl.declaration.kind !== "class") return MISSING;
  const sure = exactness === "exact" || (exactness === "self" && evaluator.hierarchy.descendants(decl).length === 0);
  return [{ value: receiver, rule: "scope", mention: { callee: decl, rule: sure ? "scope" : "overridden-self" } }];
}

/** Where the superclass is chosen as the program loads, the member as each possible superclass has it. */
function inRivals(
  evaluator: Evaluation,
  receiver: ClassValue,
  order: Ancestor[],
  name: string,
  space: Space,
  passed?: Decl,
): ResolvedValue[] {
  if (receiver.decl.unit.rules.memberOrder !== "mixins") return [];
  const onClass = receiver.is === "class";
  const has = (each: Decl): boolean => each !== passed && ownSlots(each, name, onClass).length > 0;
  const versions = rivalOrders(evaluator.hierarchy, order, onClass, has).flatMap(
    (rival) => rival.filter(isDecl).find(has) ?? [],
  );
  if (new Set(versions).size > MOST_SUBCLASS_HOLDERS) return MISSING;
  const found = versions.map((each) => heldIn(evaluator, receiver, holdersOf([each], name, onClass), name, space));
  return viaRule(anyOf(found), "several-bindings");
}

/** A type from outside that the project only adds to is made by its own constructor, unless the project replaces that. */
function isMadeOutside(evaluator: Evaluation, { decl }: ClassValue): boolean {
  const isReopened = evaluator.hierarchy.bases(decl).some(({ base }) => base.reopened);
  return isReopened && decl.unit.rules.constructorNames.every((name) => ownSlots(decl, name, false).length === 0);
}

function classMember(evaluator: Evaluation, receiver: ClassValue, name: string, space: Space): ResolvedValue[] {
  const onClass = receiver.is === "class";
  const order = evaluator.hierarchy.orderOn(receiver.decl, onClass);
  const holders = visibleHolders(evaluator, receiver.decl, holdersOf(order, name, onClass));
  const [nearest] = holders;
  if (nearest?.slots.some(isOverloadable)) {
    return overloadsIn(evaluator, receiver, order, holders, name, (holder) =>
      ruleFor(evaluator, receiver, holder, name),
    );
  }
  const chosen = nearest?.shadowed ? inRivals(evaluator, receiver, order, name, space) : [];
  if (chosen.length > 0) return chosen;
  if (nearest)
    return viaRule(heldIn(evaluator, receiver, holders, name, space), ruleFor(evaluator, receiver, nearest, name));

  if (onClass && name === receiver.decl.unit.rules.constructingMember && !isMadeOutside(evaluator, receiver))
    return constructing(evaluator, receiver);
  const { delegateMember } = receiver.decl.unit.rules;
  const [delegate] = delegateMember && !onClass ? holdersOf(order, delegateMember, false) : [];
  if (delegate) {
    return evaluator.guarded(receiver.decl, () =>
      onEach(resolveSlots(evaluator, delegate.slots, "value"), (target) => evaluator.member(target, name, space)),
    );
  }

  const foreign = foreignMember(order, name);
  if (foreign !== MISSING) return foreign;

  // The class is known exactly, so a method of the same name elsewhere cannot be meant.
  if (receiver.exactness === "exact")
    return isClosed(evaluator, receiver, name) ? resolvedTo({ is: "unknown", absent: {} }) : MISSING;
  // A mixin or an abstract base may use what only its subclasses have.
  const suppliers = holdersInSubclasses(evaluator, receiver.decl, name, onClass);
  if (suppliers.length === 0) return isClosed(evaluator, receiver, name) ? ABSENT_MEMBER : MISSING;
  if (suppliers.length > MOST_SUBCLASS_HOLDERS) return MISSING;
  const supplied = suppliers.map((decl) => heldIn(evaluator, receiver, holdersOf([decl], name, onClass), name, space));
  return viaRule(anyOf(supplied), receiver.exactness === "self" ? "overridden-self" : "declared-type");
}

/** A mixin's `super` goes on along the order of whichever class has mixed it in. */
function behindMixin(evaluator: Evaluation, receiver: ClassValue, name: string, space: Space): ResolvedValue[] {
  const [{ hierarchy }, { decl }] = [evaluator, receiver];
  if (decl.declaration.kind !== "namespace") return MISSING;
  const next = hierarchy.remembered(decl, `super ${name}`, () =>
    unique(
      hierarchy.descendants(decl).flatMap((subclass) => {
        const order = hierarchy.order(subclass);
        return holdersOf(order.slice(order.indexOf(decl) + 1), name, false)[0]?.decl ?? [];
      }),
    ),
  );
  if (next.length === 0 || next.length > MOST_SUBCLASS_HOLDERS) return MISSING;
  const found = next.map((each) => heldIn(evaluator, receiver, holdersOf([each], name, false), name, space));
  return viaRule(anyOf(found), "overridden-self");
}

function superMember(
  evaluator: Evaluation,
  value: Extract<Value, { is: "super" }>,
  name: string,
  space: Space,
): ResolvedValue[] {
  const { decl } = value;
  const order = evaluator.hierarchy.orderOn(decl, value.static);
  const above = order.slice(order.indexOf(decl) + 1);
  const holders = visibleHolders(evaluator, decl, holdersOf(above, name, value.static));
  const receiver: ClassValue = { is: value.static ? "class" : "instance", decl, exactness: "self" };
  if (!holders[0]) {
    const foreign = foreignMember(above, name);
    return foreign === MISSING && !value.static ? behindMixin(evaluator, receiver, name, space) : foreign;
  }
  // The class itself is passed over, though its own superclass may be the one that is chosen.
  const chosen = holders[0].shadowed ? inRivals(evaluator, receiver, [decl, ...above], name, space, decl) : [];
  if (chosen.length > 0) return chosen;
  const sure = !holders[0].shadowed && evaluator.hierarchy.bases(decl).every((base) => isCertain(base.resolved.rule));
  const rule = sure ? "super" : "declared-type";
  if (holders[0].slots.some(isOverloadable)) return overloadsIn(evaluator, receiver, above, holders, name, () => rule);
  return viaRule(heldIn(evaluator, receiver, holders, name, space), rule);
}

export function hasMember(evaluator: Evaluation, value: ClassValue, name: string, space: Space): boolean {
  const holders = holdersOf(evaluator.hierarchy.orderOn(value.decl, value.is === "class"), name, value.is === "class");
  return visibleHolders(evaluator, value.decl, holders).some(({ decl, slots }) =>
    inSpace(slots, space).some((slot) => decl === value.decl || slot.unit === value.decl.unit || !isPrivate(slot)),
  );
}

export function memberOf(evaluator: Evaluation, value: Value, name: string, space: Space): ResolvedValue[] {
  switch (value.is) {
    case "module":
      return moduleMember(evaluator, value, name, space);
    case "instance":
    case "class": {
      const resolved = classMember(evaluator, value, name, space);
      const guessedBase = evaluator.hierarchy.bases(value.decl).some((base) => !isCertain(base.resolved.rule));
      const inherited = guessedBase && ownSlots(value.decl, name, value.is === "class").length === 0;
      return inherited ? viaRule(resolved, "several-bindings") : resolved;
    }
    case "namespace":
      return namespaceMember(evaluator, value, name, space);
    case "super":
      return superMember(evaluator, value, name, space);
    case "object": {
      const slots = evaluator.slotsIn(value.unit, value.scope, name);
      if (slots.length > 0 && value.unit.rules.importsItems)
        return viaRule(resolveSlots(evaluator, inSpace(slots, space), space), "import");
      const replaceable = value.declared || evaluator.isWrittenFromOutside(value.unit, name);
      if (slots.length === 0)
        return !replaceable && isFullyKnown(evaluator, value.unit, value.scope) ? ABSENT_MEMBER : MISSING;
      return viaRule(
        resolveSlots(evaluator, slots, space, value.generics),
        replaceable ? "declared-type" : "static-member",
      );
    }
    case "function": {
      const slots = inSpace(ownSlots(value.decl, name, true), space);
      if (slots.length > 0) return viaRule(resolveSlots(evaluator, slots, space), "static-member");
      // A decorator may have put any object in the function's place.
      return value.decl.declaration.decorators ? MISSING : externalMember({ is: "external", path: "" }, name);
    }
    case "container":
      if (value.shape === "tuple" && /^\.\d+$/.test(name)) return itemOf(value, Number(name.slice(1)));
      return resolvedTo({ is: "container-method", of: value, name: plainName(name) });
    case "external":
      return externalMember(value, name);
    case "unknown":
      return value.origin ? stepFromOutside(value, `.${plainName(name)}`, MISSING) : MISSING;
    default:
      return MISSING;
  }
}
