import type { Base } from "../languages/contract/facts.ts";
import { unique } from "../model/collections.ts";
import { Limit } from "../model/limits.ts";
import { asTask, Cells, NamedCells } from "./memo.ts";
import { ClassSides, mixinOrder } from "./mixins.ts";
import type { Entity } from "./program.ts";
import type { Answer, ExternalValue, Lazy } from "./values.ts";

/** A base that is not in the project, whose members are unknown. Without `external`, not even its origin is. */
export interface ForeignBase {
  external?: ExternalValue;
  /** What it holds, if it is a built-in container. */
  instances?: Lazy;
}
export type Ancestor = Entity | ForeignBase;

export const isEntity = (ancestor: Ancestor): ancestor is Entity => "declaration" in ancestor;

export interface ResolvedBase {
  base: Base;
  /** The declaration, or the part of it, that names the base. */
  part?: Entity;
  ancestor: Ancestor;
  answer: Answer;
}

/** Merges the bases' orders as Python does. Where no consistent order exists, the rest follows depth first. */
function mergeC3(orders: Ancestor[][]): Ancestor[] {
  const merged: Ancestor[] = [];
  let rest = orders.filter((order) => order.length > 0);
  while (rest.length > 0) {
    const pending = rest;
    const next = pending
      .map((order) => order[0] as Ancestor)
      .find((head) => pending.every((order) => order.indexOf(head) <= 0));
    if (!next) return unique([...merged, ...rest.flat()]);
    merged.push(next);
    rest = rest.map((order) => (order[0] === next ? order.slice(1) : order)).filter((order) => order.length > 0);
  }
  return merged;
}

const GENERATIONS = new Limit(100, "generations of base classes", "members of further ones are unknown");
const ANCESTORS = new Limit(300, "embedded types", "members of further ones are unknown");

const usesMixins = (entity: Entity): boolean => entity.unit.rules.memberOrder === "mixins";

/** The classes below a class, and those that take a module's members as their static ones. */
export interface Heirs {
  descendants(entity: Entity): Entity[];
  extenders(module: Entity): Entity[];
}

const NO_HEIRS: Heirs = { descendants: () => [], extenders: () => [] };

interface Lineage {
  order: Ancestor[];
  /** The length of its longest chain of bases. */
  generations: number;
}

/** Who inherits from whom, and the order in which each class's members are looked up. */
export class Hierarchy {
  private readonly resolved = new Cells<Entity, ResolvedBase[]>([]);
  private readonly lineages = new Cells<Entity, Lineage | undefined>(undefined);
  private readonly searches = new NamedCells<Entity, Entity[]>([]);
  private readonly classSides = new ClassSides(this);

  constructor(
    private readonly resolve: (entity: Entity) => ResolvedBase[],
    private readonly heirs = NO_HEIRS,
  ) {}

  /**
   * The same bases, with heirs. Finding bases often loops, as when a class's own scope is searched for its base's
   * name. Here each class's are found as a task of their own, which makes them final.
   */
  withHeirs(heirs: Heirs): Hierarchy {
    return new Hierarchy((entity) => asTask(() => this.bases(entity)), heirs);
  }

  bases(entity: Entity): ResolvedBase[] {
    if (!entity.declaration.bases && !entity.merged) return [];
    return this.resolved.get(entity, () => this.resolve(entity));
  }

  private lineage(entity: Entity): Lineage {
    const search = (): Lineage => {
      const order = usesMixins(entity) ? mixinOrder(this, entity) : unique([entity, ...this.ancestors(entity)]);
      const parents = entity.unit.rules.memberOrder === "breadth-first" ? [] : this.parents(entity).filter(isEntity);
      const generations = parents.reduce((most, parent) => Math.max(most, this.lineage(parent).generations + 1), 0);
      const isCut = GENERATIONS.isPassedBy(generations);
      return { order: isCut ? unique([...order.slice(0, GENERATIONS.most + 1), entity, {}]) : order, generations };
    };
    return this.lineages.get(entity, search) ?? { order: [entity], generations: 0 };
  }

  /** The class itself, then the ancestors that it takes members from. */
  order(entity: Entity): Ancestor[] {
    return this.lineage(entity).order;
  }

  /** The same, for members of its instances or of the class itself. */
  orderOn(entity: Entity, onClass: boolean): Ancestor[] {
    return onClass && usesMixins(entity) ? this.classSides.order(entity) : this.order(entity);
  }

  /** The classes that take a module's members as their static ones. */
  extendedBy(module: Entity): Entity[] {
    if (!usesMixins(module)) return [];
    const direct = [module, ...this.descendants(module)].flatMap((each) => this.heirs.extenders(each));
    return direct.flatMap((each) => [each, ...this.descendants(each)]);
  }

  private parents(ancestor: Ancestor): Ancestor[] {
    return isEntity(ancestor)
      ? this.bases(ancestor).flatMap((each) => (each.base.implemented ? [] : each.ancestor))
      : [];
  }

  private ancestors(entity: Entity): Ancestor[] {
    const parents = this.parents(entity);
    const { memberOrder } = entity.unit.rules;
    if (memberOrder === "breadth-first") {
      const seen = new Set(parents);
      for (const ancestor of seen) {
        if (ANCESTORS.isPassedBy(seen.size)) return [...seen, {}];
        for (const parent of this.parents(ancestor)) seen.add(parent);
      }
      return [...seen];
    }
    const orders = parents.map((parent) => (isEntity(parent) ? this.order(parent) : [parent]));
    return memberOrder === "c3" && orders.length > 1 ? mergeC3([...orders, parents]) : orders.flat();
  }

  /** Keeps what a search among a class's descendants finds, which every use of a member would repeat. */
  remembered(entity: Entity, key: string, search: () => Entity[]): Entity[] {
    return this.descendants(entity).length > 0 ? this.searches.get(entity, key, search) : [];
  }

  descendants(entity: Entity): Entity[] {
    return this.heirs.descendants(entity);
  }
}
