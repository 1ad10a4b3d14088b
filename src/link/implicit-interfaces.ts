import { append } from "../model/collections.ts";
import { type FileEdges, symbolTarget } from "./edges.ts";
import type { Evaluation } from "./evaluation.ts";
import { isEntity } from "./hierarchy.ts";
import { type Entity, entityOf, entityTable, type Family, isFunction, type Unit } from "./program.ts";

/** A type's methods, embedded ones too, by name and number of parameters. */
function methodsOf(linker: Evaluation, entity: Entity): Map<string, Entity> {
  const holders = linker.hierarchy.order(entity).filter(isEntity).reverse();
  const methods = holders.flatMap((holder) =>
    [...entityTable(holder, "members").values()].flat().flatMap((slot) => entityOf(slot) ?? []),
  );
  return new Map(
    methods
      .filter(isFunction)
      .map((method) => [`${method.declaration.name}/${method.declaration.parameters?.length}`, method]),
  );
}

/** Joins each method to those of the interfaces that its type fits. Types aren't compared, so the edges are only possible. */
export function addImplicitOverrides(linker: Evaluation, family: Family, edgesOf: (unit: Unit) => FileEdges): void {
  const ofKind = (kind: string): Entity[] =>
    [...family.units.values()].flatMap((unit) => unit.entities.filter((each) => each.declaration.kind === kind));
  const having = new Map<string, Map<string, Entity>[]>();
  for (const methods of ofKind("class").map((each) => methodsOf(linker, each)))
    for (const key of methods.keys()) append(having, key, methods);

  for (const wanted of ofKind("interface").map((each) => methodsOf(linker, each))) {
    const keys = [...wanted.keys()];
    for (const methods of (having.get(keys[0] ?? "") ?? []).filter((each) => keys.every((key) => each.has(key)))) {
      for (const [key, abstract] of wanted) {
        const method = methods.get(key) as Entity;
        const { listing, name } = method.declaration;
        if (!method.id || !abstract.id || method === abstract || (abstract.unit.test && !method.unit.test)) continue;
        edgesOf(method.unit).add("override", method.id, symbolTarget(abstract, "fits-interface"), {
          line: listing?.line ?? 1,
          name,
        });
      }
    }
  }
}
