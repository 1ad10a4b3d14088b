import type { ArchitectureRule, RuleException } from "../../model/settings.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { accessViolations } from "./access.ts";
import { cycleViolations, newCycles } from "./cycles.ts";
import { importViolations } from "./imports.ts";
import type { RuleCheck, RuleSubject, Violation } from "./subject.ts";

const checkOf = (rule: ArchitectureRule, subject: RuleSubject, place = (id: string): string => id): RuleCheck => ({
  ...subject,
  rule,
  exceptions: rule.exceptions ?? [],
  place,
});

function violationsIn(check: RuleCheck): Violation[] {
  const { constraint } = check.rule;
  if (constraint.kind === "access") return accessViolations(check, constraint);
  return constraint.kind === "no-cycles" ? cycleViolations(check) : importViolations(check);
}

export const violationsOf = (rule: ArchitectureRule, subject: RuleSubject): FindingDraft[] =>
  violationsIn(checkOf(rule, subject)).map(({ draft }) => draft);

/** Those that the base didn't have, under any name. */
export function newViolationsOf(
  rule: ArchitectureRule,
  base: RuleSubject,
  head: RuleSubject,
  inHead: (id: string) => string,
): FindingDraft[] {
  const before = checkOf(rule, base, inHead);
  if (rule.constraint.kind === "no-cycles") return newCycles(before, checkOf(rule, head));
  const old = new Set(violationsIn(before).flatMap(({ draft, implies = [] }) => [draft.identity, ...implies]));
  return violationsOf(rule, head).filter(({ identity }) => !old.has(identity));
}

/** The exceptions that excuse nothing. */
export function unusedExceptionsOf(rule: ArchitectureRule, subject: RuleSubject): RuleException[] {
  const check = checkOf(rule, subject);
  const { exceptions } = check;
  if (exceptions.length === 0) return [];
  const excusesAny = (exception: RuleException, violations: Violation[]): boolean =>
    violations.some(({ isExcusedBy }) => isExcusedBy(exception));
  const unexcused = violationsIn({ ...check, exceptions: [] });
  // One violation stands for all the ways between its two ends, so a second way shows only once the first is excused.
  return exceptions.filter(
    (exception) =>
      !excusesAny(exception, unexcused) &&
      !excusesAny(exception, violationsIn({ ...check, exceptions: exceptions.filter((each) => each !== exception) })),
  );
}
