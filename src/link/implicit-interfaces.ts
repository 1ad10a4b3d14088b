import { append, by } from "../model/collections.ts";
import type { OverrideGroup } from "../model/graph.ts";
import { type FileEdges, symbolTarget } from "./edges.ts";
import type { Evaluation } from "./evaluation.ts";
import { isEntity } from "./hierarchy.ts";
import { type Entity, entityOf, entityTable, type Family, isFunction, type Unit } from "./program.ts";

/** Up to this many overriders or bases, their pairs are edges: there are then at most this many for each of the others. */
const FEW = 24;

type Methods = Map<string, Entity>;

/** A type's methods, embedded ones too, by name and number of parameters. */
function methodsOf(linker: Evaluation, entity: Entity): Methods {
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

/** Interfaces that ask for the same methods, and the types that have them all. */
interface Shape {
  interfaces: Methods[];
  types: Methods[];
}

const isWide = ({ interfaces, types }: Shape): boolean => Math.min(interfaces.length, types.length) > FEW;

/** The shape of each interface. The types that fit are looked for once a shape, among those with its rarest method. */
function shapesOf(interfaces: Methods[], types: Methods[]): Map<Methods, Shape> {
  const having = new Map<string, Methods[]>();
  for (const methods of types) for (const key of methods.keys()) append(having, key, methods);
  const shapes = new Map<string, Shape>();
  return new Map(
    interfaces.map((wanted) => {
      const keys = [...wanted.keys()].sort();
      let shape = shapes.get(keys.join());
      if (!shape) {
        const [likely = []] = keys.map((key) => having.get(key) ?? []).sort(by(({ length }) => length));
        shape = { interfaces: [], types: likely.filter((each) => keys.every((key) => each.has(key))) };
        shapes.set(keys.join(), shape);
      }
      shape.interfaces.push(wanted);
      return [wanted, shape];
    }),
  );
}

function groupsOf({ interfaces, types }: Shape): OverrideGroup[] {
  return [...(interfaces[0] ?? [])].flatMap(([key, { declaration }]) => {
    const idsIn = (holders: Methods[], fits: (inTest: boolean) => boolean): string[] => [
      ...new Set(
        holders.flatMap((methods) => {
          const { id, unit } = methods.get(key) as Entity;
          return id && fits(unit.test) ? id : [];
        }),
      ),
    ];
    // Only a test's types are taken to fit a test's interface.
    return [false, true].flatMap((ofTests) => {
      const bases = idsIn(interfaces, (inTest) => inTest === ofTests);
      const overriders = idsIn(types, (inTest) => inTest || !ofTests);
      return bases.length > 0 && overriders.length > 0
        ? { name: declaration.name, rule: "fits-interface", overriders, bases }
        : [];
    });
  });
}

/**
 * Joins each method to those of the interfaces that its type fits. Types aren't compared, so that is only possible.
 * Where many types fit many interfaces, it gives groups in place of edges.
 */
export function addImplicitOverrides(
  linker: Evaluation,
  family: Family,
  edgesOf: (unit: Unit) => FileEdges,
): OverrideGroup[] {
  const methodsOfEach = (kind: string): Methods[] =>
    [...family.units.values()]
      .flatMap((unit) => unit.entities.filter((each) => each.declaration.kind === kind))
      .map((each) => methodsOf(linker, each));
  const types = methodsOfEach("class");
  const shapes = shapesOf(methodsOfEach("interface"), types);

  for (const [wanted, shape] of shapes) {
    for (const methods of isWide(shape) ? [] : shape.types) {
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
  return [...new Set(shapes.values())].filter(isWide).flatMap(groupsOf);
}
