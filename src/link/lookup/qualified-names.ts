import type { Expr } from "../../languages/contract/facts.ts";
import type { Evaluation, MemberExpr } from "../evaluation/evaluation.ts";
import { anyOf, distinct, type ResolvedValue, viaRule } from "../evaluation/values.ts";
import type { CompilationUnit } from "../program/unit.ts";

/** A type's name as the start of a path: an alias or a type parameter gives way to the type that has the members. */
function asQualifier(evaluator: Evaluation, unit: CompilationUnit, of: Expr, each: ResolvedValue): ResolvedValue[] {
  const { value, mention, rule } = each;
  // Which implementation runs is settled by a type that the path doesn't name.
  if (value.is === "class" && value.decl.declaration.kind === "interface")
    return [{ ...each, value: { ...value, exactness: "declared" } }];
  if (value.is !== "type-alias" && value.is !== "type-parameter") return [each];
  const meant = evaluator.instancesOf(unit, { is: "named", name: of }).map((type): ResolvedValue => {
    if (type.value.is !== "instance") return { ...type, mention };
    const callee = value.is === "type-alias" ? type.value.decl : undefined;
    return { ...type, value: { ...type.value, is: "class" }, mention: { rule, ...mention, callee } };
  });
  return viaRule(meant, rule);
}

const dottedName = (expr: Expr): string =>
  expr.is === "name" ? expr.name : expr.is === "member" ? `${dottedName(expr.of)}.${expr.name}` : "?";

/** Gives an unknown `acme.Sum` its origin, where the file imports something else from under `acme`. */
export function withFullName(unit: CompilationUnit, expr: MemberExpr, found: ResolvedValue[]): ResolvedValue[] {
  const [only] = found;
  if (only?.value.is !== "unknown" || only.value.origin || found.length > 1 || !/^\p{Lu}/u.test(expr.name))
    return found;
  const prefix = dottedName(expr.of);
  const root = /^([a-z]\w*)(\.[a-z]\w*)*$/.exec(prefix)?.[1];
  const isImported = unit.resolutions.some(
    (each) => root && each.scope === "external" && !each.standard && each.path.split(".", 1)[0] === root,
  );
  const origin = { package: prefix, path: `${prefix}.${expr.name}` };
  return isImported ? [{ ...only, value: { ...only.value, origin } }] : found;
}

/** What an expression names in one namespace, whichever the code around it is looked up in. */
export function inNamespace(
  evaluator: Evaluation,
  unit: CompilationUnit,
  expr: Extract<Expr, { is: "in" }>,
): ResolvedValue[] {
  const found = distinct(evaluator.evaluate(unit, expr.of, expr.space));
  if (expr.space !== "type") return found;
  // Several types or modules of one name are alternatives, of which each build has one.
  return anyOf(found.map((each) => asQualifier(evaluator, unit, expr.of, each)));
}
