import { unique } from "../model/collections.ts";
import type { Rule } from "../model/rules.ts";
import { isPrivate } from "./access.ts";
import { answersOf, inSpace } from "./bindings.ts";
import { itemOf } from "./containers.ts";
import type { Evaluation, Space } from "./evaluation.ts";
import { genericsOf } from "./generics.ts";
import { namespaceMember } from "./globals.ts";
import { holdersInSight, isSealed, takesPlaceOf } from "./hiding.ts";
import { type Ancestor, type ForeignBase, isEntity } from "./hierarchy.ts";
import { type Holder, holdersOf, ownSlots, suppliersBelow } from "./holders.ts";
import { rivalOrders } from "./mixins.ts";
import { moduleMember } from "./modules.ts";
import { type Entity, entityOf, isFunction, type Slot } from "./program.ts";
import { isFullyKnown } from "./scopes.ts";
import { returnedBy } from "./signatures.ts";
import {
  ABSENT_MEMBER,
  type Answer,
  answer,
  anyOf,
  type ClassValue,
  type ContainerValue,
  type ExternalValue,
  isCertain,
  isUnknown,
  LONGEST_PATH,
  MISSING,
  onEach,
  stepFromOutside,
  through,
  type Value,
} from "./values.ts";

const MOST_SUPPLIERS = 3;

const isCode = (slot: Slot): boolean => {
  const entity = entityOf(slot);
  return entity !== undefined && (isFunction(entity) || entity.declaration.kind === "property");
};

function ruleFor(linker: Evaluation, receiver: ClassValue, holder: Holder, name: string): Rule {
  const onClass = receiver.is === "class";
  if (holder.shadowed) return "declared-type";
  if (!onClass && holder.entity.unit.rules.wrapperMembers?.has(name)) return "declared-type";
  if (receiver.knowledge === "exact") return onClass ? "static-member" : "constructed-receiver";
  const sealed = receiver.entity.declaration.sealed || holder.slots.every((slot) => isSealed(linker, entityOf(slot)));
  if (receiver.knowledge === "declared") return sealed ? "final-member" : "declared-type";
  const overridden =
    !sealed &&
    suppliersBelow(linker, receiver.entity, name, onClass, holder.slots.map(entityOf)[0]).some(
      (each) => each !== holder.entity,
    );
  const replaced = (extender: Entity): boolean =>
    holdersOf(linker.hierarchy.orderOn(extender, true), name, true)
      .slice(0, 1)
      .some(({ slots }) => slots[0] !== holder.slots[0]);
  return overridden || (!onClass && linker.hierarchy.extendedBy(receiver.entity).some(replaced))
    ? "overridden-self"
    : "self";
}

function throughDescriptors(linker: Evaluation, holder: Entity, answers: Answer[]): Answer[] {
  const { descriptorMember } = holder.unit.rules;
  if (!descriptorMember) return answers;
  return answers.flatMap((each) => {
    const { value } = each;
    if (
      value.is !== "instance" ||
      holdersOf(linker.hierarchy.order(value.entity), descriptorMember, false).length === 0
    )
      return each;
    const read = onEach(linker.member(value, descriptorMember, "value"), (getter) =>
      getter.is === "function" ? returnedBy(linker, getter.entity, getter.generics) : MISSING,
    );
    return through(read, "declared-type");
  });
}

/** A declaration, or another name for a member, as apart from a field that is assigned. */
const isFixed = (slot: Slot): boolean =>
  entityOf(slot) !== undefined || (slot.binding.alias === true && slot.binding.value?.is === "member");

