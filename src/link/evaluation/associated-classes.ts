import type { OutsideResult } from "../../languages/contract/adapter.ts";
import type { Use } from "../../languages/contract/facts.ts";
import type { CompilationUnit, Decl } from "../program/unit.ts";
import type { Evaluation, Space } from "./evaluation.ts";
import { returnedBy } from "./signatures.ts";
import {
  type AssociatedClass,
  associatedClassOf,
  type ClassValue,
  type ExternalValue,
  isGuess,
  type ResolvedValue,
  resolvedTo,
  type Value,
  viaRule,
} from "./values.ts";

// A library may return instances of the project's classes, as `Order.objects.get()` does. Such a value stays external,
// with the path that framework rules know it by, and is associated with the class so that its members resolve.

const instanceOf = (decl: Decl): ClassValue => ({ is: "instance", decl, exactness: "declared" });

const resultAt = ({ rules }: CompilationUnit, path: string): OutsideResult | undefined =>
  rules.outsideResults?.find(([pattern]) => pattern.test(path))?.[1];

/** The class whose instances an outside value yields. */
function sourceOf(value: Value): Decl | undefined {
  if (value.is !== "external" || value.associated?.as !== "subject") return undefined;
  const { decl } = value.associated;
  return resultAt(decl.unit, value.path) === "instances" ? decl : undefined;
}

/** The instance of a project class that an external value stands for, if any. */
export function associatedInstance(value: Value): ClassValue | undefined {
  const associated = associatedClassOf(value);
  return associated?.as === "instance" ? instanceOf(associated.decl) : undefined;
}

/** A member of an outside value that the project declares. */
export function associatedMember(
  evaluator: Evaluation,
  value: Value,
  name: string,
  space: Space,
): ResolvedValue[] | undefined {
  const associated = value.is === "external" ? value.associated : undefined;
  const owner = associated?.as === "instance" ? associated.decl : associated?.methodsFrom;
  return owner && evaluator.hasMember(instanceOf(owner), name, space)
    ? evaluator.member(instanceOf(owner), name, space)
    : undefined;
}

/** Associates each member that was found on a value with the class that it was reached through. */
export function withAssociatedClass(value: Value, members: ResolvedValue[]): ResolvedValue[] {
  const held = associatedClassOf(value);
  const isStart = value.is === "class" && value.decl.unit.rules.outsideResults !== undefined;
  if (!held && !isStart) return members;
  const subject: AssociatedClass | undefined = isStart ? { decl: value.decl, as: "subject" } : held;
  return members.map((each) => {
    const { value: member } = each;
    if (member.is !== "external" && !(member.is === "instance" && isStart)) return each;
    const own = member.associated;
    const methodsFrom = isStart && own?.as === "subject" ? own.decl : subject?.methodsFrom;
    return {
      ...each,
      value: { ...member, associated: subject?.as === "subject" ? { ...subject, methodsFrom } : undefined },
    };
  });
}

/** The one class that a call's first argument is, is about, or gives when it is called. */
function classGivenTo(
  evaluator: Evaluation,
  unit: CompilationUnit,
  { args = [] }: Use,
  isCalled: boolean,
): Decl | undefined {
  const [only, ...others] = args[0] && !args[0].spread ? evaluator.evaluate(unit, args[0].value) : [];
  if (!only || others.length > 0 || isGuess(only.rule)) return undefined;
  const { value } = only;
  if (value.is === "class") return value.decl;
  if (!isCalled) return sourceOf(value);
  const [given, ...more] = value.is === "function" ? returnedBy(evaluator, value.decl, value.generics) : [];
  const [result] =
    given?.value.is === "container" && given.value.shape === "promise" ? (given.value.parts[0]?.() ?? []) : [given];
  if (!result || more.length > 0) return undefined;
  return result.value.is === "instance" ? result.value.decl : associatedInstance(result.value)?.decl;
}

/** The class that the result of an external call is associated with. */
export function associatedWithResult(
  evaluator: Evaluation,
  unit: CompilationUnit,
  use: Use,
  callee: ExternalValue,
): AssociatedClass | undefined {
  const result = resultAt(unit, callee.path);
  const subject = callee.associated?.as === "subject" ? callee.associated : undefined;
  if (!result || result === "instances") return subject;
  if (result === "instance" || result === "pair") return subject && { decl: subject.decl, as: result };
  const isAlone = use.args?.filter(({ keyword }) => !keyword).length === 1;
  const decl = classGivenTo(evaluator, unit, use, result === "result-of-argument");
  if (result === "about-argument") return decl && isAlone ? { decl, as: "subject" } : undefined;
  return decl && { decl, as: "instance" };
}

/** The instance that a loop over an outside value yields, or that stands at a position in it. */
export function associatedItem(value: Value, position?: unknown): ResolvedValue[] | undefined {
  const associated = associatedClassOf(value);
  const decl = associated?.as === "pair" && position === 0 ? associated.decl : sourceOf(value);
  return decl && viaRule(resolvedTo(instanceOf(decl)), "declared-type");
}
