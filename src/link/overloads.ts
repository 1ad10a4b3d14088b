import type { Overloading } from "../model/adapter.ts";
import type { Argument, Declaration, Use } from "../model/facts.ts";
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
  const [, owner = "", name] = value.is === "external" ? (/^(.*?)([\w[\]]+)\(\)$/.exec(value.path) ?? []) : [];
  if (!name) return undefined;
  return value.is === "external" && value.typed && !owner.includes("()") ? name : resultTypes.get(name);
}

function fitOf(linker: Evaluation, given: Value, wanted: Value, rules: Overloading): Fit {
  const [from, to] = [outsideTypeOf(given, rules), outsideTypeOf(wanted, rules)];
  const isClosed = (name: string | undefined): boolean => name !== undefined && rules.conversions.has(name);
  if (wanted.is === "unknown" || (to !== undefined && to === rules.rootType))
    return given.is === "function" ? "unsure" : from !== undefined && from === to ? "exact" : "yes";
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
  const variadic = parameters.some((each) => each.rest);
  const wanted = args.map((arg, position) => wantedAt(linker, entity, position, arg));
  const fits = args.map((arg, position): Fit => {
    const given = linker.evaluate(unit, arg.value);
    const target = wanted[position] as Value;
    // `null` fits all but the primitives.
    if (given.length === 0) return rules.primitives.has(outsideTypeOf(target, rules) ?? "") ? "no" : "yes";
    const isWholeRest = variadic && position === parameters.length - 1 && outsideTypeOf(only(given), rules) === "[]";
    return isWholeRest ? "yes" : fitOf(linker, only(given), target, rules);
  });
  return { answer, variadic, wanted, fits };
}

const surelyFits = ({ fits }: Candidate): boolean => !fits.includes("unsure");

/** Whether the compiler would take `a` over `b` even if both fit. */
function beats(linker: Evaluation, a: Candidate, b: Candidate, rules: Overloading): boolean {
  if (a.variadic !== b.variadic) return b.variadic && surelyFits(a);
  const ranks = a.wanted.map((wanted, position) => {
    const other = b.wanted[position] as Value;
    const narrower = fitOf(linker, wanted, other, rules);
    if (narrower === "exact" || (wanted.is === "unknown" && other.is === "unknown")) return "same";
    const fit = a.fits[position];
    return fit === "exact" || (fit === "yes" && narrower === "yes" && b.fits[position] !== "exact")
      ? "better"
      : "worse";
  });
  return ranks.includes("better") && !ranks.includes("worse");
}

/** Of a name's overloads, those that a call may mean: by arity, then by the argument types that are known. */
export function chooseOverloads(linker: Evaluation, unit: Unit, { args = [] }: Use, answers: Answer[]): Answer[] {
  const rules = unit.family.rules.overloading;
  if (!rules || !answers.some(({ value }) => value.is === "function")) return answers;
  const fitting = answers
    .flatMap((each) =>
      each.value.is === "function" && accepts(each.value.entity.declaration, args)
        ? candidateOf(linker, unit, args, each, each.value.entity, rules)
        : [],
    )
    .filter(({ fits }) => !fits.includes("no"));
  const best = fitting.filter((each) => !fitting.some((other) => other !== each && beats(linker, other, each, rules)));
  // An outside base may have an overload of its own, which only an exact fit rules out.
  const outside = answers.filter(({ value }) => value.is !== "function");
  if (best.length === 0) return outside.length > 0 ? outside : [{ value: { is: "unknown" }, rule: "scope" }];
  const chosen = best.map((each) => each.answer);
  const doubtful =
    best.length > 1 || (outside.length > 0 && best.some(({ fits }) => fits.some((fit) => fit !== "exact")));
  return doubtful ? through(chosen, "overloaded") : chosen;
}
