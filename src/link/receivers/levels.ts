import type { Expr } from "../../languages/contract/facts.ts";
import { inSpace } from "../bindings.ts";
import { companionOf } from "../companions.ts";
import type { Evaluation } from "../evaluation.ts";
import { isEntity } from "../hierarchy.ts";
import { opened, scopesAround } from "../opened.ts";
import { isType, type Slot, scopeTable, type Unit } from "../program.ts";
import { type Answer, answer, type ClassValue, through, type Value, withoutMentions } from "../values.ts";

// A name is looked for among the locals, then on each implicit receiver, then in the file's imports and its package.

/** One place that may have a name. */
export interface Level {
  kind: "local" | "receiver" | "import" | "package";
  /** What it has under one form of the name, such as `total()`. Nothing that it may only inherit from outside. */
  find(form: (name: string) => string): Answer[];
  /** The object whose members these are. */
  holder?: Answer[];
  /** An import takes the name from outside the project, as this. */
  outside?: Answer[];
}

export const plain = (name: string): string => name;

export const isOwn = (value: Value): value is ClassValue => value.is === "instance" || value.is === "class";

/** A class that is no object is in scope only with its nested types and static members. */
export const isStaticView = ({ value }: Answer): boolean => value.is === "class" && !value.entity.declaration.singleton;

const isStatic = ({ mention: { named } = { rule: "scope" } }: Answer): boolean =>
  named !== undefined &&
  (isType(named) || named.declaration.kind === "constant" || (named.declaration.traits?.includes("static") ?? false));

/** What the project declares on some values. */
export function membersOn(linker: Evaluation, holders: Answer[], name: string): Answer[] {
  return holders.flatMap(({ value, rule }) => {
    if (isOwn(value))
      return linker.hasMember(value, name, "value") ? through(linker.member(value, name, "value"), rule) : [];
    if (value.is !== "module" && value.is !== "super") return [];
    const found = linker.member(value, name, "value");
    return through(
      found.filter((each) => each.mention || each.value.is === "module" || each.value.is === "function"),
      rule,
    );
  });
}

/** What `this` may mean in a scope, innermost first, and the classes and companions whose members are in scope too. */
export function* receiversAt(linker: Evaluation, unit: Unit, start: number): Generator<Answer[]> {
  for (const [, { receiver, opens }] of scopesAround(unit, start)) {
    const found =
      receiver && linker.memoized("opened", receiver, () => withoutMentions(linker.evaluate(unit, receiver)));
    if (found?.length) yield found;
    const entity = opens?.is === "declaration" ? unit.entities[opens.declaration] : undefined;
    if (!entity) continue;
    yield answer({ is: "class", entity, knowledge: "exact" });
    for (const ancestor of linker.hierarchy.order(entity).filter(isEntity)) {
      const companion = companionOf(ancestor);
      if (companion) yield answer(companion);
    }
  }
}

function bound(linker: Evaluation, unit: Unit, scope: number, name: string, at = Infinity): Answer[] {
  const slots = inSpace(scopeTable(unit, scope).get(name) ?? [], "value");
  return slots.filter(({ binding }) => (binding.at ?? 0) <= at).flatMap((slot) => linker.held(slot, "value"));
}

/** An import takes all that has its name: a class, a property, functions and extensions. */
function importLevel(linker: Evaluation, unit: Unit, slots: Slot[]): Level {
  const sources = slots.flatMap(({ binding: { value } }) =>
    value?.is === "member" ? { from: linker.evaluate(unit, value.of), name: value.name } : [],
  );
  const outside = sources.flatMap(({ from, name }) =>
    from.flatMap(({ value }) => (value.is === "external" ? linker.member(value, name, "value") : [])),
  );
  return {
    kind: "import",
    find: (form) => sources.flatMap(({ from, name }) => membersOn(linker, from, form(name))),
    holder: sources.flatMap(({ from }) => from),
    outside: outside.length > 0 ? outside : undefined,
  };
}

export function* levelsAt(
  linker: Evaluation,
  unit: Unit,
  { name, scope: start, at }: Omit<Extract<Expr, { is: "name" }>, "is">,
): Generator<Level> {
  let fileScope = -1;
  for (const [index, { kind, bindings }] of scopesAround(unit, start)) {
    if (kind === "module") {
      fileScope = index;
      break;
    }
    if (bindings.length > 0) yield { kind: "local", find: (form) => bound(linker, unit, index, form(name), at) };
  }
  for (const holder of receiversAt(linker, unit, start)) {
    const all = (form: (name: string) => string): Answer[] => membersOn(linker, holder, form(name));
    yield { kind: "receiver", holder, find: holder.some(isStaticView) ? (form) => all(form).filter(isStatic) : all };
  }
  for (const [index, scope] of scopesAround(unit, fileScope)) {
    const imported = scope.opens ? undefined : scopeTable(unit, index).get(name);
    if (imported) yield importLevel(linker, unit, imported);
    if (!scope.opens) continue;
    const holder = opened(linker, unit, scope);
    const find: Level["find"] = (form) => {
      const all = [...bound(linker, unit, index, form(name)), ...membersOn(linker, holder, form(name))];
      // A file's private class or property hides another file's.
      return form === plain && scopeTable(unit, index).has(name) ? bound(linker, unit, index, name) : all;
    };
    yield { kind: "package", holder, find };
  }
}

/** The receiver of a lambda that is given to a call outside the project, which may as well have none. */
export const isHanded = ({ value }: Answer): boolean => value.is === "external" && value.path.endsWith("(…)");
