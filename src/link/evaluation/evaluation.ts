import type { Expr, TypeExpr } from "../../languages/contract/facts.ts";
import type { Hierarchy } from "../classes/hierarchy.ts";
import type { Barrel } from "../lookup/barrels.ts";
import type { CompilationUnit, Slot } from "../program/unit.ts";
import type { ClassValue, Generics, ResolvedValue, Value } from "./values.ts";

export type NameExpr = Extract<Expr, { is: "name" }>;
export type MemberExpr = Extract<Expr, { is: "member" }>;

/** The namespace that a name is looked up in. A language may let a type, a value and a macro share a name. */
export type Space = "type" | "value" | "macro";

/** What is memoised under a key. One node of the facts may be the key for several kinds. */
export type MemoKind = Space | "result" | "traced result" | "callees" | "expected" | "returned" | "opened";

/**
 * What the linker's parts need of the evaluator. They take this interface and not the class, which imports them all.
 */
export interface Evaluation {
  hierarchy: Hierarchy;
  evaluate(unit: CompilationUnit, expr: Expr, space?: Space): ResolvedValue[];
  /** The values that a variable of a type may hold. */
  instancesOf(unit: CompilationUnit, type: TypeExpr, generics?: Generics): ResolvedValue[];
  member(value: Value, name: string, space: Space): ResolvedValue[];
  /** Whether a class or its bases in the project declare the member. */
  hasMember(value: ClassValue, name: string, space: Space): boolean;
  /** What one binding holds. */
  held(slot: Slot, space: Space, generics?: Generics): ResolvedValue[];
  /**
   * Lets a tracer refine what a variable holds, given what its type and value say. The plain evaluator changes nothing.
   */
  content(slot: Slot, declared: ResolvedValue[]): ResolvedValue[];
  /** The bindings of a name that a scope has or takes from its wildcards. */
  slotsIn(unit: CompilationUnit, scope: number, name: string): Slot[];
  /** Undefined for a scope with few wildcards, or while its names are being listed. */
  barrelAt(unit: CompilationUnit, scope: number): Barrel | undefined;
  /** Runs `compute` unless the current frame is already running it for this key, or is too deep. */
  guarded(key: object, compute: () => ResolvedValue[]): ResolvedValue[];
  /** Memoises `compute`, whose result must depend only on the kind and the key. */
  memoized(kind: MemoKind, key: object, compute: () => ResolvedValue[]): ResolvedValue[];
  isWrittenFromOutside(unit: CompilationUnit, member: string): boolean;
}
