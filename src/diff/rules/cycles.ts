import { loopsAmong } from "../../analysis/cycles.ts";
import type { Hop } from "../../analysis/schema.ts";
import { quote } from "../../analysis/wording.ts";
import { groupBy } from "../../model/collections.ts";
import type { ArchitectureRule } from "../../model/settings.ts";
import { evidenceOf, newLoops } from "../findings/cycles.ts";
import type { Observation } from "../observation.ts";
import { excuses, governs, isExcused, type Trial, type Violation } from "./subject.ts";

/** The imports that count, each with the file that it leads to. */
function hopsOf(trial: Trial): (Hop & { target: string })[] {
  const { rule, imports, selector, place } = trial;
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
    if (target === undefined || certainty !== "certain" || !governs(rule, edge) || isExcused(trial, edge)) return [];
    const units = [unitOf(file), unitOf(target)];
    if (units.includes(undefined)) return [];
    const [from = "", to = ""] = between === "parts" ? units : [place(file), place(target)];
    return [{ from, to, file, line, timing, target }];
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

export function cycleViolations(trial: Trial): Violation[] {
  const hops = hopsOf(trial);
  const leaving = groupBy(hops, ({ from }) => from);
  return loopsAmong(hops).map((cycle) => {
    const members = new Set(cycle.members);
    const inside = cycle.members
      .flatMap((from) => leaving.get(from) ?? [])
      .filter(({ from, to }) => from !== to && members.has(to));
    return {
      observation: cycleObservation(trial.rule, cycle),
      isExcusedBy: (exception) => inside.some(({ file, target }) => excuses(exception, trial.selector, file, [target])),
    };
  });
}

export const newCycles = (base: Trial, head: Trial): Observation[] =>
  newLoops(hopsOf(base), hopsOf(head)).map((each) => cycleObservation(head.rule, each));