function heldIn(linker: Evaluation, receiver: ClassValue, holders: Holder[], name: string, space: Space): Answer[] {
  let first: Answer[] | undefined;
  for (const { entity, slots } of holders) {
    let answers = answersOf(linker, inSpace(slots, space), space, genericsOf(linker, receiver, entity));
    if (slots.some(isCode)) return first ? [...first, ...through(answers, "several-bindings")] : answers;
    answers = throughDescriptors(linker, entity, answers);
    const assignedElsewhere = holders.length > 1 || linker.isWrittenFromOutside(entity.unit, name);
    if (assignedElsewhere && !slots.some(isFixed)) answers = through(answers, "declared-type");
    // A field that a subclass only assigns to keeps the type that its base gave it.
    if (!isUnknown(answers) || answers.some((each) => each.mention)) return answers;
    first ??= answers;
  }
  return first ?? MISSING;
}

/** Where methods and fields may share a name, a method is bound with `()` after its own. */
const plainName = (name: string): string => (name.length > 2 && name.endsWith("()") ? name.slice(0, -2) : name);

export const externalMember = (value: ExternalValue, name: string): Answer[] =>
  answer(
    value.path.length > LONGEST_PATH ? value : { ...value, path: `${value.path}.${plainName(name)}`, typed: false },
  );

/** The built-in container with type arguments that a class extends, as `Elements` may `List<Element>`. */
export function containerBehind(order: Ancestor[]): ContainerValue | undefined {
  const values = order.flatMap((each) => (isEntity(each) ? [] : (each.instances?.() ?? []))).map(({ value }) => value);
  return values.find((value): value is ContainerValue => value.is === "container" && value.parts.length > 0);
}

function foreignMember(order: Ancestor[], name: string): Answer[] {
  const foreign = order.filter((each): each is ForeignBase => !isEntity(each));
  const container = containerBehind(order);
  if (container) return answer({ is: "container-method", of: container, name: plainName(name) });
  const [external] = foreign.map((each) => each.external);
  return external && foreign.every((each) => each.external) ? externalMember(external, name) : MISSING;
}

const isOverloadable = (slot: Slot): boolean => entityOf(slot)?.declaration.parameterKey !== undefined;

/** Every overload that a class has or inherits, less those that are overridden. The call chooses among them. */
function overloadsIn(
  linker: Evaluation,
  receiver: ClassValue,
  order: Ancestor[],
  holders: Holder[],
  name: string,
  ruleOf: (holder: Holder) => Rule,
): Answer[] {
  const nearer: Entity[] = [];
  const answers = holders.flatMap((holder) => {
    const visible = holder.slots.filter(
      (slot) => !nearer.some((each) => takesPlaceOf(linker, each, entityOf(slot) ?? each)),
    );
    nearer.push(...holder.slots.flatMap((slot) => (isPrivate(slot) ? [] : (entityOf(slot) ?? []))));
    const generics = genericsOf(linker, receiver, holder.entity);
    return visible.flatMap((slot) =>
      through(linker.held(slot, "value", generics), ruleOf({ ...holder, slots: [slot] })),
    );
  });
  const outside = foreignMember(order, name);
  return outside === MISSING ? answers : [...answers, ...outside];
}

/** Whether a class can have no members but those in sight. */
function isClosed(linker: Evaluation, { entity }: ClassValue, name: string): boolean {
  const order = linker.hierarchy.order(entity);
  const isAsWritten = ({ declaration }: Entity): boolean =>
    !declaration.decorators || (declaration.traits?.includes("closed") ?? false);
  const inSight = order.every((each) => isEntity(each) && isAsWritten(each) && each.unit.facts.problems.length === 0);
  return (
    inSight &&
    !entity.unit.rules.openTypes &&
    holdersOf(order, entity.unit.rules.catchAllMember ?? "", false).length === 0 &&
    !linker.isWrittenFromOutside(entity.unit, name)
  );
}

/** The class as a callee. Code of the class itself may be making a subclass. */
function constructing(linker: Evaluation, receiver: ClassValue): Answer[] {
  const { entity, knowledge } = receiver;
  if (entity.declaration.kind !== "class") return MISSING;
  const sure = knowledge === "exact" || (knowledge === "self" && linker.hierarchy.descendants(entity).length === 0);
  return [{ value: receiver, rule: "scope", mention: { callee: entity, rule: sure ? "scope" : "overridden-self" } }];
}

