import type { LanguageFamily } from "../../languages/contract/adapter.ts";
import type { Binding } from "../../languages/contract/facts.ts";
import { append, groupBy, memoize } from "../../model/collections.ts";
import { pairKey, pairOf } from "../../model/questions.ts";
import { trackedByKey, trackedOnce } from "../../store/reads.ts";
import { type AddedMember, addMembers, type SlotAddress, slotAt } from "./added-members.ts";
import type { FileLists } from "./file-lists.ts";
import type { ExtractedFile, Inputs } from "./inputs.ts";
import type { ProgramNames } from "./names.ts";
import { addOtherParts, mergeKeyOf, type PartFinder } from "./partial-classes.ts";
import { symbolIdsOf } from "./symbols.ts";
import {
  type ClassParts,
  type CompilationUnit,
  Decl,
  type Family,
  type MemberSide,
  ownTable,
  type SymbolTable,
  tableNumberOf,
} from "./unit.ts";
import type { FileContext, Workspaces } from "./workspaces.ts";

/** The indexes over all files that exist before any expression is evaluated. */
export interface ProgramIndexes {
  inputs: Inputs;
  lists: FileLists;
  workspaces: Workspaces;
  names: ProgramNames;
  findParts: PartFinder;
}

/** Looks up the members that are declared outside their types, as far as those types have been found so far. */
export interface AddedMembers {
  to(path: string): AddedMember[];
  toOutside?(family: string, name: string): { slot: SlotAddress; type?: string }[];
}

/**
 * Loads each compilation unit when it is first asked for. Finding the type of an added member needs loaded units
 * itself, so each round of that has a loader of its own, which sees the members of the earlier rounds.
 */
export class UnitLoader {
  constructor(
    private readonly indexes: ProgramIndexes,
    private readonly additions: AddedMembers,
  ) {}

  readonly at = trackedByKey((path: string): CompilationUnit | undefined => {
    const { inputs, workspaces } = this.indexes;
    const file = inputs.file(path);
    return file && this.load(file, workspaces.contextOf(path) as FileContext);
  });

  declAt(path: string, index: number): Decl | undefined {
    return this.at(path)?.decls[index];
  }

  private readonly familyOf = memoize(({ id, rules }: LanguageFamily): Family => {
    const { inputs, names, workspaces } = this.indexes;
    return {
      id,
      rules,
      names,
      workspaces,
      units: {
        get: (path) => {
          const unit = this.at(path);
          return unit?.family.id === id ? unit : undefined;
        },
        has: (path) => inputs.fileInfo(path)?.family === id,
      },
      outsideMembers: trackedByKey((name: string) =>
        (this.additions.toOutside?.(id, name) ?? []).flatMap(({ slot: address, type }) => {
          const slot = slotAt(this.at, address);
          return slot ? { slot, type } : [];
        }),
      ),
    };
  });

  private readonly partsOf = trackedByKey((familyAndKey: string): ClassParts | undefined => {
    const places = this.indexes.findParts(...pairOf(familyAndKey));
    const first = places[0] && places.length > 1 ? this.declAt(places[0].path, places[0].item) : undefined;
    return (
      first && { first, all: trackedOnce(() => places.flatMap(({ path, item }) => this.declAt(path, item) ?? [])) }
    );
  });

  private load(file: ExtractedFile, context: FileContext): CompilationUnit {
    const { workspaces, lists } = this.indexes;
    const { path, test, suite } = file;
    const [facts, ids] = [file.facts(), symbolIdsOf(file)];
    const unit: CompilationUnit = {
      path,
      test,
      suite,
      family: this.familyOf(file.language.family),
      rules: file.language.dialect.rules,
      facts,
      decls: [],
      context,
      resolutions: workspaces.resolutionsOf(path, context),
      packageFiles: context.packageFiles === undefined ? undefined : lists.read(context.packageFiles),
      tables: [],
      joinedTables: undefined,
    };
    unit.decls = facts.declarations.map((declaration, index) => new Decl(unit, declaration, index, ids[index]));
    for (const [index, name] of context.implicitNames) {
      const binding: Binding = { name, alias: true, value: { is: "import", import: index } };
      append(ownTable(unit, 0), name, { unit, binding });
    }
    this.join(unit);
    return unit;
  }

  private join(unit: CompilationUnit): void {
    const added = groupBy(this.additions.to(unit.path), ({ table }) => table);
    const merging = new Map<number, [Decl, MemberSide][]>();
    for (const decl of unit.decls) {
      if (decl.declaration.mergeKey === undefined) continue;
      const key = pairKey(unit.family.id, mergeKeyOf(unit.context, decl.declaration));
      decl.merged = () => this.partsOf(key);
      for (const side of ["members", "statics"] as const) append(merging, tableNumberOf(decl, side), [decl, side]);
    }
    for (const number of new Set([...added.keys(), ...merging.keys()])) {
      const joined = (): SymbolTable => {
        const table: SymbolTable = new Map([...ownTable(unit, number)].map(([name, slots]) => [name, [...slots]]));
        for (const [decl, side] of merging.get(number) ?? []) addOtherParts(table, decl, side);
        addMembers(table, added.get(number) ?? [], this.at);
        return table;
      };
      unit.joinedTables ??= new Map();
      unit.joinedTables.set(number, trackedOnce(joined));
    }
  }
}
