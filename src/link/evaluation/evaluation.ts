import type { Expr, TypeExpr } from "../../languages/contract/facts.ts";
import type { Hierarchy } from "../classes/hierarchy.ts";
import type { Barrel } from "../lookup/barrels.ts";
import type { CompilationUnit, Slot } from "../program/unit.ts";
import type { ClassValue, Generics, ResolvedValue, Value } from "./values.ts";

export type Space = "type" | "value" | "macro";

/** What a remembered answer is of. One piece of the facts may be the key of several. */
export type MemoKind = Space | "result" | "traced result" | "callees" | "expected" | "returned" | "opened";

/** The questions that the linker's parts ask of one another. `Evaluator` answers them, memoised and safe on cycles. */
export interface Evaluation {
  hierarchy: Hierarchy;
  evaluate(unit: CompilationUnit, expr: Expr, space?: Space): ResolvedValue[];
  /** The values that a type admits. */
  instancesOf(unit: CompilationUnit, type: TypeExpr, generics?: Generics): ResolvedValue[];
  member(value: Value, name: string, space: Space): ResolvedValue[];
  /** Whether a class or its bases in the project declare the member. */
  hasMember(value: ClassValue, name: string, space: Space): boolean;
  /** What one binding holds. */
  held(slot: Slot, space: Space, generics?: Generics): ResolvedValue[];
  /** The last word on what a variable holds, given what its type and value say. */
  content(slot: Slot, declared: ResolvedValue[]): ResolvedValue[];
  /** The bindings of a name that a scope has or takes from its wildcards. */
  slotsIn(unit: CompilationUnit, scope: number, name: string): Slot[];
  /** Nothing for a scope with few wildcards, or while its names are being listed. */
  barrelAt(unit: CompilationUnit, scope: number): Barrel | undefined;
  /** Runs `compute` unless the current frame is already running it for this key, or is too deep. */
  guarded(key: object, compute: () => ResolvedValue[]): ResolvedValue[];
  /** Remembers the answer, which must follow from the purpose and the key alone. */
  memoized(kind: MemoKind, key: object, compute: () => ResolvedValue[]): ResolvedValue[];
  isWrittenFromOutside(unit: CompilationUnit, member: string): boolean;
}
