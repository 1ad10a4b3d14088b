import type { Expr, Scope } from "../languages/contract/facts.ts";
import type { Overloading } from "../languages/contract/overloading.ts";
import type { Evaluation, Space } from "./evaluation.ts";
import { isEntity } from "./hierarchy.ts";
import { type Entity, scopeTable, type Unit } from "./program.ts";
import { nameAt } from "./static-types.ts";
import { type Answer, answer, through } from "./values.ts";

// Where methods overload, the first scope that has a name is not always the last word on it.

type Name = Extract<Expr, { is: "name" }>;

/** What a scope opens. */
export function opened(linker: Evaluation, unit: Unit, { opens, opensEach }: Scope): Answer[] {
  if (!opens) return [];
  return linker.memoized("opened", opens, () => {
    const found = linker.evaluate(unit, opens);
    return opensEach ? found.map((each) => ({ ...each, rule: "import" })) : found;
  });
}

export function* scopesAround({ facts }: Unit, start: number): Generator<[number, Scope]> {
  for (let [index, scope] = [start, facts.scopes[start]]; scope; scope = facts.scopes[index]) {
    yield [index, scope];
    index = scope.parent ?? -1;
  }
}

const isMethod = ({ value }: Answer): boolean => value.is === "function";

/** Whether a class inherits a name from a base outside the project. Nothing if that is not known. */
export function mayInherit(linker: Evaluation, entity: Entity, name: string, rules: Overloading): boolean | undefined {
  const verdicts = linker.hierarchy
    .order(entity)
    .map((each) => !isEntity(each) && each.external && rules.handsDown(nameAt(each.external.path, rules), name));
  return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
}

/** The methods of one name in all the classes whose static members a file imports. */
function importedMethods(linker: Evaluation, unit: Unit, { name, scope: start }: Name): Answer[] {
  const found = new Map<unknown, Answer>();
  for (const [, scope] of scopesAround(unit, start))
    for (const { value, rule } of opened(linker, unit, scope))
      for (const each of value.is === "class" ? through(linker.member(value, name, "value"), rule) : [])
        if (each.value.is === "function") found.set(each.value.entity, each);
  return [...found.values()];
}

/**
 * Corrects what a name was found to be. A class on the way to it may inherit that name from outside the project, and
 * one static import does not hide another's overloads.
 */
export function pastOpenedClasses(linker: Evaluation, unit: Unit, expr: Name, space: Space, found: Answer[]): Answer[] {
  const rules = unit.rules.overloading;
  const { name } = expr;
  if (!rules || !found.some(({ mention }) => mention)) return found;
  const isCall = name.endsWith("()");
  let mayBeInherited = false;
  const weighed = (answers: Answer[]): Answer[] => (mayBeInherited ? through(answers, "outside-base") : answers);
  for (const [index, scope] of scopesAround(unit, expr.scope)) {
    const [slot] = scopeTable(unit, index).get(name) ?? [];
    // A method would not be imported by its name if it were inherited.
    if (slot) return slot.binding.alias ? found : weighed(found);
    for (const { value } of opened(linker, unit, scope)) {
      if (value.is !== "instance" && value.is !== "class") continue;
      if (linker.hasMember(value, name, space))
        return weighed(isCall && value.is === "class" ? importedMethods(linker, unit, expr) : found);
      // Only a nested type hides a type, and then by its qualified name.
      const asked = space === "type" ? `.${name}` : name;
      const inherits =
        value.is === "instance" &&
        (rules.handsDown(rules.rootType, asked) || mayInherit(linker, value.entity, asked, rules));
      if (inherits) return answer({ is: "external", path: `${rules.rootType}().${name.replace("()", "")}` });
      mayBeInherited ||= inherits === undefined && isCall;
    }
  }
  return found;
}

/** The extension methods of a name, for each scope that has some, nearest first. */
export function extensionsInScope(linker: Evaluation, unit: Unit, fallback: Expr): Answer[][] {
  if (
    fallback.is !== "name" ||
    !unit.family.names.mayNameSymbol(unit.family.id, fallback.name.replace(/^<.*>|\(\)$/g, ""))
  )
    return [];
  const seen = new Set<unknown>();
  const levels: Answer[][] = [[]];
  for (const [, scope] of scopesAround(unit, fallback.scope)) {
    for (const { value, rule } of opened(linker, unit, scope)) {
      if (value.is !== "module" && value.is !== "class") continue;
      for (const each of through(linker.member(value, fallback.name, "value"), rule).filter(isMethod)) {
        if (!seen.has(each.mention?.named)) levels.at(-1)?.push(each);
        seen.add(each.mention?.named);
      }
    }
    if (!scope.ranksWithParent) levels.push([]);
  }
  return levels.filter((level) => level.length > 0);
}
