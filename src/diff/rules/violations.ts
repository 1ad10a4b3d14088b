import type { ArchitectureRule, RuleException } from "../../model/settings.ts";
import type { Observation } from "../observation.ts";
import { accessViolations } from "./access.ts";
import { cycleViolations, newCycles } from "./cycles.ts";
import { importViolations } from "./imports.ts";
import type { RuleSubject, Trial, Violation } from "./subject.ts";

const trialOf = (rule: ArchitectureRule, subject: RuleSubject, place = (id: string): string => id): Trial => ({
  ...subject,
  rule,
  exceptions: rule.exceptions ?? [],
  place,
});

function violationsIn(trial: Trial): Violation[] {
  const { constraint } = trial.rule;
  if (constraint.kind === "access") return accessViolations(trial, constraint);
  return constraint.kind === "no-cycles" ? cycleViolations(trial) : importViolations(trial);
}

export const violationsOf = (rule: ArchitectureRule, subject: RuleSubject): Observation[] =>
  violationsIn(trialOf(rule, subject)).map(({ observation }) => observation);

/** Those that the base didn't have, under any name. */
export function newViolationsOf(
  rule: ArchitectureRule,
  base: RuleSubject,
  head: RuleSubject,
  inHead: (id: string) => string,
): Observation[] {
  const before = trialOf(rule, base, inHead);
  if (rule.constraint.kind === "no-cycles") return newCycles(before, trialOf(rule, head));
  const old = new Set(
    violationsIn(before).flatMap(({ observation, implies = [] }) => [observation.identity, ...implies]),
  );
  return violationsOf(rule, head).filter(({ identity }) => !old.has(identity));
}

/** The exceptions that excuse nothing. */
export function unusedExceptionsOf(rule: ArchitectureRule, subject: RuleSubject): RuleException[] {
  const trial = trialOf(rule, subject);
  const { exceptions } = trial;
  if (exceptions.length === 0) return [];
  const excusesAny = (exception: RuleException, violations: Violation[]): boolean =>
    violations.some(({ isExcusedBy }) => isExcusedBy(exception));
  const unexcused = violationsIn({ ...trial, exceptions: [] });
  // One violation stands for all the ways between its two ends, so a second way shows only once the first is excused.
  return exceptions.filter(
    (exception) =>
      !excusesAny(exception, unexcused) &&
      !excusesAny(exception, violationsIn({ ...trial, exceptions: exceptions.filter((each) => each !== exception) })),
  );
}