/** The member in each of the superclasses that may be chosen, if there is such a choice. */
function inRivals(
  linker: Evaluation,
  receiver: ClassValue,
  order: Ancestor[],
  name: string,
  space: Space,
  passed?: Entity,
): Answer[] {
  if (receiver.entity.unit.rules.memberOrder !== "mixins") return [];
  const onClass = receiver.is === "class";
  const has = (each: Entity): boolean => each !== passed && ownSlots(each, name, onClass).length > 0;
  const versions = rivalOrders(linker.hierarchy, order, onClass, has).flatMap(
    (rival) => rival.filter(isEntity).find(has) ?? [],
  );
  if (new Set(versions).size > MOST_SUPPLIERS) return MISSING;
  const found = versions.map((each) => heldIn(linker, receiver, holdersOf([each], name, onClass), name, space));
  return through(anyOf(found), "several-bindings");
}

/** A type from outside that the project only adds to is made by its own constructor, unless the project replaces that. */
function isMadeOutside(linker: Evaluation, { entity }: ClassValue): boolean {
  const isReopened = linker.hierarchy.bases(entity).some(({ base }) => base.reopened);
  return isReopened && entity.unit.rules.constructorNames.every((name) => ownSlots(entity, name, false).length === 0);
}

function classMember(linker: Evaluation, receiver: ClassValue, name: string, space: Space): Answer[] {
  const onClass = receiver.is === "class";
  const order = linker.hierarchy.orderOn(receiver.entity, onClass);
  const holders = holdersInSight(linker, receiver.entity, holdersOf(order, name, onClass));
  const [nearest] = holders;
  if (nearest?.slots.some(isOverloadable)) {
    return overloadsIn(linker, receiver, order, holders, name, (holder) => ruleFor(linker, receiver, holder, name));
  }
  const chosen = nearest?.shadowed ? inRivals(linker, receiver, order, name, space) : [];
  if (chosen.length > 0) return chosen;
  if (nearest) return through(heldIn(linker, receiver, holders, name, space), ruleFor(linker, receiver, nearest, name));

  if (onClass && name === receiver.entity.unit.rules.constructingMember && !isMadeOutside(linker, receiver))
    return constructing(linker, receiver);
  const { delegateMember } = receiver.entity.unit.rules;
  const [delegate] = delegateMember && !onClass ? holdersOf(order, delegateMember, false) : [];
  if (delegate) {
    return linker.guarded(receiver.entity, () =>
      onEach(answersOf(linker, delegate.slots, "value"), (target) => linker.member(target, name, space)),
    );
  }

  const foreign = foreignMember(order, name);
  if (foreign !== MISSING) return foreign;

  // A namesake elsewhere cannot be a member of this very class.
  if (receiver.knowledge === "exact")
    return isClosed(linker, receiver, name) ? answer({ is: "unknown", absent: {} }) : MISSING;
  // A mixin or an abstract base may use what only its subclasses have.
  const suppliers = suppliersBelow(linker, receiver.entity, name, onClass);
  if (suppliers.length === 0) return isClosed(linker, receiver, name) ? ABSENT_MEMBER : MISSING;
  if (suppliers.length > MOST_SUPPLIERS) return MISSING;
  const supplied = suppliers.map((entity) => heldIn(linker, receiver, holdersOf([entity], name, onClass), name, space));
  return through(anyOf(supplied), receiver.knowledge === "self" ? "overridden-self" : "declared-type");
}

/** A mixin's `super` goes on along the order of whichever class has mixed it in. */
function behindMixin(linker: Evaluation, receiver: ClassValue, name: string, space: Space): Answer[] {
  const [{ hierarchy }, { entity }] = [linker, receiver];
  if (entity.declaration.kind !== "namespace") return MISSING;
  const next = hierarchy.remembered(entity, `super ${name}`, () =>
    unique(
      hierarchy.descendants(entity).flatMap((heir) => {
        const order = hierarchy.order(heir);
        return holdersOf(order.slice(order.indexOf(entity) + 1), name, false)[0]?.entity ?? [];
      }),
    ),
  );
  if (next.length === 0 || next.length > MOST_SUPPLIERS) return MISSING;
  const found = next.map((each) => heldIn(linker, receiver, holdersOf([each], name, false), name, space));
  return through(anyOf(found), "overridden-self");
}

