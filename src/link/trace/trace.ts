import type { Expr, Use } from "../../languages/contract/facts.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import type { Lazy } from "../evaluation/values.ts";
import type { CompilationUnit, Decl } from "../program/unit.ts";

/** A use, with the evaluation that knows the arguments of the functions around it. */
export interface UseInContext {
  unit: CompilationUnit;
  use: Use;
  by: Evaluation;
}

/** An expression, together with the unit that holds it. */
export interface PlacedExpr {
  unit: CompilationUnit;
  expr: Expr;
}

/** Where a value comes from. Only the tracer adds this, and no edge depends on it. */
export interface ValueTrace {
  /** A literal, template, list or map. */
  written?: { unit: CompilationUnit; expr: Expr; by: Evaluation };
  /** Outermost first. */
  calls?: UseInContext[];
  handedBy?: UseInContext;
  /** The member or entry that it was read as, where its value is not written. */
  readAs?: PlacedExpr;
  holders?: Decl[];
  typeArgs?: Lazy[];
  parameterOf?: Decl;
  /** How it is reached from a module that is not in the repository. */
  missingName?: string;
  /** The file that names it without declaring it, and so may take it from a namespace that the file imports whole. */
  unboundIn?: CompilationUnit;
}
