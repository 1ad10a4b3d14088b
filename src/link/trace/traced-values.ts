import { RoutineLimit } from "../../model/limits.ts";
import { isUnknown, type ResolvedValue, type Value } from "../evaluation/values.ts";
import type { ValueTrace } from "./trace.ts";

export const VALUES = new RoutineLimit(12, "origins of one value");

export const withTrace = (each: ResolvedValue, trace: ValueTrace): ResolvedValue => ({
  ...each,
  value: { ...each.value, trace: { ...each.value.trace, ...trace } },
});

/**
 * Gives an unknown value the name that it was imported by. Generated code is unknown, but its name still tells a rule
 * what it is.
 */
export const withMissingName = (found: ResolvedValue[], missingName: string | undefined): ResolvedValue[] =>
  missingName !== undefined && isUnknown(found) && !found.some(({ mention }) => mention?.named)
    ? found.map((each) => withTrace(each, { missingName }))
    : found;

/** Where modules may be written in place, one is an object. */
export function modulePathOf(value: Value): string | undefined {
  if (value.is === "module") return value.module.path;
  return value.is === "object" && value.unit.rules.importsItems ? value.unit.path : undefined;
}

export const isMissing = ({ value }: ResolvedValue): boolean => value.trace?.missingName !== undefined;
export const hasOrigin = ({ value }: ResolvedValue): boolean => Boolean(value.trace?.calls || value.trace?.handedBy);
export const isWritten = ({ value }: ResolvedValue): boolean => Boolean(value.trace?.written) || value.is === "object";

/** Merges a variable's declared type with the values that it was given. Rules need both the type and the origin. */
export function mergeDeclaredAndActual(declared: ResolvedValue[], actual: ResolvedValue[]): ResolvedValue[] {
  const known = actual.filter((each) => each.value.is !== "unknown" || hasOrigin(each));
  if (known.length === 0) return declared;
  if (known.some(isWritten) || isUnknown(declared)) return actual;
  const types = declared.filter(({ value }) => value.is === "external");
  const retyped = known
    .filter((each) => hasOrigin(each) && each.value.is !== "instance")
    .flatMap(({ value: { trace } }) =>
      types.map((type) => withTrace(type, { calls: trace?.calls, handedBy: trace?.handedBy })),
    );
  const isSpecific = known.some(({ value }) => /^(instance|class|function|module)$/.test(value.is));
  return VALUES.cut([...known, ...(retyped.length > 0 || isSpecific ? retyped : declared)]);
}
