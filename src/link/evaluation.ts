import type { Expr, TypeExpr } from "../languages/contract/facts.ts";
import type { Barrel } from "./barrels.ts";
import type { Hierarchy } from "./hierarchy.ts";
import type { Slot, Unit } from "./program.ts";
import type { Answer, ClassValue, Generics, Value } from "./values.ts";

export type Space = "type" | "value" | "macro";

/** What a remembered answer is of. One piece of the facts may be the key of several. */
export type Purpose = Space | "result" | "traced result" | "callees" | "expected" | "returned" | "opened";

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
  /** Nothing for a scope with few wildcards, or while its names are being listed. */
  barrelAt(unit: Unit, scope: number): Barrel | undefined;
  /** Runs `compute` unless the current frame is already running it for this key, or is too deep. */
  guarded(key: object, compute: () => Answer[]): Answer[];
  /** Remembers the answer, which must follow from the purpose and the key alone. */
  memoized(purpose: Purpose, key: object, compute: () => Answer[]): Answer[];
  isWrittenFromOutside(unit: Unit, member: string): boolean;
}
