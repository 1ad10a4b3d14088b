import { type ComponentMap, componentMapOf } from "../../analysis/components/component-map.ts";
import { quote } from "../../analysis/wording.ts";
import { by } from "../../model/collections.ts";
import { BUILT_IN_RULES, type BuiltInRule, type Finding, levelSchema } from "../../model/diff.ts";
import type { Graph } from "../../model/graph.ts";
import type { Settings } from "../../model/settings.ts";
import { importsOf } from "../imports.ts";
import { asFinding, type Observation } from "../wording.ts";
import { Selector } from "./selection.ts";
import { type RuleSubject, violationsOf } from "./violations.ts";

export function ruleSubjectOf(graph: Graph, settings: Settings, components: ComponentMap): RuleSubject {
  const imports = importsOf(graph);
  const paths = [
    ...graph.files.map((file) => file.path),
    ...imports.flatMap((edge) => (edge.toFile ? [] : edge.targets)),
  ];
  return {
    imports,
    selector: new Selector(
      paths,
      components,
      settings.components.map(({ name }) => name),
    ),
  };
}

/** A rule with a pattern that matches nothing guards nothing. Ask once the rules have been held against the subject. */
export function unmatchedPatterns({ selector }: RuleSubject, settings: Settings): Observation[] {
  return settings.rules.flatMap(({ name, line, patterns }) =>
    patterns
      .filter((pattern) => selector.unmatched.has(pattern.replace(/^!/, "")))
      .map((pattern) => ({
        rule: "unmatched-pattern",
        file: settings.file,
        line,
        message: `${quote(pattern)} in the rule ${quote(name)} matches no file or component.`,
        identity: `${name}\0${pattern}`,
      })),
  );
}

/** Gives each observation its rule's level, drops those that are switched off, and puts the gravest first. */
export function withLevels(observations: Observation[], settings: Settings): Finding[] {
  const levelOf = (rule: string): Finding["level"] | "off" =>
    settings.levels.get(rule) ??
    settings.rules.find(({ name }) => name === rule)?.level ??
    BUILT_IN_RULES[rule as BuiltInRule].level;
  return observations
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
export function checkRules(graph: Graph, settings: Settings, title: string): Finding[] {
  const subject = ruleSubjectOf(graph, settings, componentMapOf(graph, settings, title));
  const violations = settings.rules.flatMap((rule) => violationsOf(rule, subject));
  return withLevels([...violations, ...unmatchedPatterns(subject, settings)], settings);
}
