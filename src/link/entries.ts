import { compareText, unique } from "../model/collections.ts";
import type { EntrySignal } from "../model/graph.ts";
import { Limit } from "../model/limits.ts";
import type { PublicNames } from "../model/outgoing.ts";
import type { Evaluation } from "./evaluation.ts";
import { unwrapModules } from "./modules.ts";
import { scopeTable, type Unit } from "./program.ts";
import { calleesOf } from "./results.ts";
import type { Answer, Value } from "./values.ts";

export const moduleOf = (unit: Unit): Value => ({
  is: "module",
  family: unit.family,
  module: { path: unit.path, files: unique([unit.path, ...(unit.scopeMates ?? [])]) },
});

const symbolsOf = (answers: Answer[]): string[] =>
  answers.flatMap(({ mention }) => (mention?.callee ?? mention?.named)?.id ?? []);

const PUBLIC_SCOPES = new Limit(1000, "modules that an entry point exports from", "its public symbols are incomplete");

/** The names that a value offers, through its wildcards too. */
function publicNames(linker: Evaluation, value: Value, seen: Set<object>): string[] {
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
        linker.evaluate(unit, source).flatMap((each) => publicNames(linker, each.value, seen)),
      ),
    ];
  });
}

function publicSymbols(linker: Evaluation, unit: Unit): string[] {
  const module = moduleOf(unit);
  const membersOf = (value: Value): Answer[] =>
    unique(publicNames(linker, value, new Set())).flatMap((name) => [
      ...linker.member(value, name, "value"),
      ...linker.member(value, name, "type"),
    ]);
  const direct = membersOf(module);
  // A module that is exported whole, as by `export * as List`, makes its members public too.
  const members = [...direct, ...direct.flatMap(({ value }) => (value.is === "module" ? membersOf(value) : []))];
  const whole = unwrapModules(linker, [{ value: module, rule: "scope" }], "value");
  return unique(symbolsOf([...whole, ...members])).sort(compareText);
}

/** What other repositories can import of a public module, under the names that they would write. */
export function publicNamesOf(linker: Evaluation, unit: Unit): PublicNames[] {
  // An include names no member of a header, so no other repository's use can be matched to one.
  if (unit.rules.linkage) return [];
  if (!unit.placement.entries?.some(({ kind }) => kind === "library" || kind === "subpackage")) return [];
  const namesIn = (value: Value, prefix: string): PublicNames["names"] =>
    unique(publicNames(linker, value, new Set())).flatMap((name): PublicNames["names"] => {
      const answers = [...linker.member(value, name, "value"), ...linker.member(value, name, "type")];
      const inner = prefix === "" ? answers.find((each) => each.value.is === "module") : undefined;
      return [[prefix + name, symbolsOf(answers)[0] ?? null], ...(inner ? namesIn(inner.value, `${name}.`) : [])];
    });
  return [{ file: unit.path, names: namesIn(moduleOf(unit), "") }];
}

function applicationSignals(linker: Evaluation, unit: Unit): EntrySignal[] {
  const { applications } = unit.rules;
  if (!unit.resolutions.some((each) => each.scope === "external")) return [];
  return unit.facts.uses.flatMap((use): EntrySignal[] => {
    if (use.kind !== "call" && use.kind !== "construct") return [];
    const [callee] = calleesOf(linker, unit, use);
    if (callee?.value.is !== "external" || !applications.has(callee.value.path)) return [];
    const symbol = unit.entities[use.owner ?? -1]?.id;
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

/** The ways into a file: those that manifests name, its main guard, and an application object. */
export function entrySignalsOf(linker: Evaluation, unit: Unit): EntrySignal[] {
  const fromManifests = (unit.placement.entries ?? []).map((signal): EntrySignal => {
    const [symbol] = signal.symbol ? symbolsOf(linker.member(moduleOf(unit), signal.symbol, "value")) : [];
    const isPublic = signal.kind === "library" || signal.kind === "subpackage";
    const declaredHere = symbol?.startsWith(`${unit.path}#`) ? symbol : undefined;
    return { ...signal, symbol: declaredHere, exports: isPublic ? publicSymbols(linker, unit) : undefined };
  });
  if (unit.test) return fromManifests;
  const { main } = unit.facts;
  const runnable: EntrySignal[] = main
    ? [{ file: unit.path, kind: "main", reason: main.reason, seenAt: { file: unit.path, line: main.line } }]
    : [];
  return [...fromManifests, ...runnable, ...applicationSignals(linker, unit).slice(0, 1)];
}
