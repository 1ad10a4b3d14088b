import type { Expr } from "../languages/contract/facts.ts";
import { Limit } from "../model/limits.ts";
import { onOnePlatform } from "./actuals.ts";
import { inSpace } from "./bindings.ts";
import type { Evaluation, Space } from "./evaluation.ts";
import { type Slot, scopeTable, type Unit } from "./program.ts";
import { answersInScope, isFullyKnown } from "./scopes.ts";
import { type Answer, answer, anyOf, isUnknown, onEach, through, UNKNOWN, type Value } from "./values.ts";

type ModuleValue = Extract<Value, { is: "module" }>;

const WHOLE_EXPORTS = new Limit(8, "modules that export another whole", "what the last one exports is unresolved");

/** The module's files that may have a say on one of some names. */
const unitsFor = ({ family, module }: ModuleValue, names: string[]): Unit[] =>
  family.names.filesFor(module.files, names).flatMap((path) => family.units.get(path) ?? []);

/** The file that speaks for the module as a whole. */
function firstUnitOf({ family, module }: ModuleValue): Unit | undefined {
  for (const path of module.files) {
    const unit = family.units.get(path);
    if (unit) return unit;
  }
  return undefined;
}

/** What a module is as a value, where it says so (`module.exports = Cart`). */
export function exportedValue(linker: Evaluation, value: ModuleValue, space: Space): Answer[] | undefined {
  const unit = firstUnitOf(value);
  const exported = unit?.facts.exportValue;
  if (!unit || !exported) return undefined;
  return through(
    linker.guarded(exported, () => linker.evaluate(unit, exported, space)),
    "import",
  );
}

/** Replaces each module that stands for one value by that value. */
export function unwrapModules(linker: Evaluation, answers: Answer[], space: Space, depth = 0): Answer[] {
  if (!answers.some((each) => each.value.is === "module") || WHOLE_EXPORTS.isPassedBy(depth)) return answers;
  return answers.flatMap((each) => {
    const exported = each.value.is === "module" && exportedValue(linker, each.value, space);
    return exported ? through(unwrapModules(linker, exported, space, depth + 1), each.rule) : each;
  });
}

function exportedMember(linker: Evaluation, value: ModuleValue, name: string, space: Space): Answer[] | undefined {
  const { prefixes = [""], aliases = [] } = value.module;
  const names = prefixes.map((prefix) => prefix + name);
  for (const [member, exported] of aliases) if (member === name) names.push(exported);
  const units = unitsFor(value, [...names, name]);
  const found: Slot[] = [];
  for (const each of names)
    for (const unit of units) for (const slot of linker.slotsIn(unit, unit.facts.exports, each)) found.push(slot);
  const chosen = onOnePlatform(inSpace(found, space));
  if (chosen.length === 0) return undefined;
  const all = units.flatMap((unit) => scopeTable(unit, unit.facts.exports).get(name) ?? []);
  return answersInScope(linker, chosen, onOnePlatform(all), space);
}

export const exportedSlots = (linker: Evaluation, value: ModuleValue, name: string): Slot[] =>
  unitsFor(value, [name]).flatMap((unit) => linker.slotsIn(unit, unit.facts.exports, name));

export function moduleMember(linker: Evaluation, value: ModuleValue, name: string, space: Space): Answer[] {
  const exported = exportedMember(linker, value, name, space);
  if (exported && !(isUnknown(exported) && !exported.some((each) => each.mention))) return through(exported, "import");
  const submodule = value.module.submodule?.(name);
  if (submodule) return answer({ ...value, module: submodule });
  if (exported) return exported;

  const whole = exportedValue(linker, value, space);
  const unit = firstUnitOf(value);
  // Only a module that lists its exports by assignment can be imported whole as a default.
  const isAssigned = whole || !unit || !unit.facts.declaresExports;
  if (name === value.family.rules.defaultExport && isAssigned) return whole ?? answer(value);
  if (!unit) return UNKNOWN;
  if (whole) return linker.guarded(unit, () => onEach(whole, (each) => linker.member(each, name, space)));
  const outside = (unit.facts.scopes[unit.facts.exports]?.wildcards ?? [])
    .flatMap((wildcard) => linker.evaluate(unit, wildcard.of))
    .filter((each) => each.value.is === "external");
  if (outside.length === 1) return onEach(outside, (each) => linker.member(each, name, space));
  const units = unitsFor(value, [name, value.family.rules.catchAllMember ?? ""]);
  const has = (each: Unit, wanted = ""): boolean => linker.slotsIn(each, each.facts.exports, wanted).length > 0;
  const closed = units.every(
    (each) =>
      isFullyKnown(linker, each, each.facts.exports) &&
      !has(each, name) &&
      !has(each, value.family.rules.catchAllMember),
  );
  return closed && !linker.isWrittenFromOutside(unit, name)
    ? answer({ is: "unknown", absent: { module: unit.path } })
    : UNKNOWN;
}

export function imported(
  linker: Evaluation,
  unit: Unit,
  expr: Extract<Expr, { is: "import" }>,
  space: Space,
): Answer[] {
  const resolution = unit.resolutions[expr.import];
  if (resolution?.scope === "unresolved" && expr.written) return answer({ is: "unknown", why: "unbound", absent: {} });
  if (!resolution || resolution.scope === "unresolved") return UNKNOWN;
  const name = expr.name ?? (resolution.scope === "project" ? resolution.exported : undefined);
  if (resolution.scope === "external") {
    const whole = name === undefined || name === unit.rules.defaultExport;
    return answer({
      is: "external",
      package: resolution.package,
      path: whole ? resolution.path : `${resolution.path}.${name}`,
    });
  }
  const found = resolution.modules.map((module) => {
    const home = unit.family.units.get(module.path);
    if (home && module.scope !== undefined) return answer({ is: "object", unit: home, scope: module.scope });
    const value: Value = { is: "module", family: unit.family, module };
    return name === undefined || resolution.tookMember ? answer(value) : moduleMember(linker, value, name, space);
  });
  return resolution.rule === "guessed-path" || found.length > 1
    ? through(anyOf(found), "guessed-path")
    : (found[0] ?? UNKNOWN);
}
