import { unique } from "../model/collections.ts";
import { Limit, RoutineLimit } from "../model/limits.ts";
import type { Code, Site, TracedValues } from "../model/linked.ts";
import type { Handler, Node } from "./detections.ts";
import type { Textual } from "./text.ts";

// The words that rules are written in: each picks one thing out of a call.

export type Pick<T = TracedValues> = (site: Site) => T;

/** A text of the rule's own, or where to find one. */
export type TextPick = string | Pick<Textual>;

export const pickText = (pick: TextPick | undefined, site: Site): Textual =>
  typeof pick === "function" ? pick(site) : pick;

/** An argument, by its place or by any of its keywords. A negative place counts from the end. */
export const arg =
  (position: number, ...keywords: string[]): Pick =>
  (site) =>
    option(...keywords)(site).length > 0 ? option(...keywords)(site) : (site.args.at(position) ?? []);

export const option =
  (...keywords: string[]): Pick =>
  (site) =>
    keywords.flatMap((keyword) => site.option(keyword));

/** Every positional argument from one on. */
export const argsFrom =
  (position: number): Pick =>
  (site) =>
    site.args.slice(position).flat();

export const memberOf = (term: TracedValues, ...names: string[]): TracedValues =>
  term.flatMap((each) => names.flatMap((name) => each.member(name)));

/** A property of an object, by any of its names. */
export const property =
  (of: Pick, ...names: string[]): Pick =>
  (site) =>
    memberOf(of(site), ...names);

/** The first of these that is given. */
export const either =
  (...picks: Pick[]): Pick =>
  (site) =>
    picks.map((pick) => pick(site)).find((term) => term.length > 0) ?? [];

/** A list's items, and anything else as it is. */
export const itemsOf = (term: TracedValues): TracedValues => term.flatMap((each) => each.items?.flat() ?? each);

export const isTrue = (term: TracedValues): boolean => term.some(({ literal }) => literal === true);

export const receiver: Pick = (site) => site.receiver;

export const calledName: Pick<string> = (site) => site.name;

/** The functions and classes that a value may be, or be an instance of. */
export const codeOf = (term: TracedValues): Code[] =>
  unique(term.flatMap((each) => each.code ?? each.instanceOf ?? []));

/** The calls that made a value. */
export const originsOf = (term: TracedValues): Site[] => term.flatMap((each) => each.calls.at(-1) ?? []);

const CHAIN = new Limit(100, "calls in a chain");
const MODEL_DEPTH = new RoutineLimit(2, "lists or generic types around a model");
const HANDLER_WRAPPERS = new RoutineLimit(4, "wrappers around a handler");

/** A call and those that its receiver was made by, nearest first: `c`, `b`, `a` for `a().b().c()`. */
export function chainOf(site: Site): Site[] {
  const chain = new Map([[site.key, site]]);
  for (const link of chain.values())
    for (const made of CHAIN.reach(chain.size + 1, originsOf(link.receiver)))
      if (!chain.has(made.key)) chain.set(made.key, made);
  return [...chain.values()];
}

export const fileNode = (path: string): Node => `file ${path}`;

/** What a router, client or model is known by. */
export const nodesOf = (term: TracedValues): Node[] =>
  term.flatMap((each): Node | Node[] => {
    if (each.module !== undefined) return fileNode(each.module);
    return each.code ?? each.calls.at(-1) ?? each.handedBy?.inside ?? each.instanceOf ?? [];
  });

/** The models that a value is, is an instance or list of, was reached through, or is typed with. */
export function modelsOf(term: TracedValues, depth = 0): Node[] {
  const inner = (terms: TracedValues[]): Node[] =>
    MODEL_DEPTH.reach(depth + 1, terms).flatMap((each) => modelsOf(each, depth + 1));
  return term.flatMap((each) => [
    ...codeOf([each]),
    ...originsOf([each]),
    ...each.holders,
    ...inner(each.items ?? each.typeArguments),
  ]);
}

/** It is declared to take a handler and give another, so it may stand after the handler in a wrapper's arguments. */
function isMiddleware({ code }: Handler): boolean {
  if (!("kind" in code) || code.parameters.length !== 1) return false;
  const namesOf = (type: TracedValues): unknown[] =>
    type.flatMap(({ paths, instanceOf }) => instanceOf?.key ?? paths[0] ?? []);
  return namesOf(code.parameters[0]?.type ?? []).some((name) => namesOf(code.type).includes(name));
}

/** The code that a value runs, through any wrappers such as `asyncHandler(list)`. */
export function handlersOf(term: TracedValues, depth = 0): Handler[] {
  return itemsOf(term).flatMap((each): Handler[] => {
    const [call] = each.calls;
    const doubts = each.guessed ? (["possible-link"] as const) : [];
    const own = (code: Code | undefined): Handler[] => (code ? [{ code, fallbacks: [...doubts] }] : []);
    if (!call || HANDLER_WRAPPERS.isPassedBy(depth + 1))
      return own(each.code?.id ? each.code : (each.constant ?? each.code ?? each.instanceOf));
    if (call.name === "bind") return handlersOf(call.receiver, depth + 1);
    const given = call.args.map((arg) => arg.filter((value) => value.code?.kind !== "class" && !value.instanceOf));
    const candidates = given.map((arg) => handlersOf(arg, depth + 1)).filter((found) => found.length > 0);
    const wrapped = candidates.findLast((found) => !found.every(isMiddleware)) ?? candidates.at(-1) ?? [];
    const functions = wrapped.filter(({ code }) => "kind" in code && code.kind !== "constant");
    // A constant already owns the function that is written in it.
    if (each.constant && functions.every(({ code }) => "id" in code && !code.id)) return own(each.constant);
    if (functions.length > 0) return functions.map(({ code }) => ({ code, fallbacks: [...doubts, "wrapped-handler"] }));
    // A function that makes the handler holds its code.
    return own(each.instanceOf ?? (each.code?.id ? each.code : codeOf(call.callee)[0]));
  });
}

export const handler =
  (of: Pick): Pick<Handler[]> =>
  (site) =>
    handlersOf(of(site));

/** What a decorator or annotation stands on, or is applied to by hand. */
export const decorated: Pick<Handler[]> = (site) =>
  site.decorates ? [{ code: site.decorates }] : handlersOf(site.appliedTo);

export const nodes =
  (of: Pick): Pick<Node[]> =>
  (site) =>
    nodesOf(of(site));

export const models =
  (of: Pick): Pick<Node[]> =>
  (site) =>
    modelsOf(of(site));
