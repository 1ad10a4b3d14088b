import type { Base } from "../../languages/contract/facts.ts";
import { unique } from "../../model/collections.ts";
import { trackedByKey } from "../../store/reads.ts";
import { MemoCells } from "../evaluation/memo.ts";
import { isCertain } from "../evaluation/values.ts";
import { type Decl, declOf, isFunction, memberTable, type SymbolTable } from "../program/unit.ts";
import type { Ancestor, Hierarchy, ResolvedBase } from "./hierarchy.ts";

/** The lookup orders of some bases, concatenated. An unknown base is put first if any of them is uncertain. */
function chained(hierarchy: Hierarchy, bases: ResolvedBase[], rivals = false): Ancestor[] {
  const ancestors = bases.flatMap(({ ancestor }) =>
    "declaration" in ancestor ? hierarchy.order(ancestor) : [ancestor],
  );
  const doubt = rivals || bases.some(({ resolved }) => !isCertain(resolved.rule)) ? [{}] : [];
  // A module that is in the chain already keeps its place further up.
  return [...doubt, ...unique(ancestors.toReversed()).reverse()];
}

const mixedIn = (hierarchy: Hierarchy, decl: Decl, mixin: Base["mixin"]): ResolvedBase[] =>
  hierarchy
    .bases(decl)
    .filter(({ base }) => base.mixin === mixin)
    .reverse();

/** Modules mixed in before the class, the class, those mixed in after it, and then its superclass. */
export function mixinOrder(hierarchy: Hierarchy, decl: Decl): Ancestor[] {
  const parents = mixedIn(hierarchy, decl, undefined).reverse();
  const classes = unique(parents.flatMap(({ ancestor }) => ("declaration" in ancestor ? ancestor : [])));
  const inherited = chained(hierarchy, parents, classes.length > 1);
  const [before, after] = (["before", "after"] as const).map((mixin) =>
    chained(hierarchy, mixedIn(hierarchy, decl, mixin)),
  ) as [Ancestor[], Ancestor[]];
  return unique([...before, decl, ...after.filter((each) => !inherited.includes(each)), ...inherited]);
}

/**
 * Where a member may come from when a superclass on the way to it is chosen as the program loads: one order for each
 * choice. None if the choice plays no part.
 */
export function rivalOrders(
  hierarchy: Hierarchy,
  order: Ancestor[],
  onClass: boolean,
  has: (ancestor: Decl) => boolean,
): Ancestor[][] {
  for (const [position, each] of order.entries()) {
    if (!("declaration" in each)) continue;
    if (has(each)) return [];
    const parents = hierarchy
      .bases(each)
      .flatMap(({ base, ancestor }) => (base.mixin || !("declaration" in ancestor) ? [] : ancestor));
    if (new Set(parents).size < 2) continue;
    const orders = unique(parents).map((parent) => hierarchy.orderOn(parent, onClass));
    const nearest = order.slice(position).find((other) => "declaration" in other && has(other));
    return orders.some((other) => other.includes(nearest as Ancestor)) ? orders : [];
  }
  return [];
}

/**
 * The lookup order for static members where classes have mixins. A module counts with only the members that it gives
 * the class.
 */
export class ClassSides {
  private readonly orders = new MemoCells<Decl, Ancestor[] | undefined>(undefined);

  private readonly methodsOf = trackedByKey((module: Decl) => module.withStatics(memberTable(module, "members")));

  private readonly constantsOf = trackedByKey((module: Decl): Decl => {
    const statics: SymbolTable = new Map();
    for (const [name, slots] of memberTable(module, "statics")) {
      if (slots.map(declOf).every((decl) => decl && !isFunction(decl))) statics.set(name, slots);
    }
    return module.withStatics(statics);
  });

  constructor(private readonly hierarchy: Hierarchy) {}

  private extensions(bases: ResolvedBase[]): Ancestor[] {
    return chained(this.hierarchy, bases).map((each) => ("declaration" in each ? this.methodsOf(each) : each));
  }

  private search(decl: Decl): Ancestor[] {
    const { hierarchy } = this;
    return hierarchy.order(decl).flatMap((each): Ancestor[] => {
      if (!("declaration" in each)) return [each];
      if (each === decl || each.declaration.kind !== "namespace")
        return [each, ...this.extensions(mixedIn(hierarchy, each, "static"))];
      const given = mixedIn(hierarchy, each, "includer").filter(({ ancestor }) => "declaration" in ancestor);
      return [this.constantsOf(each), ...this.extensions(given)];
    });
  }

  order(decl: Decl): Ancestor[] {
    // Finding a class's bases may ask for its own members, and then sees the class alone.
    return this.orders.get(decl, () => this.search(decl)) ?? [decl];
  }
}
