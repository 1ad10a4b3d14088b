import type { Expr } from "../../languages/contract/facts.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { BUILTIN, type ClassValue, type ResolvedValue } from "../evaluation/values.ts";
import type { CompilationUnit } from "../program/unit.ts";

// A default value may be replaced at run time, so rules must not take it for a constant.

const isEmptyText = ({ value }: ResolvedValue): boolean => {
  const expr = value.trace?.written?.expr;
  return expr?.is === "literal" && expr.value === "";
};

/** Of an object that is only known by its type, a field's first value is a default, and each has its own. */
export const isOnlyADefault = (receiver: ClassValue, found: ResolvedValue[]): boolean =>
  receiver.exactness === "declared" &&
  found.length > 0 &&
  found.every(
    ({ value, mention }) =>
      value.trace?.written?.expr.is === "literal" && mention?.named?.declaration.kind !== "constant",
  );

/**
 * The defaults, and any other text as one more alternative. An empty default is dropped, since it is only a
 * placeholder.
 */
export const asDefaults = (found: ResolvedValue[]): ResolvedValue[] => [
  ...found.filter((each) => !isEmptyText(each)),
  ...BUILTIN,
];

/** Inside one call, an option that the caller writes out takes its default's place. */
export function optionOrDefault(
  by: Evaluation,
  unit: CompilationUnit,
  [option, fallback, ...others]: Expr[],
): ResolvedValue[] | undefined {
  if (option?.is !== "member" || fallback?.is !== "literal" || others.length > 0) return undefined;
  const [holder, ...rivals] = by.evaluate(unit, option.of);
  if (
    holder?.value.is !== "object" ||
    rivals.length > 0 ||
    holder.value.unit.facts.scopes[holder.value.scope]?.wildcards
  )
    return undefined;
  const isGiven = by.slotsIn(holder.value.unit, holder.value.scope, option.name).length > 0;
  return by.evaluate(unit, isGiven ? option : fallback);
}
