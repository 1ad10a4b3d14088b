import { compareText, unique } from "../../model/collections.ts";
import type { EntrySignal } from "../../model/graph.ts";
import { Limit } from "../../model/limits.ts";
import type { PublicNames } from "../../model/outgoing.ts";
import { calleesOf } from "../evaluation/call-results.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import type { ResolvedValue, Value } from "../evaluation/values.ts";
import { unwrapModules } from "../lookup/modules.ts";
import { type CompilationUnit, scopeTable } from "../program/unit.ts";

export const moduleOf = (unit: CompilationUnit): Value => ({
  is: "module",
  family: unit.family,
  module: { path: unit.path, files: unique([unit.path, ...(unit.packageFiles ?? [])]) },
});

const symbolsOf = (resolved: ResolvedValue[]): string[] =>
  resolved.flatMap(({ mention }) => (mention?.callee ?? mention?.named)?.id ?? []);

const PUBLIC_SCOPES = new Limit(1000, "modules that an entry point exports from", "its public symbols are incomplete");

/** The names that a value offers, through its wildcards too. */
function publicNames(evaluator: Evaluation, value: Value, seen: Set<object>): string[] {
  const scopes = value.is === "object" ? [value] : [];
  const units = value.is === "module" ? value.module.files.flatMap((path) => value.family.units.get(path) ?? []) : [];
  const listed = units.flatMap((unit) => unit.facts.publicNames ?? []);
  if (listed.length > 0) return listed;
  return [...scopes, ...units.map((unit) => ({ unit, scope: unit.facts.exports }))].flatMap(({ unit, scope }) => {
    const table = scopeTable(unit, scope);
    if (seen.has(table) || PUBLIC_SCOPES.isPassedBy(seen.size)) return [];
    seen.add(table);
    const sources = (unit.facts.scopes[scope]?.wildcards ?? []).map((wildcard) => wildcard.of);
    if (scope === unit.facts.exports && unit.facts.exportValue) sources.push(unit.facts.exportValue);
    const { wildcardTakes, defaultExport } = unit.rules;
    return [
      ...[...table.keys()].filter((name) => wildcardTakes(name) || name === defaultExport),
      ...sources.flatMap((source) =>
        evaluator.evaluate(unit, source).flatMap((each) => publicNames(evaluator, each.value, seen)),
      ),
    ];
  });
}

function publicSymbols(evaluator: Evaluation, unit: CompilationUnit): string[] {
  const module = moduleOf(unit);
  const membersOf = (value: Value): ResolvedValue[] =>
    unique(publicNames(evaluator, value, new Set())).flatMap((name) => [
      ...evaluator.member(value, name, "value"),
      ...evaluator.member(value, name, "type"),
    ]);
  const direct = membersOf(module);
  // A module that is exported whole, as by `export * as List`, makes its members public too.
  const members = [...direct, ...direct.flatMap(({ value }) => (value.is === "module" ? membersOf(value) : []))];
  const whole = unwrapModules(evaluator, [{ value: module, rule: "scope" }], "value");
  return unique(symbolsOf([...whole, ...members])).sort(compareText);
}

/** What other repositories can import of a public module, under the names that they would write. */
export function publicNamesOf(evaluator: Evaluation, unit: CompilationUnit): PublicNames[] {
  // An include names no member of a header, so no other repository's use can be matched to one.
  if (unit.rules.linkage) return [];
  if (!unit.context.entries?.some(({ kind }) => kind === "library" || kind === "subpackage")) return [];
  const namesIn = (value: Value, prefix: string): PublicNames["names"] =>
    unique(publicNames(evaluator, value, new Set())).flatMap((name): PublicNames["names"] => {
      const resolved = [...evaluator.member(value, name, "value"), ...evaluator.member(value, name, "type")];
      const inner = prefix === "" ? resolved.find((each) => each.value.is === "module") : undefined;
      return [[prefix + name, symbolsOf(resolved)[0] ?? null], ...(inner ? namesIn(inner.value, `${name}.`) : [])];
    });
  return [{ file: unit.path, names: namesIn(moduleOf(unit), "") }];
}

function applicationSignals(evaluator: Evaluation, unit: CompilationUnit): EntrySignal[] {
  const { applications } = unit.rules;
  if (!unit.resolutions.some((each) => each.scope === "external")) return [];
  return unit.facts.uses.flatMap((use): EntrySignal[] => {
    if (use.kind !== "call" && use.kind !== "construct") return [];
    const [callee] = calleesOf(evaluator, unit, use);
    if (callee?.value.is !== "external" || !applications.has(callee.value.path)) return [];
    const symbol = unit.decls[use.owner ?? -1]?.id;
    return [
      {
        file: unit.path,
        symbol,
        kind: "app",
        reason: `makes an application with ${callee.value.path}`,
        seenAt: { file: unit.path, line: use.line },
      },
    ];
  });
}

/** A file's entry points: those that manifests name, its main guard, and an application object. */
export function entrySignalsOf(evaluator: Evaluation, unit: CompilationUnit): EntrySignal[] {
  const fromManifests = (unit.context.entries ?? []).map((signal): EntrySignal => {
    const [symbol] = signal.symbol ? symbolsOf(evaluator.member(moduleOf(unit), signal.symbol, "value")) : [];
    const isPublic = signal.kind === "library" || signal.kind === "subpackage";
    const declaredHere = symbol?.startsWith(`${unit.path}#`) ? symbol : undefined;
    return { ...signal, symbol: declaredHere, exports: isPublic ? publicSymbols(evaluator, unit) : undefined };
  });
  if (unit.test) return fromManifests;
  const { main } = unit.facts;
  const runnable: EntrySignal[] = main
    ? [{ file: unit.path, kind: "main", reason: main.reason, seenAt: { file: unit.path, line: main.line } }]
    : [];
  return [...fromManifests, ...runnable, ...applicationSignals(evaluator, unit).slice(0, 1)];
}
