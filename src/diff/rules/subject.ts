import type { ComponentMap } from "../../analysis/components/component-map.ts";
import type { ArchitectureRule, RuleException, Settings } from "../../model/settings.ts";
import type { DiffSide } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { importsOf, type ResolvedImport } from "../imports.ts";
import { Barrels } from "./barrels.ts";
import { type CodeRef, Parties } from "./parties.ts";
import { PACKAGE_PREFIX, PathSelector } from "./selection.ts";

/** What rules are checked on: one state of the code, and what patterns match in it. */
export interface RuleSubject extends DiffSide {
  imports: ResolvedImport[];
  selector: PathSelector;
  parties: Parties;
  barrels: Barrels;
  /** Those found so far, by the list of targets that asked for them. */
  uses: Map<string[], GuardedUse[]>;
}

/** A place where code acts on something that a rule guards, or where that cannot be told. */
export interface GuardedUse {
  actor: CodeRef;
  file: string;
  line: number;
  /** The target's id; or where it is `unknown`, the text as written. */
  target: string;
  /** The target as a message names it; or where it is `unknown`, what is in doubt. */
  label: string;
  certainty: "certain" | "possible" | "unknown";
  /** The shared code that acts for the actor. */
  through?: CodeRef[];
  /** The actor is itself part of what is guarded. */
  isInside?: boolean;
  isOn(patterns: string[]): boolean;
}

/** The check of one rule on one state. */
export interface RuleCheck extends RuleSubject {
  rule: ArchitectureRule;
  exceptions: RuleException[];
  /** What a file or symbol is called in the head, so that a rename keeps a violation's identity. */
  place(id: string): string;
}

export interface Violation {
  draft: FindingDraft;
  /** The identities of other violations that need no report once this one is known. */
  implies?: string[];
  isExcusedBy(exception: RuleException): boolean;
}

export function ruleSubjectOf({ graph, textOf }: DiffSide, settings: Settings, components: ComponentMap): RuleSubject {
  const imports = importsOf(graph);
  const paths = [
    ...graph.files.map((file) => file.path),
    ...imports.flatMap((edge) => (edge.toFile ? [] : edge.targets)),
  ];
  const declared = settings.components.map(({ name }) => name);
  const selector = new PathSelector(paths, components, declared);
  const [parties, barrels] = [new Parties(graph, selector), new Barrels(graph, imports)];
  return { graph, textOf, imports, selector, parties, barrels, uses: new Map() };
}

export const governs = (rule: ArchitectureRule, edge: ResolvedImport): boolean =>
  (rule.tests || !edge.test) && (rule.typeImports || edge.timing !== "type");

/** What an import leads to, as patterns see it. */
export const endsOf = ({ scope, to, targets }: ResolvedImport): string[] =>
  scope === "external" ? [PACKAGE_PREFIX + to] : targets;

/** An outside package is known by its name, even where no manifest declares it. */
export const isPossible = ({ certainty, scope }: ResolvedImport): boolean =>
  certainty !== "certain" && scope === "project";

export const excuses = ({ from, to }: RuleException, selector: PathSelector, file: string, ends: string[]): boolean =>
  (!from || selector.holds(from, file)) && (!to || ends.some((end) => selector.holds(to, end)));

export const isExcused = ({ exceptions, selector }: RuleCheck, edge: ResolvedImport): boolean =>
  exceptions.some((each) => excuses(each, selector, edge.file, endsOf(edge)));
