import type { BuiltinResult, LookupRules } from "../../languages/contract/adapter.ts";
import { classesOf } from "./types.ts";
import {
  anyOf,
  BUILTIN,
  type ContainerValue,
  container,
  type Lazy,
  lazy,
  onEach,
  type ResolvedValue,
  resolvedTo,
  stepFromOutside,
  UNKNOWN,
  type Value,
  viaRule,
} from "./values.ts";

// What a container was made with says little of what is put into it later.
const part = (of: ContainerValue, index: number): ResolvedValue[] =>
  viaRule(of.parts[index]?.() ?? UNKNOWN, "declared-type");

const valuesOf = (of: ContainerValue): ResolvedValue[] =>
  of.shape === "tuple" && of.parts.length > 0
    ? anyOf(of.parts.map((_, index) => part(of, index)))
    : part(of, of.shape === "map" ? 1 : 0);

const pair = (first: Lazy, second: Lazy): ResolvedValue[] => container("tuple", first, second);

function keysOf(of: ContainerValue): ResolvedValue[] {
  return of.shape === "map" ? part(of, 0) : BUILTIN;
}

export function elementOf(value: Value, rules: LookupRules): ResolvedValue[] {
  if (value.is !== "container") return stepFromOutside(value, "[]");
  // A promise holds one value for good.
  if (value.shape === "promise") return awaited(value);
  if (value.shape !== "map" || rules.mapElement === "values") return valuesOf(value);
  return rules.mapElement === "keys"
    ? keysOf(value)
    : pair(
        () => keysOf(value),
        () => valuesOf(value),
      );
}

export function itemOf(of: ContainerValue, key: unknown): ResolvedValue[] {
  return of.shape === "tuple" && typeof key === "number" && key >= 0 ? part(of, key) : valuesOf(of);
}

export const awaited = (value: Value): ResolvedValue[] =>
  value.is === "container" && value.shape === "promise" ? (value.parts[0]?.() ?? UNKNOWN) : resolvedTo(value);

export function containerProperty(value: Value, name: string, rules: LookupRules): ResolvedValue[] | undefined {
  const result = value.is === "container" ? rules.containerProperties?.[value.shape]?.get(name) : undefined;
  return result && builtinResult(result, resolvedTo(value), rules);
}

/** What a built-in function or method gives for its subject. */
export function builtinResult(result: BuiltinResult, subject: ResolvedValue[], rules: LookupRules): ResolvedValue[] {
  const inContainers = (pick: (of: ContainerValue) => ResolvedValue[]): Lazy =>
    lazy(() => onEach(subject, (value) => (value.is === "container" ? pick(value) : UNKNOWN)));
  const elements = lazy(() => onEach(subject, (value) => elementOf(value, rules)));
  switch (result) {
    case "same":
      return onEach(subject, resolvedTo);
    case "proxy":
      return viaRule(subject, "hinted-type");
    case "element":
      return elements();
    case "elements":
      return container("list", elements);
    case "value":
      return inContainers(valuesOf)();
    case "values":
      return container("list", inContainers(valuesOf));
    case "keys":
      return container("list", inContainers(keysOf));
    case "entries":
      return container("list", () => pair(inContainers(keysOf), inContainers(valuesOf)));
    case "first":
    case "second":
      return inContainers((of) => part(of, result === "first" ? 0 : 1))();
    case "numbered":
      return container("list", () => pair(() => BUILTIN, elements));
    case "pointer":
      return container("promise", elements);
    case "class":
      return classesOf(subject);
    case "mapped":
    case "flat-mapped":
    case "called":
    case "of-type":
    case "unknown":
      return UNKNOWN;
    default:
      return container(result);
  }
}
