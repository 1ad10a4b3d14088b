import type { Expr, TypeExpr, Use } from "../../languages/contract/facts.ts";
import { elementOf } from "../containers.ts";
import type { Evaluation } from "../evaluation.ts";
import type { Unit } from "../program.ts";
import { calleesOf } from "../results.ts";
import { type Answer, answer, anyOf, isUnknown, onEach, UNKNOWN, type Value, withoutMentions } from "../values.ts";
import { isHanded, isStaticView, receiversAt } from "./levels.ts";

/** Only the start of the callee's path is kept, since lambdas nest deeply. */
const handedBy = (callee: Value): Answer[] =>
  answer(
    callee.is === "external"
      ? { ...callee, path: `${callee.path.replace(/\(.*/, "")}(…)`, typed: false }
      : { is: "external", path: "(…)" },
  );

/** The receiver of a lambda that is to have the type of `expected`. None where that type has none. */
export function receiverOfLambda(linker: Evaluation, unit: Unit, expected: Expr): Answer[] {
  const { rebinds, plainCallbacks } = unit.rules.receivers ?? {};
  const use = expected.is === "expected" ? (unit.facts.uses[expected.use] as Use) : undefined;
  const [callee] = use ? calleesOf(linker, unit, use) : [];
  if (use && callee && !("entity" in callee.value)) {
    const { value } = callee;
    if (value.is === "container-method") return rebinds?.has(value.name) ? elementOf(value.of, unit.rules) : [];
    return plainCallbacks?.has(use.name) ? [] : handedBy(value);
  }
  return onEach(linker.evaluate(unit, expected), (value) => {
    const type = value.is === "function" ? value.entity.declaration.receiverType : undefined;
    return type && value.is === "function" ? linker.instancesOf(value.entity.unit, type, value.generics) : [];
  });
}

/** What `this` is. An outside call may or may not give its lambda a receiver. */
export function innermostReceiver(linker: Evaluation, unit: Unit, scope: number): Answer[] {
  const alternatives: Answer[][] = [];
  for (const receiver of receiversAt(linker, unit, scope)) {
    if (receiver.some(isStaticView)) continue;
    alternatives.push(receiver);
    if (!receiver.some(isHanded)) break;
  }
  return alternatives.length > 0 ? anyOf(alternatives) : UNKNOWN;
}

/** A value that a test has shown to be of some type. It keeps its own too, unless that says nothing more. */
export function narrowed(linker: Evaluation, unit: Unit, of: Expr, type: TypeExpr): Answer[] {
  const tested = linker.instancesOf(unit, type);
  const [known] = tested;
  const declared = withoutMentions(linker.evaluate(unit, of));
  if (!known || isUnknown(tested)) return declared;
  if (known.value.is !== "instance" || tested.length > 1) return tested;
  const { entity } = known.value;
  const own = declared.flatMap((each) => (each.value.is === "instance" ? { each, entity: each.value.entity } : []));
  if (own.some((each) => linker.hierarchy.order(each.entity).includes(entity))) return declared;
  const lineage = linker.hierarchy.order(entity);
  return [...tested, ...own.flatMap((other) => (lineage.includes(other.entity) ? [] : other.each))];
}