function superMember(linker: Evaluation, value: Extract<Value, { is: "super" }>, name: string, space: Space): Answer[] {
  const { entity } = value;
  const order = linker.hierarchy.orderOn(entity, value.static);
  const above = order.slice(order.indexOf(entity) + 1);
  const holders = holdersInSight(linker, entity, holdersOf(above, name, value.static));
  const receiver: ClassValue = { is: value.static ? "class" : "instance", entity, knowledge: "self" };
  if (!holders[0]) {
    const foreign = foreignMember(above, name);
    return foreign === MISSING && !value.static ? behindMixin(linker, receiver, name, space) : foreign;
  }
  // The class itself is passed over, though its own superclass may be the one that is chosen.
  const chosen = holders[0].shadowed ? inRivals(linker, receiver, [entity, ...above], name, space, entity) : [];
  if (chosen.length > 0) return chosen;
  const sure = !holders[0].shadowed && linker.hierarchy.bases(entity).every((base) => isCertain(base.answer.rule));
  const rule = sure ? "super" : "declared-type";
  if (holders[0].slots.some(isOverloadable)) return overloadsIn(linker, receiver, above, holders, name, () => rule);
  return through(heldIn(linker, receiver, holders, name, space), rule);
}

export function hasMember(linker: Evaluation, value: ClassValue, name: string, space: Space): boolean {
  const holders = holdersOf(linker.hierarchy.orderOn(value.entity, value.is === "class"), name, value.is === "class");
  return holdersInSight(linker, value.entity, holders).some(({ entity, slots }) =>
    inSpace(slots, space).some(
      (slot) => entity === value.entity || slot.unit === value.entity.unit || !isPrivate(slot),
    ),
  );
}

export function memberOf(linker: Evaluation, value: Value, name: string, space: Space): Answer[] {
  switch (value.is) {
    case "module":
      return moduleMember(linker, value, name, space);
    case "instance":
    case "class": {
      const answers = classMember(linker, value, name, space);
      const guessedBase = linker.hierarchy.bases(value.entity).some((base) => !isCertain(base.answer.rule));
      const inherited = guessedBase && ownSlots(value.entity, name, value.is === "class").length === 0;
      return inherited ? through(answers, "several-bindings") : answers;
    }
    case "namespace":
      return namespaceMember(linker, value, name, space);
    case "super":
      return superMember(linker, value, name, space);
    case "object": {
      const slots = linker.slotsIn(value.unit, value.scope, name);
      if (slots.length > 0 && value.unit.rules.importsItems)
        return through(answersOf(linker, inSpace(slots, space), space), "import");
      const replaceable = value.declared || linker.isWrittenFromOutside(value.unit, name);
      if (slots.length === 0)
        return !replaceable && isFullyKnown(linker, value.unit, value.scope) ? ABSENT_MEMBER : MISSING;
      return through(answersOf(linker, slots, space, value.generics), replaceable ? "declared-type" : "static-member");
    }
    case "function": {
      const slots = inSpace(ownSlots(value.entity, name, true), space);
      if (slots.length > 0) return through(answersOf(linker, slots, space), "static-member");
      // A decorator may have put any object in the function's place.
      return value.entity.declaration.decorators ? MISSING : externalMember({ is: "external", path: "" }, name);
    }
    case "container":
      if (value.shape === "tuple" && /^\.\d+$/.test(name)) return itemOf(value, Number(name.slice(1)));
      return answer({ is: "container-method", of: value, name: plainName(name) });
    case "external":
      return externalMember(value, name);
    case "unknown":
      return value.origin ? stepFromOutside(value, `.${plainName(name)}`, MISSING) : MISSING;
    default:
      return MISSING;
  }
}
