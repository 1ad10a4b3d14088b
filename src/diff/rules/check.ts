import { type ComponentMap, componentMapOf } from "../../analysis/components/component-map.ts";
import { quote } from "../../analysis/wording.ts";
import { by } from "../../model/collections.ts";
import { BUILT_IN_RULES, type BuiltInRule, type Finding, levelSchema } from "../../model/diff.ts";
import type { ArchitectureRule, Settings } from "../../model/settings.ts";
import type { Comparison, DiffSide } from "../comparison.ts";
import { asFinding, type FindingDraft } from "../finding-draft.ts";
import { unmatchedInAccess, unseenByAccess } from "./blind-spots.ts";
import { type RuleSubject, ruleSubjectOf } from "./subject.ts";
import { newViolationsOf, unusedExceptionsOf, violationsOf } from "./violations.ts";

/** Each pattern that matches nothing, with what was looked for. */
function unmatchedIn(subject: RuleSubject, { constraint, patterns }: ArchitectureRule): [string, string][] {
  if (constraint.kind === "access") return unmatchedInAccess(subject, constraint);
  return patterns.filter((each) => subject.selector.isUnmatched(each)).map((each) => [each, "file or component"]);
}

const isOff = ({ name, level }: ArchitectureRule, { levels }: Settings): boolean =>
  (levels.get(name) ?? level) === "off";

/**
 * Patterns that guard nothing or that no code is seen to meet, and exceptions that excuse nothing. Call this after
 * the rules have run, since reading a pattern is what notes that it matches nothing.
 */
function unusedSettings(subject: RuleSubject, settings: Settings): FindingDraft[] {
  const { file } = settings;
  return settings.rules.flatMap((rule) => [
    ...unmatchedIn(subject, rule).map(([pattern, kind]) => ({
      rule: "unmatched-pattern",
      file,
      line: rule.line,
      message: `${quote(pattern)} in the rule ${quote(rule.name)} matches no ${kind}.`,
      identity: `${rule.name}\0${pattern}`,
    })),
    ...(isOff(rule, settings) ? [] : unseenByAccess(subject, rule, file)),
    ...(isOff(rule, settings) ? [] : unusedExceptionsOf(rule, subject)).map(({ from, to, reason, line }) => {
      const ends = [from && `from ${from.map(quote).join(", ")}`, to && `to ${to.map(quote).join(", ")}`];
      return {
        rule: "unused-exception",
        file,
        line,
        message: `The exception ${ends.filter(Boolean).join(" ")} in the rule ${quote(rule.name)} excuses nothing. Remove it.`,
        reason,
        identity: `${rule.name}\0${from}\0${to}`,
      };
    }),
  ]);
}

/** A rule that is off still has its patterns read, but says nothing else, not even what it could not see. */
const ofActiveRules = (settings: Settings, find: (rule: ArchitectureRule) => FindingDraft[]): FindingDraft[] =>
  settings.rules.flatMap((rule) => find(rule).filter(() => !isOff(rule, settings)));

/** Gives each draft its rule's level, drops those that are switched off, and puts the gravest first. */
export function withLevels(drafts: FindingDraft[], settings: Settings): Finding[] {
  const levelOf = (rule: string): Finding["level"] | "off" =>
    settings.levels.get(rule) ??
    settings.rules.find(({ name }) => name === rule)?.level ??
    BUILT_IN_RULES[rule as BuiltInRule].level;
  return drafts
    .flatMap((each) => {
      const level = levelOf(each.rule);
      return level === "off" ? [] : asFinding(each, level);
    })
    .sort(
      by(
        (each) => levelSchema.options.indexOf(each.level),
        (each) => each.file,
        (each) => each.line,
        (each) => each.rule,
        (each) => each.message,
      ),
    );
}

/** Every violation of the architecture rules. */
export function checkRules(side: DiffSide, settings: Settings, title: string): Finding[] {
  const subject = ruleSubjectOf(side, settings, componentMapOf(side.graph, settings, title));
  const violations = ofActiveRules(settings, (rule) => violationsOf(rule, subject));
  return withLevels([...violations, ...unusedSettings(subject, settings)], settings);
}

/** What a change adds to the findings of `checkRules`. `components` are the head's. */
export function ruleFindings(
  { base, head, changedFiles, inHead }: Comparison,
  settings: Settings,
  title: string,
  components: ComponentMap,
): FindingDraft[] {
  if (settings.rules.length === 0) return [];
  const before = ruleSubjectOf(base, settings, componentMapOf(base.graph, settings, title));
  const after = ruleSubjectOf(head, settings, components);
  const violations = ofActiveRules(settings, (rule) => newViolationsOf(rule, before, after, inHead));
  const idle = unusedSettings(after, settings);
  // A setting that had no effect before either is only reported if this change edits the config.
  const isNews = idle.length === 0 || changedFiles.some(({ path }) => path === settings.file);
  const old = new Set(isNews ? [] : unusedSettings(before, settings).map(({ identity }) => identity));
  return [...violations, ...idle.filter(({ identity }) => !old.has(identity))];
}
