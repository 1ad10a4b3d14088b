import { type Argument, type Declaration, type Parameter, TRAILING } from "../../languages/contract/facts.ts";
import type { Mismatch } from "../../model/graph.ts";
import type { Decl } from "../program/unit.ts";
import type { Evaluation } from "./evaluation.ts";
import {
  anyOf,
  container,
  type Generics,
  isUnknown,
  lazy,
  type ResolvedValue,
  resolvedTo,
  UNKNOWN,
  viaRule,
  withoutMentions,
} from "./values.ts";

/** Whether a call's arguments fit a declaration in number and by keyword. */
export const accepts = (declaration: Pick<Declaration, "parameters">, args?: Argument[]): boolean =>
  mismatchOf(declaration, args) === undefined;

/** The first way in which a call's arguments don't fit a declaration. */
export function mismatchOf(
  { parameters }: Pick<Declaration, "parameters">,
  args: Argument[] = [],
): Mismatch | undefined {
  if (!parameters || args.some((arg) => arg.spread)) return undefined;
  const trailing = args.at(-1)?.keyword === TRAILING ? parameters.at(-1) : undefined;
  const keywords = args
    .map(({ keyword }) => (keyword === TRAILING ? trailing?.name : keyword))
    .filter((keyword) => keyword !== undefined);
  const given = args.length - keywords.length;
  const positional = parameters.filter((each) => !each.rest && !each.keywordOnly && each !== trailing);
  if (given > positional.length && !parameters.some((each) => each.rest === "positional")) return { is: "surplus" };
  const takesAnyKeyword = parameters.some((each) => each.rest === "keyword");
  const unknown = keywords.find((keyword) => !parameters.some((each) => each.name === keyword));
  if (unknown !== undefined && !takesAnyKeyword) return { is: "unknown", name: unknown };
  // An optional parameter may come before a required one, which is then served first.
  const filled = positional.filter((each) => !each.optional).slice(0, given);
  const missing = parameters.find(
    (each) => !each.optional && !each.rest && !filled.includes(each) && !keywords.includes(each.name),
  );
  return missing && { is: "missing", name: missing.name };
}

/** The signatures that callers see. */
export const signaturesOf = (decl: Decl): Decl[] =>
  decl.declaration.overloads?.map((index) => decl.unit.decls[index] as Decl) ?? [decl];

export function parameterFor(
  { parameters = [] }: Declaration,
  position: number,
  keyword?: string,
): Parameter | undefined {
  if (keyword === TRAILING) return parameters.at(-1);
  if (keyword) return parameters.find((each) => each.name === keyword);
  const rest = parameters.findIndex((each) => each.rest === "positional");
  return parameters[rest >= 0 ? Math.min(position, rest) : position];
}

/** What a function or property gives: its declared type, or else what its body returns. */
export function returnedBy(evaluator: Evaluation, decl: Decl, generics?: Generics): ResolvedValue[] {
  const { unit, declaration } = decl;
  const { type, returned } = declaration;
  const result = (): ResolvedValue[] => {
    const typed = type ? evaluator.instancesOf(unit, type, generics) : UNKNOWN;
    if (!isUnknown(typed) || !returned) return typed;
    const inferred = evaluator.memoized("returned", returned, () =>
      anyOf(returned.map((expr) => withoutMentions(evaluator.evaluate(unit, expr)))),
    );
    const self = generics?.self;
    // `return this` gives back the receiver, which the caller may know better.
    const bound = inferred.flatMap((each) =>
      self && each.value.is === "instance" && each.value.exactness === "self" && isOwn(evaluator, self, each.value.decl)
        ? resolvedTo(self)
        : each,
    );
    return viaRule(bound, "declared-type");
  };
  return declaration.async ? container("promise", lazy(result)) : result();
}

const isOwn = (evaluator: Evaluation, self: NonNullable<Generics["self"]>, decl: Decl): boolean =>
  self.is === "instance" && evaluator.hierarchy.order(self.decl).includes(decl);
