import type { Code, Site, SourceFile, Term } from "../../model/linked.ts";
import type { Evaluation } from "../evaluation.ts";
import type { Evaluator } from "../evaluator.ts";
import type { NamedFunction } from "../inline.ts";
import type { Entity, Unit } from "../program.ts";
import type { Answer } from "../values.ts";
import type { Callers } from "./callers.ts";
import type { Structure } from "./structure.ts";
import type { PlacedExpr, SeenUse } from "./trace.ts";
import type { Tracer } from "./tracer.ts";

/** What the views of sites, code and values ask of one another. */
export interface Viewer {
  linker: Evaluator;
  tracer: Tracer;
  callers: Callers;
  structure(unit: Unit): Structure;
  fileOf(path: string): SourceFile;
  namedIn(path: string): NamedFunction[];
  code(entity: Entity): Code;
  site(seen: SeenUse, blame?: Site): Site;
  sitesOwnedBy(unit: Unit, owner: number | undefined): Site[];
  term(ask: (by: Evaluation) => Answer[], by?: Evaluation, source?: PlacedExpr): Term;
}
