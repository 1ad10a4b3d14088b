import { listOf, quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { by, groupBy } from "../../model/collections.ts";
import type { AccessConstraint, ForbiddenAction, RuleException } from "../../model/settings.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { type CodeRef, SERVICE_PREFIX } from "./parties.ts";
import type { GuardedUse, RuleCheck, Violation } from "./subject.ts";
import { isOnTheMap, labelOf, ON_THE_MAP, usesOf, VERBS } from "./uses.ts";

/** Whether the rule forbids an actor. Shared code is run by several services, and the rule may forbid only some. */
function banOn(
  { parties }: RuleCheck,
  { only, from }: AccessConstraint,
  use: GuardedUse,
): "certain" | "possible" | undefined {
  if (only && use.isInside) return undefined;
  const isNamed = (code: CodeRef): boolean => parties.code(from)(code) !== undefined;
  // Code that writes through an allowed generic repository is allowed too, as it is when it calls an ordinary one.
  const delegates = (actor: CodeRef): boolean =>
    !parties.takenOut(from)(actor) &&
    (use.through?.every((code) => isNamed({ ...code, service: actor.service })) ?? false);
  const barred = parties
    .asRun(use.actor)
    .map((actor) => (only ? !isNamed(actor) && !delegates(actor) : isNamed(actor)));
  if (!barred.includes(true)) return undefined;
  // A trace or a document names the service, and not which of its code it was.
  const isVague = only && !use.actor.file && from.some((pattern) => !pattern.startsWith(SERVICE_PREFIX));
  return barred.includes(false) || isVague ? "possible" : "certain";
}

function draftOf(
  check: RuleCheck,
  { only, from }: AccessConstraint,
  action: ForbiddenAction,
  use: GuardedUse,
): FindingDraft {
  const { rule, place } = check;
  const { actor, file, line, target, label, certainty } = use;
  const [may, does] = VERBS[action];
  const identity = `${place(actor.id)}\0${action}\0${place(target)}`;
  if (certainty === "unknown") {
    const known = /\w/.test(target) ? `: ${label}` : "";
    const what = isOnTheMap(action) ? `which ${ON_THE_MAP[action].kind} this ${does}${known}` : `whether ${label}`;
    const message = `The rule ${quote(rule.name)} cannot tell ${what}.`;
    return { rule: "unchecked-use", file, line, message, identity: `${rule.name}\0${identity}` };
  }
  const possible = certainty === "possible" || undefined;
  const allowed = from.filter((pattern) => !pattern.startsWith("!")).map(quote);
  const isNarrowed = allowed.length < from.length;
  const why =
    !only || allowed.length === 0
      ? "that is forbidden"
      : isNarrowed
        ? "it is not among those that may"
        : `only ${listOf(allowed)} may`;
  const through = use.through?.[0] ? ` through ${labelOf(use.through[0])}` : "";
  const message = `${labelOf(actor)} ${possible ? `may ${may}` : does} ${label}${through}, but ${why}.`;
  return { rule: rule.name, reason: rule.reason, file, line, message, possible, identity };
}

/** One for each actor and target, at the first place where it is surest; and a note where the target is unknown. */
export function accessViolations(check: RuleCheck, constraint: AccessConstraint): Violation[] {
  const { rule, graph, parties, exceptions } = check;
  const { isTest } = indexed(graph);
  // Reading the patterns notes those that match nothing, even if nobody acts.
  parties.code(constraint.from);
  const violations = constraint.actions.flatMap(({ action, targets }) =>
    usesOf(check, action, targets).flatMap((use): Violation[] => {
      const ban = rule.tests || !isTest(use.actor.id) ? banOn(check, constraint, use) : undefined;
      if (!ban) return [];
      const certainty = use.certainty === "certain" ? ban : use.certainty;
      const isExcusedBy = ({ from, to }: RuleException): boolean =>
        (!from || parties.asRun(use.actor).some(parties.code(from))) && (!to || use.isOn(to));
      const draft = draftOf(check, constraint, action, { ...use, certainty });
      return exceptions.some(isExcusedBy) ? [] : [{ draft, isExcusedBy }];
    }),
  );
  const surestFirst = violations.sort(by(({ draft }) => Number(draft.possible ?? false)));
  return [...groupBy(surestFirst, ({ draft }) => draft.identity).values()].flatMap(([first]) => first ?? []);
}
