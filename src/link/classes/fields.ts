import type { Expr, Use } from "../../languages/contract/facts.ts";
import type { EdgeRule } from "../../model/rules.ts";
import { associatedInstance } from "../evaluation/associated-classes.ts";
import { inSpace, resolveSlots } from "../evaluation/bindings.ts";
import { constructorOf } from "../evaluation/call-results.ts";
import type { Evaluation, NameExpr } from "../evaluation/evaluation.ts";
import { type ClassValue, isCertain, type ResolvedValue, type Value, weaker } from "../evaluation/values.ts";
import { unwrapModules } from "../lookup/modules.ts";
import { opened } from "../lookup/opened-scopes.ts";
import { type CompilationUnit, type Decl, fieldOf, memberTable, type Slot, scopeTable } from "../program/unit.ts";
import { fieldHoldersOf } from "../receivers/properties.ts";
import { sideWith } from "./companions.ts";
import { isDecl } from "./hierarchy.ts";
import { holdersInSubclasses, holdersOf, MOST_SUBCLASS_HOLDERS, ownSlots } from "./holders.ts";

// Which field a name stands for is resolved apart from what the field holds. That is as certain as the receiver's type,
// however many values are stored in the field, and none of them has to be evaluated.

export type NamedField = [field: Decl, rule: EdgeRule];

const firstIn = (slots: Slot[], rule: EdgeRule): NamedField[] => {
  const field = slots.map(fieldOf).find(Boolean);
  return field ? [[field, rule]] : [];
};

const reachedBy = (step: EdgeRule, found: NamedField[]): NamedField[] =>
  isCertain(step) ? found : found.map(([field, rule]) => [field, weaker(step, rule)]);

const isOnlyAssigned = (slot: Slot): boolean =>
  slot.binding.declaration === undefined || fieldOf(slot)?.declaration.assigned === true;

function ruleFor(evaluator: Evaluation, { is, decl, exactness }: ClassValue, holder: Decl, field: Decl): EdgeRule {
  if (exactness === "exact") return is === "class" ? "static-member" : "constructed-receiver";
  const { kind, sealed, boundAs: name = field.declaration.name } = field.declaration;
  const onClass = is === "class";
  const declares = (subclass: Decl): boolean => ownSlots(subclass, name, onClass).some((slot) => !isOnlyAssigned(slot));
  const declarers = (): Decl[] => holdersInSubclasses(evaluator, decl, name, onClass).filter(declares);
  const isRedeclared =
    !sealed &&
    evaluator.hierarchy.remembered(decl, `declarers ${is} ${name}`, declarers).some((each) => each !== holder);
  if (exactness === "self") return isRedeclared ? "overridden-self" : "self";
  return isRedeclared || (kind === "method" && !sealed) ? "declared-type" : "declared-field";
}

function inClass(evaluator: Evaluation, receiver: ClassValue, name: string, passed: Decl[]): NamedField[] {
  const { decl, exactness } = receiver;
  const onClass = receiver.is === "class";
  const order = evaluator.hierarchy.orderOn(decl, onClass);
  const holders = holdersOf(order, name, onClass);
  if (holders.length > 0) {
    // What a subclass only assigns to is its base's field too.
    const declarer = holders.findIndex(({ slots }) => !slots.every(isOnlyAssigned));
    return holders.slice(0, declarer < 0 ? undefined : declarer + 1).flatMap((holder): NamedField[] => {
      const field = holder.slots.map(fieldOf).find(Boolean);
      if (!field) return [];
      if (holder.decl !== decl && evaluator.hierarchy.bases(decl).some((base) => !isCertain(base.resolved.rule)))
        return [[field, "several-bindings"]];
      return [[field, holder.shadowed ? "declared-type" : ruleFor(evaluator, receiver, holder.decl, field)]];
    });
  }
  const { delegateMember } = decl.unit.rules;
  const [delegate] = delegateMember && !onClass ? holdersOf(order, delegateMember, false) : [];
  if (delegate)
    return passed.includes(decl)
      ? []
      : inAny(evaluator, resolveSlots(evaluator, delegate.slots, "value"), name, [...passed, decl]);
  if (exactness === "exact" || !order.every(isDecl)) return [];
  const suppliers = holdersInSubclasses(evaluator, decl, name, onClass);
  return (suppliers.length > MOST_SUBCLASS_HOLDERS ? [] : suppliers).flatMap((supplier) =>
    firstIn(
      holdersOf([supplier], name, onClass)[0]?.slots ?? [],
      exactness === "self" ? "overridden-self" : "declared-type",
    ),
  );
}

