import type { Expr, Use } from "../../languages/contract/facts.ts";
import type { Evaluation } from "../evaluation.ts";
import type { Entity, Unit } from "../program.ts";
import type { Lazy } from "../values.ts";

/** A use, with the evaluation that knows the arguments of the functions around it. */
export interface SeenUse {
  unit: Unit;
  use: Use;
  by: Evaluation;
}

export interface PlacedExpr {
  unit: Unit;
  expr: Expr;
}

/** Where a value comes from. Only the tracer adds it; edges are decided without. */
export interface Trace {
  /** A literal, template, list or map. */
  written?: { unit: Unit; expr: Expr; by: Evaluation };
  /** Outermost first. */
  calls?: SeenUse[];
  handedBy?: SeenUse;
  /** The member or entry that it was read as, where its value is not written. */
  readAs?: PlacedExpr;
  holders?: Entity[];
  typeArgs?: Lazy[];
  parameterOf?: Entity;
  /** How it is reached from a module that is not in the repository. */
  missingName?: string;
  /** The file that names it without declaring it, and so may take it from a namespace that it opens. */
  unboundIn?: Unit;
}
