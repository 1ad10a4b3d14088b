import { append, unique } from "../model/collections.ts";
import type { Base } from "../model/facts.ts";
import { Limit } from "../model/limits.ts";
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

const usesMixins = (entity: Entity): boolean => entity.unit.family.rules.memberOrder === "mixins";

/** Who inherits from whom, and the order in which each class's members are looked up. */
export class Hierarchy {
  private readonly resolved = new Map<Entity, ResolvedBase[]>();
  private readonly orders = new Map<Entity, Ancestor[]>();
  private readonly heirs = new Map<Entity, Entity[]>();
  private readonly extenders = new Map<Entity, Entity[]>();
  private readonly classSides = new ClassSides(this);
  private readonly searches = new Map<Entity, Map<string, Entity[]>>();
  private generations = 0;

  constructor(private readonly resolve: (entity: Entity) => ResolvedBase[]) {}

  bases(entity: Entity): ResolvedBase[] {
    if (!entity.declaration.bases && !entity.parts) return [];
    if (!this.resolved.has(entity)) {
      this.resolved.set(entity, []);
      this.resolved.set(
        entity,
        (entity.parts ?? [entity]).flatMap((part) => this.resolve(part).map((each) => ({ ...each, part }))),
      );
    }
    return this.resolved.get(entity) ?? [];
  }

  /** The class itself, then the ancestors that it takes members from. */
  order(entity: Entity): Ancestor[] {
    const known = this.orders.get(entity);
    if (known) return known;
    if (GENERATIONS.isPassedBy(this.generations)) return [entity, {}];
    this.orders.set(entity, [entity]);
    this.generations++;
    const order = usesMixins(entity) ? mixinOrder(this, entity) : unique([entity, ...this.ancestors(entity)]);
    this.generations--;
    this.orders.set(entity, order);
    return order;
  }

  /** The same, for members of its instances or of the class itself. */
  orderOn(entity: Entity, onClass: boolean): Ancestor[] {
    return onClass && usesMixins(entity) ? this.classSides.order(entity) : this.order(entity);
  }

  /** The classes that take a module's members as their static ones. */
  extendedBy(module: Entity): Entity[] {
    if (this.extenders.size === 0) return [];
    const direct = [module, ...this.descendants(module)].flatMap((each) => this.extenders.get(each) ?? []);
    return direct.flatMap((each) => [each, ...this.descendants(each)]);
  }

  private parents(ancestor: Ancestor): Ancestor[] {
    return isEntity(ancestor)
      ? this.bases(ancestor).flatMap((each) => (each.base.implemented ? [] : each.ancestor))
      : [];
  }

  private ancestors(entity: Entity): Ancestor[] {
    const parents = this.parents(entity);
    const { memberOrder } = entity.unit.family.rules;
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

  /** Must see every class before `descendants` is asked. */
  register(entity: Entity): void {
    this.searches.clear();
    for (const ancestor of this.order(entity)) {
      if (ancestor !== entity && isEntity(ancestor)) append(this.heirs, ancestor, entity);
    }
    for (const { base, ancestor } of this.bases(entity)) {
      if ((base.mixin === "static" || base.mixin === "includer") && isEntity(ancestor))
        append(this.extenders, ancestor, entity);
    }
  }

  /** Keeps what a search among a class's descendants finds, which every use of a member would repeat. */
  remembered(entity: Entity, key: string, search: () => Entity[]): Entity[] {
    if (!this.heirs.has(entity)) return [];
    const known = this.searches.get(entity) ?? new Map<string, Entity[]>();
    const found = known.get(key) ?? search();
    this.searches.set(entity, known.set(key, found));
    return found;
  }

  descendants(entity: Entity): Entity[] {
    return this.heirs.get(entity) ?? [];
  }
}
