import { unique } from "../model/collections.ts";
import type { Evaluation } from "./evaluation.ts";
import { sameSignature } from "./hiding.ts";
import { type Ancestor, isEntity } from "./hierarchy.ts";
import { type Entity, entityOf, entityTable, type Slot } from "./program.ts";

// Which of a class's ancestors and heirs declare a member.

const NO_SLOTS: Slot[] = [];

export function ownSlots(entity: Entity, name: string, onClass: boolean): Slot[] {
  const fromClass = onClass || entity.unit.rules.instancesSeeStatics;
  const statics = fromClass ? entityTable(entity, "statics").get(name) : undefined;
  const members = onClass ? undefined : entityTable(entity, "members").get(name);
  return statics && members ? [...statics, ...members] : (statics ?? members ?? NO_SLOTS);
}

export interface Holder {
  entity: Entity;
  slots: Slot[];
  /** A base outside the project comes first, and may have the member too. */
  shadowed: boolean;
}

const onlyRequires = ({ slots }: Holder): boolean => slots.every((slot) => slot.binding.requirement);

/** The ancestors that have the member, nearest first. */
export function holdersOf(order: Ancestor[], name: string, onClass: boolean): Holder[] {
  const holders: Holder[] = [];
  let shadowed = false;
  for (const entity of order) {
    if (!isEntity(entity)) shadowed = true;
    else {
      const slots = ownSlots(entity, name, onClass);
      if (slots.length > 0) holders.push({ entity, slots, shadowed });
    }
  }
  if (!holders.some(onlyRequires)) return holders;
  const supplied = holders.some((each) => !onlyRequires(each) && each.entity.declaration.kind !== "interface");
  return supplied ? holders.filter((each) => !onlyRequires(each)) : holders;
}

/** The classes in which subclasses of `entity` find the member. */
export function suppliersBelow(
  linker: Evaluation,
  entity: Entity,
  name: string,
  onClass: boolean,
  like?: Entity,
): Entity[] {
  const matches = (slot: Slot): boolean =>
    !like || sameSignature(entityOf(slot)?.declaration ?? like.declaration, like.declaration);
  const { hierarchy } = linker;
  const key = `${onClass} ${name} ${like?.declaration.parameterKey?.join()}`;
  const supplies = (each: Ancestor): each is Entity => isEntity(each) && ownSlots(each, name, onClass).some(matches);
  return hierarchy.remembered(entity, key, () =>
    unique(hierarchy.descendants(entity).map((heir) => hierarchy.orderOn(heir, onClass).find(supplies))).filter(
      (supplier) => supplier !== undefined,
    ),
  );
}
