import type { Evaluation } from "../evaluation/evaluation.ts";
import { lastNameOf, type ResolvedValue, type Value } from "../evaluation/values.ts";
import { type CompilationUnit, declOf } from "../program/unit.ts";

/** `maybe` where an outside wildcard, a macro or a name that leads nowhere could bring the trait in. */
export type TraitVisibility = "yes" | "maybe" | "no";

/** An outside package may offer one trait by several paths, such as `ser.Serialize` and `Serialize`. */
function compare(trait: Value, found: Value): TraitVisibility {
  if (trait.is === "class") return found.is === "class" && found.decl.address === trait.decl.address ? "yes" : "no";
  if (trait.is !== "external" || found.is !== "external" || lastNameOf(trait.path) !== lastNameOf(found.path))
    return "no";
  const [ours, theirs] = [trait.path.split(".").slice(1), found.path.split(".").slice(1)];
  const isWithin = (some: string[], others: string[]): boolean => some.every((name) => others.includes(name));
  return isWithin(ours, theirs) || isWithin(theirs, ours) ? "yes" : "maybe";
}

/** Goes through all that the scopes around a place import, under any name and through any wildcards. */
function search(evaluator: Evaluation, start: CompilationUnit, startScope: number, trait: Value): TraitVisibility {
  const waiting: [unit: CompilationUnit, scope: number, publicOnly?: boolean][] = [];
  for (let at: number | undefined = startScope; at !== undefined; at = start.facts.scopes[at]?.parent)
    waiting.push([start, at]);
  const seen = new Set<string>();
  let visibility: TraitVisibility = "no";
  for (const [unit, scope, publicOnly] of waiting) {
    const key = `${scope} ${publicOnly} ${unit.path}`;
    if (seen.has(key)) continue;
    seen.add(key);
    const { bindings = [], wildcards = [] } = unit.facts.scopes[scope] ?? {};
    for (const binding of bindings) {
      const mayBeTrait = binding.alias || declOf({ unit, binding })?.declaration.kind === "interface";
      if (!mayBeTrait || (binding.space ?? "type") !== "type" || (publicOnly && binding.private)) continue;
      for (const { value } of evaluator.held({ unit, binding }, "type")) {
        const found = value.is === "unknown" && !value.absent && !binding.space ? "maybe" : compare(trait, value);
        if (found === "yes") return found;
        if (found === "maybe") visibility = found;
      }
    }
    for (const wildcard of wildcards) {
      if (publicOnly && wildcard.private) continue;
      const narrow = publicOnly || wildcard.publicOnly;
      for (const { value } of evaluator.evaluate(unit, wildcard.of)) {
        if (value.is === "object") waiting.push([value.unit, value.scope, narrow]);
        else if (value.is === "module")
          for (const other of value.module.files.flatMap((path) => value.family.units.get(path) ?? []))
            waiting.push([other, other.facts.exports, narrow]);
        else if (value.is === "unknown" || (value.is === "external" && trait.is === "external")) visibility = "maybe";
      }
    }
  }
  return visibility;
}

/** Whether code in a scope can call a trait's methods. `traits` is all that the trait's name may stand for. */
export function traitVisibility(
  evaluator: Evaluation,
  unit: CompilationUnit,
  scope: number,
  traits: ResolvedValue[],
): TraitVisibility {
  const each = traits.map(({ value: trait }): TraitVisibility => {
    const name = trait.is === "class" ? trait.decl.declaration.name : trait.is === "external" && lastNameOf(trait.path);
    if (!name) return "maybe";
    const named = evaluator.evaluate(unit, { is: "name", name, scope }, "type");
    return named.some(({ value }) => compare(trait, value) === "yes") ? "yes" : search(evaluator, unit, scope, trait);
  });
  return each.includes("yes") ? "yes" : each.includes("maybe") ? "maybe" : "no";
}
