import { RoutineLimit } from "../../model/limits.ts";
import { calleesOf } from "../evaluation/call-results.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import type { Evaluator } from "../evaluation/evaluator.ts";
import { type ClassValue, isClassValue, type Value } from "../evaluation/values.ts";
import { type Decl, isType } from "../program/unit.ts";
import type { Callers } from "./callers.ts";
import type { UseInContext } from "./trace.ts";
import type { Tracer } from "./tracer.ts";

export const INSTANCES = new RoutineLimit(200, "subclasses and constructions of a repository");

/** What the activations of one chain of calls share. */
export interface ActivationContext {
  evaluator: Evaluator;
  callers: Callers;
  root: Tracer;
  /** Set once a value was asked for that depends on the callers or subclasses of the outermost function. */
  isOpen: boolean;
}

/** The class that a method belongs to, though it may be declared outside that. */
export function classOf(evaluator: Evaluation, { unit, declaration, index }: Decl): Decl | undefined {
  const parent = unit.decls[declaration.listing?.parent ?? -1];
  if (parent && isType(parent)) return parent.whole ?? parent;
  const attached =
    declaration.listing?.qualifier && unit.facts.attachments.find(({ binding }) => binding.declaration === index);
  return attached
    ? evaluator
        .evaluate(unit, attached.to)
        .map(({ value }) => value)
        .find(isClassValue)?.decl
    : undefined;
}

/** The call that made an object, or else the only one that makes any of its class. `maker` is its constructor. */
export function constructionOf(
  { callers, root }: ActivationContext,
  object: Value & ClassValue,
  maker: Decl,
): UseInContext | undefined {
  const makes = ({ unit, use, by }: UseInContext): boolean =>
    calleesOf(by, unit, use).some(({ value }) => value.is === "class" && value.decl === object.decl);
  const made = object.trace?.calls?.at(-1);
  if (made && makes(made)) return made;
  // An object that is only declared to be of a class may be of any subclass.
  if (object.exactness === "self" || root.hierarchy.descendants(object.decl).length > 0) return undefined;
  const [only, ...others] = callers
    .of(maker, INSTANCES)
    .map((call) => ({ ...call, by: root }))
    .filter(makes);
  return others.length === 0 ? only : undefined;
}
