import type { Facts } from "../languages/contract/facts.ts";
import type { Rule } from "../model/rules.ts";
import { type Entity, entityOf, type Slot, type Unit } from "./program.ts";
import { type Answer, through, weaker } from "./values.ts";

/** When a line is compiled: the conditions around it, and its `BuildMask`. */
interface Presence {
  terms: string[];
  mask: string;
}

const ALWAYS: Presence = { terms: [], mask: "" };

/** The position of the run of conditional lines that holds a line, or -1. */
function runAt({ conditions = [] }: Facts, line: number): number {
  let [low, high] = [0, conditions.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((conditions[middle]?.endLine ?? 0) < line) low = middle + 1;
    else high = middle;
  }
  return (conditions[low]?.line ?? Infinity) <= line ? low : -1;
}

/** The conditions that must all hold for a line to be compiled. */
export const termsAt = (facts: Facts, line = 0): string[] => facts.conditions?.[runAt(facts, line)]?.terms ?? [];

/** Whether no build meets both lists of conditions, since one has a term that the other negates. */
export const contradict = (terms: string[], others: string[]): boolean =>
  terms.some((term) => others.includes(term.startsWith("!") ? term.slice(1) : `!${term}`));

function presenceAt({ facts, placement: { builds } }: Unit, line: number): Presence {
  if (!builds) return ALWAYS;
  const run = runAt(facts, line);
  return { terms: termsAt(facts, line), mask: run < 0 ? builds.file : (builds.conditions[run] ?? "?") };
}

function presenceOf({ unit, declaration }: Entity): Presence {
  const { listing } = unit.facts.declarations[declaration.standsFor ?? -1] ?? declaration;
  return listing ? presenceAt(unit, listing.line) : ALWAYS;
}

const isAlways = (mask: string): boolean => /^1*$/.test(mask);
const isNever = (mask: string): boolean => /^0+$/.test(mask);

/** Whether no build has the declaration. */
export const isSwitchedOff = (entity: Entity): boolean => isNever(presenceOf(entity).mask);

export const isLineSwitchedOff = (unit: Unit, line: number): boolean => isNever(presenceAt(unit, line).mask);

function hasPart(unit: Unit, line: number, part: Entity): boolean {
  const declared = presenceOf(part);
  if (isAlways(declared.mask)) return true;
  const home = part.unit;
  if (home.placement.partition !== unit.placement.partition) return false;
  const used = presenceAt(unit, line);
  const isFileThere = home === unit || (isAlways(home.placement.builds?.file ?? "") && !isNever(declared.mask));
  if (isFileThere && declared.terms.every((term) => used.terms.includes(term))) return true;
  return !isNever(used.mask) && [...declared.mask].every((has, build) => has === "1" || used.mask[build] === "0");
}

/** Whether every build that compiles a line has the declaration. In any other, its name means something else. */
export const isBuiltWith = (unit: Unit, line: number, entity: Entity): boolean =>
  hasPart(unit, line, entity) || (entity.parts?.some((part) => hasPart(unit, line, part)) ?? false);

export const ruleAsBuilt = (unit: Unit, line: number, entity: Entity, rule: Rule): Rule =>
  isBuiltWith(unit, line, entity) ? rule : weaker(rule, "conditional-build");

/** What a line names, in doubt where some build of it lacks the declaration. */
export function asBuilt(unit: Unit, line: number, answers: Answer[]): Answer[] {
  const isLacking = ({ mention }: Answer): boolean =>
    mention?.named !== undefined && !isBuiltWith(unit, line, mention.named);
  return answers.some(isLacking)
    ? answers.flatMap((each) => (isLacking(each) ? through([each], "conditional-build") : each))
    : answers;
}

/** A declaration that no build has is no rival to one that some build does. */
export function withoutSwitchedOff(slots: Slot[]): Slot[] {
  if (slots.length < 2 || !slots.some(({ unit }) => unit.placement.builds)) return slots;
  const built = slots.filter((slot) => {
    const entity = entityOf(slot);
    return !entity || !isSwitchedOff(entity);
  });
  return built.length > 0 ? built : slots;
}
