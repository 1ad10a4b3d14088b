import type { ComponentMap } from "../../analysis/components/component-map.ts";
import type { ArchitectureRule, RuleException, Settings } from "../../model/settings.ts";
import type { DiffSide } from "../comparison.ts";
import { importsOf, type ResolvedImport } from "../imports.ts";
import type { Observation } from "../observation.ts";
import { Barrels } from "./barrels.ts";
import { type Code, Parties } from "./parties.ts";
import { PACKAGE_PREFIX, Selector } from "./selection.ts";

/** What a rule is held against: one state of the code, and the reading of patterns there. */
export interface RuleSubject extends DiffSide {
  imports: ResolvedImport[];
  selector: Selector;
  parties: Parties;
  barrels: Barrels;
  /** Those found so far, by the list of targets that asked for them. */
  uses: Map<string[], Use[]>;
}

/** A place where code acts on something that a rule guards, or where that cannot be told. */
export interface Use {
  actor: Code;
  file: string;
  line: number;
  /** The target's id; or where it is `unknown`, the text as written. */
  target: string;
  /** The target as a message names it; or where it is `unknown`, what is in doubt. */
  label: string;
  certainty: "certain" | "possible" | "unknown";
  /** The shared code that acts for the actor. */
  through?: Code[];
  /** The actor is itself part of what is guarded. */
  isInside?: boolean;
  isOn(patterns: string[]): boolean;
}

/** One rule, held against one state. */
export interface Trial extends RuleSubject {
  rule: ArchitectureRule;
  exceptions: RuleException[];
  /** What a file or symbol is called in the head, so that a rename keeps a violation's identity. */
  place(id: string): string;
}

export interface Violation {
  observation: Observation;
  /** The identities of other violations that are no news once this one is known. */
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
  const selector = new Selector(paths, components, declared);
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

export const excuses = ({ from, to }: RuleException, selector: Selector, file: string, ends: string[]): boolean =>
  (!from || selector.holds(from, file)) && (!to || ends.some((end) => selector.holds(to, end)));

export const isExcused = ({ exceptions, selector }: Trial, edge: ResolvedImport): boolean =>
  exceptions.some((each) => excuses(each, selector, edge.file, endsOf(edge)));
