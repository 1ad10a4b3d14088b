import { trackedByKey } from "../../store/reads.ts";
import { isDecl, type SubclassIndex } from "../classes/hierarchy.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import type { Inputs } from "./inputs.ts";
import type { LedgerQuestions } from "./questions.ts";
import type { CompilationUnit, Decl } from "./unit.ts";
import type { UnitLoader } from "./unit-loader.ts";

/** A file's classes that may have bases. A partial class is represented by its first part. */
export const classesIn = (unit: CompilationUnit | undefined): Decl[] =>
  unit?.decls.filter((decl) => !decl.whole && (decl.declaration.bases || decl.parts)) ?? [];

/** Builds the index from each class to its subclasses, out of what each file says of its own classes' ancestors. */
export function indexSubclasses(
  questions: LedgerQuestions,
  inputs: Inputs,
  units: UnitLoader,
  evaluator: () => Evaluation,
): SubclassIndex {
  const below = (name: string, above: (decl: Decl) => Decl[]): ((decl: Decl) => Decl[]) => {
    const index = questions.index(
      name,
      inputs.paths,
      questions.saved(`${name}s`, (path) =>
        classesIn(units.at(path)).flatMap((decl) => above(decl).map(({ address }) => [address, decl.index] as const)),
      ),
    );
    const find = index.lookUp("of", (found) => found);
    return trackedByKey(({ unit: { family }, address }: Decl) =>
      index.isEmpty(family.id)
        ? []
        : find(family.id, address).flatMap(({ path, item }) => units.declAt(path, item) ?? []),
    );
  };
  return {
    descendants: below("subclass", (decl) =>
      evaluator()
        .hierarchy.order(decl)
        .filter(isDecl)
        .filter((ancestor) => ancestor !== decl),
    ),
    extenders: below("extender", (decl) =>
      evaluator()
        .hierarchy.bases(decl)
        .flatMap(({ base, ancestor }) =>
          (base.mixin === "static" || base.mixin === "includer") && isDecl(ancestor) ? ancestor : [],
        ),
    ),
  };
}
