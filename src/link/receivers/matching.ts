import type { Use } from "../../languages/contract/facts.ts";
import type { Overloading } from "../../languages/contract/overloading.ts";
import { once } from "../../model/collections.ts";
import { type Call, type Candidate, surelyFits } from "../candidates.ts";
import { Conversions } from "../conversions.ts";
import type { Evaluation } from "../evaluation.ts";
import { ownSlots } from "../holders.ts";
import { bestOf, mayLoseToUnseen } from "../overloads.ts";
import { type Entity, isType, type Unit } from "../program.ts";
import { argumentType, outsideType, type StaticType } from "../static-types.ts";
import { classesOf } from "../types.ts";
import { type Answer, through, withoutMentions } from "../values.ts";
import { isHanded, membersOn } from "./levels.ts";

// Whether what one level offers can take a call.

export interface Match {
  answer: Answer;
  /** It surely takes the arguments, and so hides all further levels. */
  isSure: boolean;
  /** Something out of sight may be taken over it. */
  isDoubtful?: boolean;
}

export function callAt(linker: Evaluation, unit: Unit, use: Use): Call {
  const rules = unit.rules.overloading as Overloading;
  const given = once(() => (use.args ?? []).map(({ value }) => argumentType(linker, unit, value, rules)));
  return { linker, conversions: new Conversions(linker, rules), unit, use, given };
}

/** A getter that is generated for other dialects is no function in its own. */
export const functionsIn = (answers: Answer[]): Answer[] =>
  answers.filter(({ value }) => value.is === "function" && !value.entity.declaration.traits?.includes("accessor"));

export const functionMatches = (call: Call, functions: Answer[]): Match[] =>
  bestOf(call, functions).map((each) => ({
    answer: each.answer,
    isSure: surelyFits(each),
    isDoubtful: each.entity.declaration.kind === "method" && mayLoseToUnseen(call, each),
  }));

/** Some type from outside the project, of which no more is known. */
const SOME_OUTSIDE_TYPE = outsideType("<outside>");

/** The types that a receiver has at once, as after a test of its type, or of which it has one. */
export function typesOf({ conversions }: Call, receiver: Answer[]): StaticType[] {
  return receiver.map((each) => {
    const isOutside = isHanded(each) || (each.value.is === "container" && !each.value.name);
    return isOutside ? SOME_OUTSIDE_TYPE : conversions.typeOf([each]);
  });
}

/** An outside type may have a member of an extension's name, but would not have one that takes the very same. */
function mayLoseToMember({ use }: Call, candidate: Candidate, receiver: Answer): boolean {
  const [own, isOutside] = [candidate.places.at(-1), !("entity" in receiver.value)];
  if (own?.fit === "unsure") return use.target.is === "member" || !(isHanded(receiver) || own.given.is !== "unknown");
  return own?.given.is === "unknown" || (isOutside && !surelyFits(candidate));
}

export function extensionMatches(call: Call, extensions: Answer[], receiver: Answer[]): Match[] {
  if (extensions.length === 0) return [];
  return typesOf(call, receiver).flatMap((type, position) => {
    const held = receiver[position] as Answer;
    return bestOf({ ...call, receiver: type }, extensions).map((each) => ({
      answer: through([each.answer], "extension")[0] as Answer,
      isSure: surelyFits(each) && type.is !== "unknown",
      isDoubtful: mayLoseToMember(call, each, held),
    }));
  });
}

/** The classes among some answers, also behind an alias. */
export function classesIn(linker: Evaluation, answers: Answer[]): Answer[] {
  return answers.flatMap((each): Answer[] => {
    const { value, mention } = each;
    if (value.is === "class") return mention?.named === value.entity && isType(value.entity) ? [each] : [];
    if (value.is !== "type-alias" || !value.entity.declaration.type) return [];
    const meant = classesOf(linker.instancesOf(value.entity.unit, value.entity.declaration.type));
    return meant.map(({ value: found }) => {
      const callee = found.is === "class" ? found.entity : undefined;
      const exact = found.is === "class" ? { ...found, knowledge: "exact" as const } : found;
      return { ...each, value: exact, mention: mention && { ...mention, callee } };
    });
  });
}

function takesArguments(call: Call, entity: Entity): "yes" | "unsure" | "no" {
  const { linker, use, unit } = call;
  const count = use.args?.length ?? 0;
  const { kind, singleton } = entity.declaration;
  if (singleton) return "no";
  // An interface with one abstract method is made from a lambda.
  if (kind === "interface" && !entity.declaration.traits?.includes("annotation")) {
    const isFunctional = linker.hasMember({ is: "class", entity, knowledge: "exact" }, unit.rules.callMember, "value");
    return count === 1 && isFunctional ? "unsure" : "no";
  }
  const slots = unit.rules.constructorNames.flatMap((name) => ownSlots(entity, name, false));
  if (slots.length === 0) return count === 0 ? "yes" : entity.declaration.decorators ? "unsure" : "no";
  const best = bestOf(
    call,
    slots.flatMap((slot) => linker.held(slot, "value")),
  );
  return best.some(surelyFits) ? "yes" : best.length > 0 ? "unsure" : "no";
}

export const constructorMatches = (call: Call, classes: Answer[]): Match[] =>
  classes.flatMap((answer) => {
    const fit = answer.value.is === "class" ? takesArguments(call, answer.value.entity) : "unsure";
    return fit === "no" ? [] : { answer, isSure: fit === "yes" };
  });

/** A variable, a property or an object that is called. */
export function heldMatches(call: Call, held: Answer[]): Match[] {
  const { linker, unit } = call;
  return held.flatMap((each): Match[] => {
    if (each.value.is === "function") return [{ answer: each, isSure: true }];
    const { invokeMember } = unit.rules.receivers ?? {};
    const operators = invokeMember ? functionsIn(membersOn(linker, withoutMentions([each]), invokeMember)) : [];
    return functionMatches(call, operators);
  });
}
