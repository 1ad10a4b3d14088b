import type { Evaluation } from "../evaluation/evaluation.ts";
import { areTwins, isMarked } from "../lookup/expect-actual.ts";
import { exportedSlots } from "../lookup/modules.ts";
import { opened } from "../lookup/opened-scopes.ts";
import { type CompilationUnit, type Decl, memberTable, type Slot, scopeTable } from "../program/unit.ts";
import { type FileEdges, symbolTarget } from "./file-edges.ts";

function symbolOf({ unit, binding }: Slot): Decl | undefined {
  const decl = unit.decls[binding.declaration ?? -1];
  return unit.decls[decl?.declaration.standsFor ?? -1] ?? decl;
}

function join(actual: Slot, shared: Slot, out: FileEdges): void {
  const [own, other] = [symbolOf(actual), symbolOf(shared)];
  if (!own?.id || !other?.id || !areTwins(actual, shared)) return;
  const { name, listing } = own.declaration;
  out.add("override", own.id, symbolTarget(other, "actual"), { line: listing?.line ?? 1, name });
  const forwardDeclared = memberTable(other, "statics");
  for (const [member, slots] of memberTable(own, "statics"))
    for (const slot of slots) for (const twin of forwardDeclared.get(member) ?? []) join(slot, twin, out);
}

/** Joins each `actual` declaration to its `expect` one, so that a change to it reaches the callers in shared code. */
export function addActualEdges(
  evaluator: Evaluation,
  unit: CompilationUnit,
  edgesOf: (unit: CompilationUnit) => FileEdges,
): void {
  const [file] = unit.facts.scopes;
  if (!unit.rules.receivers || !file) return;
  for (const [name, slots] of scopeTable(unit, unit.facts.exports))
    for (const actual of slots.filter((slot) => isMarked(slot, "actual")))
      for (const { value } of opened(evaluator, unit, file))
        for (const shared of value.is === "module" ? exportedSlots(evaluator, value, name) : [])
          if (isMarked(shared, "expect")) join(actual, shared, edgesOf(unit));
}
