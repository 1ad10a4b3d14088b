import type { Code, Site, SourceFile, TracedValues } from "../../model/linked.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import type { Evaluator } from "../evaluation/evaluator.ts";
import type { ResolvedValue } from "../evaluation/values.ts";
import type { NamedFunction } from "../program/inline-functions.ts";
import type { CompilationUnit, Decl } from "../program/unit.ts";
import type { Callers } from "./callers.ts";
import type { UseStructure } from "./structure.ts";
import type { PlacedExpr, UseInContext } from "./trace.ts";
import type { Tracer } from "./tracer.ts";

/**
 * What the views of sites, code and values need of `ProgramView`. They take this interface, since that class imports
 * them.
 */
export interface ViewContext {
  evaluator: Evaluator;
  tracer: Tracer;
  callers: Callers;
  structure(unit: CompilationUnit): UseStructure;
  fileOf(path: string): SourceFile;
  namedIn(path: string): NamedFunction[];
  code(decl: Decl): Code;
  site(seen: UseInContext, blame?: Site): Site;
  sitesOwnedBy(unit: CompilationUnit, owner: number | undefined): Site[];
  /**
   * Runs `ask` with a fresh budget, and wraps its values for rules.
   */
  term(ask: (by: Evaluation) => ResolvedValue[], by?: Evaluation, source?: PlacedExpr): TracedValues;
}
