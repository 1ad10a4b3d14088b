import type { Expr, TypeExpr } from "../model/facts.ts";
import type { Hierarchy } from "./hierarchy.ts";
import type { Slot, Unit } from "./program.ts";
import type { Answer, ClassValue, Generics, Value } from "./values.ts";

export type Space = "type" | "value" | "macro";

/** The questions that the linker's parts ask of one another. `Evaluator` answers them, memoised and safe on cycles. */
export interface Evaluation {
  hierarchy: Hierarchy;
  evaluate(unit: Unit, expr: Expr, space?: Space): Answer[];
  /** The values that a type admits. */
  instancesOf(unit: Unit, type: TypeExpr, generics?: Generics): Answer[];
  member(value: Value, name: string, space: Space): Answer[];
  /** Whether a class or its bases in the project declare the member. */
  hasMember(value: ClassValue, name: string, space: Space): boolean;
  /** What one binding holds. */
  held(slot: Slot, space: Space, generics?: Generics): Answer[];
  /** The last word on what a variable holds, given what its type and value say. */
  content(slot: Slot, declared: Answer[]): Answer[];
  /** The bindings of a name that a scope has or takes from its wildcards. */
  slotsIn(unit: Unit, scope: number, name: string): Slot[];
  /** Runs `compute` unless it is already running for this key, or the linker is too deep. */
  guarded(key: object, compute: () => Answer[]): Answer[];
  /** The same, remembering the answer. */
  memoized(key: object, compute: () => Answer[]): Answer[];
  isWrittenFromOutside(unit: Unit, member: string): boolean;
}
