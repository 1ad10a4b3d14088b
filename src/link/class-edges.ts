import type { Rule } from "../model/rules.ts";
import { type FileEdges, symbolTarget } from "./edges.ts";
import type { Evaluation } from "./evaluation.ts";
import { overrideMisfits } from "./fit.ts";
import { overrides, sameSignature } from "./hiding.ts";
import { isEntity } from "./hierarchy.ts";
import { holdersOf } from "./holders.ts";
import { type Entity, entityOf, entityTable, fieldOf, isFunction, type Slot, type Unit } from "./program.ts";
import { isCertain } from "./values.ts";

const SIDES = ["members", "statics"] as const;

const overridable = (slots: Slot[]): Entity[] =>
  slots.flatMap((slot) => {
    const field = fieldOf(slot);
    if (field) return field.declaration.sealed || field.declaration.assigned ? [] : field;
    const entity = entityOf(slot);
    // A method of another dialect may override a property, through its accessor.
    if (entity?.declaration.traits?.includes("accessor"))
      return entity.unit.entities[entity.declaration.standsFor ?? -1] ?? [];
    const isCode = entity && (isFunction(entity) || entity.declaration.kind === "property");
    return entity?.id && isCode && entity.declaration.kind !== "constructor" ? entity : [];
  });

/** The nearest members that a method takes the place of: of its name, and of its signature where methods overload. */
const hiddenBy = ({ declaration }: Entity, holders: { slots: Slot[] }[]): Slot[] =>
  holders.find(({ slots }) =>
    slots.some((slot) => sameSignature(declaration, entityOf(slot)?.declaration ?? declaration)),
  )?.slots ?? [];

function addInheritance(linker: Evaluation, entity: Entity, edgesOf: (unit: Unit) => FileEdges): void {
  for (const { base, ancestor, answer, part = entity } of linker.hierarchy.bases(entity)) {
    // A module may take its own members as static ones, or pass some on to its includers; neither is inheriting.
    if (ancestor === entity || base.mixin === "includer" || base.reopened || !part.id) continue;
    const out = edgesOf(part.unit);
    const rule: Rule = isCertain(answer.rule) ? "base-class" : answer.rule;
    const at = { line: base.line };
    const from = part.id as string;
    // A base that a function makes is still reached through the constant that holds it.
    const symbol = isEntity(ancestor) && ancestor.id ? ancestor : answer.mention?.named;
    if (symbol?.id) out.add("inherit", from, symbolTarget(symbol, symbol === ancestor ? rule : "declared-type"), at);
    else if (!isEntity(ancestor) && ancestor.external?.package) {
      out.add(
        "inherit",
        from,
        { to: ancestor.external.package, scope: "external", certainty: "certain", rule: "outside-package" },
        { ...at, name: ancestor.external.path },
      );
    }
  }
}

/** Joins each member to the one that it hides in each base, interfaces too. */
function addOverrides(linker: Evaluation, entity: Entity, edgesOf: (unit: Unit) => FileEdges): void {
  const { hierarchy } = linker;
  const add = (member: Entity, hidden: Entity, rule: Rule): void => {
    if (member === hidden || !overrides(linker, member, hidden)) return;
    const at = { line: member.declaration.listing?.line ?? 1, name: member.declaration.name };
    const misfit = (isCertain(rule) && overrideMisfits(linker, member, hidden)) || undefined;
    edgesOf(member.unit).add("override", member.id as string, { ...symbolTarget(hidden, rule), misfit }, at);
  };
  const bases = hierarchy
    .order(entity)
    .filter(isEntity)
    .flatMap((each) => hierarchy.bases(each).filter(({ base }) => each === entity || base.implemented));
  for (const { base, ancestor, answer } of bases) {
    if (!isEntity(ancestor) || base.mixin === "static" || base.mixin === "includer") continue;
    for (const side of base.mixin ? (["members"] as const) : SIDES) {
      const whole = hierarchy.orderOn(entity, side === "statics");
      const fromOwn = whole.slice(whole.indexOf(entity));
      const order = base.mixin === "before" ? whole : fromOwn;
      // A module that is mixed in before the class hides the class's members, and not the other way round.
      const above = base.mixin === "before" ? fromOwn : hierarchy.orderOn(ancestor, side === "statics");
      const inherited = above.filter(isEntity).map((each) => entityTable(each, side));
      const nearer = order.filter(isEntity).filter((each) => !above.includes(each));
      const names = new Set<string>();
      for (const each of nearer)
        for (const any of SIDES) for (const name of entityTable(each, any).keys()) names.add(name);
      for (const name of names) {
        if (!inherited.some((table) => table.has(name))) continue;
        // The overrider may itself be inherited, from a mixin that comes earlier in the order.
        const [own] = holdersOf(order, name, side === "statics");
        const [hidden] = holdersOf(above, name, side === "statics");
        if (!own || !hidden || above.includes(own.entity)) continue;
        const rule = !isCertain(answer.rule) ? answer.rule : own.entity === entity ? "same-member" : "overridden-self";
        if (own.entity !== entity && hierarchy.order(own.entity).includes(hidden.entity)) continue;
        for (const member of overridable(own.slots))
          for (const each of overridable(hiddenBy(member, holdersOf(above, name, side === "statics"))))
            add(member, each, rule);
      }
    }
  }
}

export function addClassEdges(linker: Evaluation, entity: Entity, edgesOf: (unit: Unit) => FileEdges): void {
  if (entity.id) addInheritance(linker, entity, edgesOf);
  addOverrides(linker, entity, edgesOf);
}
