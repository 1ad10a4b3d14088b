import type { Base } from "../../languages/contract/facts.ts";
import { unique } from "../../model/collections.ts";
import { Limit } from "../../model/limits.ts";
import { asTask, MemoCells, NamedMemoCells } from "../evaluation/memo.ts";
import type { ExternalValue, Lazy, ResolvedValue } from "../evaluation/values.ts";
import type { Decl } from "../program/unit.ts";
import { ClassSides, mixinOrder } from "./mixins.ts";

/** A base that is not in the project, whose members are unknown. Without `external`, not even its origin is. */
export interface ForeignBase {
  external?: ExternalValue;
  /** What it holds, if it is a built-in container. */
  instances?: Lazy;
}
export type Ancestor = Decl | ForeignBase;

export const isDecl = (ancestor: Ancestor): ancestor is Decl => "declaration" in ancestor;

/** A base as it is written in a class's head, with the class or outside type that it resolves to. */
export interface ResolvedBase {
  base: Base;
  /** The declaration, or the part of it, that names the base. */
  part?: Decl;
  ancestor: Ancestor;
  resolved: ResolvedValue;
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

const usesMixins = (decl: Decl): boolean => decl.unit.rules.memberOrder === "mixins";

/** Finds a class's subclasses at any depth, and the classes that take a module's members as their static ones. */
export interface SubclassIndex {
  descendants(decl: Decl): Decl[];
  extenders(module: Decl): Decl[];
}

const NO_SUBCLASSES: SubclassIndex = { descendants: () => [], extenders: () => [] };

interface Lineage {
  order: Ancestor[];
  /** The length of its longest chain of bases. */
  generations: number;
}

/** The class hierarchy: each class's bases, and the order in which its members are looked up. */
export class Hierarchy {
  private readonly resolved = new MemoCells<Decl, ResolvedBase[]>([]);
  private readonly lineages = new MemoCells<Decl, Lineage | undefined>(undefined);
  private readonly searches = new NamedMemoCells<Decl, Decl[]>([]);
  private readonly classSides = new ClassSides(this);

  constructor(
    private readonly resolve: (decl: Decl) => ResolvedBase[],
    private readonly subclasses = NO_SUBCLASSES,
  ) {}

  /**
   * A hierarchy with the same bases that also knows subclasses. Resolving bases often runs into a cycle, as when a
   * class's own scope is searched for its base's name. So each class's bases are resolved as a task of their own, which
   * makes them final.
   */
  withSubclasses(subclasses: SubclassIndex): Hierarchy {
    return new Hierarchy((decl) => asTask(() => this.bases(decl)), subclasses);
  }

  bases(decl: Decl): ResolvedBase[] {
    if (!decl.declaration.bases && !decl.merged) return [];
    return this.resolved.get(decl, () => this.resolve(decl));
  }

  private lineage(decl: Decl): Lineage {
    const search = (): Lineage => {
      const order = usesMixins(decl) ? mixinOrder(this, decl) : unique([decl, ...this.ancestors(decl)]);
      const parents = decl.unit.rules.memberOrder === "breadth-first" ? [] : this.parents(decl).filter(isDecl);
      const generations = parents.reduce((most, parent) => Math.max(most, this.lineage(parent).generations + 1), 0);
      const isCut = GENERATIONS.isPassedBy(generations);
      return { order: isCut ? unique([...order.slice(0, GENERATIONS.most + 1), decl, {}]) : order, generations };
    };
    return this.lineages.get(decl, search) ?? { order: [decl], generations: 0 };
  }

  /** The class itself, then the ancestors that it takes members from. */
  order(decl: Decl): Ancestor[] {
    return this.lineage(decl).order;
  }

  /** The lookup order for the members of a class's instances, or for those of the class itself. */
  orderOn(decl: Decl, onClass: boolean): Ancestor[] {
    return onClass && usesMixins(decl) ? this.classSides.order(decl) : this.order(decl);
  }

  /** The classes that take a module's members as their static ones. */
  extendedBy(module: Decl): Decl[] {
    if (!usesMixins(module)) return [];
    const direct = [module, ...this.descendants(module)].flatMap((each) => this.subclasses.extenders(each));
    return direct.flatMap((each) => [each, ...this.descendants(each)]);
  }

  private parents(ancestor: Ancestor): Ancestor[] {
    return isDecl(ancestor) ? this.bases(ancestor).flatMap((each) => (each.base.implemented ? [] : each.ancestor)) : [];
  }

  private ancestors(decl: Decl): Ancestor[] {
    const parents = this.parents(decl);
    const { memberOrder } = decl.unit.rules;
    if (memberOrder === "breadth-first") {
      const seen = new Set(parents);
      for (const ancestor of seen) {
        if (ANCESTORS.isPassedBy(seen.size)) return [...seen, {}];
        for (const parent of this.parents(ancestor)) seen.add(parent);
      }
      return [...seen];
    }
    const orders = parents.map((parent) => (isDecl(parent) ? this.order(parent) : [parent]));
    return memberOrder === "c3" && orders.length > 1 ? mergeC3([...orders, parents]) : orders.flat();
  }

  /** Memoises a search among a class's subclasses, which every use of a member would otherwise repeat. */
  remembered(decl: Decl, key: string, search: () => Decl[]): Decl[] {
    return this.descendants(decl).length > 0 ? this.searches.get(decl, key, search) : [];
  }

  descendants(decl: Decl): Decl[] {
    return this.subclasses.descendants(decl);
  }
}
