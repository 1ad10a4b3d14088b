import type { LanguageFamily } from "../languages/contract/adapter.ts";
import type { Binding } from "../languages/contract/facts.ts";
import { append, groupBy, memoize } from "../model/collections.ts";
import { trackedByKey, trackedOnce } from "../store/reads.ts";
import { type Addition, applyAdditions, type SlotAddress, slotAt } from "./additions.ts";
import type { FileLists } from "./file-lists.ts";
import type { ExtractedFile, Inputs } from "./inputs.ts";
import { addOtherParts, mergeKeyOf, type PartFinder } from "./merging.ts";
import type { NameIndex } from "./names.ts";
import type { Placement, Placements } from "./placements.ts";
import {
  Entity,
  type Family,
  ownTable,
  type Parts,
  type Side,
  type Table,
  tableNumberOf,
  type Unit,
} from "./program.ts";
import { pairKey, pairOf } from "./questions.ts";
import { symbolIdsOf } from "./symbols.ts";

/** What is known of the files before any expression is worked out. */
export interface Groundwork {
  inputs: Inputs;
  lists: FileLists;
  placements: Placements;
  names: NameIndex;
  findParts: PartFinder;
}

/** The members that are declared away from their types, as far as they have been placed. */
export interface Additions {
  to(path: string): Addition[];
  toOutside?(family: string, name: string): { slot: SlotAddress; type?: string }[];
}

/** A program's files, each loaded when it is first asked for. Placing a member takes one of these, and gives the next. */
export class Units {
  constructor(
    private readonly groundwork: Groundwork,
    private readonly additions: Additions,
  ) {}

  readonly at = trackedByKey((path: string): Unit | undefined => {
    const { inputs, placements } = this.groundwork;
    const file = inputs.file(path);
    return file && this.load(file, placements.of(path) as Placement);
  });

  entityAt(path: string, index: number): Entity | undefined {
    return this.at(path)?.entities[index];
  }

  private readonly familyOf = memoize(({ id, rules }: LanguageFamily): Family => {
    const { inputs, names, placements } = this.groundwork;
    return {
      id,
      rules,
      names,
      placements,
      units: {
        get: (path) => {
          const unit = this.at(path);
          return unit?.family.id === id ? unit : undefined;
        },
        has: (path) => inputs.heading(path)?.family === id,
      },
      outsideMembers: trackedByKey((name: string) =>
        (this.additions.toOutside?.(id, name) ?? []).flatMap(({ slot: address, type }) => {
          const slot = slotAt(this.at, address);
          return slot ? { slot, type } : [];
        }),
      ),
    };
  });

  private readonly partsOf = trackedByKey((familyAndKey: string): Parts | undefined => {
    const places = this.groundwork.findParts(...pairOf(familyAndKey));
    const first = places[0] && places.length > 1 ? this.entityAt(places[0].path, places[0].item) : undefined;
    return (
      first && { first, all: trackedOnce(() => places.flatMap(({ path, item }) => this.entityAt(path, item) ?? [])) }
    );
  });

  private load(file: ExtractedFile, placement: Placement): Unit {
    const { placements, lists } = this.groundwork;
    const { path, test, suite } = file;
    const [facts, ids] = [file.facts(), symbolIdsOf(file)];
    const unit: Unit = {
      path,
      test,
      suite,
      family: this.familyOf(file.language.family),
      rules: file.language.dialect.rules,
      facts,
      entities: [],
      placement,
      resolutions: placements.resolutionsOf(path, placement),
      scopeMates: placement.scopeMates === undefined ? undefined : lists.read(placement.scopeMates),
      tables: [],
      joinedTables: undefined,
    };
    unit.entities = facts.declarations.map((declaration, index) => new Entity(unit, declaration, index, ids[index]));
    for (const [index, name] of placement.implicitNames) {
      const binding: Binding = { name, alias: true, value: { is: "import", import: index } };
      append(ownTable(unit, 0), name, { unit, binding });
    }
    this.join(unit);
    return unit;
  }

  private join(unit: Unit): void {
    const added = groupBy(this.additions.to(unit.path), ({ table }) => table);
    const merging = new Map<number, [Entity, Side][]>();
    for (const entity of unit.entities) {
      if (entity.declaration.mergeKey === undefined) continue;
      const key = pairKey(unit.family.id, mergeKeyOf(unit.placement, entity.declaration));
      entity.merged = () => this.partsOf(key);
      for (const side of ["members", "statics"] as const) append(merging, tableNumberOf(entity, side), [entity, side]);
    }
    for (const number of new Set([...added.keys(), ...merging.keys()])) {
      const joined = (): Table => {
        const table: Table = new Map([...ownTable(unit, number)].map(([name, slots]) => [name, [...slots]]));
        for (const [entity, side] of merging.get(number) ?? []) addOtherParts(table, entity, side);
        applyAdditions(table, added.get(number) ?? [], this.at);
        return table;
      };
      unit.joinedTables ??= new Map();
      unit.joinedTables.set(number, trackedOnce(joined));
    }
  }
}
