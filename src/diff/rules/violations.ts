import { loopsAmong } from "../../analysis/cycles.ts";
import type { Hop } from "../../analysis/schema.ts";
import { quote } from "../../analysis/wording.ts";
import { groupBy } from "../../model/collections.ts";
import type { ArchitectureRule } from "../../model/settings.ts";
import { evidenceOf, newLoops } from "../findings/cycles.ts";
import type { Dependency } from "../imports.ts";
import type { Observation } from "../wording.ts";
import { PACKAGE_PREFIX, type Selector } from "./selection.ts";

/** Says what is wrong with one file importing another, or nothing. */
type Judge = (from: string, to: string) => string | undefined;

function judgeOf({ constraint }: ArchitectureRule, selector: Selector): Judge {
  const holds = (patterns: string[]): ((path: string) => boolean) => {
    const selection = selector.select(patterns);
    return (path) => selection(path) !== undefined;
  };
  switch (constraint.kind) {
    case "layers": {
      const layers = constraint.layers.map((patterns) => selector.select(patterns));
      const levelOf = (path: string): number => layers.findIndex((layer) => layer(path) !== undefined);
      return (from, to) => {
        const [lower, upper] = [levelOf(from), levelOf(to)];
        return upper >= 0 && upper < lower
          ? `the layer ${quote(layers[lower]?.(from) ?? "")} lies below ${quote(layers[upper]?.(to) ?? "")}`
          : undefined;
      };
    }
    case "forbid": {
      const [isSource, isTarget] = [holds(constraint.from), holds(constraint.to)];
      return (from, to) => (isSource(from) && isTarget(to) ? "that is forbidden" : undefined);
    }
    case "allow-only": {
      const [unitOf, isAllowed] = [selector.select(constraint.from), holds(constraint.to)];
      const governsPackages = constraint.to.some((pattern) => pattern.includes(PACKAGE_PREFIX));
      return (from, to) => {
        const governed =
          unitOf(from) !== undefined && unitOf(to) === undefined && (governsPackages || !to.startsWith(PACKAGE_PREFIX));
        return governed && !isAllowed(to) ? `it is not among what ${quote(unitOf(from) ?? "")} may import` : undefined;
      };
    }
    case "independent": {
      const unitOf = selector.select(constraint.parts);
      return (from, to) => {
        const [own, other] = [unitOf(from), unitOf(to)];
        return own !== undefined && other !== undefined && own !== other
          ? `${quote(own)} and ${quote(other)} are to be independent`
          : undefined;
      };
    }
    case "public": {
      const [unitOf, isEntry] = [selector.select(constraint.of), holds(constraint.entries)];
      return (from, to) => {
        const unit = unitOf(to);
        return unit !== undefined && unit !== unitOf(from) && !isEntry(to)
          ? `it is no public entry of ${quote(unit)}`
          : undefined;
      };
    }
    case "no-cycles":
      return () => undefined;
  }
}

const governed = (rule: ArchitectureRule, imports: Dependency[]): Dependency[] =>
  imports.filter((edge) => (rule.tests || !edge.test) && (rule.typeImports || edge.timing !== "type"));

/** One for each pair of importer and imported that breaks the rule. */
function brokenImports(
  rule: ArchitectureRule,
  imports: Dependency[],
  selector: Selector,
  place: (id: string) => string,
): Observation[] {
  const judge = judgeOf(rule, selector);
  const broken = governed(rule, imports).flatMap((edge) => {
    const verdicts = (edge.scope === "external" ? [PACKAGE_PREFIX + edge.to] : edge.targets).map((to) =>
      judge(edge.file, to),
    );
    // An import of a folder is in order if any file of it may be imported.
    return verdicts.every(Boolean) && verdicts[0] ? { edge, why: verdicts[0] } : [];
  });
  return broken.map(({ edge: { file, line, to, certainty, scope }, why }) => {
    const possible = (certainty !== "certain" && scope === "project") || undefined;
    const message = `${quote(file)} ${possible ? "may import" : "imports"} ${quote(to)}, but ${why}.`;
    return {
      rule: rule.name,
      reason: rule.reason,
      file,
      line,
      message,
      possible,
      identity: `${place(file)}\0${place(to)}`,
    };
  });
}

function hopsOf(
  rule: ArchitectureRule,
  imports: Dependency[],
  selector: Selector,
  place: (id: string) => string,
): Hop[] {
  if (rule.constraint.kind !== "no-cycles") return [];
  const { within, between } = rule.constraint;
  const unitOf = selector.select(within);
  return governed(rule, imports).flatMap(({ file, line, targets: [target], timing = "load", certainty }): Hop[] => {
    const units = target === undefined || certainty !== "certain" ? [] : [unitOf(file), unitOf(target)];
    if (units[0] === undefined || units[1] === undefined) return [];
    const [from = "", to = ""] = between === "parts" ? units : [place(file), place(target ?? "")];
    return [{ from, to, file, line, timing }];
  });
}

function cycleObservation(
  { name, reason }: ArchitectureRule,
  { members, loop }: { members: string[]; loop: Hop[] },
): Observation {
  const { file, line, from, to } = loop[0] as Hop;
  const message = `${quote(from)} imports ${quote(to)}, which leads back to it in a cycle of ${members.length}.`;
  return { rule: name, reason, file, line, message, evidence: evidenceOf(loop), identity: members[0] ?? "" };
}

/** What a rule is held against: one state's imports, and the reading of its patterns there. */
export interface RuleSubject {
  imports: Dependency[];
  selector: Selector;
}

const same = (id: string): string => id;

export function violationsOf(rule: ArchitectureRule, { imports, selector }: RuleSubject): Observation[] {
  return [
    ...brokenImports(rule, imports, selector, same),
    ...loopsAmong(hopsOf(rule, imports, selector, same)).map((each) => cycleObservation(rule, each)),
  ];
}

/** Those that the base didn't have, under any name. */
export function newViolationsOf(
  rule: ArchitectureRule,
  base: RuleSubject,
  head: RuleSubject,
  inHead: (id: string) => string,
): Observation[] {
  const old = groupBy(brokenImports(rule, base.imports, base.selector, inHead), (each) => each.identity);
  return [
    ...brokenImports(rule, head.imports, head.selector, same).filter((each) => !old.has(each.identity)),
    ...newLoops(hopsOf(rule, base.imports, base.selector, inHead), hopsOf(rule, head.imports, head.selector, same)).map(
      (each) => cycleObservation(rule, each),
    ),
  ];
}
