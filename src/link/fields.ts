import type { Expr, Use } from "../languages/contract/facts.ts";
import type { Rule } from "../model/rules.ts";
import { answersOf, inSpace } from "./bindings.ts";
import { carriedInstance } from "./carried.ts";
import { sideWith } from "./companions.ts";
import type { Evaluation } from "./evaluation.ts";
import { isEntity } from "./hierarchy.ts";
import { holdersOf, ownSlots, suppliersBelow } from "./holders.ts";
import { unwrapModules } from "./modules.ts";
import { opened } from "./opened.ts";
import { type Entity, entityTable, fieldOf, type Slot, scopeTable, type Unit } from "./program.ts";
import { fieldHoldersOf } from "./receivers/properties.ts";
import { constructorOf } from "./results.ts";
import { type Answer, type ClassValue, isCertain, type Value, weaker } from "./values.ts";

// Which field a name stands for is asked apart from what the field holds. The first is as sure as the receiver's type,
// however many values are put into the field, and costs no evaluation of them.

export type NamedField = [field: Entity, rule: Rule];

/** A mixin may read what only its subclasses declare. More of them than this say nothing useful. */
const MOST_SUPPLIERS = 3;

const firstIn = (slots: Slot[], rule: Rule): NamedField[] => {
  const field = slots.map(fieldOf).find(Boolean);
  return field ? [[field, rule]] : [];
};

const reachedBy = (step: Rule, found: NamedField[]): NamedField[] =>
  isCertain(step) ? found : found.map(([field, rule]) => [field, weaker(step, rule)]);

const isOnlyAssigned = (slot: Slot): boolean =>
  slot.binding.declaration === undefined || fieldOf(slot)?.declaration.assigned === true;

function ruleFor(linker: Evaluation, { is, entity, knowledge }: ClassValue, holder: Entity, field: Entity): Rule {
  if (knowledge === "exact") return is === "class" ? "static-member" : "constructed-receiver";
  const { kind, sealed, boundAs: name = field.declaration.name } = field.declaration;
  const onClass = is === "class";
  const declares = (heir: Entity): boolean => ownSlots(heir, name, onClass).some((slot) => !isOnlyAssigned(slot));
  const declarers = (): Entity[] => suppliersBelow(linker, entity, name, onClass).filter(declares);
  const isRedeclared =
    !sealed &&
    linker.hierarchy.remembered(entity, `declarers ${is} ${name}`, declarers).some((each) => each !== holder);
  if (knowledge === "self") return isRedeclared ? "overridden-self" : "self";
  return isRedeclared || (kind === "method" && !sealed) ? "declared-type" : "declared-field";
}

function inClass(linker: Evaluation, receiver: ClassValue, name: string, passed: Entity[]): NamedField[] {
  const { entity, knowledge } = receiver;
  const onClass = receiver.is === "class";
  const order = linker.hierarchy.orderOn(entity, onClass);
  const holders = holdersOf(order, name, onClass);
  if (holders.length > 0) {
    // What a subclass only assigns to is its base's field too.
    const declarer = holders.findIndex(({ slots }) => !slots.every(isOnlyAssigned));
    return holders.slice(0, declarer < 0 ? undefined : declarer + 1).flatMap((holder): NamedField[] => {
      const field = holder.slots.map(fieldOf).find(Boolean);
      if (!field) return [];
      if (holder.entity !== entity && linker.hierarchy.bases(entity).some((base) => !isCertain(base.answer.rule)))
        return [[field, "several-bindings"]];
      return [[field, holder.shadowed ? "declared-type" : ruleFor(linker, receiver, holder.entity, field)]];
    });
  }
  const { delegateMember } = entity.unit.rules;
  const [delegate] = delegateMember && !onClass ? holdersOf(order, delegateMember, false) : [];
  if (delegate)
    return passed.includes(entity)
      ? []
      : inAny(linker, answersOf(linker, delegate.slots, "value"), name, [...passed, entity]);
  if (knowledge === "exact" || !order.every(isEntity)) return [];
  const suppliers = suppliersBelow(linker, entity, name, onClass);
  return (suppliers.length > MOST_SUPPLIERS ? [] : suppliers).flatMap((supplier) =>
    firstIn(
      holdersOf([supplier], name, onClass)[0]?.slots ?? [],
      knowledge === "self" ? "overridden-self" : "declared-type",
    ),
  );
}

