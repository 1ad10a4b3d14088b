import { companionOf } from "../classes/companions.ts";
import { isDecl } from "../classes/hierarchy.ts";
import { inSpace } from "../evaluation/bindings.ts";
import type { Evaluation, NameExpr } from "../evaluation/evaluation.ts";
import { isClassValue, type ResolvedValue, resolvedTo, viaRule, withoutMentions } from "../evaluation/values.ts";
import { opened, scopesAround } from "../lookup/opened-scopes.ts";
import { type CompilationUnit, isType, type Slot, scopeTable } from "../program/unit.ts";

// A name is looked for among the locals, then on each implicit receiver, then in the file's imports and its package.

/** One level of name lookup, in a language with implicit receivers such as Kotlin. */
export interface ScopeLevel {
  kind: "local" | "receiver" | "import" | "package";
  /**
   * What the level declares under one form of the name, such as `total()`. What it may inherit from external types is
   * left out.
   */
  find(form: (name: string) => string): ResolvedValue[];
  /** The object whose members these are. */
  holder?: ResolvedValue[];
  /** An import takes the name from outside the project, as this. */
  outside?: ResolvedValue[];
}

export const plain = (name: string): string => name;

/** A class that is no object is in scope only with its nested types and static members. */
export const isStaticView = ({ value }: ResolvedValue): boolean =>
  value.is === "class" && !value.decl.declaration.singleton;

const isStatic = ({ mention: { named } = { rule: "scope" } }: ResolvedValue): boolean =>
  named !== undefined &&
  (isType(named) || named.declaration.kind === "constant" || (named.declaration.traits?.includes("static") ?? false));

/** What the project declares on some values. */
export function membersOn(evaluator: Evaluation, holders: ResolvedValue[], name: string): ResolvedValue[] {
  return holders.flatMap(({ value, rule }) => {
    if (isClassValue(value))
      return evaluator.hasMember(value, name, "value") ? viaRule(evaluator.member(value, name, "value"), rule) : [];
    if (value.is !== "module" && value.is !== "super") return [];
    const found = evaluator.member(value, name, "value");
    return viaRule(
      found.filter((each) => each.mention || each.value.is === "module" || each.value.is === "function"),
      rule,
    );
  });
}

/** What `this` may mean in a scope, innermost first, and the classes and companions whose members are in scope too. */
export function* receiversAt(evaluator: Evaluation, unit: CompilationUnit, start: number): Generator<ResolvedValue[]> {
  for (const [, { receiver, opens }] of scopesAround(unit, start)) {
    const found =
      receiver && evaluator.memoized("opened", receiver, () => withoutMentions(evaluator.evaluate(unit, receiver)));
    if (found?.length) yield found;
    const decl = opens?.is === "declaration" ? unit.decls[opens.declaration] : undefined;
    if (!decl) continue;
    yield resolvedTo({ is: "class", decl, exactness: "exact" });
    for (const ancestor of evaluator.hierarchy.order(decl).filter(isDecl)) {
      const companion = companionOf(ancestor);
      if (companion) yield resolvedTo(companion);
    }
  }
}

function bound(
  evaluator: Evaluation,
  unit: CompilationUnit,
  scope: number,
  name: string,
  at = Infinity,
): ResolvedValue[] {
  const slots = inSpace(scopeTable(unit, scope).get(name) ?? [], "value");
  return slots.filter(({ binding }) => (binding.at ?? 0) <= at).flatMap((slot) => evaluator.held(slot, "value"));
}

/** An import takes all that has its name: a class, a property, functions and extensions. */
function importLevel(evaluator: Evaluation, unit: CompilationUnit, slots: Slot[]): ScopeLevel {
  const sources = slots.flatMap(({ binding: { value } }) =>
    value?.is === "member" ? { from: evaluator.evaluate(unit, value.of), name: value.name } : [],
  );
  const outside = sources.flatMap(({ from, name }) =>
    from.flatMap(({ value }) => (value.is === "external" ? evaluator.member(value, name, "value") : [])),
  );
  return {
    kind: "import",
    find: (form) => sources.flatMap(({ from, name }) => membersOn(evaluator, from, form(name))),
    holder: sources.flatMap(({ from }) => from),
    outside: outside.length > 0 ? outside : undefined,
  };
}

export function* levelsAt(
  evaluator: Evaluation,
  unit: CompilationUnit,
  { name, scope: start, at }: Omit<NameExpr, "is">,
): Generator<ScopeLevel> {
  let fileScope = -1;
  for (const [index, { kind, bindings }] of scopesAround(unit, start)) {
    if (kind === "module") {
      fileScope = index;
      break;
    }
    if (bindings.length > 0) yield { kind: "local", find: (form) => bound(evaluator, unit, index, form(name), at) };
  }
  for (const holder of receiversAt(evaluator, unit, start)) {
    const all = (form: (name: string) => string): ResolvedValue[] => membersOn(evaluator, holder, form(name));
    yield { kind: "receiver", holder, find: holder.some(isStaticView) ? (form) => all(form).filter(isStatic) : all };
  }
  for (const [index, scope] of scopesAround(unit, fileScope)) {
    const imported = scope.opens ? undefined : scopeTable(unit, index).get(name);
    if (imported) yield importLevel(evaluator, unit, imported);
    if (!scope.opens) continue;
    const holder = opened(evaluator, unit, scope);
    const find: ScopeLevel["find"] = (form) => {
      const all = [...bound(evaluator, unit, index, form(name)), ...membersOn(evaluator, holder, form(name))];
      // A file's private class or property hides another file's.
      return form === plain && scopeTable(unit, index).has(name) ? bound(evaluator, unit, index, name) : all;
    };
    yield { kind: "package", holder, find };
  }
}

/** The receiver of a lambda that is given to a call outside the project, which may as well have none. */
export const isExternalLambdaReceiver = ({ value }: ResolvedValue): boolean =>
  value.is === "external" && value.path.endsWith("(…)");
