import { append } from "../model/collections.ts";
import { Evaluator } from "./evaluator.ts";
import { unwrapModules } from "./modules.ts";
import { entityTable, scopeTable, type Table, type Unit } from "./program.ts";
import { isCertain, type Value } from "./values.ts";

function tableOf(value: Value, onClass: boolean): { table: Table; home: Unit } | undefined {
  if (value.is === "object") return { table: scopeTable(value.unit, value.scope), home: value.unit };
  if (value.is !== "class" && value.is !== "function") return undefined;
  return { table: entityTable(value.entity, onClass ? "statics" : "members"), home: value.entity.unit };
}

/** Adds members that are declared outside their type or object to its tables. */
export function attachMembers(units: Unit[]): void {
  // Its own evaluator, since what it learns on the way is out of date by the end.
  const linker = new Evaluator();
  for (const unit of units) {
    for (const { to, static: onClass, binding } of unit.facts.attachments) {
      for (const { value, rule } of unwrapModules(linker, linker.evaluate(unit, to), "value")) {
        const target = tableOf(value, onClass);
        // A test that replaces a member must not draw an arrow from the product into the test.
        if (!target || (unit.test && !target.home.test && target.table.has(binding.name))) continue;
        append(target.table, binding.name, { unit, binding, guessed: !isCertain(rule) && value.is === "object" });
      }
    }
  }
}
