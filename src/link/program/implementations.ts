import type { Implementation } from "../../languages/contract/facts.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { Evaluator } from "../evaluation/evaluator.ts";
import type { ResolvedValue } from "../evaluation/values.ts";
import { type AddedMember, type SlotAddress, slotAddressOf } from "./added-members.ts";
import type { LedgerQuestions } from "./questions.ts";
import { type CompilationUnit, type Decl, memberTable, type Slot, tableNumberOf } from "./unit.ts";
import { type AddedMembers, type ProgramIndexes, UnitLoader } from "./unit-loader.ts";

/** An implementation block, such as Rust's `impl Trait for Type`, with what its two names resolve to. */
interface ResolvedBlock {
  unit: CompilationUnit;
  block: Implementation;
  index: number;
  types: ResolvedValue[];
  traits: ResolvedValue[];
}

const classesIn = (resolved: ResolvedValue[]): Decl[] =>
  resolved.flatMap(({ value }) => (value.is === "class" ? value.decl : []));

export const resolveBlocks = (evaluator: Evaluation, unit: CompilationUnit): ResolvedBlock[] =>
  (unit.facts.implementations ?? []).map((block, index) => ({
    unit,
    block,
    index,
    types: evaluator.evaluate(unit, block.type),
    traits: block.trait ? evaluator.evaluate(unit, block.trait) : [],
  }));

/** What a block gives its type: its own members, and those of its trait that it leaves as they are. */
function suppliedBy({ unit, block, traits }: ResolvedBlock): Slot[] {
  const inherited = classesIn(traits)
    .flatMap((trait) => [...memberTable(trait, "statics").values()].flat())
    .filter(({ binding }) => !block.members.some(({ name }) => name === binding.name));
  return [...block.members.map((binding) => ({ unit, binding })), ...inherited];
}

interface Supplies {
  /** Each with the file of the type that it adds to. */
  inProject: [home: string, addition: AddedMember][];
  outside: [name: string, member: { slot: SlotAddress; type?: string }][];
}

function suppliesOf(blocks: ResolvedBlock[]): Supplies {
  const supplies: Supplies = { inProject: [], outside: [] };
  for (const each of blocks) {
    const { unit, block, index, types, traits } = each;
    const [supplied, owners] = [suppliedBy(each), classesIn(types)];
    const addressOf = (slot: Slot): SlotAddress => slotAddressOf(slot, block.trait && [unit.path, index]);
    for (const owner of owners) {
      const table = tableNumberOf(owner, "statics");
      // On a trait's objects, its own members hide another trait's. On any other type each call chooses.
      const givesWay = block.trait && owner.declaration.kind === "interface" ? "as-fallback" : undefined;
      for (const slot of supplied)
        supplies.inProject.push([owner.unit.path, { table, slot: addressOf(slot), givesWay }]);
    }
    if (owners.length > 0 || classesIn(traits).length === 0) continue;
    const type = types[0]?.value.is === "external" ? types[0].value.path : undefined;
    for (const slot of supplied) supplies.outside.push([slot.binding.name, { slot: addressOf(slot), type }]);
  }
  return supplies;
}

/** Extends `before` with the members that implementation blocks, such as Rust's `impl`, give their types. */
export function withImplementedMembers(
  questions: LedgerQuestions,
  indexes: ProgramIndexes,
  before: AddedMembers,
): AddedMembers {
  const { inputs } = indexes;
  const [units, evaluator] = [new UnitLoader(indexes, before), new Evaluator()];
  const supplies = questions.saved("implementations", (path) => {
    const unit = inputs.file(path)?.facts().implementations?.length ? units.at(path) : undefined;
    return suppliesOf(unit ? resolveBlocks(evaluator, unit) : []);
  });
  const lookUp = <T>(
    name: string,
    itemsOf: (path: string) => [string, T][],
  ): ((family: string, key: string) => T[]) => {
    const index = questions.index(name, inputs.paths, itemsOf);
    const find = index.lookUp("of", (found) => found.map(({ item }) => item));
    return (family, key) => (index.isEmpty(family) ? [] : find(family, key));
  };
  const implemented = lookUp("implemented member", (path) => supplies(path).inProject);
  return {
    to: (path) => [...before.to(path), ...implemented(inputs.fileInfo(path)?.family ?? "", path)],
    toOutside: lookUp("outside member", (path) => supplies(path).outside),
  };
}
