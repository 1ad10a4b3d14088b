import { type Argument, type Declaration, type Parameter, TRAILING } from "../languages/contract/facts.ts";
import type { Mismatch } from "../model/graph.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Entity } from "./program.ts";
import {
  type Answer,
  answer,
  anyOf,
  container,
  type Generics,
  isUnknown,
  lazy,
  through,
  UNKNOWN,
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
export const signaturesOf = (entity: Entity): Entity[] =>
  entity.declaration.overloads?.map((index) => entity.unit.entities[index] as Entity) ?? [entity];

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
export function returnedBy(linker: Evaluation, entity: Entity, generics?: Generics): Answer[] {
  const { unit, declaration } = entity;
  const { type, returned } = declaration;
  const result = (): Answer[] => {
    const typed = type ? linker.instancesOf(unit, type, generics) : UNKNOWN;
    if (!isUnknown(typed) || !returned) return typed;
    const inferred = linker.memoized("returned", returned, () =>
      anyOf(returned.map((expr) => withoutMentions(linker.evaluate(unit, expr)))),
    );
    const self = generics?.self;
    // `return this` gives back the receiver, which the caller may know better.
    const bound = inferred.flatMap((each) =>
      self && each.value.is === "instance" && each.value.knowledge === "self" && isOwn(linker, self, each.value.entity)
        ? answer(self)
        : each,
    );
    return through(bound, "declared-type");
  };
  return declaration.async ? container("promise", lazy(result)) : result();
}

const isOwn = (linker: Evaluation, self: NonNullable<Generics["self"]>, entity: Entity): boolean =>
  self.is === "instance" && linker.hierarchy.order(self.entity).includes(entity);
