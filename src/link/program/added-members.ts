import type { Binding, Facts } from "../../languages/contract/facts.ts";
import { append } from "../../model/collections.ts";
import type { CompilationUnit, Slot, SymbolTable } from "./unit.ts";

/**
 * Identifies a slot in what the ledger saves: its file, its position among that file's bindings, and any implementation
 * block.
 */
export type SlotAddress = [path: string, binding: number, block?: BlockAddress];

type BlockAddress = [path: string, index: number];

const numbered = new WeakMap<Facts, { bindings: Binding[]; numbers: Map<Binding, number> }>();

function bindingsOf(facts: Facts): { bindings: Binding[]; numbers: Map<Binding, number> } {
  let known = numbered.get(facts);
  if (!known) {
    // Those that are added to other tables come first, so that few edits renumber them.
    const bindings = [
      ...facts.attachments.map(({ binding }) => binding),
      ...(facts.implementations ?? []).flatMap(({ members }) => members),
      ...facts.scopes.flatMap((scope) => scope.bindings),
    ];
    known = { bindings, numbers: new Map(bindings.map((binding, number) => [binding, number])) };
    numbered.set(facts, known);
  }
  return known;
}

export function slotAddressOf({ unit, binding }: Slot, block?: BlockAddress): SlotAddress {
  const number = bindingsOf(unit.facts).numbers.get(binding) ?? -1;
  return block ? [unit.path, number, block] : [unit.path, number];
}

export function slotAt(
  unitAt: (path: string) => CompilationUnit | undefined,
  [path, number, at]: SlotAddress,
): Slot | undefined {
  const unit = unitAt(path);
  const binding = unit && bindingsOf(unit.facts).bindings[number];
  const home = at && unitAt(at[0]);
  const block = at && home?.facts.implementations?.[at[1]];
  return binding && (home && block ? { unit, binding, implementation: { unit: home, block } } : { unit, binding });
}

/** A member that is declared outside the table that it belongs in. */
export interface AddedMember {
  table: number;
  slot: SlotAddress;
  guessed?: boolean;
  /**
   * Set if it is dropped when the table has its name already. `in-turn` tests that when its turn comes, and
   * `as-fallback` after all other members have been added.
   */
  givesWay?: "in-turn" | "as-fallback";
}

export function addMembers(
  table: SymbolTable,
  additions: AddedMember[],
  unitAt: (path: string) => CompilationUnit | undefined,
): void {
  const fallbacks: Slot[] = [];
  for (const { slot: address, guessed, givesWay } of additions) {
    const slot = slotAt(unitAt, address);
    if (!slot) continue;
    if (givesWay === "as-fallback") fallbacks.push(slot);
    else if (!givesWay || !table.has(slot.binding.name)) append(table, slot.binding.name, { ...slot, guessed });
  }
  for (const slot of fallbacks.filter(({ binding }) => !table.has(binding.name)))
    append(table, slot.binding.name, slot);
}
