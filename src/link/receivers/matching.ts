import { ownSlots } from "../classes/holders.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { classesOf } from "../evaluation/types.ts";
import { type ResolvedValue, viaRule, withoutMentions } from "../evaluation/values.ts";
import { type OverloadCall, type OverloadCandidate, surelyFits } from "../overloads/candidates.ts";
import { bestOf, mayLoseToUnseen } from "../overloads/resolution.ts";
import { outsideType, type StaticType } from "../overloads/static-types.ts";
import { type Decl, isType } from "../program/unit.ts";
import { isExternalLambdaReceiver, membersOn } from "./levels.ts";

// Whether what one level offers can take a call.

export interface LevelMatch {
  resolved: ResolvedValue;
  /** It surely takes the arguments, and so hides all further levels. */
  isSure: boolean;
  /** A member of an external type may be chosen in its place. */
  isDoubtful?: boolean;
}

/** A getter that is generated for other dialects is no function in its own. */
export const functionsIn = (resolved: ResolvedValue[]): ResolvedValue[] =>
  resolved.filter(({ value }) => value.is === "function" && !value.decl.declaration.traits?.includes("accessor"));

export const functionMatches = (call: OverloadCall, functions: ResolvedValue[]): LevelMatch[] =>
  bestOf(call, functions).map((each) => ({
    resolved: each.callee,
    isSure: surelyFits(each),
    isDoubtful: each.decl.declaration.kind === "method" && mayLoseToUnseen(call, each),
  }));

/** Some type from outside the project, of which no more is known. */
const SOME_OUTSIDE_TYPE = outsideType("<outside>");

/** The types that a receiver has at once, as after a test of its type, or of which it has one. */
export function typesOf({ conversions }: OverloadCall, receiver: ResolvedValue[]): StaticType[] {
  return receiver.map((each) => {
    const isOutside = isExternalLambdaReceiver(each) || (each.value.is === "container" && !each.value.name);
    return isOutside ? SOME_OUTSIDE_TYPE : conversions.typeOf([each]);
  });
}

/** An outside type may have a member of an extension's name, but would not have one that takes the very same. */
function mayLoseToMember({ use }: OverloadCall, candidate: OverloadCandidate, receiver: ResolvedValue): boolean {
  const [own, isOutside] = [candidate.argumentFits.at(-1), !("decl" in receiver.value)];
  if (own?.fit === "unsure")
    return use.target.is === "member" || !(isExternalLambdaReceiver(receiver) || own.given.is !== "unknown");
  return own?.given.is === "unknown" || (isOutside && !surelyFits(candidate));
}

export function extensionMatches(
  call: OverloadCall,
  extensions: ResolvedValue[],
  receiver: ResolvedValue[],
): LevelMatch[] {
  if (extensions.length === 0) return [];
  return typesOf(call, receiver).flatMap((type, position) => {
    const held = receiver[position] as ResolvedValue;
    return bestOf({ ...call, receiver: type }, extensions).map((each) => ({
      resolved: viaRule([each.callee], "extension")[0] as ResolvedValue,
      isSure: surelyFits(each) && type.is !== "unknown",
      isDoubtful: mayLoseToMember(call, each, held),
    }));
  });
}

/** The classes among some values, also behind an alias. */
export function classesIn(evaluator: Evaluation, resolved: ResolvedValue[]): ResolvedValue[] {
  return resolved.flatMap((each): ResolvedValue[] => {
    const { value, mention } = each;
    if (value.is === "class") return mention?.named === value.decl && isType(value.decl) ? [each] : [];
    if (value.is !== "type-alias" || !value.decl.declaration.type) return [];
    const meant = classesOf(evaluator.instancesOf(value.decl.unit, value.decl.declaration.type));
    return meant.map(({ value: found }) => {
      const callee = found.is === "class" ? found.decl : undefined;
      const exact = found.is === "class" ? { ...found, exactness: "exact" as const } : found;
      return { ...each, value: exact, mention: mention && { ...mention, callee } };
    });
  });
}

function takesArguments(call: OverloadCall, decl: Decl): "yes" | "unsure" | "no" {
  const { evaluator, use, unit } = call;
  const count = use.args?.length ?? 0;
  const { kind, singleton } = decl.declaration;
  if (singleton) return "no";
  // An interface with one abstract method is made from a lambda.
  if (kind === "interface" && !decl.declaration.traits?.includes("annotation")) {
    const isFunctional = evaluator.hasMember({ is: "class", decl, exactness: "exact" }, unit.rules.callMember, "value");
    return count === 1 && isFunctional ? "unsure" : "no";
  }
  const slots = unit.rules.constructorNames.flatMap((name) => ownSlots(decl, name, false));
  if (slots.length === 0) return count === 0 ? "yes" : decl.declaration.decorators ? "unsure" : "no";
  const best = bestOf(
    call,
    slots.flatMap((slot) => evaluator.held(slot, "value")),
  );
  return best.some(surelyFits) ? "yes" : best.length > 0 ? "unsure" : "no";
}

export const constructorMatches = (call: OverloadCall, classes: ResolvedValue[]): LevelMatch[] =>
  classes.flatMap((resolved) => {
    const fit = resolved.value.is === "class" ? takesArguments(call, resolved.value.decl) : "unsure";
    return fit === "no" ? [] : { resolved, isSure: fit === "yes" };
  });

/** A variable, a property or an object that is called. */
export function heldMatches(call: OverloadCall, held: ResolvedValue[]): LevelMatch[] {
  const { evaluator, unit } = call;
  return held.flatMap((each): LevelMatch[] => {
    if (each.value.is === "function") return [{ resolved: each, isSure: true }];
    const { invokeMember } = unit.rules.receivers ?? {};
    const operators = invokeMember ? functionsIn(membersOn(evaluator, withoutMentions([each]), invokeMember)) : [];
    return functionMatches(call, operators);
  });
}
