import type { OutsideResult } from "../languages/contract/adapter.ts";
import type { Use } from "../languages/contract/facts.ts";
import type { Evaluation, Space } from "./evaluation.ts";
import type { Entity, Unit } from "./program.ts";
import { returnedBy } from "./signatures.ts";
import {
  type Answer,
  answer,
  type Carried,
  type ClassValue,
  carriedBy,
  type ExternalValue,
  isGuess,
  through,
  type Value,
} from "./values.ts";

// A library may give back instances of the project's classes, as `Order.objects.get()` does. Such a value stays an
// outside one, with the path that framework rules know it by, and carries the class along.

const instanceOf = (entity: Entity): ClassValue => ({ is: "instance", entity, knowledge: "declared" });

const resultAt = ({ rules }: Unit, path: string): OutsideResult | undefined =>
  rules.outsideResults?.find(([pattern]) => pattern.test(path))?.[1];

/** The class whose instances an outside value yields. */
function sourceOf(value: Value): Entity | undefined {
  if (value.is !== "external" || value.carries?.as !== "subject") return undefined;
  const { entity } = value.carries;
  return resultAt(entity.unit, value.path) === "instances" ? entity : undefined;
}

/** The instance that an outside value is. */
export function carriedInstance(value: Value): ClassValue | undefined {
  const carried = carriedBy(value);
  return carried?.as === "instance" ? instanceOf(carried.entity) : undefined;
}

/** A member of an outside value that the project declares. */
export function carriedMember(linker: Evaluation, value: Value, name: string, space: Space): Answer[] | undefined {
  const carried = value.is === "external" ? value.carries : undefined;
  const owner = carried?.as === "instance" ? carried.entity : carried?.lender;
  return owner && linker.hasMember(instanceOf(owner), name, space)
    ? linker.member(instanceOf(owner), name, space)
    : undefined;
}

/** The members that were found on a value, each carrying the class that it was reached through. */
export function carrying(value: Value, members: Answer[]): Answer[] {
  const held = carriedBy(value);
  const isStart = value.is === "class" && value.entity.unit.rules.outsideResults !== undefined;
  if (!held && !isStart) return members;
  const subject: Carried | undefined = isStart ? { entity: value.entity, as: "subject" } : held;
  return members.map((each) => {
    const { value: member } = each;
    if (member.is !== "external" && !(member.is === "instance" && isStart)) return each;
    const own = member.carries;
    const lender = isStart && own?.as === "subject" ? own.entity : subject?.lender;
    return { ...each, value: { ...member, carries: subject?.as === "subject" ? { ...subject, lender } : undefined } };
  });
}

/** The one class that a call's first argument is, is about, or gives when it is called. */
function classGivenTo(linker: Evaluation, unit: Unit, { args = [] }: Use, isCalled: boolean): Entity | undefined {
  const [only, ...others] = args[0] && !args[0].spread ? linker.evaluate(unit, args[0].value) : [];
  if (!only || others.length > 0 || isGuess(only.rule)) return undefined;
  const { value } = only;
  if (value.is === "class") return value.entity;
  if (!isCalled) return sourceOf(value);
  const [given, ...more] = value.is === "function" ? returnedBy(linker, value.entity, value.generics) : [];
  const [result] =
    given?.value.is === "container" && given.value.shape === "promise" ? (given.value.parts[0]?.() ?? []) : [given];
  if (!result || more.length > 0) return undefined;
  return result.value.is === "instance" ? result.value.entity : carriedInstance(result.value)?.entity;
}

/** What the result of an outside call carries. */
export function carriedFrom(linker: Evaluation, unit: Unit, use: Use, callee: ExternalValue): Carried | undefined {
  const result = resultAt(unit, callee.path);
  const subject = callee.carries?.as === "subject" ? callee.carries : undefined;
  if (!result || result === "instances") return subject;
  if (result === "instance" || result === "pair") return subject && { entity: subject.entity, as: result };
  const isAlone = use.args?.filter(({ keyword }) => !keyword).length === 1;
  const entity = classGivenTo(linker, unit, use, result === "result-of-argument");
  if (result === "about-argument") return entity && isAlone ? { entity, as: "subject" } : undefined;
  return entity && { entity, as: "instance" };
}

/** The instance that a loop over an outside value yields, or that stands at a position in it. */
export function carriedItem(value: Value, position?: unknown): Answer[] | undefined {
  const carried = carriedBy(value);
  const entity = carried?.as === "pair" && position === 0 ? carried.entity : sourceOf(value);
  return entity && through(answer(instanceOf(entity)), "declared-type");
}
