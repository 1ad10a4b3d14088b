import type { Site, TracedValues } from "../../../model/linked.ts";
import type { Handler } from "../../detections.ts";
import { arg, codeOf, decorated, handlersOf, itemsOf, option, originsOf, type Pick } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { isFrom, namesOf } from "../../rule.ts";
import { edited, joined, type Text } from "../../text.ts";
import { annotationsOf } from "../shared/annotations.ts";
import { withPlaceholders } from "./properties.ts";

/** An annotation's `value`, or one of its aliases. */
export const attribute = (...aliases: string[]): Pick => arg(0, "value", ...aliases);

/** The items of an array or of a collection that is made in place, each apart. */
export function elementsOf(term: TracedValues): TracedValues[] {
  const made = originsOf(term).find(
    ({ name, paths }) =>
      /^(of|asList|singleton(List)?)$/.test(name) &&
      isFrom(paths, ["java.util", "List", "Set", "Arrays", "Collections"]),
  );
  const items = made?.args ?? term.flatMap((each) => each.items ?? []);
  return items.length > 0 || term.every((each) => each.items) ? items : [term];
}

/** Every text in a value that may be a collection. */
export const listed =
  (pick: Pick): Pick<Text[]> =>
  (site) =>
    elementsOf(pick(site)).flatMap((each) => textsOf(each));

/** The same for an annotation's attribute, in which Spring fills placeholders. */
export const configured =
  (pick: Pick): Pick<Text[]> =>
  (site) =>
    listed(pick)(site).map((text) => withPlaceholders(text, site.file));

/** The parts of an address, with one slash between them. */
export const joinedAddress = (parts: Text[][]): Text[] =>
  joined(parts, "/").map((text) => edited(text, (value) => value.replace(/(?<!:)\/{2,}/g, "/")));

/** The annotations that are written as an attribute of another. */
export const nested = (site: Site, name: string): Site[] => originsOf(itemsOf(option(name)(site)));

/** The calls whose lambdas a call stands in, innermost first. */
export function* callsAround(site: Site): Generator<Site> {
  for (let around = site.within; around; around = around.within) yield around;
}

/** The constructions of some classes that a value may come from. */
export const madeBy = (term: TracedValues | undefined, names: string): Site[] =>
  originsOf(term ?? []).filter(({ name }) => namesOf(names).includes(name));

/** What a listener's annotation stands on. On a class, that is its methods with the handler's annotation. */
export const listeners =
  (mark: string, from: string): Pick<Handler[]> =>
  (site) => {
    const marked = site.decorates?.members.filter((each) => annotationsOf(each, mark, from).length > 0) ?? [];
    return marked.length > 0 ? marked.map((code) => ({ code })) : decorated(site);
  };

export const isFunction = (term: TracedValues | undefined): boolean =>
  term?.some(({ code }) => code !== undefined && code.kind !== "class") ?? false;

/** Whether a value is a string, by how it is written or by its declared type. */
export const isString = (term: TracedValues | undefined): boolean =>
  term?.some(({ literal, parts, paths }) => literal !== undefined || parts || paths[0] === "String()") ?? false;

/** The method of a listener object that is handed each message, or the function that stands for one. */
export function listenerOf(term: TracedValues | undefined, method: string): Handler[] {
  const [adapter] = madeBy(term, "MessageListenerAdapter");
  if (adapter) return listenerOf(adapter.args[0], stringOf(adapter.args[1]) ?? "handleMessage");
  if (isFunction(term)) return handlersOf(term ?? []);
  return codeOf(term ?? [])
    .flatMap(({ members }) => members.filter(({ name }) => name === method))
    .map((code) => ({ code }));
}
