import type { Expr, Scope } from "../../languages/contract/facts.ts";
import type { Overloading } from "../../languages/contract/overloading.ts";
import { isDecl } from "../classes/hierarchy.ts";
import type { Evaluation, NameExpr, Space } from "../evaluation/evaluation.ts";
import { type ResolvedValue, resolvedTo, viaRule } from "../evaluation/values.ts";
import { nameAt } from "../overloads/static-types.ts";
import { type CompilationUnit, type Decl, scopeTable } from "../program/unit.ts";

// A scope "opens" a class or module whose members can be named there without a qualifier, as a class body or a static
// import does. Where methods overload, the first scope that has a name is then not always the one that is meant.

/** What a scope opens. */
export function opened(evaluator: Evaluation, unit: CompilationUnit, { opens, opensEach }: Scope): ResolvedValue[] {
  if (!opens) return [];
  return evaluator.memoized("opened", opens, () => {
    const found = evaluator.evaluate(unit, opens);
    return opensEach ? found.map((each) => ({ ...each, rule: "import" })) : found;
  });
}

export function* scopesAround({ facts }: CompilationUnit, start: number): Generator<[number, Scope]> {
  for (let [index, scope] = [start, facts.scopes[start]]; scope; scope = facts.scopes[index]) {
    yield [index, scope];
    index = scope.parent ?? -1;
  }
}

const isMethod = ({ value }: ResolvedValue): boolean => value.is === "function";

/** Whether a class inherits a name from a base outside the project. Undefined if that is not known. */
export function mayInherit(evaluator: Evaluation, decl: Decl, name: string, rules: Overloading): boolean | undefined {
  const verdicts = evaluator.hierarchy
    .order(decl)
    .map((each) => !isDecl(each) && each.external && rules.handsDown(nameAt(each.external.path, rules), name));
  return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
}

/** The methods of one name in all the classes whose static members a file imports. */
function importedMethods(
  evaluator: Evaluation,
  unit: CompilationUnit,
  { name, scope: start }: NameExpr,
): ResolvedValue[] {
  const found = new Map<unknown, ResolvedValue>();
  for (const [, scope] of scopesAround(unit, start))
    for (const { value, rule } of opened(evaluator, unit, scope))
      for (const each of value.is === "class" ? viaRule(evaluator.member(value, name, "value"), rule) : [])
        if (each.value.is === "function") found.set(each.value.decl, each);
  return [...found.values()];
}

/**
 * Corrects what a name was found to be. A class on the way to it may inherit that name from outside the project, and
 * one static import does not hide another's overloads.
 */
export function pastOpenedClasses(
  evaluator: Evaluation,
  unit: CompilationUnit,
  expr: NameExpr,
  space: Space,
  found: ResolvedValue[],
): ResolvedValue[] {
  const rules = unit.rules.overloading;
  const { name } = expr;
  if (!rules || !found.some(({ mention }) => mention)) return found;
  const isCall = name.endsWith("()");
  let mayBeInherited = false;
  const weighed = (resolved: ResolvedValue[]): ResolvedValue[] =>
    mayBeInherited ? viaRule(resolved, "outside-base") : resolved;
  for (const [index, scope] of scopesAround(unit, expr.scope)) {
    const [slot] = scopeTable(unit, index).get(name) ?? [];
    // A method would not be imported by its name if it were inherited.
    if (slot) return slot.binding.alias ? found : weighed(found);
    for (const { value } of opened(evaluator, unit, scope)) {
      if (value.is !== "instance" && value.is !== "class") continue;
      if (evaluator.hasMember(value, name, space))
        return weighed(isCall && value.is === "class" ? importedMethods(evaluator, unit, expr) : found);
      // Only a nested type hides a type, and then by its qualified name.
      const asked = space === "type" ? `.${name}` : name;
      const inherits =
        value.is === "instance" &&
        (rules.handsDown(rules.rootType, asked) || mayInherit(evaluator, value.decl, asked, rules));
      if (inherits) return resolvedTo({ is: "external", path: `${rules.rootType}().${name.replace("()", "")}` });
      mayBeInherited ||= inherits === undefined && isCall;
    }
  }
  return found;
}

/** The extension methods of a name, for each scope that has some, nearest first. */
export function extensionsInScope(evaluator: Evaluation, unit: CompilationUnit, fallback: Expr): ResolvedValue[][] {
  if (
    fallback.is !== "name" ||
    !unit.family.names.mayNameSymbol(unit.family.id, fallback.name.replace(/^<.*>|\(\)$/g, ""))
  )
    return [];
  const seen = new Set<unknown>();
  const levels: ResolvedValue[][] = [[]];
  for (const [, scope] of scopesAround(unit, fallback.scope)) {
    for (const { value, rule } of opened(evaluator, unit, scope)) {
      if (value.is !== "module" && value.is !== "class") continue;
      for (const each of viaRule(evaluator.member(value, fallback.name, "value"), rule).filter(isMethod)) {
        if (!seen.has(each.mention?.named)) levels.at(-1)?.push(each);
        seen.add(each.mention?.named);
      }
    }
    if (!scope.ranksWithParent) levels.push([]);
  }
  return levels.filter((level) => level.length > 0);
}
