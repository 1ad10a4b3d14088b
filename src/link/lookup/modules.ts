import type { Expr } from "../../languages/contract/facts.ts";
import { Limit } from "../../model/limits.ts";
import { inSpace } from "../evaluation/bindings.ts";
import type { Evaluation, Space } from "../evaluation/evaluation.ts";
import {
  anyOf,
  isUnknown,
  onEach,
  type ResolvedValue,
  resolvedTo,
  UNKNOWN,
  type Value,
  viaRule,
} from "../evaluation/values.ts";
import { type CompilationUnit, type Slot, scopeTable } from "../program/unit.ts";
import { onOnePlatform } from "./expect-actual.ts";
import { isFullyKnown, resolveInScope } from "./scopes.ts";

type ModuleValue = Extract<Value, { is: "module" }>;

const WHOLE_EXPORTS = new Limit(8, "modules that export another whole", "what the last one exports is unresolved");

/** The module's files that may export one of some names. */
const unitsFor = ({ family, module }: ModuleValue, names: string[]): CompilationUnit[] =>
  family.names.filesFor(module.files, names).flatMap((path) => family.units.get(path) ?? []);

/** The file whose facts describe the module as a whole. */
function firstUnitOf({ family, module }: ModuleValue): CompilationUnit | undefined {
  for (const path of module.files) {
    const unit = family.units.get(path);
    if (unit) return unit;
  }
  return undefined;
}

/** What a module is as a value, where it says so (`module.exports = Cart`). */
function exportedValue(evaluator: Evaluation, value: ModuleValue, space: Space): ResolvedValue[] | undefined {
  const unit = firstUnitOf(value);
  const exported = unit?.facts.exportValue;
  if (!unit || !exported) return undefined;
  return viaRule(
    evaluator.guarded(exported, () => evaluator.evaluate(unit, exported, space)),
    "import",
  );
}

/** Replaces each module that stands for one value by that value. */
export function unwrapModules(
  evaluator: Evaluation,
  resolved: ResolvedValue[],
  space: Space,
  depth = 0,
): ResolvedValue[] {
  if (!resolved.some((each) => each.value.is === "module") || WHOLE_EXPORTS.isPassedBy(depth)) return resolved;
  return resolved.flatMap((each) => {
    const exported = each.value.is === "module" && exportedValue(evaluator, each.value, space);
    return exported ? viaRule(unwrapModules(evaluator, exported, space, depth + 1), each.rule) : each;
  });
}

function exportedMember(
  evaluator: Evaluation,
  value: ModuleValue,
  name: string,
  space: Space,
): ResolvedValue[] | undefined {
  const { prefixes = [""], aliases = [] } = value.module;
  const names = prefixes.map((prefix) => prefix + name);
  for (const [member, exported] of aliases) if (member === name) names.push(exported);
  const units = unitsFor(value, [...names, name]);
  const found: Slot[] = [];
  for (const each of names)
    for (const unit of units) for (const slot of evaluator.slotsIn(unit, unit.facts.exports, each)) found.push(slot);
  const chosen = onOnePlatform(inSpace(found, space));
  if (chosen.length === 0) return undefined;
  const all = units.flatMap((unit) => scopeTable(unit, unit.facts.exports).get(name) ?? []);
  return resolveInScope(evaluator, chosen, onOnePlatform(all), space);
}

export const exportedSlots = (evaluator: Evaluation, value: ModuleValue, name: string): Slot[] =>
  unitsFor(value, [name]).flatMap((unit) => evaluator.slotsIn(unit, unit.facts.exports, name));

export function moduleMember(evaluator: Evaluation, value: ModuleValue, name: string, space: Space): ResolvedValue[] {
  const exported = exportedMember(evaluator, value, name, space);
  if (exported && !(isUnknown(exported) && !exported.some((each) => each.mention))) return viaRule(exported, "import");
  const submodule = value.module.submodule?.(name);
  if (submodule) return resolvedTo({ ...value, module: submodule });
  if (exported) return exported;

  const whole = exportedValue(evaluator, value, space);
  const unit = firstUnitOf(value);
  // Only a module that lists its exports by assignment can be imported whole as a default.
  const isAssigned = whole || !unit || !unit.facts.declaresExports;
  if (name === value.family.rules.defaultExport && isAssigned) return whole ?? resolvedTo(value);
  if (!unit) return UNKNOWN;
  if (whole) return evaluator.guarded(unit, () => onEach(whole, (each) => evaluator.member(each, name, space)));
  const outside = (unit.facts.scopes[unit.facts.exports]?.wildcards ?? [])
    .flatMap((wildcard) => evaluator.evaluate(unit, wildcard.of))
    .filter((each) => each.value.is === "external");
  if (outside.length === 1) return onEach(outside, (each) => evaluator.member(each, name, space));
  const units = unitsFor(value, [name, value.family.rules.catchAllMember ?? ""]);
  const has = (each: CompilationUnit, wanted = ""): boolean =>
    evaluator.slotsIn(each, each.facts.exports, wanted).length > 0;
  const closed = units.every(
    (each) =>
      isFullyKnown(evaluator, each, each.facts.exports) &&
      !has(each, name) &&
      !has(each, value.family.rules.catchAllMember),
  );
  return closed && !evaluator.isWrittenFromOutside(unit, name)
    ? resolvedTo({ is: "unknown", absent: { module: unit.path } })
    : UNKNOWN;
}

export function imported(
  evaluator: Evaluation,
  unit: CompilationUnit,
  expr: Extract<Expr, { is: "import" }>,
  space: Space,
): ResolvedValue[] {
  const resolution = unit.resolutions[expr.import];
  if (resolution?.scope === "unresolved" && expr.written)
    return resolvedTo({ is: "unknown", why: "unbound", absent: {} });
  if (!resolution || resolution.scope === "unresolved") return UNKNOWN;
  const name = expr.name ?? (resolution.scope === "project" ? resolution.exported : undefined);
  if (resolution.scope === "external") {
    const whole = name === undefined || name === unit.rules.defaultExport;
    return resolvedTo({
      is: "external",
      package: resolution.package,
      path: whole ? resolution.path : `${resolution.path}.${name}`,
    });
  }
  const found = resolution.modules.map((module) => {
    const home = unit.family.units.get(module.path);
    if (home && module.scope !== undefined) return resolvedTo({ is: "object", unit: home, scope: module.scope });
    const value: Value = { is: "module", family: unit.family, module };
    return name === undefined || resolution.tookMember
      ? resolvedTo(value)
      : moduleMember(evaluator, value, name, space);
  });
  return resolution.rule === "guessed-path" || found.length > 1
    ? viaRule(anyOf(found), "guessed-path")
    : (found[0] ?? UNKNOWN);
}
