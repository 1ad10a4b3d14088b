import { append } from "../model/collections.ts";
import type { Implementation } from "../model/facts.ts";
import { type FileEdges, symbolTarget } from "./edges.ts";
import type { Evaluation } from "./evaluation.ts";
import { Evaluator } from "./evaluator.ts";
import { type Entity, entityOf, entityTable, isFunction, type Slot, type Table, type Unit } from "./program.ts";
import { type Answer, isCertain, weaker } from "./values.ts";

interface Placed {
  unit: Unit;
  block: Implementation;
  types: Answer[];
  traits: Answer[];
}

const classesIn = (answers: Answer[]): Entity[] =>
  answers.flatMap(({ value }) => (value.is === "class" ? value.entity : []));

const placed = (linker: Evaluation, units: Unit[]): Placed[] =>
  units.flatMap((unit) =>
    (unit.facts.implementations ?? []).map((block) => ({
      unit,
      block,
      types: linker.evaluate(unit, block.type),
      traits: block.trait ? linker.evaluate(unit, block.trait) : [],
    })),
  );

/** What a block gives its type: its own members, and those of its trait that it leaves as they are. */
function suppliedBy({ unit, block, traits }: Placed): Slot[] {
  const inherited = classesIn(traits)
    .flatMap((trait) => [...entityTable(trait, "statics").values()].flat())
    .filter(({ binding }) => !block.members.some(({ name }) => name === binding.name));
  return [...block.members.map((binding) => ({ unit, binding })), ...inherited];
}

/** Gives types the members of their implementation blocks. A type's own member hides any trait's. */
export function addImplementedMembers(units: Unit[]): void {
  const blocks = placed(new Evaluator(), units);
  const fromTraits = new Map<Entity, Table>();
  for (const each of blocks) {
    const { unit, block, types, traits } = each;
    const [supplied, owners] = [suppliedBy(each), classesIn(types)];
    for (const owner of owners) {
      const table: Table = block.trait ? (fromTraits.get(owner) ?? new Map()) : entityTable(owner, "statics");
      if (block.trait) fromTraits.set(owner, table);
      for (const slot of supplied) append(table, slot.binding.name, slot);
    }
    if (owners.length > 0 || classesIn(traits).length === 0) continue;
    const type = types[0]?.value.is === "external" ? types[0].value.path : undefined;
    unit.family.outsideMembers ??= new Map();
    for (const slot of supplied) append(unit.family.outsideMembers, slot.binding.name, { slot, type });
  }
  for (const [owner, table] of fromTraits) {
    const own = entityTable(owner, "statics");
    for (const [name, slots] of table) if (!own.has(name)) own.set(name, slots);
  }
}

/** A type inherits from the traits that it implements, and a block's methods override the trait's. */
export function addImplementationEdges(linker: Evaluation, units: Unit[], edgesOf: (unit: Unit) => FileEdges): void {
  for (const { unit, block, types, traits } of placed(linker, units)) {
    const out = edgesOf(unit);
    for (const { value: trait, rule } of traits) {
      for (const { value: type, rule: typeRule } of types) {
        if (type.is !== "class" || !type.entity.id) continue;
        const how = weaker(weaker(typeRule, rule), "base-class");
        const at = { line: block.line, fromFile: type.entity.unit === unit ? undefined : type.entity.unit.path };
        if (trait.is === "class") out.add("inherit", type.entity.id, symbolTarget(trait.entity, how), at);
        else if (trait.is === "external" && trait.package) {
          const certainty = isCertain(how) ? "certain" : "possible";
          const target = { to: trait.package, scope: "external", certainty, rule: "outside-package" } as const;
          out.add("inherit", type.entity.id, target, { ...at, name: trait.path });
        }
      }
      if (trait.is !== "class") continue;
      for (const binding of block.members) {
        const member = entityOf({ unit, binding });
        if (!member?.id || !isFunction(member)) continue;
        const at = { line: member.declaration.listing?.line ?? block.line, name: binding.name };
        for (const hidden of (entityTable(trait.entity, "statics").get(binding.name) ?? []).map(entityOf))
          if (hidden?.id && hidden !== member)
            out.add("override", member.id, symbolTarget(hidden, weaker(rule, "same-member")), at);
      }
    }
  }
}
