import { trackedByKey } from "../store/reads.ts";
import type { Evaluation } from "./evaluation.ts";
import { type Heirs, isEntity } from "./hierarchy.ts";
import type { Inputs } from "./inputs.ts";
import type { Entity, Unit } from "./program.ts";
import type { LedgerQuestions } from "./questions.ts";
import type { Units } from "./units.ts";

/** A file's classes that may have bases. Of a class in parts, the first stands for all. */
export const classesIn = (unit: Unit | undefined): Entity[] =>
  unit?.entities.filter((entity) => !entity.whole && (entity.declaration.bases || entity.parts)) ?? [];

/** Who is below whom. Each file says what its own classes are below, and a class is looked up among all that. */
export function heirsIn(questions: LedgerQuestions, inputs: Inputs, units: Units, linker: () => Evaluation): Heirs {
  const below = (name: string, above: (entity: Entity) => Entity[]): ((entity: Entity) => Entity[]) => {
    const index = questions.index(
      name,
      inputs.paths,
      questions.saved(`${name}s`, (path) =>
        classesIn(units.at(path)).flatMap((entity) =>
          above(entity).map(({ address }) => [address, entity.index] as const),
        ),
      ),
    );
    const find = index.lookUp("of", (found) => found);
    return trackedByKey(({ unit: { family }, address }: Entity) =>
      index.isEmpty(family.id)
        ? []
        : find(family.id, address).flatMap(({ path, item }) => units.entityAt(path, item) ?? []),
    );
  };
  return {
    descendants: below("heir", (entity) =>
      linker()
        .hierarchy.order(entity)
        .filter(isEntity)
        .filter((ancestor) => ancestor !== entity),
    ),
    extenders: below("extender", (entity) =>
      linker()
        .hierarchy.bases(entity)
        .flatMap(({ base, ancestor }) =>
          (base.mixin === "static" || base.mixin === "includer") && isEntity(ancestor) ? ancestor : [],
        ),
    ),
  };
}
