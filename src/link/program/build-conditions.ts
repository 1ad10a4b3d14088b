import type { Facts } from "../../languages/contract/facts.ts";
import type { EdgeRule } from "../../model/rules.ts";
import { type ResolvedValue, viaRule, weaker } from "../evaluation/values.ts";
import { type CompilationUnit, type Decl, declOf, type Slot } from "./unit.ts";

/** When a line is compiled: the conditions around it, and its `BuildMask`. */
interface BuildCondition {
  terms: string[];
  mask: string;
}

const ALWAYS: BuildCondition = { terms: [], mask: "" };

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

function conditionAt({ facts, context: { builds } }: CompilationUnit, line: number): BuildCondition {
  if (!builds) return ALWAYS;
  const run = runAt(facts, line);
  return { terms: termsAt(facts, line), mask: run < 0 ? builds.file : (builds.conditions[run] ?? "?") };
}

function conditionOf({ unit, declaration }: Decl): BuildCondition {
  const { listing } = unit.facts.declarations[declaration.standsFor ?? -1] ?? declaration;
  return listing ? conditionAt(unit, listing.line) : ALWAYS;
}

const isAlways = (mask: string): boolean => /^1*$/.test(mask);
const isNever = (mask: string): boolean => /^0+$/.test(mask);

/** Whether no build has the declaration. */
export const isSwitchedOff = (decl: Decl): boolean => isNever(conditionOf(decl).mask);

export const isLineSwitchedOff = (unit: CompilationUnit, line: number): boolean =>
  isNever(conditionAt(unit, line).mask);

function hasPart(unit: CompilationUnit, line: number, part: Decl): boolean {
  const declared = conditionOf(part);
  if (isAlways(declared.mask)) return true;
  const home = part.unit;
  if (home.context.partition !== unit.context.partition) return false;
  const used = conditionAt(unit, line);
  const isFileThere = home === unit || (isAlways(home.context.builds?.file ?? "") && !isNever(declared.mask));
  if (isFileThere && declared.terms.every((term) => used.terms.includes(term))) return true;
  return !isNever(used.mask) && [...declared.mask].every((has, build) => has === "1" || used.mask[build] === "0");
}

/** Whether every build that compiles a line has the declaration. In any other, its name means something else. */
export const isBuiltWith = (unit: CompilationUnit, line: number, decl: Decl): boolean =>
  hasPart(unit, line, decl) || (decl.parts?.some((part) => hasPart(unit, line, part)) ?? false);

export const ruleAsBuilt = (unit: CompilationUnit, line: number, decl: Decl, rule: EdgeRule): EdgeRule =>
  isBuiltWith(unit, line, decl) ? rule : weaker(rule, "conditional-build");

/** Lowers the certainty of each value whose declaration is missing from some build that compiles the line. */
export function asBuilt(unit: CompilationUnit, line: number, resolved: ResolvedValue[]): ResolvedValue[] {
  const isLacking = ({ mention }: ResolvedValue): boolean =>
    mention?.named !== undefined && !isBuiltWith(unit, line, mention.named);
  return resolved.some(isLacking)
    ? resolved.flatMap((each) => (isLacking(each) ? viaRule([each], "conditional-build") : each))
    : resolved;
}

/** Drops the declarations that no build has, unless none would be left. */
export function withoutSwitchedOff(slots: Slot[]): Slot[] {
  if (slots.length < 2 || !slots.some(({ unit }) => unit.context.builds)) return slots;
  const built = slots.filter((slot) => {
    const decl = declOf(slot);
    return !decl || !isSwitchedOff(decl);
  });
  return built.length > 0 ? built : slots;
}