function inValue(evaluator: Evaluation, value: Value, name: string, passed: Decl[]): NamedField[] {
  if (value.is === "instance" || value.is === "class")
    return inClass(evaluator, sideWith(evaluator, value, name), name, passed);
  const associated = associatedInstance(value);
  if (associated) return inClass(evaluator, associated, name, passed);
  if (value.is === "object")
    return firstIn(
      evaluator.slotsIn(value.unit, value.scope, name),
      value.declared ? "declared-field" : "static-member",
    );
  // A variant of an enum is the function that makes it, and has its fields.
  if (value.is === "function") return firstIn(memberTable(value.decl, "statics").get(name) ?? [], "static-member");
  if (value.is !== "super") return [];
  const order = evaluator.hierarchy.orderOn(value.decl, value.static);
  const [nearest] = holdersOf(order.slice(order.indexOf(value.decl) + 1), name, value.static);
  return nearest ? firstIn(nearest.slots, nearest.shadowed ? "declared-type" : "super") : [];
}

function inAny(evaluator: Evaluation, receivers: ResolvedValue[], name: string, passed: Decl[] = []): NamedField[] {
  const found = new Map<Decl, EdgeRule>();
  const each = receivers.map(({ value, rule }) => reachedBy(rule, inValue(evaluator, value, name, passed)));
  for (const [field, rule] of each.flat()) found.set(field, weaker(found.get(field) ?? rule, rule));
  return [...found];
}

/** A field by its bare name: in its class's body, in a scope that opens the class, or imported from it. */
function inScope(evaluator: Evaluation, unit: CompilationUnit, { name, scope: start }: NameExpr): NamedField[] {
  for (let index: number | undefined = start; index !== undefined; index = unit.facts.scopes[index]?.parent) {
    const slots = inSpace(scopeTable(unit, index).get(name) ?? [], "value");
    const imported = slots[0]?.binding.alias ? slots[0].binding.value : undefined;
    if (imported?.is === "member") return fieldsNamedBy(evaluator, unit, imported);
    if (slots.length > 0) return firstIn(slots, "scope");
    const scope = unit.facts.scopes[index];
    const ownOnly = scope?.ownOnly;
    for (const each of scope ? opened(evaluator, unit, scope) : []) {
      const { value } = each;
      if (value.is !== "instance" && value.is !== "class") continue;
      const own = ownOnly ? memberTable(value.decl, "statics").get(name) : undefined;
      if (own) return firstIn(own, "scope");
      if (!ownOnly && evaluator.hasMember(value, name, "value")) return inAny(evaluator, [each], name);
    }
  }
  return [];
}

/** The fields that an expression reads or sets. A name alone is never enough to tell. */
export function fieldsNamedBy(evaluator: Evaluation, unit: CompilationUnit, expr: Expr): NamedField[] {
  if (expr.is !== "name" && expr.is !== "member") return [];
  const name = expr.name.endsWith("=") ? expr.name.slice(0, -1) : expr.name;
  if (!unit.family.names.mayNameField(unit.family.id, name.replace(/^\./, ""))) return [];
  if (unit.rules.receivers) return inAny(evaluator, fieldHoldersOf(evaluator, unit, expr), name);
  if (expr.is === "name") return inScope(evaluator, unit, expr);
  return inAny(evaluator, unwrapModules(evaluator, evaluator.evaluate(unit, expr.of), "value"), name);
}

/**
 * The fields that a call sets by keyword. A class that declares no constructor, such as a data class, takes them so.
 */
export function fieldsSetBy(evaluator: Evaluation, { args = [] }: Use, callees: ResolvedValue[]): NamedField[] {
  if (!args.some(({ keyword }) => keyword)) return [];
  const made = callees.flatMap(({ value, rule }): ResolvedValue[] =>
    value.is === "class" && !constructorOf(evaluator, value.decl)
      ? [{ value: { ...value, is: "instance" }, rule }]
      : [],
  );
  return args.flatMap(({ keyword }) => (keyword ? inAny(evaluator, made, keyword) : []));
}
