import type { Expr, Wildcard } from "../../languages/contract/facts.ts";
import { append } from "../../model/collections.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { type CompilationUnit, scopeTable } from "../program/unit.ts";
import { hasOnlyKnownWildcards } from "./scopes.ts";

/** A scope with no more wildcards than this asks them all, which costs less than listing their names. */
export const FEW_WILDCARDS = 16;

/** A wildcard with more than this behind it is asked for every name. */
const MOST_LISTED_SCOPES = 20_000;

/**
 * An index of a scope that re-exports many modules. Without it, each name that is asked for would search all of them.
 */
export interface Barrel {
  /** Those of its wildcards that may give a name, in their order. */
  wildcardsFor(name: string): Wildcard[];
  isFullyKnown: boolean;
}

/** A superset of the names that a wildcard may give. Undefined if there are too many modules to list them. */
function namesBehind(evaluator: Evaluation, start: CompilationUnit, wildcard: Wildcard): Set<string> | undefined {
  const names = new Set<string>();
  const sources = new Map<Expr, CompilationUnit>([[wildcard.of, start]]);
  const open = (unit: CompilationUnit, scope: number): void => {
    for (const name of scopeTable(unit, scope).keys()) names.add(name);
    for (const { of } of unit.facts.scopes[scope]?.wildcards ?? []) sources.set(of, unit);
  };
  for (const [source, from] of sources) {
    if (sources.size > MOST_LISTED_SCOPES) return undefined;
    for (const { value } of evaluator.evaluate(from, source)) {
      if (value.is === "object") open(value.unit, value.scope);
      if (value.is === "class") open(value.decl.unit, value.decl.declaration.statics ?? -1);
      if (value.is !== "module") continue;
      for (const unit of value.module.files.flatMap((path) => value.family.units.get(path) ?? [])) {
        open(unit, unit.facts.exports);
        if (unit.facts.exportValue) sources.set(unit.facts.exportValue, unit);
      }
    }
  }
  return names;
}

export function listBarrel(evaluator: Evaluation, unit: CompilationUnit, scope: number): Barrel {
  const wildcards = unit.facts.scopes[scope]?.wildcards ?? [];
  const giving = new Map<string, number[]>();
  const unlisted: number[] = [];
  for (const [position, wildcard] of wildcards.entries()) {
    const names = namesBehind(evaluator, unit, wildcard);
    if (!names) unlisted.push(position);
    for (const name of names ?? []) append(giving, name, position);
  }
  return {
    wildcardsFor: (name) =>
      [...(giving.get(name) ?? []), ...unlisted]
        .sort((a, b) => a - b)
        .map((position) => wildcards[position] as Wildcard),
    isFullyKnown: hasOnlyKnownWildcards(evaluator, unit, scope),
  };
}
