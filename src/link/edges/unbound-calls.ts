import type { Expr, Use } from "../../languages/contract/facts.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { isCertain, type ResolvedValue } from "../evaluation/values.ts";
import { isPresumedOutside } from "../overloads/static-types.ts";
import type { CompilationUnit } from "../program/unit.ts";
import { type EdgeTarget, type FileEdges, targetAt } from "./file-edges.ts";

/**
 * What a call on a built-in value may reach in the project. Any such value has the methods that the project adds to the
 * language's types. What a built-in merely returned, as from a queue or by reflection, may be any object.
 */
export function guessesOnBuiltin(evaluator: Evaluation, unit: CompilationUnit, use: Use): EdgeTarget[] {
  const { id: family, names, rules } = unit.family;
  const candidates = use.target.is === "member" && !rules.commonMembers.has(use.name) && names.count(family, use.name);
  if (!candidates || use.target.is !== "member") return [];
  const isOpaque = ({ value }: ResolvedValue): boolean =>
    value.is === "external" &&
    !value.typed &&
    value.path.endsWith("()") &&
    !value.path.endsWith(`.${unit.rules.constructingMember}`);
  const mayBeAny = evaluator.evaluate(unit, use.target.of).some(isOpaque);
  const namesakes = names.methodsFor(unit, use, !mayBeAny).map(({ id, path }) => targetAt(id, path, "name-only"));
  if (namesakes.length > 0 || !mayBeAny) return namesakes;
  return [{ to: `….${use.name}`, scope: "unresolved", certainty: "unresolved", rule: "unknown-receiver", candidates }];
}

export function textOf(expr: Expr): string {
  if (expr.is === "name") return expr.name;
  if (expr.is === "in") return textOf(expr.of);
  if (expr.is === "index") return `${textOf(expr.of)}[…]`;
  if (expr.is === "self" || expr.is === "super") return expr.is;
  if (expr.is === "import" && expr.written) return expr.written;
  return expr.is === "member" ? `${textOf(expr.of)}.${expr.written ?? expr.name}` : "…";
}

/**
 * The targets of a call that resolves to no symbol: an external package, guesses by name, or "unresolved". A call of a
 * built-in is only counted.
 */
export function targetsWithoutSymbol(
  evaluator: Evaluation,
  out: FileEdges,
  use: Use,
  resolved: ResolvedValue[],
): EdgeTarget[] {
  const values = resolved.map(({ value }) => value);
  const outside = values.filter((value) => value.is === "external");
  const builtin = outside.length > 0 || values.some((value) => value.is === "container-method");
  const whys = values.map((value) => value.is === "unknown" && value.why);
  const origin = outside.find((value) => value.package);
  if (origin?.package) {
    // What a package's function returns need not be the package's own.
    const sure = resolved.length === 1 && isCertain((resolved[0] as ResolvedValue).rule) && !origin.path.includes("()");
    return [
      { to: origin.package, scope: "external", certainty: sure ? "certain" : "possible", rule: "outside-package" },
    ];
  }
  const { unit } = out;
  // Where the receiver may as well be unknown, a name that only the project's methods have is no built-in's.
  const mayBeOwn =
    whys.includes("missing") &&
    !unit.family.rules.commonMembers.has(use.name) &&
    unit.family.names.count(unit.family.id, use.name) > 0;
  if (builtin && !mayBeOwn && !isPresumedOutside(evaluator, unit, use)) {
    const guesses = unit.rules.untypedBuiltins ? guessesOnBuiltin(evaluator, unit, use) : [];
    if (guesses.length === 0) out.builtinCalls++;
    return guesses;
  }
  const lost = use.target.is === "member" && (resolved.length === 0 || whys.includes("missing"));
  const namesakes = lost ? unit.family.names.methodsFor(unit, use) : [];
  if (namesakes.length > 0) return namesakes.map(({ id, path }) => targetAt(id, path, "name-only"));
  const rule =
    lost || builtin
      ? "unknown-receiver"
      : whys.includes("unbound")
        ? "unknown-name"
        : whys.includes("overloaded")
          ? "overloaded"
          : "value-call";
  return [
    {
      to: textOf(use.target).replace(/\(\)$/, ""),
      scope: "unresolved",
      certainty: "unresolved",
      rule,
      candidates: unit.family.names.count(unit.family.id, use.name),
    },
  ];
}
