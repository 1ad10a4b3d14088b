import type { Argument, Parameter, Use } from "../../languages/contract/facts.ts";
import type { Edge } from "../../model/graph.ts";
import { calleesOf } from "../evaluation/call-results.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { accepts, mismatchOf, signaturesOf } from "../evaluation/signatures.ts";
import { takes } from "../overloads/inherited-defaults.ts";
import { type CompilationUnit, type Decl, isFunction } from "../program/unit.ts";

/** Outside decorators that mark a function, and give it back as it is. */
const MARKS = /^(abstractmethod|override|final)$/;

/** False if a decorator may change the function's parameters. Built-in ones and those in `MARKS` never do. */
const keepsItsSignature = (evaluator: Evaluation, { unit, declaration }: Decl): boolean =>
  (declaration.decorators ?? [])
    .map((index) => unit.facts.uses[index] as Use)
    // An annotation only names a type, and runs nothing.
    .filter(({ kind }) => kind !== "type")
    .every((use) =>
      calleesOf(evaluator, unit, use).every(
        ({ value }) => value.is === "external" && (!value.package || MARKS.test(use.name)),
      ),
    );

/** What to record of a call whose arguments cannot fit the function that it reaches. */
export function misfitOf(
  evaluator: Evaluation,
  unit: CompilationUnit,
  use: Use,
  called: Decl,
): Pick<Edge, "misfit" | "mismatch"> | undefined {
  const { args, target } = use;
  if (!args || !isFunction(called)) return undefined;
  if (called.declaration.hasHiddenParameters && called.unit.rules !== unit.rules) return undefined;
  // What is called in a function's place has parameters of its own, as an extension that is called on a value has one fewer.
  const standIn = calleesOf(evaluator, unit, use).find(({ mention }) => mention?.callee === called)?.value;
  const callee = standIn?.is === "function" && standIn.decl.declaration.standsFor !== undefined ? standIn.decl : called;
  const signatures = signaturesOf(callee);
  const fits = (given: Use["args"]): boolean => signatures.some((each) => takes(evaluator, each, given));
  if (fits(args) || !keepsItsSignature(evaluator, callee)) return undefined;
  // Where classes and instances share members, a method called on its class takes the receiver as an argument.
  const mayBeUnbound =
    unit.rules.instancesSeeStatics && !unit.rules.receivers && callee.declaration.kind !== "function";
  const onClass =
    target.is === "member" &&
    evaluator
      .evaluate(unit, target.of)
      .some(({ value }) => value.is === "class" || (value.is === "super" && value.static));
  const mayPassReceiver = mayBeUnbound && onClass;
  if (mayPassReceiver && fits(args.slice(1))) return undefined;
  // With several signatures, or an optional receiver, no single mismatch can be named.
  const only = signatures.length === 1 && !mayPassReceiver ? signatures[0] : undefined;
  return { misfit: true, mismatch: only && mismatchOf(only.declaration, args) };
}

/** Whether an override cannot take the fewest, or the most, arguments that the method which it overrides declares. */
export function overrideMisfits(evaluator: Evaluation, member: Decl, hidden: Decl): boolean {
  const { overloading, overridesMayDropParameters } = member.unit.rules;
  const { parameters, overloads } = hidden.declaration;
  if (overloading || !parameters || overloads || member.declaration.overloads) return false;
  if (member.declaration.kind !== "method" || hidden.declaration.kind !== "method") return false;
  // A base method that takes any arguments lets its subclasses choose their parameters.
  if (parameters.some(({ rest }) => rest)) return false;
  const callWith = (given: Parameter[]): Argument[] =>
    given.map(({ name, keywordOnly }) => ({ value: { is: "unknown" }, keyword: keywordOnly ? name : undefined }));
  const calls = overridesMayDropParameters
    ? [parameters.slice(0, member.declaration.parameters?.length)]
    : [parameters, parameters.filter(({ optional }) => !optional)];
  if (calls.every((given) => accepts(member.declaration, callWith(given)))) return false;
  return keepsItsSignature(evaluator, member) && keepsItsSignature(evaluator, hidden);
}
