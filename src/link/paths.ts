import type { Expr } from "../languages/contract/facts.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Unit } from "./program.ts";
import { type Answer, anyOf, distinct, through } from "./values.ts";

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

const dottedName = (expr: Expr): string =>
  expr.is === "name" ? expr.name : expr.is === "member" ? `${dottedName(expr.of)}.${expr.name}` : "?";

/** Gives an unknown `acme.Sum` its origin, where the file imports something else from under `acme`. */
export function withFullName(unit: Unit, expr: Extract<Expr, { is: "member" }>, found: Answer[]): Answer[] {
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
export function inNamespace(linker: Evaluation, unit: Unit, expr: Extract<Expr, { is: "in" }>): Answer[] {
  const found = distinct(linker.evaluate(unit, expr.of, expr.space));
  if (expr.space !== "type") return found;
  // Types and modules of one name are twins of which a build has one.
  return anyOf(found.map((each) => asQualifier(linker, unit, expr.of, each)));
}