function inValue(linker: Evaluation, value: Value, name: string, passed: Entity[]): NamedField[] {
  if (value.is === "instance" || value.is === "class")
    return inClass(linker, sideWith(linker, value, name), name, passed);
  const carried = carriedInstance(value);
  if (carried) return inClass(linker, carried, name, passed);
  if (value.is === "object")
    return firstIn(linker.slotsIn(value.unit, value.scope, name), value.declared ? "declared-field" : "static-member");
  // A variant of an enum is the function that makes it, and has its fields.
  if (value.is === "function") return firstIn(entityTable(value.entity, "statics").get(name) ?? [], "static-member");
  if (value.is !== "super") return [];
  const order = linker.hierarchy.orderOn(value.entity, value.static);
  const [nearest] = holdersOf(order.slice(order.indexOf(value.entity) + 1), name, value.static);
  return nearest ? firstIn(nearest.slots, nearest.shadowed ? "declared-type" : "super") : [];
}

function inAny(linker: Evaluation, receivers: Answer[], name: string, passed: Entity[] = []): NamedField[] {
  const found = new Map<Entity, Rule>();
  const each = receivers.map(({ value, rule }) => reachedBy(rule, inValue(linker, value, name, passed)));
  for (const [field, rule] of each.flat()) found.set(field, weaker(found.get(field) ?? rule, rule));
  return [...found];
}

/** A field by its bare name: in its class's body, in a scope that opens the class, or imported from it. */
function inScope(linker: Evaluation, unit: Unit, { name, scope: start }: Extract<Expr, { is: "name" }>): NamedField[] {
  for (let index: number | undefined = start; index !== undefined; index = unit.facts.scopes[index]?.parent) {
    const slots = inSpace(scopeTable(unit, index).get(name) ?? [], "value");
    const imported = slots[0]?.binding.alias ? slots[0].binding.value : undefined;
    if (imported?.is === "member") return fieldsNamedBy(linker, unit, imported);
    if (slots.length > 0) return firstIn(slots, "scope");
    const scope = unit.facts.scopes[index];
    const ownOnly = scope?.ownOnly;
    for (const each of scope ? opened(linker, unit, scope) : []) {
      const { value } = each;
      if (value.is !== "instance" && value.is !== "class") continue;
      const own = ownOnly ? entityTable(value.entity, "statics").get(name) : undefined;
      if (own) return firstIn(own, "scope");
      if (!ownOnly && linker.hasMember(value, name, "value")) return inAny(linker, [each], name);
    }
  }
  return [];
}

/** The fields that an expression reads or sets. A name alone is never enough to tell. */
export function fieldsNamedBy(linker: Evaluation, unit: Unit, expr: Expr): NamedField[] {
  if (expr.is !== "name" && expr.is !== "member") return [];
  const name = expr.name.endsWith("=") ? expr.name.slice(0, -1) : expr.name;
  if (!unit.family.names.mayNameField(unit.family.id, name.replace(/^\./, ""))) return [];
  if (unit.rules.receivers) return inAny(linker, fieldHoldersOf(linker, unit, expr), name);
  if (expr.is === "name") return inScope(linker, unit, expr);
  return inAny(linker, unwrapModules(linker, linker.evaluate(unit, expr.of), "value"), name);
}

/** A class with no constructor in sight, such as a data class, takes its fields as keywords. */
export function fieldsSetBy(linker: Evaluation, { args = [] }: Use, callees: Answer[]): NamedField[] {
  if (!args.some(({ keyword }) => keyword)) return [];
  const made = callees.flatMap(({ value, rule }): Answer[] =>
    value.is === "class" && !constructorOf(linker, value.entity) ? [{ value: { ...value, is: "instance" }, rule }] : [],
  );
  return args.flatMap(({ keyword }) => (keyword ? inAny(linker, made, keyword) : []));
}
