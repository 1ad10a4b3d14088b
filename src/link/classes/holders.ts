import { unique } from "../../model/collections.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { type Decl, declOf, memberTable, type Slot } from "../program/unit.ts";
import { sameSignature } from "./hiding.ts";
import { type Ancestor, isDecl } from "./hierarchy.ts";

// Finds which of a class's ancestors and subclasses declare a member.

const NO_SLOTS: Slot[] = [];

export function ownSlots(decl: Decl, name: string, onClass: boolean): Slot[] {
  const fromClass = onClass || decl.unit.rules.instancesSeeStatics;
  const statics = fromClass ? memberTable(decl, "statics").get(name) : undefined;
  const members = onClass ? undefined : memberTable(decl, "members").get(name);
  return statics && members ? [...statics, ...members] : (statics ?? members ?? NO_SLOTS);
}

/** A class that declares a member, with its slots of that name. */
export interface MemberHolder {
  decl: Decl;
  slots: Slot[];
  /** A base outside the project comes first, and may have the member too. */
  shadowed: boolean;
}

const onlyRequires = ({ slots }: MemberHolder): boolean => slots.every((slot) => slot.binding.requirement);

/** The ancestors that have the member, nearest first. */
export function holdersOf(order: Ancestor[], name: string, onClass: boolean): MemberHolder[] {
  const holders: MemberHolder[] = [];
  let shadowed = false;
  for (const decl of order) {
    if (!isDecl(decl)) shadowed = true;
    else {
      const slots = ownSlots(decl, name, onClass);
      if (slots.length > 0) holders.push({ decl, slots, shadowed });
    }
  }
  if (!holders.some(onlyRequires)) return holders;
  const supplied = holders.some((each) => !onlyRequires(each) && each.decl.declaration.kind !== "interface");
  return supplied ? holders.filter((each) => !onlyRequires(each)) : holders;
}

/** A mixin may use a member that only its subclasses declare. More of them than this say nothing useful. */
export const MOST_SUBCLASS_HOLDERS = 3;

/** The classes in which subclasses of `decl` find the member. */
export function holdersInSubclasses(
  evaluator: Evaluation,
  decl: Decl,
  name: string,
  onClass: boolean,
  like?: Decl,
): Decl[] {
  const matches = (slot: Slot): boolean =>
    !like || sameSignature(declOf(slot)?.declaration ?? like.declaration, like.declaration);
  const { hierarchy } = evaluator;
  const key = `${onClass} ${name} ${like?.declaration.parameterKey?.join()}`;
  const supplies = (each: Ancestor): each is Decl => isDecl(each) && ownSlots(each, name, onClass).some(matches);
  return hierarchy.remembered(decl, key, () =>
    unique(hierarchy.descendants(decl).map((subclass) => hierarchy.orderOn(subclass, onClass).find(supplies))).filter(
      (supplier) => supplier !== undefined,
    ),
  );
}
