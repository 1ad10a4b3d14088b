import { loopsAmong } from "../../analysis/cycles.ts";
import type { Hop } from "../../analysis/schema.ts";
import { quote } from "../../analysis/wording.ts";
import { groupBy } from "../../model/collections.ts";
import type { ArchitectureRule } from "../../model/settings.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { evidenceOf, newLoops } from "../findings/cycles.ts";
import { excuses, governs, isExcused, type RuleCheck, type Violation } from "./subject.ts";

/** The imports that count, each with the file that it leads to. */
function hopsOf(check: RuleCheck): (Hop & { target: string })[] {
  const { rule, imports, selector, place } = check;
  if (rule.constraint.kind !== "no-cycles") return [];
  const { within, between } = rule.constraint;
  const unitOf = selector.select(within);
  return imports.flatMap((edge) => {
    const {
      file,
      line,
      targets: [target],
      timing = "load",
      certainty,
    } = edge;
    if (target === undefined || certainty !== "certain" || !governs(rule, edge) || isExcused(check, edge)) return [];
    const units = [unitOf(file), unitOf(target)];
    if (units.includes(undefined)) return [];
    const [from = "", to = ""] = between === "parts" ? units : [place(file), place(target)];
    return [{ from, to, file, line, timing, target }];
  });
}

function cycleDraft(
  { name, reason }: ArchitectureRule,
  { members, loop }: { members: string[]; loop: Hop[] },
): FindingDraft {
  const { file, line, from, to } = loop[0] as Hop;
  const message = `${quote(from)} imports ${quote(to)}, which leads back to it in a cycle of ${members.length}.`;
  return { rule: name, reason, file, line, message, evidence: evidenceOf(loop), identity: members[0] ?? "" };
}

export function cycleViolations(check: RuleCheck): Violation[] {
  const hops = hopsOf(check);
  const leaving = groupBy(hops, ({ from }) => from);
  return loopsAmong(hops).map((cycle) => {
    const members = new Set(cycle.members);
    const inside = cycle.members
      .flatMap((from) => leaving.get(from) ?? [])
      .filter(({ from, to }) => from !== to && members.has(to));
    return {
      draft: cycleDraft(check.rule, cycle),
      isExcusedBy: (exception) => inside.some(({ file, target }) => excuses(exception, check.selector, file, [target])),
    };
  });
}

export const newCycles = (base: RuleCheck, head: RuleCheck): FindingDraft[] =>
  newLoops(hopsOf(base), hopsOf(head)).map((each) => cycleDraft(head.rule, each));
