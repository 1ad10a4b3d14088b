import type { Evaluation } from "./evaluation.ts";
import { entityOf, type Unit } from "./program.ts";
import type { Answer, ExternalValue, Value } from "./values.ts";

/** `maybe` where an outside wildcard, a macro or a name that leads nowhere could bring the trait in. */
export type Presence = "yes" | "maybe" | "no";

const lastNameOf = ({ path }: ExternalValue): string => path.slice(path.lastIndexOf(".") + 1);

/** An outside package may offer one trait by several paths, such as `ser.Serialize` and `Serialize`. */
function compare(trait: Value, found: Value): Presence {
  if (trait.is === "class") return found.is === "class" && found.entity.address === trait.entity.address ? "yes" : "no";
  if (trait.is !== "external" || found.is !== "external" || lastNameOf(trait) !== lastNameOf(found)) return "no";
  const [ours, theirs] = [trait.path.split(".").slice(1), found.path.split(".").slice(1)];
  const isWithin = (some: string[], others: string[]): boolean => some.every((name) => others.includes(name));
  return isWithin(ours, theirs) || isWithin(theirs, ours) ? "yes" : "maybe";
}

/** Goes through all that the scopes around a place import, under any name and through any wildcards. */
function search(linker: Evaluation, start: Unit, startScope: number, trait: Value): Presence {
  const waiting: [unit: Unit, scope: number, publicOnly?: boolean][] = [];
  for (let at: number | undefined = startScope; at !== undefined; at = start.facts.scopes[at]?.parent)
    waiting.push([start, at]);
  const seen = new Set<string>();
  let presence: Presence = "no";
  for (const [unit, scope, publicOnly] of waiting) {
    const key = `${scope} ${publicOnly} ${unit.path}`;
    if (seen.has(key)) continue;
    seen.add(key);
    const { bindings = [], wildcards = [] } = unit.facts.scopes[scope] ?? {};
    for (const binding of bindings) {
      const mayBeTrait = binding.alias || entityOf({ unit, binding })?.declaration.kind === "interface";
      if (!mayBeTrait || (binding.space ?? "type") !== "type" || (publicOnly && binding.private)) continue;
      for (const { value } of linker.held({ unit, binding }, "type")) {
        const found = value.is === "unknown" && !value.absent && !binding.space ? "maybe" : compare(trait, value);
        if (found === "yes") return found;
        if (found === "maybe") presence = found;
      }
    }
    for (const wildcard of wildcards) {
      if (publicOnly && wildcard.private) continue;
      const narrow = publicOnly || wildcard.publicOnly;
      for (const { value } of linker.evaluate(unit, wildcard.of)) {
        if (value.is === "object") waiting.push([value.unit, value.scope, narrow]);
        else if (value.is === "module")
          for (const other of value.module.files.flatMap((path) => value.family.units.get(path) ?? []))
            waiting.push([other, other.facts.exports, narrow]);
        else if (value.is === "unknown" || (value.is === "external" && trait.is === "external")) presence = "maybe";
      }
    }
  }
  return presence;
}

/** Whether code in a scope can call a trait's methods. `traits` is all that the trait's name may stand for. */
export function presenceOf(linker: Evaluation, unit: Unit, scope: number, traits: Answer[]): Presence {
  const each = traits.map(({ value: trait }): Presence => {
    const name = trait.is === "class" ? trait.entity.declaration.name : trait.is === "external" && lastNameOf(trait);
    if (!name) return "maybe";
    const named = linker.evaluate(unit, { is: "name", name, scope }, "type");
    return named.some(({ value }) => compare(trait, value) === "yes") ? "yes" : search(linker, unit, scope, trait);
  });
  return each.includes("yes") ? "yes" : each.includes("maybe") ? "maybe" : "no";
}
