import type { Declaration } from "../../languages/contract/facts.ts";
import { append, by } from "../../model/collections.ts";
import type { IndexEntry } from "../../model/questions.ts";
import type { Inputs } from "./inputs.ts";
import type { LedgerQuestions } from "./questions.ts";
import { type Decl, type MemberSide, ownTable, type SymbolTable, tableNumberOf } from "./unit.ts";
import type { FileContext, Workspaces } from "./workspaces.ts";

/** Declarations with one key are parts of one class. */
export function mergeKeyOf({ partition = "", mergeKeys }: FileContext, { mergeKey }: Declaration): string {
  return `${partition}\0${mergeKeys?.find(([written]) => written === mergeKey)?.[1] ?? mergeKey}`;
}

/** Finds the file and index of each declaration with a merge key. The first one represents the whole class. */
export type PartFinder = (family: string, key: string) => IndexEntry<number>[];

export function partFinder(questions: LedgerQuestions, inputs: Inputs, workspaces: Workspaces): PartFinder {
  const partsIn = questions.saved("parts", (path) => {
    const [file, context] = [inputs.file(path), workspaces.contextOf(path)];
    if (!file || !context) return [];
    return file.facts().declarations.flatMap((declaration, index) => {
      // A part that is no symbol, or that a test adds, is the last choice to represent the class.
      const standing = (declaration.listing ? 0 : 2) + Number(file.test);
      return declaration.mergeKey === undefined
        ? []
        : [[mergeKeyOf(context, declaration), { index, standing }] as const];
    });
  });
  return questions
    .index("part", inputs.paths, partsIn)
    .lookUp("places", (found) =>
      found.toSorted(by(({ item }) => item.standing)).map(({ path, item }) => ({ path, item: item.index })),
    );
}

/** Gives the first part of a class the members of the others. */
export function addOtherParts(table: SymbolTable, whole: Decl, side: MemberSide): void {
  for (const part of whole.parts?.slice(1) ?? []) {
    for (const [name, slots] of ownTable(part.unit, tableNumberOf(part, side))) {
      // A test that replaces a member must not draw an arrow from the product into the test.
      if (part.unit.test && table.get(name)?.some((slot) => !slot.unit.test)) continue;
      for (const slot of slots) append(table, name, slot);
    }
  }
}
