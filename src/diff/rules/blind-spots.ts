import { quote } from "../../analysis/wording.ts";
import type { AccessConstraint, ArchitectureRule } from "../../model/settings.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { SERVICE_PREFIX } from "./parties.ts";
import type { RuleSubject } from "./subject.ts";
import { isOnTheMap, ON_THE_MAP, usesOf, VERBS } from "./uses.ts";

// The ways in which a rule on symbols or on the service map could pass only because it sees nothing.

/** Each pattern that matches nothing, with what was looked for. */
export function unmatchedInAccess(
  { graph, parties, selector }: RuleSubject,
  { from, actions }: AccessConstraint,
): [pattern: string, kind: string][] {
  const ofCode = (pattern: string): [string, string][] => {
    const kind = pattern.includes(SERVICE_PREFIX) ? "service" : pattern.includes("#") ? "symbol" : "file or component";
    return selector.isUnmatched(pattern) ? [[pattern, kind]] : [];
  };
  const ofTargets = actions.flatMap(({ action, targets }) => {
    if (!isOnTheMap(action)) return targets.flatMap(ofCode);
    const { kind } = ON_THE_MAP[action];
    return targets.flatMap((pattern): [string, string][] => {
      const selects = parties.entities(kind)([pattern.replace(/^!/, "")]);
      return graph.entities.some((entity) => entity.kind === kind && selects(entity)) ? [] : [[pattern, kind]];
    });
  });
  return [...new Map([...from.flatMap(ofCode), ...ofTargets])];
}

/**
 * Where nobody at all is seen to act on a target, a library or a convention that is not known may hide all who do.
 * Where no code of a barred service was read, it cannot be seen to do anything.
 */
export function unseenByAccess(subject: RuleSubject, rule: ArchitectureRule, file: string): FindingDraft[] {
  const { name, line, constraint } = rule;
  if (constraint.kind !== "access") return [];
  const { graph, parties } = subject;
  const unmatched = new Map(unmatchedInAccess(subject, constraint));
  const selecting = (patterns: string[]): string[] =>
    patterns.filter((pattern) => !pattern.startsWith("!") && !unmatched.has(pattern));

  const untouched = constraint.actions.flatMap(({ action, targets }) => {
    const seen = usesOf(subject, action, targets).filter(({ certainty }) => certainty !== "unknown");
    return selecting(targets)
      .map((pattern) => [pattern])
      .filter((alone) => !seen.some(({ isOn }) => isOn(alone)))
      .map(([pattern = ""]) => `no code at all that ${VERBS[action][1]} ${quote(pattern)}`);
  });
  const codeless = selecting(constraint.only ? [] : constraint.from)
    .filter((pattern) => pattern.startsWith(SERVICE_PREFIX))
    .filter((pattern) => {
      const selects = parties.code([pattern]);
      return !graph.files.some(
        ({ path, status }) => status !== "skipped" && parties.asRun({ id: path, file: path }).some(selects),
      );
    })
    .map((pattern) => `none of the code of ${quote(pattern)}`);
  return [...untouched, ...codeless].map((what) => ({
    rule: "unchecked-use",
    file,
    line,
    message: `The rule ${quote(name)} sees ${what}.`,
    identity: `${name}\0${what}`,
  }));
}
