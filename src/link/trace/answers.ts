import { RoutineLimit } from "../../model/limits.ts";
import { type Answer, isUnknown, type Value } from "../values.ts";
import type { Trace } from "./trace.ts";

export const VALUES = new RoutineLimit(12, "origins of one value");

export const traced = (each: Answer, trace: Trace): Answer => ({
  ...each,
  value: { ...each.value, trace: { ...each.value.trace, ...trace } },
});

/** Code that a build generates is unknown, but what it is called still tells a rule what it is. */
export const orMissing = (found: Answer[], missingName: string | undefined): Answer[] =>
  missingName !== undefined && isUnknown(found) && !found.some(({ mention }) => mention?.named)
    ? found.map((each) => traced(each, { missingName }))
    : found;

/** Where modules may be written in place, one is an object. */
export function modulePathOf(value: Value): string | undefined {
  if (value.is === "module") return value.module.path;
  return value.is === "object" && value.unit.rules.importsItems ? value.unit.path : undefined;
}

export const isMissing = ({ value }: Answer): boolean => value.trace?.missingName !== undefined;
export const hasOrigin = ({ value }: Answer): boolean => Boolean(value.trace?.calls || value.trace?.handedBy);
export const isWritten = ({ value }: Answer): boolean => Boolean(value.trace?.written) || value.is === "object";

/** A declared type says what a value is, and what it was given says which one. Rules need both. */
export function together(declared: Answer[], actual: Answer[]): Answer[] {
  const known = actual.filter((each) => each.value.is !== "unknown" || hasOrigin(each));
  if (known.length === 0) return declared;
  if (known.some(isWritten) || isUnknown(declared)) return actual;
  const types = declared.filter(({ value }) => value.is === "external");
  const retyped = known
    .filter((each) => hasOrigin(each) && each.value.is !== "instance")
    .flatMap(({ value: { trace } }) =>
      types.map((type) => traced(type, { calls: trace?.calls, handedBy: trace?.handedBy })),
    );
  const isSpecific = known.some(({ value }) => /^(instance|class|function|module)$/.test(value.is));
  return VALUES.cut([...known, ...(retyped.length > 0 || isSpecific ? retyped : declared)]);
}
