import type { Import } from "../../languages/contract/facts.ts";
import type { Timing } from "../../model/graph.ts";
import type { EdgeRule } from "../../model/rules.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import type { ResolvedValue } from "../evaluation/values.ts";
import type { CompilationUnit } from "../program/unit.ts";
import type { EdgeTarget, FileEdges } from "./file-edges.ts";

/** Whether an imported name is a type, or is inlined, so that nothing of it is left at run time. */
function isErased(evaluator: Evaluation, unit: CompilationUnit, index: number, name: string): boolean {
  if (unit.resolutions[index]?.scope !== "project") return false;
  const found = (space: "type" | "value"): ResolvedValue[] =>
    evaluator
      .evaluate(unit, { is: "import", import: index, name }, space)
      .filter(({ value, mention }) => mention || value.is !== "unknown");
  const values = found("value");
  return values.length > 0
    ? values.every(({ mention }) => mention?.named?.declaration.inlined)
    : found("type").length > 0;
}

function timingOf(evaluator: Evaluation, unit: CompilationUnit, request: Import, index: number): Timing {
  const names = unit.context.erasedUnless?.[index];
  return names?.every((name) => isErased(evaluator, unit, index, name)) ? "type" : request.timing;
}

function targetsOf(
  unit: CompilationUnit,
  request: Import,
  index: number,
  isAnalysed: (path: string) => boolean,
): EdgeTarget[] {
  const resolution = unit.resolutions[index];
  if (resolution?.scope === "project") {
    // All the files that a pattern embeds or imports are taken, and not one of them.
    const isOnly = resolution.modules.length === 1 || resolution.rule === "embedded-file" || resolution.takesAll;
    const certain = resolution.rule !== "guessed-path" && isOnly;
    return resolution.modules.map(({ path }) => ({
      to: path,
      scope: "project",
      certainty: certain ? "certain" : "possible",
      rule: (resolution.convention as EdgeRule | undefined) ?? (certain ? resolution.rule : "guessed-path"),
      toFile: isAnalysed(path) ? path : undefined,
    }));
  }
  if (resolution?.scope === "external") {
    const rule = resolution.standard ? "standard-library" : "outside-package";
    return [
      { to: resolution.package, scope: "external", certainty: resolution.undeclared ? "possible" : "certain", rule },
    ];
  }
  const rule = request.computed ? "computed-specifier" : "no-such-module";
  return [{ to: request.specifier, scope: "unresolved", certainty: "unresolved", rule }];
}

export function addImportEdges(evaluator: Evaluation, out: FileEdges, isAnalysed: (path: string) => boolean): void {
  const { unit } = out;
  for (const [index, request] of unit.facts.imports.entries()) {
    const resolution = unit.resolutions[index];
    const inProject = resolution?.scope === "project";
    const quiet = request.silent || (unit.rules.importsByNaming && inProject);
    if (quiet && !(request.direct && inProject)) continue;
    const isGuessed = resolution?.scope === "unresolved" || (resolution?.scope === "external" && resolution.undeclared);
    if (request.tentative && isGuessed) continue;
    const targets = targetsOf(unit, request, index, isAnalysed);
    const at = { line: request.line, name: request.specifier, timing: timingOf(evaluator, unit, request, index) };
    for (const target of targets) if (target.to !== unit.path) out.add("import", unit.path, target, at);
    const namesTarget = resolution?.scope === "project" && !resolution.tookMember;
    if (request.span && targets[0] && namesTarget) out.link(request.span, targets[0]);
  }
}
