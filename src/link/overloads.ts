import type { Overloading } from "../languages/contract/adapter.ts";
import type { Argument, Declaration, Use } from "../languages/contract/facts.ts";
import type { Evaluation } from "./evaluation.ts";
import { isEntity } from "./hierarchy.ts";
import type { Entity, Unit } from "./program.ts";
import { accepts, parameterFor } from "./signatures.ts";
import { type Answer, through, type Value } from "./values.ts";

/** Whether one method takes the other's place. A type variable, written `*`, matches any type. */
export function sameSignature({ parameterKey: a }: Declaration, { parameterKey: b }: Declaration): boolean {
  return (
    !a ||
    !b ||
    (a.length === b.length && a.every((type, index) => type === b[index] || type === "*" || b[index] === "*"))
  );
}

type Fit = "no" | "unsure" | "yes" | "exact";

/** An outside type's simple name, where the value is known to be of that type. */
function outsideTypeOf(value: Value, { resultTypes }: Overloading): string | undefined {
  if (value.is === "container") return value.name;
  const [, owner = "", name] = value.is === "external" ? (/^(.*?)([\w`[\]]+)\(\)$/.exec(value.path) ?? []) : [];
  if (!name) return undefined;
  return value.is === "external" && value.typed && !owner.includes("()") ? name : resultTypes.get(name);
}

function fitOf(linker: Evaluation, given: Value, wanted: Value, rules: Overloading): Fit {
  const [from, to] = [outsideTypeOf(given, rules), outsideTypeOf(wanted, rules)];
  const isClosed = (name: string | undefined): boolean => name !== undefined && rules.conversions.has(name);
  if (wanted.is === "unknown" || (to !== undefined && to === rules.rootType))
    return given.is === "function" ? "unsure" : from !== undefined && from === to ? "exact" : "yes";
  if (
    wanted.is === "instance" &&
    given.is !== "instance" &&
    linker.hierarchy.order(wanted.entity).some((each) => isEntity(each) && each.declaration.convertible)
  )
    return "unsure";
  if (given.is === "function")
    return isClosed(to) || (wanted.is === "instance" && wanted.entity.declaration.kind !== "interface")
      ? "no"
      : "unsure";
  if (given.is === "instance") {
    const ancestors = linker.hierarchy.order(given.entity);
    if (wanted.is === "instance")
      return given.entity === wanted.entity
        ? "exact"
        : ancestors.includes(wanted.entity)
          ? "yes"
          : ancestors.every((each) => isEntity(each) || each.external)
            ? "no"
            : "unsure";
    if (ancestors.some((each) => !isEntity(each) && each.external?.path.split(".").at(-1) === to)) return "yes";
    return isClosed(to) || ancestors.every(isEntity) ? "no" : "unsure";
  }
  if (from === undefined) return "unsure";
  if (wanted.is === "instance") return "no";
  if (from === to) return from === "[]" ? "unsure" : "exact";
  if (rules.conversions.get(from)?.includes(to ?? "")) return "yes";
  return isClosed(from) || isClosed(to) ? "no" : "unsure";
}

const only = (answers: Answer[]): Value => (answers.length === 1 ? (answers[0] as Answer).value : { is: "unknown" });

function wantedAt(linker: Evaluation, { unit, declaration }: Entity, position: number, arg: Argument): Value {
  const type = parameterFor(declaration, position, arg.keyword)?.type;
  return type ? only(linker.instancesOf(unit, type)) : { is: "unknown" };
}

interface Candidate {
  answer: Answer;
  variadic: boolean;
  wanted: Value[];
  fits: Fit[];
}

function candidateOf(
  linker: Evaluation,
  unit: Unit,
  args: Argument[],
  answer: Answer,
  entity: Entity,
  rules: Overloading,
): Candidate {
  const parameters = entity.declaration.parameters ?? [];
  const last = args.at(-1);
  const lastType =
    last && args.length === parameters.length
      ? outsideTypeOf(only(linker.evaluate(unit, last.value)), rules)
      : undefined;
  // An array in the last place is the rest parameter itself, and no element of it.
  const isWholeRest = lastType === "[]" && parameters.at(-1)?.rest !== undefined;
  const variadic = !isWholeRest && parameters.some((each) => each.rest);
  const wanted = args.map((arg, position) => wantedAt(linker, entity, position, arg));
  const fits = args.map((arg, position): Fit => {
    const given = linker.evaluate(unit, arg.value);
    const target = wanted[position] as Value;
    // `null` fits all but the primitives.
    if (given.length === 0) return rules.primitives.has(outsideTypeOf(target, rules) ?? "") ? "no" : "yes";
    return isWholeRest && arg === last ? "exact" : fitOf(linker, only(given), target, rules);
  });
  return { answer, variadic, wanted, fits };
}

/** As with a name alone, more candidates than this say nothing. */
const MOST_CANDIDATES = 3;

/** Whether the compiler would take `a` over `b` even if both fit. */
function beats(linker: Evaluation, a: Candidate, b: Candidate, rules: Overloading): boolean {
  const isSame = (position: number): boolean =>
    fitOf(linker, a.wanted[position] as Value, b.wanted[position] as Value, rules) === "exact";
  if (a.variadic !== b.variadic)
    return b.variadic && a.fits.every((fit, position) => fit !== "unsure" || isSame(position));
  const ranks = a.wanted.map((wanted, position) => {
    const other = b.wanted[position] as Value;
    const narrower = fitOf(linker, wanted, other, rules);
    if (a.fits[position] === "exact" && b.fits[position] !== "exact") return "better";
    if (narrower === "exact" || (wanted.is === "unknown" && other.is === "unknown")) return "same";
    const fit = a.fits[position];
    return fit === "exact" || (fit === "yes" && narrower === "yes" && b.fits[position] !== "exact")
      ? "better"
      : "worse";
  });
  return ranks.includes("better") && !ranks.includes("worse");
}

/** Of a name's overloads, those that a call may mean: by arity, then by the argument types that are known. */
function bestOverloads(linker: Evaluation, unit: Unit, { args = [], typeArgs }: Use, answers: Answer[]): Answer[] {
  const rules = unit.rules.overloading;
  if (!rules || !answers.some(({ value }) => value.is === "function")) return answers;
  const fitting = answers
    .flatMap((each) =>
      each.value.is === "function" &&
      accepts(each.value.entity.declaration, args) &&
      (!typeArgs || each.value.entity.declaration.typeParameters?.length === typeArgs.length)
        ? candidateOf(linker, unit, args, each, each.value.entity, rules)
        : [],
    )
    .filter(({ fits }) => !fits.includes("no"));
  const best = fitting.filter((each) => !fitting.some((other) => other !== each && beats(linker, other, each, rules)));
  // An outside base may have an overload of its own, which only an exact fit rules out.
  const outside = answers.filter(({ value }) => value.is !== "function");
  if (best.length === 0) return outside.length > 0 ? outside : [{ value: { is: "unknown" }, rule: "scope" }];
  if (best.length > MOST_CANDIDATES) return [{ value: { is: "unknown", why: "overloaded" }, rule: "scope" }];
  const chosen = best.map((each) => each.answer);
  const doubtful =
    best.length > 1 || (outside.length > 0 && best.some(({ fits }) => fits.some((fit) => fit !== "exact")));
  return doubtful ? through(chosen, "overloaded") : chosen;
}

/** The same, and where the receiver has no method that fits, the extension methods in scope that take it. */
function fittingOrExtension(linker: Evaluation, unit: Unit, use: Use, answers: Answer[]): Answer[] {
  const own = bestOverloads(linker, unit, use, answers);
  const rules = unit.rules.overloading;
  if (
    !rules ||
    !use.fallback ||
    use.target.is !== "member" ||
    own.some(({ value }) => value.is === "function" || (value.is === "unknown" && value.why === "overloaded"))
  )
    return own;
  const receiver = only(linker.evaluate(unit, use.target.of));
  if (
    receiver.is === "class" ||
    (receiver.is === "external" && !receiver.path.includes("()") && !receiver.path.includes("."))
  )
    return own;
  const extensions = linker.evaluate(unit, use.fallback).flatMap((each) => {
    const { unit: home, declaration } = each.value.is === "function" ? each.value.entity : {};
    const fit =
      home && declaration?.receiverType
        ? fitOf(linker, receiver, only(linker.instancesOf(home, declaration.receiverType)), rules)
        : "no";
    // An outside type may have a member of its own by that name.
    const sure = fit !== "unsure" && receiver.is === "instance" && own.every(({ value }) => value.is === "unknown");
    // One that only some builds have stands in for a member that the outside type has in the others.
    return fit === "no" || (declaration?.conditional && receiver.is !== "instance")
      ? []
      : through([each], sure ? "extension" : "overloaded");
  });
  const chosen = bestOverloads(linker, unit, use, extensions).filter(({ value }) => value.is === "function");
  return chosen.length > 0 ? chosen : own;
}

/** What a call means where methods overload. A method that is the only one in sight is meant even when the call doesn't fit it. */
export function chooseOverloads(linker: Evaluation, unit: Unit, use: Use, answers: Answer[]): Answer[] {
  if (!unit.rules.overloading) return answers;
  const chosen = fittingOrExtension(linker, unit, use, answers);
  const [sole, ...others] = answers;
  if (
    chosen === answers ||
    sole?.value.is !== "function" ||
    others.length > 0 ||
    chosen.some(({ value }) => value.is !== "unknown")
  )
    return chosen;
  // Every object has the everyday members too, from a root type that is out of sight.
  return accepts(sole.value.entity.declaration, use.args) || unit.rules.commonMembers.has(use.name) ? chosen : answers;
}
