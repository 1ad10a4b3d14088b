import { areTwins, isMarked } from "./actuals.ts";
import { type FileEdges, symbolTarget } from "./edges.ts";
import type { Evaluation } from "./evaluation.ts";
import { exportedSlots } from "./modules.ts";
import { opened } from "./opened.ts";
import { type Entity, entityTable, type Slot, scopeTable, type Unit } from "./program.ts";

function symbolOf({ unit, binding }: Slot): Entity | undefined {
  const entity = unit.entities[binding.declaration ?? -1];
  return unit.entities[entity?.declaration.standsFor ?? -1] ?? entity;
}

function join(actual: Slot, shared: Slot, out: FileEdges): void {
  const [own, other] = [symbolOf(actual), symbolOf(shared)];
  if (!own?.id || !other?.id || !areTwins(actual, shared)) return;
  const { name, listing } = own.declaration;
  out.add("override", own.id, symbolTarget(other, "actual"), { line: listing?.line ?? 1, name });
  const announced = entityTable(other, "statics");
  for (const [member, slots] of entityTable(own, "statics"))
    for (const slot of slots) for (const twin of announced.get(member) ?? []) join(slot, twin, out);
}

/** Joins each platform's declarations to the shared ones that they stand in for, so that a change reaches those callers. */
export function addActualEdges(linker: Evaluation, unit: Unit, edgesOf: (unit: Unit) => FileEdges): void {
  const [file] = unit.facts.scopes;
  if (!unit.rules.receivers || !file) return;
  for (const [name, slots] of scopeTable(unit, unit.facts.exports))
    for (const actual of slots.filter((slot) => isMarked(slot, "actual")))
      for (const { value } of opened(linker, unit, file))
        for (const shared of value.is === "module" ? exportedSlots(linker, value, name) : [])
          if (isMarked(shared, "expect")) join(actual, shared, edgesOf(unit));
}
