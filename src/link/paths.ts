import type { Expr } from "../languages/contract/facts.ts";
import { answersOf } from "./bindings.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Unit } from "./program.ts";
import { type Answer, anyOf, distinct, through, type Value } from "./values.ts";

/** A type's name as the start of a path: an alias or a type parameter gives way to the type that has the members. */
function asQualifier(linker: Evaluation, unit: Unit, of: Expr, each: Answer): Answer[] {
  const { value, mention, rule } = each;
  // Which implementation runs is settled by a type that the path doesn't name.
  if (value.is === "class" && value.entity.declaration.kind === "interface")
    return [{ ...each, value: { ...value, knowledge: "declared" } }];
  if (value.is !== "type-alias" && value.is !== "type-parameter") return [each];
  const meant = linker.instancesOf(unit, { is: "named", name: of }).map((type): Answer => {
    if (type.value.is !== "instance") return { ...type, mention };
    const callee = value.is === "type-alias" ? type.value.entity : undefined;
    return { ...type, value: { ...type.value, is: "class" }, mention: { rule, ...mention, callee } };
  });
  return through(meant, rule);
}

/** What an expression names in one namespace, whichever the code around it is looked up in. */
export function inNamespace(linker: Evaluation, unit: Unit, expr: Extract<Expr, { is: "in" }>): Answer[] {
  const found = distinct(linker.evaluate(unit, expr.of, expr.space));
  if (expr.space !== "type") return found;
  // Types and modules of one name are twins of which a build has one.
  return anyOf(found.map((each) => asQualifier(linker, unit, expr.of, each)));
}

const MOST_OUTSIDE_MEMBERS = 3;

/** The project's members that an outside value has through a trait, or may have where its type is not known. */
export function outsideMembers(linker: Evaluation, { family }: Unit, value: Value, name: string): Answer[] | undefined {
  if (value.is !== "external" && value.is !== "container") return undefined;
  const offered = family.outsideMembers(name);
  if (offered.length === 0) return undefined;
  const own = value.is === "external" ? value.path.replace(/\(\)$/, "") : undefined;
  const exact = offered.filter(({ type }) => type && type === own);
  const isKnown = value.is === "external" && value.package !== undefined && (value.typed || !value.path.includes("()"));
  const guessed = family.rules.commonMembers.has(name) ? [] : offered.filter(({ type }) => !isKnown || !type);
  const slots = (exact.length > 0 ? exact : guessed).map(({ slot }) => slot);
  if (slots.length === 0 || slots.length > MOST_OUTSIDE_MEMBERS) return undefined;
  // The outside type may have a member of its own by that name, which would come first.
  return through(answersOf(linker, slots, "value"), exact.length > 0 ? "declared-type" : "name-only");
}
